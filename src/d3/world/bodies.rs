//! Creating and reading bodies.

use super::edit::{Edit, find_body};
use super::{BodyMut, World};
use crate::base::error::Result;
use crate::base::id::{BodyId, JointId, ShapeId};
use crate::d3::def::BodyDef;
use crate::d3::geometry::MassData;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::{GROUND, Store, bodies};
use crate::def::trait_getters;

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
    pub(super) fn info(&self) -> &'a bodies::Body {
        &self.store.bodies.info[self.slot as usize]
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.store.bodies.id(self.slot)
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

    /// Where its centre of mass is.
    pub fn center_of_mass(&self) -> Position {
        self.store.bodies.center_pose(self.slot).position
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> Vec3 {
        self.store.bodies.velocity(self.slot).0
    }

    /// About the world's axes, by the right hand, in rad/s.
    pub fn angular_velocity(&self) -> Vec3 {
        self.store.bodies.velocity(self.slot).1
    }

    /// The velocity of the point of the body that is at `point` in the world.
    pub fn velocity_at(&self, point: impl Into<Position>) -> Vec3 {
        self.store.bodies.velocity_at(self.slot, point.into())
    }

    /// The sum of the forces that were applied for the next step.
    pub fn force(&self) -> Vec3 {
        self.info().force
    }

    /// The sum of the torques that were applied for the next step, about the centre of mass.
    pub fn torque(&self) -> Vec3 {
        self.info().torque
    }

    /// Whether its mass was [set](BodyMut::set_mass_data), and not summed from its shapes.
    pub fn is_mass_overridden(&self) -> bool {
        self.info().mass_overridden
    }

    /// Its mass, local centre of mass and inertia. All zero unless it is dynamic.
    pub fn mass_data(&self) -> MassData {
        self.info().usable_mass().into()
    }

    /// Whether a step moves it. A static or disabled body is never awake.
    pub fn is_awake(&self) -> bool {
        self.store.bodies.rows.is_awake(self.slot)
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

    /// Its shapes, the newest first.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
        let store = self.store;
        store.graph.shapes_of(self.slot).map(|shape| store.shapes.id(shape))
    }

    /// Its joints, in no fixed order.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a> {
        let store = self.store;
        store.graph.joints_of(self.slot).map(|(joint, _)| store.joints.id(joint))
    }
}
