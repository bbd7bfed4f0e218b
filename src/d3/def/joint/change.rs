//! Changes to a joint's settings.

use talux_kernels::d3::joint::{Axis, UNLIMITED};

use super::kinds::{STEER, SWING, Span, TWIST};
use super::record::{FREE_SWING, WIDEST_SWING};
use super::{AngularMotor, Freedom, JointAxis, JointData, JointKind, LinearMotor, Steering, anchor_at};
use crate::base::error::{Error, Result, check};
use crate::base::float::max;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH, MAX_SPEED, MIN_LENGTH};
use crate::d3::geometry::check_rotation;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::def::{Motor, Spring, check_vector};

/// A narrower cone than this, in radians, is crossed within a substep. A revolute joint has none at all.
const NARROWEST_CONE: f32 = 0.01;

/// One change to a joint's record, as plain data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum JointChange {
    Motor(Option<Motor>),
    Limits(Option<[f32; 2]>),
    Spring(Option<Spring>),
    Cone(Option<f32>),
    Steering(Option<Steering>),
    AngularMotor(Option<AngularMotor>),
    LinearMotor(Option<LinearMotor>),
    LinearSpring(Option<Spring>),
    Target(Position),
    TargetRotation(Rotation),
    Freedom(JointAxis, Freedom),
    BreakForce(Option<f32>),
    BreakTorque(Option<f32>),
    ResetWarmStart,
}

impl JointChange {
    /// Checks the change, and returns the changed record. `pose_a` is the pose of the joint's first body.
    pub fn applied_to(self, old: JointData, pose_a: Pose) -> Result<JointData> {
        let (mut new, kind, controls) = (old, old.kind, old.kind.controls());
        let require = |has: bool, refusal| if has { Ok(()) } else { Err(Error::Invalid(refusal)) };
        match self {
            Self::Motor(motor) => {
                let refusal = "only a revolute, prismatic, distance or wheel joint has a motor on one axis";
                new.set_motor(controls.motor.ok_or(Error::Invalid(refusal))?, motor)?;
            }
            Self::Limits(limits) => {
                new.set_limits(controls.limits.ok_or(Error::Invalid("this kind of joint has no limits"))?, limits)?;
            }
            Self::Spring(spring) => {
                new.set_spring(controls.spring.ok_or(Error::Invalid("this kind of joint has no spring"))?, spring)?;
            }
            Self::Cone(cone) => {
                require(kind == JointKind::Ball, "only a ball joint has a cone")?;
                let checked = |angle| check("the angle of the cone", angle, NARROWEST_CONE, WIDEST_SWING);
                new.axes.each[SWING].limits[1] = cone.map_or(Ok(UNLIMITED), checked)?;
            }
            Self::Steering(steering) => {
                require(kind == JointKind::Wheel, "only a wheel has steering")?;
                new.axes.each[STEER] = steering.map_or(Ok(Axis::LOCKED), servo)?;
            }
            Self::AngularMotor(motor) => {
                require(controls.has_angular_motor, "only a ball, motor or mouse joint has an angular motor")?;
                let AngularMotor { velocity, max_force } = motor.unwrap_or_default();
                new.set_motors(SWING, velocity, max_force)?;
            }
            Self::LinearMotor(motor) => {
                require(kind == JointKind::Motor, "only a motor joint has a linear motor")?;
                let LinearMotor { velocity, max_force } = motor.unwrap_or_default();
                new.set_motors(0, velocity, max_force)?;
            }
            Self::LinearSpring(spring) => {
                require(controls.has_linear_spring, "only a weld or a motor joint has a linear spring")?;
                new.set_spring(Span::Three(0), spring)?;
            }
            Self::Target(target) => {
                require(controls.has_target, "only a mouse or a motor joint has a target point")?;
                new.joint.anchors[0] = anchor_at(target, pose_a)?.quad(old.joint.anchors[0][3]);
            }
            Self::TargetRotation(rotation) => {
                require(controls.has_target_rotation, "only a ball or a motor joint has a target rotation")?;
                let target = old.frame(0).inverse() * check_rotation(rotation)? * old.frame(1);
                new.axes.target = target.normalized().unwrap_or_default().into();
            }
            Self::Freedom(axis, Freedom { limits, motor, spring }) => {
                require(kind == JointKind::SixAxis, "only a six-axis joint has a freedom for each axis")?;
                new.set_limits(axis as usize, limits)?;
                new.set_motor(axis as usize, motor)?;
                new.set_spring(Span::One(axis as usize), spring)?;
            }
            Self::BreakForce(force) => new.set_threshold(0, "the break force", force)?,
            Self::BreakTorque(torque) => new.set_threshold(1, "the break torque", torque)?,
            Self::ResetWarmStart => new.forget_forces(),
        }
        new.refit();
        if (new.kernel(), new.axes.style) != (old.kernel(), old.axes.style) {
            new.forget_forces();
        }
        Ok(new)
    }

    /// Whether the change could set a body at rest in motion.
    pub fn disturbs(self) -> bool {
        self != Self::ResetWarmStart
    }
}

fn servo(Steering { angle, speed, max_force }: Steering) -> Result<Axis> {
    Ok(Axis {
        target: check("the steering angle", angle, -WIDEST_SWING, WIDEST_SWING)?,
        motor_speed: check("the steering speed", speed, 0.0, MAX_SPEED)?,
        motor_force: check("the steering strength", max_force, 0.0, f32::MAX)?,
        limits: FREE_SWING,
        ..Axis::FREE
    })
}

impl JointData {
    fn set_motor(&mut self, axis: usize, motor: Option<Motor>) -> Result<()> {
        let (motor, axis) = (motor.unwrap_or_default(), &mut self.axes.each[axis]);
        motor.check().map(|()| (axis.motor_speed, axis.motor_force) = (motor.speed, motor.max_force))
    }

    /// Sets those of three axes as one. The `velocity` is in the axes of body A.
    fn set_motors(&mut self, first: usize, velocity: Vec3, max_force: f32) -> Result<()> {
        let speeds: [f32; 3] =
            (self.frame(0).inverse() * check_vector("the motor velocity", velocity, MAX_SPEED)?).into();
        check("the motor strength", max_force, 0.0, f32::MAX)?;
        for (axis, speed) in self.axes.each[first..].iter_mut().zip(speeds) {
            (axis.motor_speed, axis.motor_force) = (speed, max_force);
        }
        Ok(())
    }

    fn set_limits(&mut self, axis: usize, limits: Option<[f32; 2]>) -> Result<()> {
        let Some([lower, upper]) = limits else {
            self.axes.each[axis].limits = Axis::FREE.limits;
            return Ok(());
        };
        let is_length = self.kind == JointKind::Distance;
        let most = match axis {
            ..SWING => MAX_LENGTH,
            TWIST => MAX_COEFFICIENT,
            _ => WIDEST_SWING,
        };
        check("the lower limit", lower, if is_length { 0.0 } else { -most }, most)?;
        check("the upper limit", upper, if is_length { max(lower, MIN_LENGTH) } else { lower }, most)?;
        // A limit at a length of zero would stop a slack rope's ends from passing each other.
        self.axes.each[axis].limits = [if is_length && lower == 0.0 { -UNLIMITED } else { lower }, upper];
        Ok(())
    }

    fn set_spring(&mut self, span: Span, spring: Option<Spring>) -> Result<()> {
        let spring @ Spring { hertz, damping, target, max_force } =
            spring.unwrap_or(Spring::new(0.0, 0.0).max_force(0.0));
        spring.check()?;
        let axes = match span {
            Span::One(axis) => axis..axis + 1,
            Span::Three(first) if target.is_none() => first..first + 3,
            Span::Three(_) => {
                return Err(Error::Invalid("a spring that acts in every direction has no target of its own"));
            }
        };
        for axis in &mut self.axes.each[axes] {
            *axis = Axis { hertz, damping, target: target.unwrap_or(axis.target), spring_force: max_force, ..*axis };
        }
        Ok(())
    }

    fn set_threshold(&mut self, index: usize, what: &'static str, value: Option<f32>) -> Result<()> {
        if self.kind == JointKind::Filter {
            return Err(Error::Invalid("a filter carries no force, and cannot break"));
        }
        check(what, value.unwrap_or(f32::MAX), 0.0, f32::MAX).map(|value| self.axes.thresholds[index] = value)
    }

    fn forget_forces(&mut self) {
        (self.joint.force, self.joint.torque, self.axes.forces, self.axes.motor_forces) = Default::default();
    }
}
