//! A joint's motors, limits and springs, each of which is there or not, as keys.

use talux::{Joint, JointDef, JointMut, LinearMotor, Motor, Spring};

use crate::joint_key::*;
use crate::status::{Failure, Outcome};
use crate::value::{Field, Given};
use crate::world::done;

/// Whether a drive is there, and its numbers either way.
pub(crate) struct Drive<T>(bool, T);

impl<T: Copy> Drive<T> {
    pub fn new(present: Option<T>, default: T) -> Self {
        Self(present.is_some(), present.unwrap_or(default))
    }

    pub fn get(&self) -> Option<T> {
        self.0.then_some(self.1)
    }

    pub fn flag(&mut self) -> &mut bool {
        &mut self.0
    }

    /// Its numbers, to set. That turns it on.
    pub fn numbers(&mut self) -> &mut T {
        self.0 = true;
        &mut self.1
    }
}

impl Drive<Spring> {
    pub fn spring(present: Option<Spring>) -> Self {
        Self::new(present, Spring::new(0.0, 0.0))
    }

    /// The spring to give a joint once `key` has been set. One of 0 Hz is no spring, and would lose its other numbers.
    pub fn after(&self, key: u32) -> Outcome<Option<Spring>> {
        let sets_frequency = matches!(key, TLX_JOINT_SPRING_HERTZ | TLX_JOINT_LINEAR_SPRING_HERTZ);
        if self.0 && self.1.hertz == 0.0 && !sets_frequency {
            return Err(Failure::invalid("the joint has no such spring yet; set its frequency first"));
        }
        Ok(self.get())
    }

    /// The field of one of the linear spring's keys.
    pub fn linear_field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX_JOINT_LINEAR_SPRING => self.flag(),
            TLX_JOINT_LINEAR_SPRING_HERTZ => &mut self.numbers().hertz,
            TLX_JOINT_LINEAR_SPRING_DAMPING => &mut self.numbers().damping,
            TLX_JOINT_LINEAR_SPRING_MAX_FORCE => &mut self.numbers().max_force,
            _ => return Err(Failure::key(key)),
        })
    }
}

/// The drives of one angle, translation or length, in either dimension.
pub(crate) struct AxisDrives {
    pub motor: Drive<Motor>,
    pub limits: Drive<[f32; 2]>,
    pub spring: Drive<Spring>,
}

impl AxisDrives {
    pub fn new(motor: Option<Motor>, limits: Option<[f32; 2]>, spring: Option<Spring>) -> Self {
        let (motor, limits) = (Drive::new(motor, Motor::default()), Drive::new(limits, [0.0; 2]));
        Self { motor, limits, spring: Drive::spring(spring) }
    }

    pub fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX_JOINT_MOTOR => self.motor.flag(),
            TLX_JOINT_MOTOR_SPEED => &mut self.motor.numbers().speed,
            TLX_JOINT_MOTOR_MAX_FORCE => &mut self.motor.numbers().max_force,
            TLX_JOINT_LIMITS => self.limits.flag(),
            TLX_JOINT_LOWER => &mut self.limits.numbers()[0],
            TLX_JOINT_UPPER => &mut self.limits.numbers()[1],
            TLX_JOINT_SPRING => self.spring.flag(),
            TLX_JOINT_SPRING_HERTZ => &mut self.spring.numbers().hertz,
            TLX_JOINT_SPRING_DAMPING => &mut self.spring.numbers().damping,
            TLX_JOINT_SPRING_MAX_FORCE => &mut self.spring.numbers().max_force,
            TLX_JOINT_SPRING_TARGET => self.spring.numbers().target.get_or_insert(0.0),
            _ => return Err(Failure::key(key)),
        })
    }
}

/// Defines the `Drives` of a dimension's `Joint`, whose `LinearMotor` has these keys for its velocity.
macro_rules! drives {
    ($($key:ident => $axis:ident),+) => {
        pub(crate) struct Drives {
            main: AxisDrives,
            linear_motor: Drive<LinearMotor>,
            linear_spring: Drive<Spring>,
        }

        impl Drives {
            /// Those of a joint, or none.
            pub fn of(joint: Option<Joint<'_>>) -> Self {
                let (motor, limits) = (joint.and_then(|it| it.motor()), joint.and_then(|it| it.limits()));
                Self {
                    main: AxisDrives::new(motor, limits, joint.and_then(|it| it.spring())),
                    linear_motor: Drive::new(joint.and_then(|it| it.linear_motor()), LinearMotor::default()),
                    linear_spring: Drive::spring(joint.and_then(|it| it.linear_spring())),
                }
            }

            pub fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
                match key {
                    TLX_JOINT_MOTOR..=TLX_JOINT_SPRING_TARGET => self.main.field(key),
                    TLX_JOINT_LINEAR_MOTOR => Ok(self.linear_motor.flag()),
                    $($key => Ok(&mut self.linear_motor.numbers().velocity.$axis),)+
                    TLX_JOINT_LINEAR_MOTOR_MAX_FORCE => Ok(&mut self.linear_motor.numbers().max_force),
                    _ => self.linear_spring.linear_field(key),
                }
            }

            /// Sets one key of a joint's drives.
            pub fn set(joint: &mut JointMut<'_>, given: Given) -> Outcome {
                let (mut new, key) = (Self::of(Some(joint.get())), given.key);
                new.field(key)?.set(given)?;
                done(match key {
                    TLX_JOINT_MOTOR..=TLX_JOINT_MOTOR_MAX_FORCE => joint.set_motor(new.main.motor.get()),
                    TLX_JOINT_LIMITS..=TLX_JOINT_UPPER => joint.set_limits(new.main.limits.get()),
                    TLX_JOINT_SPRING..=TLX_JOINT_SPRING_TARGET => joint.set_spring(new.main.spring.after(key)?),
                    TLX_JOINT_LINEAR_SPRING..=TLX_JOINT_LINEAR_SPRING_MAX_FORCE => {
                        joint.set_linear_spring(new.linear_spring.after(key)?)
                    }
                    _ => joint.set_linear_motor(new.linear_motor.get()),
                })
            }

            pub fn add_to(&self, def: JointDef) -> JointDef {
                let def = self.main.motor.get().map_or(def, |motor| def.motor(motor));
                let def = self.main.limits.get().map_or(def, |[lower, upper]| def.limits(lower, upper));
                let def = self.main.spring.get().map_or(def, |spring| def.spring(spring));
                let def = self.linear_motor.get().map_or(def, |motor| def.linear_motor(motor));
                self.linear_spring.get().map_or(def, |spring| def.linear_spring(spring))
            }
        }
    };
}
pub(crate) use drives;

drives!(TLX_JOINT_LINEAR_MOTOR_X => x, TLX_JOINT_LINEAR_MOTOR_Y => y);
