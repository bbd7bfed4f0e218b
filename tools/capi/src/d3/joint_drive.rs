//! A joint's motors, limits, springs and steering, each of which is there or not, as keys.

use talux::Spring;
use talux::d3::{AngularMotor, Freedom, Joint, JointAxis, JointDef, JointMut, LinearMotor, Steering};

use super::joint_key::*;
use super::parts::part_mut;
use crate::joint_drive::{AxisDrives, Drive, drives};
use crate::joint_key::*;
use crate::status::{Failure, Outcome};
use crate::value::{Field, Given};
use crate::world::done;

drives!(TLX_JOINT_LINEAR_MOTOR_X => x, TLX_JOINT_LINEAR_MOTOR_Y => y, TLX3_JOINT_LINEAR_MOTOR_Z => z);

/// The drives that only 3D has, whose keys run from `TLX3_JOINT_ANGULAR_MOTOR` to `TLX3_JOINT_STEERING_MAX_FORCE`.
pub(crate) struct Turning {
    motor: Drive<AngularMotor>,
    steering: Drive<Steering>,
}

impl Turning {
    /// Those of a joint, or none.
    pub fn of(joint: Option<Joint<'_>>) -> Self {
        Self {
            motor: Drive::new(joint.and_then(|joint| joint.angular_motor()), AngularMotor::default()),
            steering: Drive::new(joint.and_then(|joint| joint.steering()), Steering::new(0.0)),
        }
    }

    pub fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX3_JOINT_ANGULAR_MOTOR => self.motor.flag(),
            TLX3_JOINT_ANGULAR_MOTOR_X..=TLX3_JOINT_ANGULAR_MOTOR_Z => {
                part_mut(&mut self.motor.numbers().velocity, key - TLX3_JOINT_ANGULAR_MOTOR_X)
            }
            TLX3_JOINT_ANGULAR_MOTOR_MAX_FORCE => &mut self.motor.numbers().max_force,
            TLX3_JOINT_STEERING => self.steering.flag(),
            TLX3_JOINT_STEERING_ANGLE => &mut self.steering.numbers().angle,
            TLX3_JOINT_STEERING_SPEED => &mut self.steering.numbers().speed,
            TLX3_JOINT_STEERING_MAX_FORCE => &mut self.steering.numbers().max_force,
            _ => return Err(Failure::key(key)),
        })
    }

    /// Sets one key of a joint's drives.
    pub fn set(joint: &mut JointMut<'_>, given: Given) -> Outcome {
        let mut new = Self::of(Some(joint.get()));
        new.field(given.key)?.set(given)?;
        done(match given.key {
            ..TLX3_JOINT_STEERING => joint.set_angular_motor(new.motor.get()),
            _ => joint.set_steering(new.steering.get()),
        })
    }

    pub fn add_to(&self, def: JointDef) -> JointDef {
        let def = self.motor.get().map_or(def, |motor| def.angular_motor(motor));
        self.steering.get().map_or(def, |steering| def.steering(steering))
    }
}

/// The axis of a six-axis joint that a key belongs to, and the key that was added to it.
pub(crate) fn split_key(key: u32) -> Outcome<(JointAxis, u32)> {
    let axis = (key / TLX3_ALONG_X).checked_sub(1).and_then(|index| JointAxis::ALL.get(index as usize));
    Ok((*axis.ok_or(Failure::key(key))?, key % TLX3_ALONG_X))
}

impl From<Freedom> for AxisDrives {
    fn from(Freedom { motor, limits, spring, .. }: Freedom) -> Self {
        Self::new(motor, limits, spring)
    }
}

impl AxisDrives {
    pub fn of_axis(joint: Joint<'_>, axis: JointAxis) -> Outcome<Self> {
        joint.freedom(axis).map(Self::from).ok_or(Failure::invalid("only a six-axis joint has drives for each axis"))
    }

    pub fn freedom(&self) -> Freedom {
        let mut freedom = Freedom::FREE;
        (freedom.motor, freedom.limits, freedom.spring) = (self.motor.get(), self.limits.get(), self.spring.get());
        freedom
    }
}
