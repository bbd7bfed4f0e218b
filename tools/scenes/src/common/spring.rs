//! The springs of a scene's joints.

use serde::{Deserialize, Serialize};

use crate::file::is_default;

/// A damped spring, given by how it rings.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spring {
    /// The natural frequency of the joint's two bodies on it.
    pub hertz: f32,
    /// The damping ratio: 0 rings on, and 1 just fails to overshoot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damping: f32,
    /// The angle, translation or length at which it is slack, if not the starting one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<f32>,
    /// The greatest force, or torque if the spring turns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_force: Option<f32>,
}

impl Spring {
    /// A spring that is slack in the starting pose, and as strong as it needs to be.
    pub fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, target: None, max_force: None }
    }

    pub(crate) fn for_engine(self) -> talux::Spring {
        let mut spring = talux::Spring::new(self.hertz, self.damping);
        spring.target = self.target;
        spring.max_force = self.max_force.unwrap_or(spring.max_force);
        spring
    }
}
