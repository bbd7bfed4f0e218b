//! The motors and the axes that only three-dimensional joints have.

use crate::d3::math::Vec3;
use crate::def::{Motor, Spring, setters};

/// Drives a [motor joint](super::JointDef::motor_joint)'s anchor at a velocity, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinearMotor {
    /// Of body B's anchor, as seen from body A and in its axes.
    pub velocity: Vec3,
    /// The greatest force in any direction.
    pub max_force: f32,
}

impl LinearMotor {
    /// A motor of this velocity and strength.
    pub fn new(velocity: impl Into<Vec3>, max_force: f32) -> Self {
        Self { velocity: velocity.into(), max_force }
    }
}

/// Turns a joint at an angular velocity, as far as its strength allows. At a velocity of zero it is dry friction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AngularMotor {
    /// Of body B, as seen from body A and in its axes.
    pub velocity: Vec3,
    /// The greatest torque about any axis.
    pub max_force: f32,
}

impl AngularMotor {
    /// A motor of this angular velocity and strength.
    pub fn new(velocity: impl Into<Vec3>, max_force: f32) -> Self {
        Self { velocity: velocity.into(), max_force }
    }
}

/// Turns a [wheel](super::JointDef::wheel) about the axis of its suspension, and holds it there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The angle to go to, by the right hand about that axis, and at most 3 either way.
    pub angle: f32,
    /// The greatest speed on the way there, in rad/s.
    pub speed: f32,
    /// The greatest torque.
    pub max_force: f32,
}

impl Steering {
    /// Steers to this angle.
    pub fn new(angle: f32) -> Self {
        Self { angle, speed: 4.0, max_force: f32::MAX }
    }

    setters! {
        /// The greatest speed on the way there, in rad/s. Default: 4.
        speed: f32 => speed;
        /// The greatest torque. Default: no limit.
        max_force: f32 => max_force;
    }
}

/// One of the six ways in which B can move against A, in the frame of a [six-axis joint](super::JointDef::six_axis).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum JointAxis {
    /// Sliding along x.
    X,
    /// Sliding along y.
    Y,
    /// Sliding along z.
    Z,
    /// Swinging z about x.
    TurnX,
    /// Swinging z about y.
    TurnY,
    /// Twisting about z. Only this counts whole turns.
    TurnZ,
}

impl JointAxis {
    /// All six, in order.
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::TurnX, Self::TurnY, Self::TurnZ];
}

/// What a [six-axis joint](super::JointDef::six_axis) allows and does along one [`JointAxis`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Freedom {
    /// The least and the greatest translation or angle. Equal limits lock the axis.
    pub limits: Option<[f32; 2]>,
    /// What drives it.
    pub motor: Option<Motor>,
    /// What pulls it towards a translation or an angle.
    pub spring: Option<Spring>,
}

impl Freedom {
    /// Held at zero.
    pub const LOCKED: Self = Self::limited(0.0, 0.0);
    /// Not held at all.
    pub const FREE: Self = Self { limits: None, motor: None, spring: None };

    /// Free between two limits.
    pub const fn limited(lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..Self::FREE }
    }

    setters! {
        /// Drives the axis.
        motor: Motor => motor;
        /// Pulls it towards a translation or an angle.
        spring: Spring => spring;
    }
}
