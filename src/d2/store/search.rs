//! Finds the shapes near a place or a path that pass a filter, and casts at one shape.

use super::Store;
use super::shapes::flags;
use crate::broad::Place;
use crate::broad::cast::Among;
use crate::d2::def::{QueryFilter, Ray, Sides};
use crate::d2::geometry::cast::Hit;
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Position, Vec2};

impl Store {
    /// A shape's geometry, and its body's pose.
    #[inline]
    pub fn placed(&self, shape: u32) -> (Geometry, Pose) {
        (self.shapes.geometry(shape), self.bodies.pose(self.shapes.body(shape)))
    }

    /// Visits, in no fixed order, the shapes that pass `filter` and might overlap `bounds`.
    #[inline]
    pub fn shapes_within(&self, bounds: Aabb, filter: &QueryFilter, mut visit: impl FnMut(u32)) {
        self.broad.within(among(filter), bounds, |shape| {
            if self.passes(shape, filter) {
                visit(shape);
            }
        });
    }

    /// Like [`Broad::along`](crate::broad::Broad::along), for the shapes that pass `filter`.
    #[inline]
    pub fn shapes_along(&self, start: Aabb, by: Vec2, filter: &QueryFilter, mut visit: impl FnMut(u32) -> f32) {
        self.broad.along(
            among(filter),
            start,
            by.into(),
            |shape| if self.passes(shape, filter) { visit(shape) } else { 1.0 },
        );
    }

    /// Where a ray meets a shape.
    #[inline]
    pub fn cast_ray_at(&self, shape: u32, ray: &Ray) -> Option<Hit> {
        let (geometry, pose) = self.placed(shape);
        let hit = geometry.cast_ray(pose, ray.origin, ray.translation)?;
        (hit.started_inside || self.faces(shape, ray.origin)).then_some(hit)
    }

    /// Where a moving geometry meets a shape.
    #[inline]
    pub fn cast_shape_at(&self, shape: u32, mover: &Geometry, start: Pose, translation: Vec2) -> Option<Hit> {
        let (core, from) = (&self.shapes.cores[shape as usize], start.to_world(mover.center()));
        let pose = self.bodies.pose(core.body);
        // Many of the boxes that a path crosses hold a shape that it passes by. Bounding circles tell without the outline.
        let to_shape = pose.to_world(core.center) - from;
        let reach = 1.01 * (core.reach + mover.core_reach() + mover.radius()) + 1e-5 * to_shape.length();
        if to_shape.cross(translation).abs() > reach * translation.length() {
            return None;
        }
        let hit = self.shapes.geometry(shape).cast_shape(pose, mover, start, translation)?;
        self.faces(shape, from + translation * hit.fraction).then_some(hit)
    }

    /// False if a shape is a solid segment of a chain, and `point` is behind it.
    #[inline]
    pub fn faces(&self, shape: u32, point: Position) -> bool {
        let sided = self.shapes.has(shape, flags::SIDED) && !self.shapes.has(shape, flags::SENSOR);
        if !(sided && matches!(self.shapes.info[shape as usize].sides, Sides::Link { .. })) {
            return true;
        }
        let (geometry, pose) = self.placed(shape);
        (point - pose.to_world(geometry.center())).dot(pose.rotation * geometry.normals()[0]) >= 0.0
    }

    /// Applies what [`among`] has not. The default filter reads only the shape's core, which the exact test needs anyway.
    #[inline]
    fn passes(&self, shape: u32, filter: &QueryFilter) -> bool {
        let (shapes, body) = (&self.shapes, self.shapes.body(shape));
        let role = if shapes.has(shape, flags::SENSOR) { filter.sensors } else { filter.solids };
        let kind = if shapes.has(shape, flags::DYNAMIC) {
            filter.dynamic
        } else {
            filter.kinematic || matches!(shapes.info[shape as usize].place, Place::Static(_))
        };
        let bits = if filter.mutual {
            filter.filter.accepts(&shapes.filter(shape))
        } else {
            filter.filter.mask == u64::MAX || shapes.masks[shape as usize][0] & filter.filter.mask != 0
        };
        role && kind && bits && !filter.excluded().iter().any(|&id| id.slot() == body && id == self.bodies.id(body))
    }
}

#[inline]
fn among(filter: &QueryFilter) -> Among {
    Among { fixed: filter.fixed, moving: filter.kinematic || filter.dynamic }
}
