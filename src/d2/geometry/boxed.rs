//! A shape against an axis-aligned box, which may be flat or as large as the world.

use super::precise::{Precise, max, min};
use super::{Aabb, Geometry};
use crate::base::limits::MAX_POLYGON_VERTICES;
use crate::d2::math::Pose;

impl Geometry {
    /// Whether this shape, with its body at `pose`, overlaps or touches `region`.
    pub(crate) fn overlaps_box(&self, pose: Pose, region: Aabb) -> bool {
        let (center, turn) = (Precise::from(pose.to_world(self.center())), Precise::from(pose.rotation));
        let (low, high) = (Precise::from(region.min) - center, Precise::from(region.max) - center);
        let mut turned = [Precise::ZERO; MAX_POLYGON_VERTICES];
        let vertices = &mut turned[..self.vertices().len()];
        let radius = f64::from(self.radius());
        let (mut least, mut most) = (Precise::ZERO, Precise::ZERO);
        for (turned, &vertex) in vertices.iter_mut().zip(self.vertices()) {
            let vertex = Precise::from(vertex).turned(turn);
            let outside = vertex - vertex.clamped(low, high);
            if outside.dot(outside) <= radius * radius {
                return true;
            }
            least = Precise { x: min(least.x, vertex.x), y: min(least.y, vertex.y) };
            most = Precise { x: max(most.x, vertex.x), y: max(most.y, vertex.y) };
            *turned = vertex;
        }

        // No vertex reaches the box. Either the cores cross, or a corner of the box is near an edge.
        let mut crossing = low.x <= most.x && least.x <= high.x && low.y <= most.y && least.y <= high.y;
        for (index, &normal) in self.normals().iter().enumerate() {
            let (normal, start) = (Precise::from(normal).turned(turn), vertices[index]);
            let pick = |direction: f64, low: f64, high: f64| if direction > 0.0 { low } else { high };
            let corner = Precise { x: pick(normal.x, low.x, high.x), y: pick(normal.y, low.y, high.y) } - start;
            let height = corner.dot(normal);
            if height > 0.0 {
                let edge = vertices[(index + 1) % vertices.len()] - start;
                if height > radius {
                    return false;
                }
                // Of two corners that are equally low, either may be the one over the edge.
                let corners = [low, high, Precise { x: low.x, ..high }, Precise { x: high.x, ..low }];
                let near = |corner: Precise| {
                    corner.dot(normal) <= radius && (0.0..=edge.dot(edge)).contains(&corner.dot(edge))
                };
                if corners.into_iter().any(|corner| near(corner - start)) {
                    return true;
                }
                crossing = false;
            }
        }
        crossing
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::{FAR, geometry, pose, seeded, widest_gap};
    use crate::d2::math::Vec2;

    proptest! {
        #![proptest_config(seeded(2048))]

        #[test]
        fn a_box_overlaps_what_a_rectangle_does(shape in geometry(), at in pose(1.5), x in 0.002f32..1.0, y in 0.002f32..1.0) {
            let gap = widest_gap(&shape, at, &Geometry::rectangle(x, y).unwrap(), Pose::new(FAR, 0.0));
            let region = Aabb::new(FAR - Vec2::new(x, y), FAR + Vec2::new(x, y));
            prop_assert!(gap.abs() < 1e-5 || shape.overlaps_box(at, region) == (gap < 0.0));
        }
    }
}
