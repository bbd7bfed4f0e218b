//! Creating, reading and changing shapes.

use talux_scheduler::FloatMode;

use super::edit::{Edit, find_shape};
use super::{ShapeMut, World};
use crate::base::error::Result;
use crate::base::id::{BodyId, ShapeId};
use crate::d2::def::{Filter, Material, ShapeDef, Sides};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::Vec2;
use crate::d2::store::Store;
use crate::d2::store::shapes::flags;

impl World {
    /// Adds a shape, given as a [`ShapeDef`] or a bare [`Geometry`], to a body, and adds its mass to the body's.
    pub fn create_shape(&mut self, body: BodyId, def: impl Into<ShapeDef>) -> Result<ShapeId> {
        self.apply(&Edit::CreateShape(body, def.into())).map(ShapeId::from_bits)
    }

    /// Removes a shape and its contacts, and wakes what it held up.
    pub fn destroy_shape(&mut self, id: ShapeId) -> Result<()> {
        self.apply(&Edit::DestroyShape(id)).map(drop)
    }

    /// A shape, to read.
    pub fn shape(&self, id: ShapeId) -> Result<Shape<'_>> {
        Ok(Shape { store: &self.store, slot: find_shape(&self.store, id)? })
    }

    /// A shape, to change.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_>> {
        find_shape(&self.store, id)?;
        Ok(ShapeMut { world: self, id })
    }

    /// Every shape, in the order of their slots.
    pub fn shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        self.store.shapes.slots.iter().map(|slot| Shape { store: &self.store, slot })
    }
}

/// A shape that is known to exist.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: u32,
}

impl Shape<'_> {
    /// Its id.
    pub fn id(&self) -> ShapeId {
        self.store.shapes.id(self.slot)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.store.bodies.id(self.store.shapes.body(self.slot))
    }

    /// Its form, in its body's frame.
    pub fn geometry(&self) -> Geometry {
        self.store.shapes.geometry(self.slot)
    }

    /// The tight box around it, in the world.
    pub fn bounds(&self) -> Aabb {
        FloatMode::apply(|| self.store.space().bounds(self.slot))
    }

    /// What it is made of.
    pub fn material(&self) -> Material {
        self.store.shapes.info[self.slot as usize].material
    }

    /// What it collides with.
    pub fn filter(&self) -> Filter {
        self.store.shapes.filter(self.slot)
    }

    /// Whether it only reports overlaps.
    pub fn is_sensor(&self) -> bool {
        self.store.shapes.has(self.slot, flags::SENSOR)
    }

    /// Whether, as a sensor, it [reports other sensors](ShapeDef::detects_sensors) too.
    pub fn detects_sensors(&self) -> bool {
        self.store.shapes.has(self.slot, flags::DETECTS_SENSORS)
    }

    /// Whether it reports hits.
    pub fn has_hit_events(&self) -> bool {
        self.store.shapes.has(self.slot, flags::HIT_EVENTS)
    }

    /// The direction in its body's frame in which it pushes, if it is [one-way](ShapeDef::one_way) or a segment of a
    /// [chain](crate::ChainDef).
    pub fn solid_side(&self) -> Option<Vec2> {
        match self.store.shapes.info[self.slot as usize].sides {
            Sides::All => None,
            Sides::OneWay(direction) => Some(direction),
            Sides::Link { .. } => Some(self.geometry().normals()[0]),
        }
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.store.shapes.info[self.slot as usize].user_data
    }
}
