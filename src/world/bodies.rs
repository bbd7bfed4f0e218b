//! Creating, reading and changing bodies.

use super::World;
use super::edit::{BodyEdit, Edit, find_body};
use crate::def::{BodyDef, BodyType};
use crate::error::Result;
use crate::geometry::MassData;
use crate::id::{BodyId, ShapeId};
use crate::math::{Pose, Position, Rotation, Vec2};
use crate::store::{GROUND, Store};

impl World {
    /// The built-in static body at the origin, for shapes and joints that belong to the world itself.
    pub fn ground(&self) -> BodyId {
        self.store.bodies.id(GROUND)
    }

    /// Adds a body with no shapes.
    pub fn create_body(&mut self, def: BodyDef) -> Result<BodyId> {
        self.apply(&Edit::CreateBody(def)).map(BodyId::from_bits)
    }

    /// Removes a body with its shapes, contacts and joints, and wakes what it held up.
    pub fn destroy_body(&mut self, id: BodyId) -> Result<()> {
        self.apply(&Edit::DestroyBody(id)).map(drop)
    }

    /// A body, to read.
    pub fn body(&self, id: BodyId) -> Result<Body<'_>> {
        Ok(Body { store: &self.store, slot: find_body(&self.store, id)? })
    }

    /// A body, to change.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
        find_body(&self.store, id)?;
        Ok(BodyMut { world: self, id })
    }

    /// Every body but the ground, in the order of their slots.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.store.bodies.slots.iter().skip(1).map(|slot| Body { store: &self.store, slot })
    }
}

/// A body that is known to exist.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: u32,
}

impl<'a> Body<'a> {
    fn info(&self) -> &'a crate::store::bodies::Body {
        &self.store.bodies.info[self.slot as usize]
    }

    fn row(&self) -> usize {
        self.store.bodies.rows.row(self.slot)
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.store.bodies.id(self.slot)
    }

    /// What moves it.
    pub fn body_type(&self) -> BodyType {
        self.info().traits.kind
    }

    /// Where its origin is, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.store.bodies.pose(self.slot)
    }

    /// Where its origin is.
    pub fn position(&self) -> Position {
        self.pose().position
    }

    /// How it is turned.
    pub fn rotation(&self) -> Rotation {
        self.store.bodies.center_pose(self.slot).rotation
    }

    /// Its angle in radians, from −π to π.
    pub fn angle(&self) -> f32 {
        self.rotation().angle()
    }

    /// Where its centre of mass is.
    pub fn center_of_mass(&self) -> Position {
        self.store.bodies.center_pose(self.slot).position
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> Vec2 {
        self.store.bodies.rows.velocities[self.row()].linear.into()
    }

    /// Counter-clockwise, in rad/s.
    pub fn angular_velocity(&self) -> f32 {
        self.store.bodies.rows.velocities[self.row()].angular
    }

    /// Its mass, local centre of mass and inertia. All zero unless it is dynamic.
    pub fn mass_data(&self) -> MassData {
        self.info().mass_data()
    }

    /// Whether a step moves it. A static or disabled body is never awake.
    pub fn is_awake(&self) -> bool {
        self.store.bodies.rows.is_awake(self.slot)
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.info().traits.user_data
    }

    /// Its shapes, the newest first.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
        let store = self.store;
        store.shapes_of(self.slot).map(|shape| store.shapes.id(shape))
    }
}

/// A body that is known to exist, and may be changed.
pub struct BodyMut<'a> {
    world: &'a mut World,
    id: BodyId,
}

impl BodyMut<'_> {
    /// The body, to read.
    pub fn get(&self) -> Body<'_> {
        Body { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, edit: BodyEdit) -> Result<&mut Self> {
        self.world.apply(&Edit::Body(self.id, edit))?;
        Ok(self)
    }

    /// Sets the velocity of the centre of mass, and wakes the body. A static or disabled body ignores it.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<&mut Self> {
        self.edit(BodyEdit::Velocity(velocity.into(), self.get().angular_velocity()))
    }

    /// Sets the angular velocity, and wakes the body. A static or disabled body ignores it.
    pub fn set_angular_velocity(&mut self, angular_velocity: f32) -> Result<&mut Self> {
        self.edit(BodyEdit::Velocity(self.get().velocity(), angular_velocity))
    }
}
