//! The part of a shape that lies in a box of water.
//!
//! Moving every point of a closed curve to the nearest point of a box leaves a curve that encloses just what the first
//! enclosed within the box. So the boundary is cut where it crosses the lines of the box's sides; each piece is then
//! either wholly inside, or flattens onto a side.

use super::mass::{Moments, Piece, angle_between};
use super::precise::{Precise, max};
use super::{Aabb, Geometry, GeometryKind};
use crate::base::sort::SortShort;
use crate::d2::math::{Pose, Position};

/// A share of a shape's bounds below which an area is the rounding of pieces that cancel.
const NOISE: f64 = 1e-12;

/// The part of a shape that is under water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Submerged {
    /// Its area in m², above zero.
    pub area: f64,
    /// Its centroid, where buoyancy acts.
    pub centroid: Position,
    /// The integral of the squared distance from the centroid, in m⁴.
    pub polar: f64,
}

impl Geometry {
    /// The part of this shape, with its body at `pose`, that is in `region`. Rounded corners are counted exactly.
    pub(crate) fn submerged(&self, pose: Pose, region: Aabb) -> Option<Submerged> {
        let bounds = self.bounds(pose);
        if !bounds.overlaps(region) || self.kind() == GeometryKind::Segment {
            return None;
        }
        // The fan's apex is the point of the box nearest to the shape's centre, which keeps its triangles small.
        let (low, high) = (Precise::from(region.min), Precise::from(region.max));
        let center = Precise::from(pose.to_world(self.center()));
        let (apex, turn) = (center.clamped(low, high), Precise::from(pose.rotation).unit());
        let place = |point: Precise| center - apex + point.turned(turn);
        let mut wet = Wet { low: low - apex, high: high - apex, moments: Moments::default() };
        self.trace(|piece| match piece {
            Piece::Line { from, to } => wet.add_line(place(from), place(to)),
            Piece::Arc { center, from, to } => {
                wet.add_arc(place(center), self.radius().into(), from.turned(turn), to.turned(turn));
            }
        });
        let (moments, size) = (wet.moments, Precise::from(bounds.max) - bounds.min.into());
        (moments.area > NOISE * size.x * size.y).then(|| Submerged {
            area: moments.area,
            centroid: (apex + moments.centroid()).clamped(low, high).into(),
            polar: max(moments.polar_about_centroid(), 0.0),
        })
    }
}

/// The moments of a boundary that is pressed into the box from `low` to `high`.
struct Wet {
    low: Precise,
    high: Precise,
    moments: Moments,
}

impl Wet {
    /// The normal of the line of each side, and how far along that normal the line is.
    fn sides(&self) -> [(Precise, f64); 4] {
        let (x, y) = (Precise { x: 1.0, y: 0.0 }, Precise { x: 0.0, y: 1.0 });
        [(x, self.low.x), (x, self.high.x), (y, self.low.y), (y, self.high.y)]
    }

    /// Adds a piece that crosses the line of no side, and is straight or outside.
    fn add_flat(&mut self, from: Precise, to: Precise) {
        self.moments.add_triangle(from.clamped(self.low, self.high), to.clamped(self.low, self.high));
    }

    fn add_line(&mut self, from: Precise, to: Precise) {
        let (mut cuts, mut count) = ([0.0; 4], 0);
        for (normal, level) in self.sides() {
            let (first, last) = (from.dot(normal) - level, to.dot(normal) - level);
            if first * last < 0.0 {
                (cuts[count], count) = (first / (first - last), count + 1);
            }
        }
        cuts[..count].sort_short_by(f64::total_cmp);
        let mut start = from;
        for end in cuts[..count].iter().map(|&share| from + (to - from) * share).chain([to]) {
            self.add_flat(std::mem::replace(&mut start, end), end);
        }
    }

    fn add_arc(&mut self, center: Precise, radius: f64, mut from: Precise, to: Precise) {
        let (mut cuts, mut count) = ([Precise::ZERO; 8], 0);
        for (normal, level) in self.sides() {
            let along = (level - center.dot(normal)) / radius;
            if along.abs() <= 1.0 {
                let aside = normal.right() * (1.0 - along * along).sqrt();
                for cut in [normal * along + aside, normal * along - aside] {
                    if from.cross(cut) > 0.0 && cut.cross(to) > 0.0 {
                        (cuts[count], count) = (cut, count + 1);
                    }
                }
            }
        }
        // Within half a turn, the cosine falls as the angle grows.
        cuts[..count].sort_short_by(|a, b| b.dot(from).total_cmp(&a.dot(from)));
        for end in cuts[..count].iter().copied().chain([to]) {
            // The sum vanishes for half a turn and the difference for none, and both point to the arc's middle.
            let middle = center + (from + end + (end - from).right()).unit() * radius;
            if middle.clamped(self.low, self.high) == middle {
                self.moments.add_arc(center, radius, from, end, angle_between(from, end));
            } else {
                self.add_flat(center + from * radius, center + end * radius);
            }
            from = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::{FAR, geometry, point, pose, seeded};
    use crate::d2::math::Vec2;

    #[test]
    fn a_sinking_disc_displaces_nothing_then_half_then_all() {
        let disc = Geometry::circle(1.0).unwrap();
        let at = |y| disc.submerged(Pose::new([0.0, y], 0.0), Aabb::new([-1e9; 2], [1e9, 0.0]));
        assert_eq!(at(1.0), None);
        for (y, area, centroid) in [(0.0, PI / 2.0, -4.0 / (3.0 * PI)), (-1.0, PI, -1.0), (-1e8, PI, -1e8)] {
            let wet = at(y).unwrap();
            assert!((wet.area - area).abs() < 1e-6, "{wet:?}");
            assert!((wet.centroid - Position::new(0.0, centroid)).length() < 1e-6, "{wet:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn the_wet_part_and_the_mass_match_a_sum_of_strips(
            shape in geometry(), pose in pose(0.5), corner in point(1.0), size in [0.0f32..2.0, 0.0f32..2.0],
        ) {
            const STRIPS: usize = 2000;
            // Each strip is measured by a ray from either side. Gives the area, its first moments and its polar one.
            let sums = |low: Vec2, high: Vec2, about: Position| (0..STRIPS).fold([0.0; 4], |sum, i| {
                let thickness = (high.y - low.y) / STRIPS as f32;
                let y = low.y + (i as f32 + 0.5) * thickness;
                let ray = |side: f32| shape.cast_ray(pose, FAR + Vec2::new(side, y), Vec2::new(-2.0 * side, 0.0));
                let end = |side| ray(side).map(|hit| (hit.point - FAR).x.clamp(low.x, high.x));
                let Some((left, right)) = end(-5.0).zip(end(5.0)) else { return sum };
                let (width, at) = (right - left, Vec2::new(0.5 * (left + right), y));
                let arm = at - (about - FAR);
                let terms = [1.0, arm.x, arm.y, arm.dot(arm) + width * width / 12.0];
                std::array::from_fn(|k| sum[k] + terms[k] * width * thickness)
            });
            let agrees = |area: f32, polar: f32, [expected, x, y, second]: [f32; 4]| {
                (area - expected).abs() < 1e-2 && Vec2::new(x, y).length() < 2e-2 && (polar - second).abs() < 2e-2
            };
            let (low, high) = (corner - Vec2::from(size), corner);
            let wet = shape.submerged(pose, Aabb::new(FAR + low, FAR + high));
            let wet = wet.unwrap_or(Submerged { area: 0.0, centroid: FAR, polar: 0.0 });
            prop_assert!(agrees(wet.area as f32, wet.polar as f32, sums(low, high, wet.centroid)), "{wet:?}");
            let mass = shape.mass(1.0);
            let whole = sums(Vec2::new(-4.0, -4.0), Vec2::new(4.0, 4.0), pose.to_world(mass.center));
            prop_assert!(agrees(mass.mass, mass.inertia, whole), "{mass:?} {whole:?}");
        }
    }
}
