//! The motors and the axes of a scene's joints that only three dimensions have.

use serde::{Deserialize, Serialize};

use super::{Motor, Spring};
use crate::file::is_default;

/// Drives a joint at a velocity or an angular velocity, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VectorMotor {
    /// Of body `b`, as seen from body `a` and in its axes.
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: [f32; 3],
    /// The greatest force or torque in any direction.
    #[serde(skip_serializing_if = "is_default")]
    pub max_force: f32,
}

impl VectorMotor {
    /// A motor of this velocity and strength.
    pub fn new(velocity: [f32; 3], max_force: f32) -> Self {
        Self { velocity, max_force }
    }
}

/// Turns a wheel about the axis of its suspension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Steering {
    /// The angle to go to.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: f32,
    /// The greatest speed on the way there, if not the engine's default.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
    /// The greatest torque, if there is one.
    #[serde(skip_serializing_if = "is_default")]
    pub max_force: Option<f32>,
}

impl Steering {
    /// Steers to this angle.
    pub fn new(angle: f32) -> Self {
        Self { angle, ..Self::default() }
    }

    pub(super) fn for_engine(self) -> talux::d3::Steering {
        let steering = talux::d3::Steering::new(self.angle);
        steering.speed(self.speed.unwrap_or(steering.speed)).max_force(self.max_force.unwrap_or(steering.max_force))
    }
}

/// What a six-axis joint allows and does along an axis that is not locked. The default is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Freedom {
    /// The least and the greatest translation or angle.
    #[serde(skip_serializing_if = "is_default")]
    pub limits: Option<[f32; 2]>,
    /// What drives the axis.
    #[serde(skip_serializing_if = "is_default")]
    pub motor: Option<Motor>,
    /// What pulls it towards a translation or an angle.
    #[serde(skip_serializing_if = "is_default")]
    pub spring: Option<Spring>,
}

impl Freedom {
    pub(super) fn for_engine(self) -> talux::d3::Freedom {
        let mut freedom = talux::d3::Freedom::FREE;
        freedom.limits = self.limits;
        freedom.motor = self.motor.map(Motor::for_engine);
        freedom.spring = self.spring.map(Spring::for_engine);
        freedom
    }
}
