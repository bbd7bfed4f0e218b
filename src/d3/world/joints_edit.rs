//! Changing joints.

use super::edit::{Edit, find_body};
use super::{Joint, World};
use crate::base::error::Result;
use crate::base::id::JointId;
use crate::d3::def::{AngularMotor, Freedom, JointAxis, JointChange, JointDef, JointKind, LinearMotor, Steering};
use crate::d3::edit::joints::{apply_change, create_joint, set_collide_connected};
use crate::d3::math::{Position, Rotation};
use crate::d3::store::{GROUND, Store};
use crate::def::{Motor, Spring};

#[derive(Clone, Copy, Debug)]
pub(crate) enum JointEdit {
    Record(JointChange),
    CollideConnected(bool),
    UserData(u64),
}

pub(super) fn create_described_joint(store: &mut Store, def: &JointDef) -> Result<u32> {
    let a = if def.kind == JointKind::Mouse { GROUND } else { find_body(store, def.bodies[0])? };
    create_joint(store, [a, find_body(store, def.bodies[1])?], def)
}

pub(super) fn change_joint(store: &mut Store, slot: u32, edit: JointEdit) -> Result<()> {
    match edit {
        JointEdit::Record(change) => apply_change(store, slot, change)?,
        JointEdit::CollideConnected(collide) => set_collide_connected(store, slot, collide),
        JointEdit::UserData(user_data) => store.joints.info[slot as usize].user_data = user_data,
    }
    Ok(())
}

/// A joint that is known to exist, and may be changed.
///
/// A change wakes the joint's bodies, unless it changes nothing. A setting that the kind of joint does not have is refused.
/// Where a setter takes an option, `None` removes the setting.
pub struct JointMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: JointId,
}

/// Defines a setter for each change that has one value.
macro_rules! changes {
    ($($(#[$doc:meta])* $name:ident($value:ident: $type:ty) => $change:ident;)+) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, $value: impl Into<$type>) -> Result<&mut Self> {
            self.edit(JointEdit::Record(JointChange::$change($value.into())))
        }
    )+};
}

impl JointMut<'_> {
    /// The joint, to read.
    pub fn get(&self) -> Joint<'_> {
        Joint { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, edit: JointEdit) -> Result<&mut Self> {
        self.world.apply(Edit::Joint(self.id, edit))?;
        Ok(self)
    }

    changes! {
        /// Sets its [motor](JointDef::motor).
        set_motor(motor: Option<Motor>) => Motor;
        /// Sets its lower and upper [limit](JointDef::limits).
        set_limits(limits: Option<[f32; 2]>) => Limits;
        /// Sets its [spring](JointDef::spring).
        set_spring(spring: Option<Spring>) => Spring;
        /// Sets a ball joint's [cone](JointDef::cone).
        set_cone(angle: Option<f32>) => Cone;
        /// Sets a wheel's [steering](JointDef::steering).
        set_steering(steering: Option<Steering>) => Steering;
        /// Sets a ball, motor or mouse joint's [angular motor](JointDef::angular_motor).
        set_angular_motor(motor: Option<AngularMotor>) => AngularMotor;
        /// Sets a motor joint's [linear motor](JointDef::linear_motor).
        set_linear_motor(motor: Option<LinearMotor>) => LinearMotor;
        /// Sets a weld's or a motor joint's [linear spring](JointDef::linear_spring).
        set_linear_spring(spring: Option<Spring>) => LinearSpring;
        /// Moves a mouse or motor joint's [target](JointDef::target) to a point of the world.
        set_target(target: Position) => Target;
        /// Sets a ball or motor joint's [target rotation](JointDef::target_rotation).
        set_target_rotation(rotation: Rotation) => TargetRotation;
        /// Sets the reaction force above which it breaks.
        set_break_force(force: Option<f32>) => BreakForce;
        /// Sets the reaction torque above which it breaks.
        set_break_torque(torque: Option<f32>) => BreakTorque;
    }

    /// Sets what a six-axis joint allows and does along one of its axes.
    pub fn set_freedom(&mut self, axis: JointAxis, freedom: Freedom) -> Result<&mut Self> {
        self.edit(JointEdit::Record(JointChange::Freedom(axis, freedom)))
    }

    /// Forgets the forces of the last step, so that the next starts from none. It wakes nothing.
    pub fn reset_warm_start(&mut self) -> Result<&mut Self> {
        self.edit(JointEdit::Record(JointChange::ResetWarmStart))
    }

    /// Sets whether its two bodies collide with each other.
    pub fn set_collide_connected(&mut self, collide: bool) -> Result<&mut Self> {
        self.edit(JointEdit::CollideConnected(collide))
    }

    /// Sets the number that is yours. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<&mut Self> {
        self.edit(JointEdit::UserData(user_data))
    }
}
