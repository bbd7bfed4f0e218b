//! A joint's record: what follows from its settings, and those settings read back in the user's terms.

use talux_kernels::d3::joint::{Axes, Axis, Joint, JointKernel, Style, UNLIMITED};

use super::kinds::{STEER, SWING, Span, TWIST};
use super::{AngularMotor, Freedom, JointAxis, JointKind, LinearMotor, Steering};
use crate::d3::math::{Rotation, Vec3};
use crate::def::{Motor, Spring};

/// A swing has no direction at half a turn, and the twist no meaning. One that has coordinates stops this short of that.
pub(super) const WIDEST_SWING: f32 = 3.0;
pub(super) const FREE_SWING: [f32; 2] = [-WIDEST_SWING, WIDEST_SWING];

/// All that the kernels have of a joint. Its settings are in the axes, whichever kernel solves it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct JointData {
    pub kind: JointKind,
    pub joint: Joint,
    pub axes: Axes,
}

impl JointData {
    /// A joint of this kind that has been given no setting.
    pub fn new(kind: JointKind, joint: Joint) -> Self {
        let each = kind.locks().map(|is_locked| if is_locked { Axis::LOCKED } else { Axis::FREE });
        let mut data = Self { kind, joint, axes: Axes { each, ..Axes::default() } };
        data.refit();
        data
    }

    /// From the joint's frame to that of the body on one side.
    pub fn frame(&self, side: usize) -> Rotation {
        self.joint.frames[side].into()
    }

    /// The fastest that can solve it.
    pub fn kernel(&self) -> JointKernel {
        let each = &self.axes.each;
        let is_plain = self.axes.thresholds == [f32::MAX; 2] && each.iter().all(|axis| axis.hertz == 0.0);
        match self.kind {
            JointKind::Ball if is_plain && !each[SWING..].iter().any(Axis::acts) => JointKernel::Ball,
            JointKind::Revolute | JointKind::Weld if is_plain => JointKernel::Hinge,
            _ => JointKernel::General,
        }
    }

    /// A bit for each row of its kernel that can carry a force.
    pub fn rows(&self) -> u8 {
        if self.kernel() == JointKernel::Hinge { 0b11_1111 } else { self.axes.rows() }
    }

    /// Works out again all that follows from its settings.
    pub fn refit(&mut self) {
        let (kind, each) = (self.kind, &mut self.axes.each);
        // A weld is rigid wherever it has no spring.
        for axis in each.iter_mut().filter(|_| kind == JointKind::Weld) {
            axis.limits = if axis.hertz > 0.0 { Axis::FREE } else { Axis::LOCKED }.limits;
        }
        // A spring on one turn alone needs that turn to have a coordinate, as a limit does.
        let has_own_spring = |axis: usize| kind == JointKind::SixAxis && each[axis].hertz > 0.0;
        let is_loose = (SWING..6).all(|axis| limits_of(each, axis).is_none() && !has_own_spring(axis));
        for axis in SWING..TWIST {
            if kind == JointKind::SixAxis && limits_of(each, axis).is_none() {
                each[axis].limits = if is_loose { Axis::FREE.limits } else { FREE_SWING };
            }
        }
        let style = [
            (each[..SWING].iter().all(|axis| axis.limits == [0.0; 2]), Style::PINNED),
            (kind == JointKind::Distance, Style::RADIAL),
            (kind == JointKind::Ball && !is_loose, Style::CONICAL),
            (is_loose, Style::LOOSE),
            (matches!(kind, JointKind::Weld | JointKind::Motor | JointKind::Mouse), Style::ONE_PULL | Style::ONE_TURN),
            (kind == JointKind::Ball, Style::ONE_TURN),
            (kind == JointKind::Wheel, Style::STEERED),
        ];
        let Axis { motor_speed, motor_force, limits, .. } = each[TWIST];
        self.axes.style =
            Style::new(style.into_iter().filter(|&(has, _)| has).fold(0, |flags, (_, flag)| flags | flag));
        (self.joint.motor_speed, self.joint.motor_torque, self.joint.limits) = (motor_speed, motor_force, limits);
    }

    fn motor_of(&self, axis: usize) -> Option<Motor> {
        let Axis { motor_speed, motor_force, .. } = self.axes.each[axis];
        Some(Motor::new(motor_speed, motor_force)).filter(|motor| *motor != Motor::default())
    }

    /// The velocity, in the axes of body A, and the strength of the motors of three axes.
    fn motors_of(&self, first: usize) -> Option<(Vec3, f32)> {
        let speeds = Vec3::from([0, 1, 2].map(|axis| self.axes.each[first + axis].motor_speed));
        let strength = self.axes.each[first].motor_force;
        (speeds != Vec3::ZERO || strength > 0.0).then(|| (self.frame(0) * speeds, strength))
    }

    fn spring_of(&self, span: Span) -> Option<Spring> {
        let (Span::One(first) | Span::Three(first)) = span;
        let Axis { hertz, damping, target, spring_force, .. } = self.axes.each[first];
        let target = matches!(span, Span::One(_)).then_some(target);
        (hertz > 0.0).then_some(Spring { hertz, damping, target, max_force: spring_force })
    }

    pub fn motor(&self) -> Option<Motor> {
        self.motor_of(self.kind.controls().motor?)
    }

    pub fn motor_force(&self) -> f32 {
        match self.kind.controls().motor {
            Some(_) if self.kernel() == JointKernel::Hinge => {
                self.joint.torque[2].clamp(-self.joint.motor_torque, self.joint.motor_torque)
            }
            Some(axis) => self.axes.motor_forces[axis / 3][axis % 3],
            None => 0.0,
        }
    }

    pub fn limits(&self) -> Option<[f32; 2]> {
        limits_of(&self.axes.each, self.kind.controls().limits?)
    }

    pub fn spring(&self) -> Option<Spring> {
        self.spring_of(self.kind.controls().spring?)
    }

    pub fn cone(&self) -> Option<f32> {
        Some(self.axes.each[SWING].limits[1]).filter(|&angle| self.kind == JointKind::Ball && angle < UNLIMITED)
    }

    pub fn steering(&self) -> Option<Steering> {
        let Axis { target, motor_speed, motor_force, limits, .. } = self.axes.each[STEER];
        let steering = Steering { angle: target, speed: motor_speed, max_force: motor_force };
        (self.kind == JointKind::Wheel && limits == FREE_SWING).then_some(steering)
    }

    pub fn angular_motor(&self) -> Option<AngularMotor> {
        let (velocity, max_force) = self.motors_of(SWING).filter(|_| self.kind.controls().has_angular_motor)?;
        Some(AngularMotor { velocity, max_force })
    }

    pub fn linear_motor(&self) -> Option<LinearMotor> {
        let (velocity, max_force) = self.motors_of(0).filter(|_| self.kind == JointKind::Motor)?;
        Some(LinearMotor { velocity, max_force })
    }

    pub fn linear_spring(&self) -> Option<Spring> {
        self.spring_of(Span::Three(0)).filter(|_| self.kind.controls().has_linear_spring)
    }

    pub fn target_rotation(&self) -> Option<Rotation> {
        let rotation = self.frame(0) * Rotation::from(self.axes.target) * self.frame(1).inverse();
        self.kind.controls().has_target_rotation.then_some(rotation)
    }

    pub fn freedom(&self, axis: JointAxis) -> Option<Freedom> {
        let axis = axis as usize;
        let (motor, spring) = (self.motor_of(axis), self.spring_of(Span::One(axis)));
        (self.kind == JointKind::SixAxis).then(|| Freedom { limits: limits_of(&self.axes.each, axis), motor, spring })
    }
}

/// As they were given.
fn limits_of(each: &[Axis; 6], axis: usize) -> Option<[f32; 2]> {
    let limits @ [lower, upper] = each[axis].limits;
    let is_free = !each[axis].is_limited() || ((SWING..TWIST).contains(&axis) && limits == FREE_SWING);
    (!is_free).then_some([if lower > -UNLIMITED { lower } else { 0.0 }, upper])
}
