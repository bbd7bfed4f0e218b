//! The part of a shape that lies below a line.

use super::mass::{Moments, Piece, angle_between};
use super::precise::{Precise, min};
use super::{Geometry, GeometryKind};
use crate::math::{Pose, Position, Vec2};

/// The part of a shape that is under water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Submerged {
    /// Its area in m², above zero.
    pub area: f32,
    /// Its centroid, where buoyancy acts.
    pub centroid: Position,
}

impl Geometry {
    /// The part of this shape, with its body at `pose`, below the line through `surface` whose unit normal is `up`.
    /// Rounded corners are counted exactly.
    pub(crate) fn submerged(&self, pose: Pose, surface: Position, up: Vec2) -> Option<Submerged> {
        let up = Precise::from(up).turned(pose.rotation.inverse().into()).unit();
        let (level, reach) = (self.localize(pose, surface).dot(up), f64::from(self.core_reach() + self.radius()));
        if level <= -reach || self.kind() == GeometryKind::Segment {
            return None;
        }
        // The region is summed as a fan from a point of the water line, so the water line itself adds nothing and
        // only the wet boundary counts. A line far above is lowered, to keep the fan small.
        let apex = up * min(level, 2.0 * reach);
        let mut wet = Wet { up, moments: Moments::default() };
        self.trace(|piece| match piece {
            Piece::Line { from, to } => wet.add_line(from - apex, to - apex),
            Piece::Arc { center, from, to } => wet.add_arc(center - apex, self.radius().into(), from, to),
        });
        let (area, centroid) = (wet.moments.area as f32, (apex + wet.moments.centroid()).turned(pose.rotation.into()));
        (area > 0.0).then(|| Submerged { area, centroid: (centroid + pose.to_world(self.center()).into()).into() })
    }
}

/// The moments of the pieces of boundary that are below the line through the origin.
struct Wet {
    up: Precise,
    moments: Moments,
}

impl Wet {
    fn add_line(&mut self, from: Precise, to: Precise) {
        let (from_height, to_height) = (from.dot(self.up), to.dot(self.up));
        let crossing = || from + (to - from) * (from_height / (from_height - to_height));
        match (from_height < 0.0, to_height < 0.0) {
            (true, true) => self.moments.add_triangle(from, to),
            (true, false) => self.moments.add_triangle(from, crossing()),
            (false, true) => self.moments.add_triangle(crossing(), to),
            (false, false) => {}
        }
    }

    /// Cuts an arc where it crosses the line, and adds the parts whose middle is below.
    fn add_arc(&mut self, center: Precise, radius: f64, mut from: Precise, to: Precise) {
        // A direction from the centre is wet if its upward part is less than this.
        let level = -center.dot(self.up) / radius;
        let mut ends = [None, None, Some(to)];
        if level.abs() < 1.0 {
            let aside = self.up.right() * (1.0 - level * level).sqrt();
            let nearer = if aside.dot(from) > 0.0 { aside } else { -aside };
            for (end, crossing) in ends.iter_mut().zip([self.up * level + nearer, self.up * level - nearer]) {
                *end = (from.cross(crossing) > 0.0 && crossing.cross(to) > 0.0).then_some(crossing);
            }
        }
        for end in ends.into_iter().flatten() {
            let middle = (end - from).right();
            // An arc whose very middle touches the line from below is wet, and one that touches from above is dry.
            if level >= 1.0 || level > -1.0 && middle.dot(self.up) < level * middle.length() {
                self.moments.add_arc(center, radius, from, end, angle_between(from, end));
            }
            from = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use proptest::prelude::*;

    use super::*;
    use crate::geometry::arbitrary::{FAR, geometry, point, pose, rotation, seeded};

    #[test]
    fn a_sinking_disc_displaces_nothing_then_half_then_all() {
        let disc = Geometry::circle(1.0).unwrap();
        let at = |y| disc.submerged(Pose::new([0.0, y], 0.0), Position::ORIGIN, Vec2::new(0.0, 1.0));
        assert_eq!(at(1.0), None);
        for (y, area, centroid) in [(0.0, PI / 2.0, -4.0 / (3.0 * PI)), (-1.0, PI, -1.0), (-1e8, PI, -1e8)] {
            let wet = at(y).unwrap();
            assert!((wet.area - area).abs() < 1e-6, "{wet:?}");
            assert!((wet.centroid - Position::new(0.0, centroid.into())).length() < 1e-6, "{wet:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn the_wet_part_and_the_mass_match_a_sum_of_strips(
            shape in geometry(), pose in pose(0.5), offset in point(1.0), tilt in rotation(),
        ) {
            const STRIPS: usize = 4000;
            let (surface, up, across) = (FAR + offset, tilt * Vec2::new(0.0, 1.0), tilt * Vec2::new(10.0, 0.0));
            // Each strip is measured by a ray from either side.
            let sums = |top: f32, thickness: f32| (0..STRIPS).fold([0.0; 4], |sum, i| {
                let middle = surface + up * (top - (i as f32 + 0.5) * thickness);
                let end = |side: Vec2| Some(shape.cast_ray(pose, middle - side * 0.5, side)?.point - FAR);
                let Some((left, right)) = end(across).zip(end(-across)) else { return sum };
                let (width, at) = ((right - left).length(), (left + right) * 0.5);
                let arm = at - (pose.to_world(shape.mass(1.0).center) - FAR);
                let terms = [1.0, at.x, at.y, arm.dot(arm) + width * width / 12.0];
                std::array::from_fn(|k| sum[k] + terms[k] * width * thickness)
            });
            let agrees = |area: f32, centroid: Position, [expected, x, y, _]: [f32; 4]| {
                (area - expected).abs() < 1e-2 && ((centroid - FAR) * area - Vec2::new(x, y)).length() < 2e-2
            };
            let wet = shape.submerged(pose, surface, up).unwrap_or(Submerged { area: 0.0, centroid: FAR });
            prop_assert!(agrees(wet.area, wet.centroid, sums(0.0, 0.001)), "{wet:?}");
            let (mass, whole) = (shape.mass(1.0), sums(4.0, 0.002));
            prop_assert!(agrees(mass.mass, pose.to_world(mass.center), whole), "{mass:?} {whole:?}");
            prop_assert!((mass.inertia - whole[3]).abs() < 2e-2, "{mass:?} {whole:?}");
        }
    }
}
