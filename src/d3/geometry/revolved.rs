//! Cylinders and cones. Each is the convex hull of two discs about its x axis, of which a cone's second has no radius.

use std::f64::consts::PI;

use super::mass::Mass;
use super::precise::Precise;
use crate::base::float::{max, min};
use crate::d3::math::{Rotation, Vec3};

/// The places and the weights of Gauss's rule of three points, from zero to one. It is exact up to the fifth power.
const GAUSS: [(f64, f64); 3] =
    [(0.112_701_665_379_258_3, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_334_620_741_7, 5.0 / 18.0)];
/// The pieces that an arc is summed in. The error is then below that of rounding to 32 bits.
const PIECES: u32 = 16;

/// The core of one, in its own frame.
#[derive(Clone, Copy)]
pub(crate) struct Revolved {
    pub half_length: f32,
    /// Those of the ends at negative and at positive x.
    pub radii: [f32; 2],
}

/// The unit vector that points away from the x axis as this one does, or y.
fn spoke(vector: Vec3) -> Vec3 {
    Vec3 { x: 0.0, ..vector }.normalized().unwrap_or(Vec3::Y)
}

impl Revolved {
    /// The point of an end's rim that lies farthest in a direction.
    pub fn rim(self, end: usize, direction: Vec3) -> Vec3 {
        Vec3::X * [-self.half_length, self.half_length][end] + spoke(direction) * self.radii[end]
    }

    /// The least and the greatest corner of the tightest box around it, once it is turned.
    pub fn corners(self, rotation: Rotation) -> [Vec3; 2] {
        let [along, y, z] = [Vec3::X * self.half_length, Vec3::Y, Vec3::Z].map(|axis| rotation * axis);
        let disc = Vec3::from([(y.x, z.x), (y.y, z.y), (y.z, z.z)].map(|(y, z)| (y * y + z * z).sqrt()));
        let [base, top] = self.radii.map(|radius| disc * radius);
        [(-along - base).min(along - top), (base - along).max(along + top)]
    }

    /// How far a point is from its surface, which is below zero inside, and the outward normal there.
    pub fn distance(self, point: Vec3) -> (f32, Vec3) {
        // The nearest point is in the plane through the axis, where the core is a trapezium.
        let (spoke, [base, top]) = (spoke(point), [0, 1].map(|end| self.rim(end, point)));
        let side = (spoke * (2.0 * self.half_length) + Vec3::X * (self.radii[0] - self.radii[1])).normalized();
        let side = side.unwrap_or(spoke);
        let (beyond_side, beyond_end) = (side.dot(point - base), point.x.abs() - self.half_length);
        let (end, along) = (Vec3::X * 1.0_f32.copysign(point.x), top - base);
        let share = (point - base).dot(along) / along.dot(along);
        let is_over_end = spoke.dot(point) <= self.radii[usize::from(point.x > 0.0)];
        let is_inside = max(beyond_end, beyond_side) <= 0.0;
        if is_inside && beyond_end > beyond_side || beyond_end > 0.0 && is_over_end {
            (beyond_end, end)
        } else if is_inside || 0.0 < share && share < 1.0 {
            (beyond_side, side)
        } else {
            let outwards = point - (base + along * min(max(share, 0.0), 1.0));
            (outwards.length(), outwards.normalized().unwrap_or(side))
        }
    }

    /// That of all within `rounding` of it at a density of one, as the sum of thin discs along its outline.
    pub fn mass(self, rounding: f32) -> Mass {
        let (half, [base, top], rounding) =
            (f64::from(self.half_length), self.radii.map(f64::from), f64::from(rounding));
        let mut sum = Mass::default();
        let mut add_disc = |x: f64, radius: f64, thickness: f64| {
            let (mass, square) = (PI * radius * radius * thickness, 0.25 * radius * radius);
            let disc = Mass::diagonal(mass, [2.0, 1.0, 1.0].map(|share| share * mass * square));
            sum.add(&Mass { center: Precise([x, 0.0, 0.0]), ..disc });
        };
        // The side is straight, and has moved out along its normal, which makes this angle with the axis.
        let angle = libm::atan2(2.0 * half, base - top);
        let (sin, cos) = libm::sincos(angle);
        for (at, weight) in GAUSS {
            add_disc(
                half * (2.0 * at - 1.0) + rounding * cos,
                base + (top - base) * at + rounding * sin,
                2.0 * half * weight,
            );
        }
        // An arc about each rim joins it to that end.
        for (x, radius, from, to) in [(-half, base, angle, PI), (half, top, 0.0, angle)] {
            let step = (to - from) / f64::from(PIECES);
            for (piece, (at, weight)) in
                (0..PIECES).filter(|_| rounding > 0.0).flat_map(|piece| GAUSS.map(|it| (piece, it)))
            {
                let (sin, cos) = libm::sincos(from + step * (f64::from(piece) + at));
                add_disc(x + rounding * cos, radius + rounding * sin, rounding * sin * step * weight);
            }
        }
        sum
    }
}
