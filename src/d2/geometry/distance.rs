//! Signed distance, overlap and containment.

use super::Geometry;
use super::minkowski::{Difference, Placed};
use super::precise::Precise;
use crate::d2::math::{Pose, Position, Vec2};

/// How two shapes stand to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Separation {
    /// The distance between the surfaces; if they overlap, minus the shortest move that parts them.
    pub distance: f32,
    /// The unit direction from the first shape to the second, in the world.
    pub normal: Vec2,
    /// The first shape's nearest or deepest point.
    pub point_a: Position,
    /// The second shape's nearest or deepest point.
    pub point_b: Position,
}

/// The signed distance between two shapes whose bodies are at the given poses.
pub(crate) fn separation(a: &Geometry, pose_a: Pose, b: &Geometry, pose_b: Pose) -> Separation {
    between(&Placed::new(a, pose_a), &Placed::new(b, pose_b))
}

/// Whether two shapes overlap or touch.
pub(crate) fn overlap(a: &Geometry, pose_a: Pose, b: &Geometry, pose_b: Pose) -> bool {
    separation(a, pose_a, b, pose_b).distance <= 0.0
}

fn between(a: &Placed, b: &Placed) -> Separation {
    let gap = Difference::of(a, b, |difference| difference.gap(b.center - a.center));
    let point_b = b.center + gap.point;
    Separation {
        distance: gap.distance as f32,
        normal: gap.normal.narrow(),
        point_a: (point_b - gap.normal * gap.distance).into(),
        point_b: point_b.into(),
    }
}

impl Geometry {
    /// The signed distance from this shape, with its body at `pose`, to a point.
    pub(crate) fn separation_from_point(&self, pose: Pose, point: Position) -> Separation {
        between(&Placed::new(self, pose), &Placed::point(point.into()))
    }

    /// Whether a point lies in or on this shape, with its body at `pose`.
    pub(crate) fn contains(&self, pose: Pose, point: Position) -> bool {
        if !self.is_sharp_polygon() {
            return self.separation_from_point(pose, point).distance <= 0.0;
        }
        let local = self.localize(pose, point);
        self.faces().all(|(vertex, normal)| (local - vertex).dot(normal) <= 0.0)
    }

    /// Whether the shape is just the space behind its [`faces`](Self::faces).
    fn is_sharp_polygon(&self) -> bool {
        self.vertices().len() > 2 && self.radius() == 0.0
    }

    /// The first vertex and the normal of each edge of the core.
    pub(super) fn faces(&self) -> impl Iterator<Item = (Precise, Precise)> {
        self.vertices().iter().zip(self.normals()).map(|(&vertex, &normal)| (vertex.into(), normal.into()))
    }

    /// A point of the world in the frame of the vertices.
    pub(super) fn localize(&self, pose: Pose, point: Position) -> Precise {
        (Precise::from(point) - pose.to_world(self.center()).into()).turned(pose.rotation.inverse().into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::{FAR, gap_to_point, geometry, point, pose, seeded, widest_gap};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn separation_matches_brute_force(a in geometry(), pose_a in pose(1.5), b in geometry(), pose_b in pose(1.5)) {
            let found = separation(&a, pose_a, &b, pose_b);
            prop_assert!((found.distance - widest_gap(&a, pose_a, &b, pose_b)).abs() < 1e-5);
            prop_assert!(gap_to_point(&a, pose_a, found.point_a).abs() < 1e-5);
            prop_assert!(gap_to_point(&b, pose_b, found.point_b).abs() < 1e-5);
            let parted = Pose { position: pose_b.position + found.normal * (1.0 - found.distance), ..pose_b };
            prop_assert!((widest_gap(&a, pose_a, &b, parted) - 1.0).abs() < 1e-5);
        }

        #[test]
        fn containment_matches_brute_force(shape in geometry(), pose in pose(0.5), offset in point(1.0)) {
            let gap = gap_to_point(&shape, pose, FAR + offset);
            prop_assert!(gap.abs() < 1e-5 || shape.contains(pose, FAR + offset) == (gap < 0.0));
        }
    }

    #[test]
    fn shapes_on_a_grid_match_brute_force_where_they_touch_coincide_or_line_up() {
        let shapes = [
            Geometry::circle(0.5),
            Geometry::rectangle(0.5, 0.5),
            Geometry::segment([-0.5, 0.0], [0.5, 0.0]),
            Geometry::segment([0.0, 0.5], [0.0, -0.5]),
            Geometry::capsule([-0.5, -0.5], [0.5, 0.5], 0.5),
        ]
        .map(Result::unwrap);
        for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
            for cell in 0..81 {
                let offset = Vec2::new((cell % 9 - 4) as f32, (cell / 9 - 4) as f32) * 0.5;
                let (pose_a, pose_b) = (Pose::new(FAR, 0.0), Pose::new(FAR + offset, 0.0));
                let (found, expected) = (separation(a, pose_a, b, pose_b), widest_gap(a, pose_a, b, pose_b));
                assert!((found.distance - expected).abs() < 1e-6, "{a:?} {b:?} {offset:?} {found:?}");
                assert!((found.normal.length() - 1.0).abs() < 1e-6);
                assert_eq!(overlap(a, pose_a, b, pose_b), expected <= 1e-6, "{a:?} {b:?} {offset:?} {found:?}");
            }
        }
    }

    #[test]
    fn a_pebble_is_exact_against_the_longest_floor() {
        let (floor, pebble) = (Geometry::rectangle(1e5, 0.5).unwrap(), Geometry::rectangle(0.001, 0.001).unwrap());
        let found = separation(&floor, Pose::default(), &pebble, Pose::new([99_999.0, 0.502], 0.0));
        assert!((found.distance - 0.001).abs() < 1e-9);
        assert_eq!(found.normal, Vec2::new(0.0, 1.0));
    }
}
