//! Shrunken copies of shapes.

use super::Geometry;
use super::precise::{self, Precise};
use crate::limits::MAX_POLYGON_VERTICES;
use crate::math::{Vec2, max, min};

/// The greatest share of the way to its centre by which a core shrinks, so that some of it is always left.
const MOST_SHRINKAGE: f32 = 0.9;
/// The share of a core's reach under which an edge is dropped, since 32 bits could not keep its ends apart.
const SHORTEST_EDGE: f64 = 4.0 * f32::EPSILON as f64;

impl Geometry {
    /// This shape with its surface moved inwards by `depth`, or by as much as leaves something of it.
    ///
    /// The radius goes first and then the core; a bare segment can only get shorter. The centre stays. The result may
    /// be under the limits of size, so it is for casts and distances, never for a body.
    pub(crate) fn inset(&self, depth: f32) -> Self {
        let (radius, rest) = (max(self.radius() - depth, 0.0), depth - self.radius());
        match *self.vertices() {
            [a, b] if rest > 0.0 => {
                let step = (b - a) * min(rest / (b - a).length(), MOST_SHRINKAGE / 2.0);
                Self::from_raw(self.center(), &[a + step, b - step], self.normals(), 0.0)
            }
            [_, _, _, ..] if rest > 0.0 => self.inset_core(min(rest, MOST_SHRINKAGE * max(self.center_depth(), 0.0))),
            _ => Self::from_raw(self.center(), self.vertices(), self.normals(), radius),
        }
    }

    /// Moves each edge's line inwards, and keeps the part of it that is behind all the others.
    fn inset_core(&self, depth: f32) -> Self {
        let (depth, shortest) = (f64::from(depth), f64::from(self.core_reach()) * SHORTEST_EDGE);
        let (mut vertices, mut normals) = ([Vec2::ZERO; MAX_POLYGON_VERTICES], [Vec2::ZERO; MAX_POLYGON_VERTICES]);
        let mut count = 0;
        for (vertex, normal) in self.faces() {
            let (origin, direction): (Precise, Precise) = (vertex - normal * depth, -normal.right());
            let (mut start, mut end) = (f64::MIN, f64::MAX);
            for (other_vertex, other_normal) in self.faces() {
                let (room, approach) = ((other_vertex - origin).dot(other_normal) - depth, direction.dot(other_normal));
                if approach > 0.0 {
                    end = precise::min(end, room / approach);
                } else if approach < 0.0 {
                    start = precise::max(start, room / approach);
                }
            }
            if end - start > shortest {
                (vertices[count], normals[count]) = ((origin + direction * start).narrow(), normal.narrow());
                count += 1;
            }
        }
        if count < 3 {
            return Self::from_raw(self.center(), &[Vec2::ZERO], &[], 0.0);
        }
        Self::from_raw(self.center(), &vertices[..count], &normals[..count], 0.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::geometry::arbitrary::{FAR, gap_to_point, geometry, point, seeded};
    use crate::math::Pose;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn an_inset_shape_holds_just_the_points_that_deep(
            shape in geometry(), share in 0f32..0.9, points in prop::collection::vec(point(1.0), 50),
        ) {
            let (pose, depth) = (Pose::new(FAR, 0.0), share * shape.inner_radius());
            let inset = shape.inset(depth);
            for point in points.into_iter().map(|offset| FAR + offset) {
                let excess = gap_to_point(&shape, pose, point) + depth;
                prop_assert!(excess.abs() < 1e-4 || inset.contains(pose, point) == (excess < 0.0));
            }
        }

        #[test]
        fn something_is_left_of_any_shape(shape in geometry()) {
            let (pose, inset) = (Pose::new(FAR, 0.0), shape.inset(10.0));
            prop_assert!(inset.separation_from_point(pose, FAR + shape.center()).distance < 1e-6);
            for &vertex in inset.vertices() {
                prop_assert!(gap_to_point(&shape, pose, FAR + shape.center() + vertex) < 1e-5 - shape.radius());
            }
        }
    }
}
