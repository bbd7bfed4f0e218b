//! The linear motors of a scene's joints.

use serde::{Deserialize, Serialize};

use crate::file::is_default;

/// Drives a motor joint's anchor at a velocity, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LinearMotor {
    /// The velocity of body `b`'s anchor, as seen from body `a` and in its axes.
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: [f32; 2],
    /// The greatest force in any direction.
    #[serde(skip_serializing_if = "is_default")]
    pub max_force: f32,
}

impl LinearMotor {
    /// A motor of this velocity and strength.
    pub fn new(velocity: [f32; 2], max_force: f32) -> Self {
        Self { velocity, max_force }
    }
}
