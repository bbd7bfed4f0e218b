//! Reads a joint's record in the user's terms.

use std::f32::consts::TAU;

use talux_kernels::d2::joint::{self as kernel, Axis, Joint, JointKernel, UNLIMITED};

use super::{JointKind, LinearMotor, Motor, Spring};
use crate::d2::math::{Pose, Position, Vec2};

/// A joint's record, with the poses of its bodies.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub joint: &'a Joint,
    pub poses: [Pose; 2],
}

/// How many whole turns bring `angle` nearest to `last`.
fn turns_towards(angle: f32, last: f32) -> f32 {
    libm::roundf((last - angle) / TAU)
}

impl Reading<'_> {
    pub fn kind(&self) -> JointKind {
        JointKind::of(self.joint)
    }

    pub fn anchors(&self) -> [Position; 2] {
        [0, 1].map(|side| match self.joint.grounded >> side & 1 {
            0 => self.poses[side].to_world(self.joint.anchors[side]),
            _ => self.joint.fixed[side].into(),
        })
    }

    pub fn wheels(&self) -> Option<[Position; 2]> {
        self.kind().rules().has_wheels.then(|| self.joint.fixed.map(Position::from))
    }

    pub fn axis(&self) -> Vec2 {
        self.poses[0].rotation * Vec2::from(self.joint.direction)
    }

    pub fn angle(&self) -> f32 {
        let (Joint { winding, ratio, reference, .. }, [a, b]) = (self.joint, self.poses.map(|pose| pose.rotation));
        if self.joint.kernel.is(JointKernel::Gear) {
            let since = |angle: f32, last: f32| angle + turns_towards(angle, last) * TAU - last;
            return winding.count + (since(b.angle(), winding.angles[1]) - ratio * since(a.angle(), winding.angles[0]));
        }
        let wrapped = (a.inverse() * b).angle();
        (wrapped - reference) + (winding.count + turns_towards(wrapped, winding.angles[0])) * TAU
    }

    pub fn translation(&self) -> f32 {
        let [a, b] = self.anchors();
        (b - a).dot(self.axis())
    }

    pub fn length(&self) -> f32 {
        let [a, b] = self.anchors();
        match self.wheels() {
            Some([over_a, over_b]) => (a - over_a).length() + self.joint.ratio * (b - over_b).length(),
            None => (b - a).length(),
        }
    }

    /// The rate of the [`angle`](Self::angle), given the bodies' angular velocities.
    pub fn angular_speed(&self, [a, b]: [f32; 2]) -> f32 {
        if self.joint.kernel.is(JointKernel::Gear) { b - self.joint.ratio * a } else { b - a }
    }

    /// The rate of the [`translation`](Self::translation) of a joint that slides, or else of the [`length`](Self::length).
    /// `velocity_at` gives the velocity of either side's body at a point of the world.
    pub fn linear_speed(&self, velocity_at: impl Fn(usize, Position) -> Vec2) -> f32 {
        let [a, b] = self.anchors();
        let along = |line: Vec2, velocity: Vec2| line.normalized().map_or(0.0, |line| line.dot(velocity));
        if let Some([over_a, over_b]) = self.wheels() {
            return along(a - over_a, velocity_at(0, a)) + self.joint.ratio * along(b - over_b, velocity_at(1, b));
        }
        // The axis turns with A, so what counts is the motion of B's anchor over the point of A that it is passing.
        along(if self.kind().rules().slides { self.axis() } else { b - a }, velocity_at(1, b) - velocity_at(0, b))
    }

    fn control(&self, axis: Option<usize>) -> Option<&Axis> {
        axis.map(|axis| &self.joint.axes[axis])
    }

    pub fn motor(&self) -> Option<Motor> {
        let axis = self.control(self.kind().rules().controls.motor)?;
        Some(Motor::new(axis.motor_speed, axis.motor_force)).filter(|motor| *motor != Motor::default())
    }

    pub fn motor_force(&self) -> f32 {
        self.control(self.kind().rules().controls.motor).map_or(0.0, |axis| axis.forces.motor)
    }

    pub fn linear_motor(&self) -> Option<LinearMotor> {
        let index = self.kind().rules().controls.linear_motor?;
        let (x, y) = (&self.joint.axes[index], &self.joint.axes[index + 1]);
        let motor = LinearMotor::new([x.motor_speed, y.motor_speed], x.motor_force);
        (motor != LinearMotor::default()).then_some(motor)
    }

    pub fn limits(&self) -> Option<[f32; 2]> {
        let [lower, upper] = self.control(self.kind().rules().controls.limits)?.limits;
        (upper < UNLIMITED).then_some([if lower > -UNLIMITED { lower } else { 0.0 }, upper])
    }

    pub fn spring(&self) -> Option<Spring> {
        self.spring_of(self.kind().rules().controls.spring?)
    }

    pub fn linear_spring(&self) -> Option<Spring> {
        self.spring_of(self.kind().rules().controls.linear_spring?)
    }

    fn spring_of(&self, axis: usize) -> Option<Spring> {
        let kernel::Spring { hertz, damping, target, max_force } = self.joint.axes[axis].spring;
        (hertz > 0.0).then_some(Spring { hertz, damping, target: (axis == 0).then_some(target), max_force })
    }
}
