//! Changing bodies.

use super::edit::Edit;
use super::{Body, World};
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_FORCE, MAX_TIME_STEP, MIN_TIME_STEP};
use crate::d3::def::{BodyTraits, check_pose, check_position, check_velocity};
use crate::d3::edit::bodies::{
    add_force, add_impulse, clear_forces, forget_contacts, set_mass, set_traits, set_velocity, teleport, velocity_to,
};
use crate::d3::geometry::MassData;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::Store;
use crate::def::{check_vector, trait_setters};
use crate::edit::wake::{force_sleep, keep_awake};
use crate::world::bodies::body_setters;

#[derive(Clone)]
pub(crate) enum BodyEdit {
    Velocity(Vec3, Vec3),
    Pose(Pose),
    /// A pose, and the seconds in which to reach it.
    Target(Pose, f32),
    Traits(BodyTraits),
    Mass(Option<MassData>),
    Force(Applied),
    Impulse(Applied),
    ClearForces,
    Awake(bool),
    ClearContactCache,
}

/// A force and a torque, or a linear and an angular impulse.
#[derive(Clone, Default)]
pub(crate) struct Applied {
    pub linear: Vec3,
    pub angular: Vec3,
    /// Where in the world the linear part acts, if not at the centre of mass.
    pub point: Option<Position>,
}

impl Applied {
    /// What errors call the two parts of each kind.
    pub(super) const FORCE: [&str; 2] = ["the force", "the torque"];
    pub(super) const IMPULSE: [&str; 2] = ["the impulse", "the angular impulse"];

    pub(super) fn check(&self, [linear, angular]: [&'static str; 2]) -> Result<()> {
        check_vector(linear, self.linear, MAX_FORCE)?;
        check_vector(angular, self.angular, MAX_FORCE)?;
        self.point.map(check_position).transpose().map(drop)
    }

    /// Checks it, and gives both parts as they act at a body's centre of mass.
    fn on(&self, store: &Store, body: u32, names: [&'static str; 2]) -> Result<(Vec3, Vec3)> {
        self.check(names)?;
        let arm = self.point.map(|point| point - store.bodies.center_pose(body).position);
        Ok((self.linear, arm.map_or(self.angular, |arm| self.angular + arm.cross(self.linear))))
    }
}

pub(super) fn change_body(store: &mut Store, slot: u32, edit: BodyEdit) -> Result<()> {
    match edit {
        BodyEdit::Velocity(linear, angular) => {
            check_velocity(linear, angular, &store.settings)?;
            set_velocity(store, slot, linear, angular);
        }
        BodyEdit::Pose(pose) => teleport(store, slot, check_pose(pose)?),
        BodyEdit::Target(pose, dt) => {
            let (linear, angular) =
                velocity_to(store, slot, check_pose(pose)?, check("the time step", dt, MIN_TIME_STEP, MAX_TIME_STEP)?);
            return change_body(store, slot, BodyEdit::Velocity(linear, angular));
        }
        BodyEdit::Traits(traits) => traits.check().and_then(|()| set_traits(store, slot, traits))?,
        BodyEdit::Mass(data) => {
            data.as_ref().map_or(Ok(()), MassData::check)?;
            set_mass(store, slot, data);
        }
        BodyEdit::Force(applied) => {
            let (force, torque) = applied.on(store, slot, Applied::FORCE)?;
            add_force(store, slot, force, torque)?;
        }
        BodyEdit::Impulse(applied) => {
            let (linear, angular) = applied.on(store, slot, Applied::IMPULSE)?;
            add_impulse(store, slot, linear, angular);
        }
        BodyEdit::ClearForces => clear_forces(store, slot),
        BodyEdit::Awake(true) => keep_awake(store, slot),
        BodyEdit::Awake(false) => force_sleep(store, slot)?,
        BodyEdit::ClearContactCache => forget_contacts(store, slot),
    }
    Ok(())
}

/// A body that is known to exist, and may be changed.
///
/// A change that affects motion wakes the body, unless it changes nothing. Forces and impulses act only on an enabled
/// dynamic body, and others ignore them. Every change of the [ground](World::ground) is refused.
pub struct BodyMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: BodyId,
}

impl BodyMut<'_> {
    body_setters!(Vec3);

    fn edit(&mut self, edit: BodyEdit) -> Result<&mut Self> {
        self.world.apply(Edit::Body(self.id, edit))?;
        Ok(self)
    }

    /// Teleports the body's origin, and keeps its velocity. It hits nothing on the way.
    ///
    /// Writing back the pose that was read changes nothing.
    pub fn set_pose(&mut self, pose: Pose) -> Result<&mut Self> {
        self.edit(BodyEdit::Pose(pose))
    }

    /// Turns the body about its origin at once.
    pub fn set_rotation(&mut self, rotation: impl Into<Rotation>) -> Result<&mut Self> {
        self.set_pose(Pose::new(self.get().position(), rotation))
    }

    /// Sets the velocity of the centre of mass. A static or disabled body ignores it.
    ///
    /// # Errors
    /// If it is faster than [`Settings::max_speed`](crate::d3::Settings::max_speed).
    pub fn set_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<&mut Self> {
        self.edit(BodyEdit::Velocity(velocity.into(), self.get().angular_velocity()))
    }

    /// Sets the angular velocity. A static or disabled body ignores it.
    ///
    /// # Errors
    /// If it is faster than [`Settings::max_angular_speed`](crate::d3::Settings::max_angular_speed).
    pub fn set_angular_velocity(&mut self, angular_velocity: impl Into<Vec3>) -> Result<&mut Self> {
        self.edit(BodyEdit::Velocity(self.get().velocity(), angular_velocity.into()))
    }

    /// Adds a torque about the world's axes, in N·m, until the end of the next step.
    pub fn apply_torque(&mut self, torque: impl Into<Vec3>) -> Result<&mut Self> {
        self.edit(BodyEdit::Force(Applied { angular: torque.into(), ..Applied::default() }))
    }

    /// Changes the angular velocity at once by an impulse about the world's axes, in N·m·s.
    pub fn apply_angular_impulse(&mut self, impulse: impl Into<Vec3>) -> Result<&mut Self> {
        self.edit(BodyEdit::Impulse(Applied { angular: impulse.into(), ..Applied::default() }))
    }

    /// Stops it from turning about any axis, or frees it.
    pub fn set_fixed_rotation(&mut self, fixed_rotation: bool) -> Result<&mut Self> {
        self.set_rotation_locks([fixed_rotation; 3])
    }

    trait_setters! {
        /// Stops it from moving along the world's z axis, or frees it.
        set_lock_z(lock_z: bool);
        /// Stops it from turning about the world's x, y or z axis, or frees it.
        set_rotation_locks(rotation_locks: [bool; 3]);
    }
}
