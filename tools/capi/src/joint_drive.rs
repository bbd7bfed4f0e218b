//! A joint's motors, limits and springs, each of which is there or not, as keys.

use talux::{Joint, JointDef, JointMut, LinearMotor, Motor, Spring};

use crate::joint_key::*;
use crate::status::{Failure, Outcome};
use crate::value::{Field, Given, Value};
use crate::world::done;

/// Whether a drive is there, and its numbers either way.
struct Drive<T>(bool, T);

impl<T: Copy> Drive<T> {
    fn new(present: Option<T>, default: T) -> Self {
        Self(present.is_some(), present.unwrap_or(default))
    }

    fn get(&self) -> Option<T> {
        self.0.then_some(self.1)
    }
}

pub(crate) struct Drives {
    motor: Drive<Motor>,
    limits: Drive<[f32; 2]>,
    spring: Drive<Spring>,
    linear_motor: Drive<LinearMotor>,
    linear_spring: Drive<Spring>,
}

impl Drives {
    /// Those of a joint, or none.
    pub fn of(joint: Option<Joint<'_>>) -> Self {
        let slack = Spring::new(0.0, 0.0);
        Self {
            motor: Drive::new(joint.and_then(|joint| joint.motor()), Motor::default()),
            limits: Drive::new(joint.and_then(|joint| joint.limits()), [0.0; 2]),
            spring: Drive::new(joint.and_then(|joint| joint.spring()), slack),
            linear_motor: Drive::new(joint.and_then(|joint| joint.linear_motor()), LinearMotor::default()),
            linear_spring: Drive::new(joint.and_then(|joint| joint.linear_spring()), slack),
        }
    }

    fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX_JOINT_MOTOR => &mut self.motor.0,
            TLX_JOINT_MOTOR_SPEED => &mut self.motor.1.speed,
            TLX_JOINT_MOTOR_MAX_FORCE => &mut self.motor.1.max_force,
            TLX_JOINT_LIMITS => &mut self.limits.0,
            TLX_JOINT_LOWER => &mut self.limits.1[0],
            TLX_JOINT_UPPER => &mut self.limits.1[1],
            TLX_JOINT_SPRING => &mut self.spring.0,
            TLX_JOINT_SPRING_HERTZ => &mut self.spring.1.hertz,
            TLX_JOINT_SPRING_DAMPING => &mut self.spring.1.damping,
            TLX_JOINT_SPRING_MAX_FORCE => &mut self.spring.1.max_force,
            TLX_JOINT_SPRING_TARGET => self.spring.1.target.get_or_insert(0.0),
            TLX_JOINT_LINEAR_MOTOR => &mut self.linear_motor.0,
            TLX_JOINT_LINEAR_MOTOR_X => &mut self.linear_motor.1.velocity.x,
            TLX_JOINT_LINEAR_MOTOR_Y => &mut self.linear_motor.1.velocity.y,
            TLX_JOINT_LINEAR_MOTOR_MAX_FORCE => &mut self.linear_motor.1.max_force,
            TLX_JOINT_LINEAR_SPRING => &mut self.linear_spring.0,
            TLX_JOINT_LINEAR_SPRING_HERTZ => &mut self.linear_spring.1.hertz,
            TLX_JOINT_LINEAR_SPRING_DAMPING => &mut self.linear_spring.1.damping,
            TLX_JOINT_LINEAR_SPRING_MAX_FORCE => &mut self.linear_spring.1.max_force,
            _ => return Err(Failure::key(key)),
        })
    }

    /// The flag of the drive that `key` belongs to. Each comes just before its numbers.
    fn flag_of(key: u32) -> u32 {
        let flags =
            [TLX_JOINT_LINEAR_SPRING, TLX_JOINT_LINEAR_MOTOR, TLX_JOINT_SPRING, TLX_JOINT_LIMITS, TLX_JOINT_MOTOR];
        flags.into_iter().find(|&flag| flag <= key).unwrap_or(key)
    }

    pub fn get(mut self, key: u32) -> Outcome<Value> {
        Ok(self.field(key)?.get())
    }

    pub fn set(&mut self, given: Given) -> Outcome {
        self.field(given.key)?.set(given)?;
        match Self::flag_of(given.key) {
            key if key == given.key => Ok(()),
            key => self.field(key)?.set(Given { key, value: true.into() }),
        }
    }

    /// Gives a joint the drive that `key` belongs to.
    pub fn write(&self, key: u32, joint: &mut JointMut<'_>) -> Outcome {
        let is_void = |Drive(on, spring): &Drive<Spring>| *on && spring.hertz == 0.0;
        let sets_frequency = matches!(key, TLX_JOINT_SPRING_HERTZ | TLX_JOINT_LINEAR_SPRING_HERTZ);
        if !sets_frequency && (is_void(&self.spring) || is_void(&self.linear_spring)) {
            return Err(Failure::invalid("the joint has no such spring yet; set its frequency first"));
        }
        done(match Self::flag_of(key) {
            TLX_JOINT_MOTOR => joint.set_motor(self.motor.get()),
            TLX_JOINT_LIMITS => joint.set_limits(self.limits.get()),
            TLX_JOINT_SPRING => joint.set_spring(self.spring.get()),
            TLX_JOINT_LINEAR_MOTOR => joint.set_linear_motor(self.linear_motor.get()),
            _ => joint.set_linear_spring(self.linear_spring.get()),
        })
    }

    pub fn add_to(&self, def: JointDef) -> JointDef {
        let def = self.motor.get().map_or(def, |motor| def.motor(motor));
        let def = self.limits.get().map_or(def, |[lower, upper]| def.limits(lower, upper));
        let def = self.spring.get().map_or(def, |spring| def.spring(spring));
        let def = self.linear_motor.get().map_or(def, |motor| def.linear_motor(motor));
        self.linear_spring.get().map_or(def, |spring| def.linear_spring(spring))
    }
}
