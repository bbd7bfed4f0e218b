//! Creating and reading bodies.

use talux_scheduler::FloatMode;

use super::edit::{Edit, find_body};
use super::{BodyMut, World};
use crate::base::error::Result;
use crate::base::id::{BodyId, JointId, ShapeId};
use crate::d3::def::BodyDef;
use crate::d3::geometry::MassData;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::{GROUND, Store, bodies};
use crate::def::trait_getters;
use crate::world::bodies::body_getters;

impl World {
    /// The built-in static body at the origin, for shapes and joints that belong to the world itself.
    pub fn ground(&self) -> BodyId {
        self.store.bodies.id(GROUND)
    }

    /// Adds a body with no shapes.
    pub fn create_body(&mut self, def: BodyDef) -> Result<BodyId> {
        self.apply(Edit::CreateBody(def)).map(BodyId::from_bits)
    }

    /// Removes a body with its shapes, contacts and joints, and wakes what it held up.
    pub fn destroy_body(&mut self, id: BodyId) -> Result<()> {
        self.apply(Edit::DestroyBody(id)).map(drop)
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
    body_getters!(Vec3);

    pub(super) fn info(&self) -> &'a bodies::Body {
        &self.store.bodies.info[self.slot as usize]
    }

    /// About the world's axes, by the right hand, in rad/s.
    pub fn angular_velocity(&self) -> Vec3 {
        self.store.bodies.velocity(self.slot).1
    }

    /// The sum of the torques that were applied for the next step, about the centre of mass.
    pub fn torque(&self) -> Vec3 {
        self.info().torque
    }

    /// Its mass, local centre of mass and inertia. All zero unless it is dynamic.
    pub fn mass_data(&self) -> MassData {
        FloatMode::apply(|| self.info().usable_mass().into())
    }

    /// Whether it is stopped from turning about every axis.
    pub fn is_rotation_fixed(&self) -> bool {
        self.rotation_locks() == [true; 3]
    }

    trait_getters! {
        /// Whether it is stopped from moving along the world's z axis.
        is_z_locked -> lock_z: bool;
        /// Whether it is stopped from turning about the world's x, y and z axes.
        rotation_locks -> rotation_locks: [bool; 3];
    }

    /// Its joints, in no fixed order.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a> {
        let store = self.store;
        store.graph.joints_of(self.slot).map(|(joint, _)| store.joints.id(joint))
    }
}
