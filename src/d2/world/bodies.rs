//! Creating, reading and changing bodies.

use talux_scheduler::FloatMode;

use super::edit::{Edit, find_body};
use super::{BodyMut, World};
use crate::base::error::Result;
use crate::base::id::{BodyId, ShapeId};
use crate::d2::def::BodyDef;
use crate::d2::geometry::MassData;
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::d2::store::{GROUND, Store};
use crate::def::trait_getters;
use crate::world::bodies::body_getters;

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
    body_getters!(Vec2);

    pub(super) fn info(&self) -> &'a crate::d2::store::bodies::Body {
        &self.store.bodies.info[self.slot as usize]
    }

    fn row(&self) -> usize {
        self.store.bodies.rows.row(self.slot)
    }

    /// Its angle in radians, from −π to π.
    pub fn angle(&self) -> f32 {
        self.rotation().angle()
    }

    /// Counter-clockwise, in rad/s.
    pub fn angular_velocity(&self) -> f32 {
        self.store.bodies.rows.velocities[self.row()].angular
    }

    /// The sum of the torques that were applied for the next step, about the centre of mass.
    pub fn torque(&self) -> f32 {
        self.info().torque
    }

    /// Its mass, local centre of mass and inertia. All zero unless it is dynamic.
    pub fn mass_data(&self) -> MassData {
        FloatMode::apply(|| self.info().mass_data())
    }

    trait_getters! {
        /// Whether it is stopped from turning.
        is_rotation_fixed -> fixed_rotation: bool;
        /// Its [dominance](BodyDef::dominance).
        dominance -> dominance: i8;
    }
}
