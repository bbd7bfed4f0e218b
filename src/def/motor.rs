//! What drives a joint.

use crate::base::error::{Result, check};
use crate::base::limits::MAX_SPEED;

/// Drives a joint at a speed, as far as its strength allows. At a speed of zero it is dry friction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// Of body B relative to body A, in m/s, or in rad/s if the motor turns.
    pub speed: f32,
    /// The greatest force in N, or torque in N·m if the motor turns.
    pub max_force: f32,
}

impl Motor {
    /// A motor of this speed and strength.
    pub fn new(speed: f32, max_force: f32) -> Self {
        Self { speed, max_force }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check("the motor speed", self.speed, -MAX_SPEED, MAX_SPEED)?;
        check("the motor strength", self.max_force, 0.0, f32::MAX).map(drop)
    }
}
