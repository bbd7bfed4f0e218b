//! Rays, casts, overlaps and nearest points among the shapes of a world.
//!
//! The boxes are walked wide, near ones first. The few shapes and triangles that they propose are then tested one at a time
//! in 64 bits, so a thin ray or a small capsule is as exact against a floor of kilometres as against a pebble.

mod frame;
mod obstacle;
mod pair;
mod penetration;
mod point;
mod ray;
mod simplex;
mod solid;

use talux_kernels::Isa;
use talux_kernels::d3::nearest::Gauge;

use crate::broad::{Place, Region};
use crate::d3::geometry::{Form, Geometry};
use crate::d3::math::{Pose, Vec3};
use crate::d3::store::Space;
use crate::d3::store::shapes::{DYNAMIC, SENSOR};
use crate::def::AnyFilter;
use crate::edit::identities::identify;
pub(crate) use obstacle::{Obstacle, Range, Touch};
pub(crate) use solid::Subject;

/// The number and the material that the maker of a mesh gave one of its pieces.
#[inline]
pub(crate) fn triangle_of(geometry: &Geometry, piece: u32) -> (Option<u32>, Option<u16>) {
    match &geometry.form {
        Form::Mesh(mesh) => (Some(mesh.sources[piece as usize]), mesh.material_of(piece as usize)),
        _ => (None, None),
    }
}

/// The shapes of a world that pass a filter.
///
/// They are visited in an order that depends on the history of the indexes, so an answer must be either sorted or the least
/// by a total order.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub space: Space<'a>,
    pub isa: Isa,
    pub filter: &'a AnyFilter<'a>,
}

impl<'a> Space<'a> {
    /// A shape as queries see it.
    #[inline]
    pub fn obstacle(&self, shape: u32, isa: Isa) -> Obstacle<'a> {
        let (geometry, body) = (self.shapes.geometry(shape), self.shapes.body(shape));
        let (center, arm) = (self.bodies.center_pose(body), geometry.center - self.bodies.local_center(body));
        let pose = Pose { position: center.to_world(arm), rotation: center.rotation * geometry.rotation };
        Obstacle::new(geometry, pose, isa)
    }
}

impl<'a> Search<'a> {
    /// Visits the shapes that might be in the way of a moving box. `visit` is also given the fraction past which nothing is
    /// wanted, and returns a new one, or [`STOP`](crate::broad::cast::STOP).
    #[inline]
    pub fn along(&self, start: impl Region<3>, by: Vec3, visit: impl FnMut(u32, Obstacle<'a>, f32) -> f32) {
        self.nearest_first(
            Gauge::along(self.lifted(start).seen_from(self.space.broad.origin()), by.into()),
            1.0,
            visit,
        );
    }

    /// The same for the shapes that might be within a distance of a box.
    #[inline]
    pub fn around(&self, bounds: impl Region<3>, limit: f32, visit: impl FnMut(u32, Obstacle<'a>, f32) -> f32) {
        self.nearest_first(Gauge::around(self.lifted(bounds).seen_from(self.space.broad.origin())), limit, visit);
    }

    /// Visits the shapes that might overlap a box.
    #[inline]
    pub fn within(&self, bounds: impl Region<3>, mut visit: impl FnMut(u32, Obstacle<'a>)) {
        self.space.broad.within(self.filter.into(), self.lifted(bounds), |shape| {
            if self.passes(shape) {
                visit(shape, self.space.obstacle(shape, self.isa));
            }
        });
    }

    #[inline]
    fn lifted(&self, bounds: impl Region<3>) -> [[f64; 3]; 2] {
        self.space.graph.members.lifted_in_focus(bounds)
    }

    #[inline]
    fn nearest_first(&self, gauge: Gauge, limit: f32, mut visit: impl FnMut(u32, Obstacle<'a>, f32) -> f32) {
        self.space.broad.nearest_first(self.isa, self.filter.into(), &gauge, limit, |shape, limit| {
            if self.passes(shape) { visit(shape, self.space.obstacle(shape, self.isa), limit) } else { limit }
        });
    }

    #[inline]
    pub fn passes(&self, shape: u32) -> bool {
        let (shapes, body) = (self.space.shapes, self.space.shapes.body(shape));
        self.space.graph.members.is_in_focus(body)
            && self.filter.finds(
                [shapes.has(shape, SENSOR), shapes.has(shape, DYNAMIC)],
                || matches!(shapes.info[shape as usize].place, Place::Static(_)),
                || shapes.filter(shape),
                |&id| id == self.space.bodies.id(body),
                || identify(self.space.bodies, shapes, shape),
            )
    }
}
