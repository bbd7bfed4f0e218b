//! Changes to a joint's settings.

use talux_kernels::d2::joint::{self as kernel, Axis, AxisForces, Joint, Reaction, UNLIMITED};

use super::{JointKind, LinearMotor, Motor, Spring};
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_LENGTH, MAX_POSITION, MIN_LENGTH};
use crate::d2::def::check_vector;
use crate::d2::math::{Pose, Position};
use crate::d2::store::GROUND;

/// One change to a joint's record, as plain data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JointChange {
    Motor(Option<Motor>),
    Limits(Option<[f32; 2]>),
    Spring(Option<Spring>),
    LinearMotor(Option<LinearMotor>),
    LinearSpring(Option<Spring>),
    Target(Position),
    BreakForce(Option<f32>),
    BreakTorque(Option<f32>),
    ResetWarmStart,
}

impl JointChange {
    /// Checks the change, and returns the changed record. `pose_a` is the pose of the joint's first body.
    pub fn applied_to(self, mut joint: Joint, pose_a: Pose) -> Result<Joint> {
        let rules = JointKind::of(&joint).rules();
        let controls = rules.controls;
        let has = |axis: Option<usize>, refusal| axis.ok_or(Error::Invalid(refusal));
        match self {
            Self::Motor(motor) => {
                let axis = &mut joint.axes[has(controls.motor, "this kind of joint has no motor")?];
                let motor = motor.unwrap_or_default();
                motor.check()?;
                drive(axis, motor.speed, motor.max_force);
            }
            Self::LinearMotor(motor) => {
                let x = has(controls.linear_motor, "only a motor joint has a linear motor")?;
                let motor = motor.unwrap_or_default();
                motor.check()?;
                drive(&mut joint.axes[x], motor.velocity.x, motor.max_force);
                drive(&mut joint.axes[x + 1], motor.velocity.y, motor.max_force);
            }
            Self::Limits(limits) => {
                let axis = &mut joint.axes[has(controls.limits, "this kind of joint has no limits")?];
                axis.limits =
                    limits.map_or(Ok(Axis::default().limits), |limits| check_limits(rules.measures_length, limits))?;
            }
            Self::Spring(spring) => {
                set_spring(&mut joint, has(controls.spring, "this kind of joint has no spring")?, spring)?;
            }
            Self::LinearSpring(spring) => {
                let x = has(controls.linear_spring, "only a weld or a motor joint has a linear spring")?;
                set_spring(&mut joint, x, spring)?;
            }
            Self::Target(target) if rules.has_target => {
                attach(&mut joint, 0, pose_a, target)?;
            }
            Self::Target(_) => return Err(Error::Invalid("only a mouse or a motor joint has a target point")),
            Self::BreakForce(force) => joint.break_force = threshold("the break force", force)?,
            Self::BreakTorque(torque) => joint.break_torque = threshold("the break torque", torque)?,
            Self::ResetWarmStart => forget_forces(&mut joint),
        }

        (rules.refit)(&mut joint, self);
        Ok(joint)
    }

    /// Whether the change could set a body at rest in motion.
    pub fn disturbs(self) -> bool {
        self != Self::ResetWarmStart
    }
}

fn drive(axis: &mut Axis, speed: f32, max_force: f32) {
    (axis.motor_speed, axis.motor_force) = (speed, max_force);
}

fn check_limits(is_length: bool, [lower, upper]: [f32; 2]) -> Result<[f32; 2]> {
    check("the upper of the limits", upper, if is_length { MIN_LENGTH } else { -MAX_LENGTH }, MAX_LENGTH)?;
    check("the lower of the limits", lower, if is_length { 0.0 } else { -MAX_LENGTH }, upper)?;
    // A limit at a length of zero would stop a slack rope's ends from passing each other.
    Ok([if is_length && lower == 0.0 { -UNLIMITED } else { lower }, upper])
}

fn set_spring(joint: &mut Joint, axis: usize, spring: Option<Spring>) -> Result<()> {
    let slack = Spring::new(0.0, 0.0).max_force(0.0);
    let spring @ Spring { hertz, damping, target, max_force } = spring.unwrap_or(slack);
    spring.check()?;
    if axis > 0 && target.is_some() {
        return Err(Error::Invalid("a spring that pulls two points together has no target of its own"));
    }
    let old = &mut joint.axes[axis].spring;
    *old = kernel::Spring { hertz, damping, target: target.unwrap_or(old.target), max_force };
    Ok(())
}

fn threshold(what: &'static str, value: Option<f32>) -> Result<f32> {
    check(what, value.unwrap_or(f32::MAX), 0.0, f32::MAX)
}

pub(super) fn forget_forces(joint: &mut Joint) {
    (joint.held, joint.reaction) = ([0.0; 4], Reaction::default());
    joint.axes.iter_mut().for_each(|axis| axis.forces = AxisForces::default());
}

pub(super) fn check_position(what: &'static str, position: Position) -> Result<Position> {
    check(what, position.x, -MAX_POSITION, MAX_POSITION)?;
    check(what, position.y, -MAX_POSITION, MAX_POSITION)?;
    Ok(position)
}

/// Puts one side's anchor at a point of the world, given the pose of that side's body.
pub(super) fn attach(joint: &mut Joint, side: usize, pose: Pose, anchor: Position) -> Result<()> {
    check_position("the anchor", anchor)?;
    // In a pack the ground has another slot, but by then the joint is marked.
    if joint.bodies[side] == GROUND || joint.grounded >> side & 1 != 0 {
        joint.grounded |= 1 << side;
        joint.fixed[side] = anchor.into();
    } else {
        joint.anchors[side] = check_vector("the anchor in its body's frame", pose.to_local(anchor), MAX_LENGTH)?.into();
    }
    Ok(())
}
