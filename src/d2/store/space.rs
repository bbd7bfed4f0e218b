//! The bodies and shapes of a world as they stand, for whoever only asks where things are.

use super::bodies::Bodies;
use super::joints::Joints;
use super::shapes::Shapes;
use super::shapes::flags::{self, DYNAMIC, SENSOR};
use super::{GROUND, housing};
use crate::broad::cast::Among;
use crate::broad::{Broad, Place};
use crate::d2::def::{Ray, Settings, Sides};
use crate::d2::geometry::cast::Hit;
use crate::d2::geometry::seam::SEAM;
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Position, Vec2};
use crate::def::AnyFilter;
use crate::edit::identities::identify;
use crate::graph::Graph;

/// The parts of a [`Store`](super::Store) that say what is where, and what may touch what. It leaves out the contacts'
/// records, so a phase can read this while it writes those.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub settings: &'a Settings,
    pub graph: &'a Graph,
    pub bodies: &'a Bodies,
    pub shapes: &'a Shapes,
    pub joints: &'a Joints,
    pub broad: &'a Broad<2>,
}

/// The [`Space`] of a store. Unlike [`Store::space`](super::Store::space), it leaves the other parts free to be changed.
macro_rules! space {
    ($store:expr) => {
        &$crate::d2::store::space::Space {
            settings: &$store.settings,
            graph: &$store.graph,
            bodies: &$store.bodies,
            shapes: &$store.shapes,
            joints: &$store.joints,
            broad: &$store.broad,
        }
    };
}
pub(crate) use space;

impl Space<'_> {
    /// Whether two shapes, at least one of them awake, would have a contact if they touched.
    #[inline(always)]
    pub fn may_touch(&self, [a, b]: [u32; 2]) -> bool {
        let (one, other) = (&self.shapes.cores[a as usize], &self.shapes.cores[b as usize]);
        let (either, both) = (one.flags | other.flags, one.flags & other.flags);
        let is_jointed =
            || self.graph.joints.len() > 0 && self.graph.is_jointed(one.body) | self.graph.is_jointed(other.body);
        one.body != other.body
            && self.graph.members.are_together(one.body, other.body)
            && either & (DYNAMIC | SENSOR) != 0
            && (both & SENSOR == 0 || either & flags::DETECTS_SENSORS != 0)
            && self.shapes.filter(a).accepts(&self.shapes.filter(b))
            && (!is_jointed() || self.joints_allow([a, b], either & SENSOR != 0))
    }

    #[inline]
    fn joints_allow(&self, shapes: [u32; 2], is_sensed: bool) -> bool {
        let [a, b] = shapes.map(|shape| self.shapes.body(shape));
        !self.graph.joints_forbid_contact(a, b) && (is_sensed || !self.is_housed(shapes))
    }

    /// Whether one of two shapes is on the ground, and is the housing of the other's body.
    #[inline]
    fn is_housed(&self, [a, b]: [u32; 2]) -> bool {
        let bodies = [a, b].map(|shape| self.shapes.body(shape));
        match bodies.map(|body| self.graph.members.own_slot(body)) {
            [GROUND, _] => housing::houses(self, a, bodies[1]),
            [_, GROUND] => housing::houses(self, b, bodies[0]),
            _ => false,
        }
    }

    /// A shape's geometry, and its body's pose.
    #[inline]
    pub fn placed(&self, shape: u32) -> (Geometry, Pose) {
        (self.shapes.geometry(shape), self.bodies.pose(self.shapes.body(shape)))
    }

    /// The tight box around a shape.
    pub fn bounds(&self, shape: u32) -> Aabb {
        self.shapes.geometry(shape).bounds(self.bodies.pose(self.shapes.body(shape)))
    }

    /// Where the broad phase has a box of the world that `shape` is in.
    #[inline]
    pub fn lifted(&self, shape: u32, bounds: Aabb) -> [[f64; 2]; 2] {
        self.graph.members.lifted(self.shapes.body(shape), bounds)
    }

    /// The frame that a shape's vertices are in.
    #[inline]
    pub fn frame_of(&self, shape: u32) -> Pose {
        let pose = self.bodies.pose(self.shapes.body(shape));
        Pose { position: pose.to_world(self.shapes.cores[shape as usize].center), ..pose }
    }

    /// A shape as it lies in `frame`.
    pub fn seen_from(&self, shape: u32, frame: Pose) -> Geometry {
        self.shapes.geometry(shape).seen_from(self.bodies.pose(self.shapes.body(shape)), frame)
    }

    /// Whether two static shapes are one surface where their cores meet, which takes edges and the same rounding.
    pub fn can_abut(&self, a: u32, b: u32) -> bool {
        let (one, other) = (&self.shapes.cores[a as usize], &self.shapes.cores[b as usize]);
        a != b
            && one.class > 0
            && other.class > 0
            && (one.radius - other.radius).abs() <= SEAM * self.settings.length_unit
    }

    /// Visits, in no fixed order, the shapes that pass `filter` and might overlap `bounds`.
    #[inline]
    pub fn shapes_within(&self, bounds: Aabb, filter: &AnyFilter<'_>, mut visit: impl FnMut(u32)) {
        self.broad.within(Among::from(filter), self.graph.members.lifted_in_focus(bounds), |shape| {
            if self.passes(shape, filter) {
                visit(shape);
            }
        });
    }

    /// Like [`Broad::along`](crate::broad::Broad::along), for the shapes that pass `filter`.
    #[inline]
    pub fn shapes_along(&self, start: Aabb, by: Vec2, filter: &AnyFilter<'_>, mut visit: impl FnMut(u32) -> f32) {
        self.broad.along(Among::from(filter), self.graph.members.lifted_in_focus(start), by.into(), |shape| {
            if self.passes(shape, filter) { visit(shape) } else { 1.0 }
        });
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

    #[inline]
    pub fn passes(&self, shape: u32, filter: &AnyFilter<'_>) -> bool {
        let (shapes, body) = (&self.shapes, self.shapes.body(shape));
        self.graph.members.is_in_focus(body)
            && filter.finds(
                [shapes.has(shape, SENSOR), shapes.has(shape, DYNAMIC)],
                || matches!(shapes.info[shape as usize].place, Place::Static(_)),
                || shapes.filter(shape),
                |&id| id == self.bodies.id(body),
                || identify(self.bodies, self.shapes, shape),
            )
    }
}
