//! The motor of a scene's joint.

use serde::{Deserialize, Serialize};

use crate::file::is_default;

/// Drives a joint at a speed, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Motor {
    /// The speed of body `b` relative to body `a`.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: f32,
    /// The greatest force, or torque if the joint turns.
    #[serde(skip_serializing_if = "is_default")]
    pub max_force: f32,
}

impl Motor {
    /// A motor of this speed and strength.
    pub fn new(speed: f32, max_force: f32) -> Self {
        Self { speed, max_force }
    }

    pub(crate) fn for_engine(self) -> talux::Motor {
        talux::Motor::new(self.speed, self.max_force)
    }
}
