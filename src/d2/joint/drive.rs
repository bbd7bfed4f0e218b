//! The motor of a motor joint's anchor.

use crate::base::error::{Result, check};
use crate::base::limits::MAX_SPEED;
use crate::d2::def::check_vector;
use crate::d2::math::Vec2;

/// Drives a [motor joint](crate::JointDef::motor_joint)'s anchor at a velocity, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinearMotor {
    /// Of body B's anchor, as seen from body A and in its axes.
    pub velocity: Vec2,
    /// The greatest force in any direction.
    pub max_force: f32,
}

impl LinearMotor {
    /// A motor of this velocity and strength.
    pub fn new(velocity: impl Into<Vec2>, max_force: f32) -> Self {
        Self { velocity: velocity.into(), max_force }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_vector("the motor velocity", self.velocity, MAX_SPEED)?;
        check("the motor strength", self.max_force, 0.0, f32::MAX).map(drop)
    }
}
