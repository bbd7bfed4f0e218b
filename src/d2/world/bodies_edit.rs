//! Changing bodies.

use super::edit::Edit;
use super::{Body, World};
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{
    MAX_FORCE, MAX_INERTIA, MAX_LENGTH, MAX_MASS, MAX_SPEED, MAX_TIME_STEP, MIN_MASS, MIN_TIME_STEP,
};
use crate::d2::def::{BodyTraits, check_pose, check_position, check_vector, is_surely_a_pose};
use crate::d2::edit::bodies::{set_mass, set_traits, teleport};
use crate::d2::edit::forces::{add_force, add_impulse, clear_forces, reserve_forces, set_velocity};
use crate::d2::edit::placement::place_shape;
use crate::d2::edit::targets::aim_at;
use crate::d2::geometry::MassData;
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::d2::store::Store;
use crate::d2::store::wrench::Wrench;
use crate::def::trait_setters;
use crate::edit::for_each_shape;
use crate::edit::wake::force_sleep;
use crate::edit::wake::{keep_awake, wake_with_neighbors};
use crate::world::bodies::body_setters;

#[derive(Clone, Copy, Debug)]
pub(crate) enum BodyEdit {
    Velocity(Vec2, f32),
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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Applied {
    pub linear: Vec2,
    pub angular: f32,
    /// Where in the world the linear part acts, if not at the centre of mass.
    pub point: Option<Position>,
}

impl Applied {
    fn check(&self, [linear, angular]: [&'static str; 2]) -> Result<()> {
        check_vector(linear, self.linear, MAX_FORCE)?;
        check(angular, self.angular, -MAX_FORCE, MAX_FORCE)?;
        self.point.map(check_position).transpose().map(drop)
    }

    fn on(&self, store: &Store, body: u32) -> Wrench {
        let arm = self.point.map_or(Vec2::ZERO, |point| point - store.bodies.center_pose(body).position);
        let mut wrench = Wrench::new(Vec2::ZERO, self.angular);
        wrench.add(self.linear, 1.0, arm);
        wrench
    }
}

impl BodyEdit {
    /// Whether it passes the [check](Self::check) by a test that does not branch. A target's time step must be known to.
    #[inline(always)]
    pub(super) fn is_surely_valid(&self, speed_limit: f32) -> bool {
        match *self {
            Self::Pose(pose) | Self::Target(pose, _) => is_surely_a_pose(pose),
            _ => self.check(speed_limit).is_ok(),
        }
    }

    /// Checks all that does not depend on the body.
    #[inline(always)]
    pub(super) fn check(&self, speed_limit: f32) -> Result<()> {
        match *self {
            Self::Velocity(linear, angular) => {
                check_vector("the velocity", linear, speed_limit)?;
                check("the angular velocity", angular, -MAX_SPEED, MAX_SPEED).map(drop)
            }
            Self::Pose(pose) => check_pose(pose).map(drop),
            Self::Target(pose, dt) => {
                check_pose(pose)?;
                check("the time step", dt, MIN_TIME_STEP, MAX_TIME_STEP).map(drop)
            }
            Self::Traits(traits) => traits.check(),
            Self::Mass(Some(data)) => {
                check("the mass", data.mass, MIN_MASS, MAX_MASS)?;
                check_vector("the center", data.center, MAX_LENGTH)?;
                check("the inertia", data.inertia, f32::MIN_POSITIVE, MAX_INERTIA).map(drop)
            }
            Self::Force(load) => load.check(["the force", "the torque"]),
            Self::Impulse(load) => load.check(["the impulse", "the angular impulse"]),
            Self::Mass(None) | Self::ClearForces | Self::Awake(_) | Self::ClearContactCache => Ok(()),
        }
    }
}

pub(super) fn change_body(store: &mut Store, slot: u32, edit: &BodyEdit) -> Result<()> {
    edit.check(store.settings.speed_limit())?;
    match *edit {
        BodyEdit::Velocity(linear, angular) => set_velocity(store, slot, linear, angular),
        BodyEdit::Pose(pose) => {
            if teleport(store, slot, pose) {
                for_each_shape(store, slot, place_shape);
            }
        }
        BodyEdit::Target(pose, dt) => aim_at(store, slot, pose, dt),
        BodyEdit::Traits(traits) => set_traits(store, slot, traits)?,
        BodyEdit::Mass(data) => set_mass(store, slot, data),
        BodyEdit::Force(load) => {
            reserve_forces(store, 1)?;
            if add_force(store, slot, load.on(store, slot)) {
                wake_with_neighbors(store, slot);
            }
        }
        BodyEdit::Impulse(load) => add_impulse(store, slot, load.on(store, slot)),
        BodyEdit::ClearForces => clear_forces(store, slot),
        BodyEdit::Awake(true) => keep_awake(store, slot),
        BodyEdit::Awake(false) => force_sleep(store, slot)?,
        BodyEdit::ClearContactCache => store.contacts.forget(&store.graph, slot),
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
    body_setters!(Vec2);

    fn edit(&mut self, edit: BodyEdit) -> Result<&mut Self> {
        self.world.apply(&Edit::Body(self.id, edit))?;
        Ok(self)
    }

    /// Teleports the body's origin, and keeps its velocity. It hits nothing on the way.
    ///
    /// Writing back the pose that was read changes nothing, even if its rotation went by way of an angle.
    pub fn set_pose(&mut self, pose: Pose) -> Result<&mut Self> {
        self.edit(BodyEdit::Pose(pose))
    }

    /// Turns the body about its origin at once, to a [`Rotation`] or an angle in radians.
    pub fn set_rotation(&mut self, rotation: impl Into<Rotation>) -> Result<&mut Self> {
        self.set_pose(Pose::new(self.get().position(), rotation))
    }

    /// Sets the velocity of the centre of mass. A static or disabled body ignores it.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<&mut Self> {
        self.edit(BodyEdit::Velocity(velocity.into(), self.get().angular_velocity()))
    }

    /// Sets the angular velocity. A static or disabled body ignores it.
    pub fn set_angular_velocity(&mut self, angular_velocity: f32) -> Result<&mut Self> {
        self.edit(BodyEdit::Velocity(self.get().velocity(), angular_velocity))
    }

    /// Adds a counter-clockwise torque, in N·m, until the end of the next step.
    pub fn apply_torque(&mut self, torque: f32) -> Result<&mut Self> {
        self.edit(BodyEdit::Force(Applied { angular: torque, ..Applied::default() }))
    }

    /// Changes the angular velocity at once by a counter-clockwise impulse, in N·m·s.
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result<&mut Self> {
        self.edit(BodyEdit::Impulse(Applied { angular: impulse, ..Applied::default() }))
    }

    trait_setters! {
        /// Stops it from turning, or frees it.
        set_fixed_rotation(fixed_rotation: bool);
        /// Sets its [dominance](crate::BodyDef::dominance).
        set_dominance(dominance: i8);
    }
}
