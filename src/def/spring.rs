//! What pulls a joint towards a pose.

use super::setters;
use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH};

/// A damped spring, given by how it rings, so that it suits any mass. It is stable at any frequency and time step.
///
/// The frequency is that of the joint's two bodies with nothing else attached. With their effective mass `m`, the
/// stiffness is `m (2π · hertz)²`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// The natural frequency.
    pub hertz: f32,
    /// The damping ratio: 0 rings on, and 1 just fails to overshoot.
    pub damping: f32,
    /// The angle, translation or length at which it is slack. `None` keeps the joint's present target, which starts
    /// as the length that the joint was made with, or else as zero.
    pub target: Option<f32>,
    /// The greatest force, or torque if the spring turns.
    pub max_force: f32,
}

impl Spring {
    /// A spring of this natural frequency and damping ratio.
    pub fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, target: None, max_force: f32::MAX }
    }

    setters! {
        /// The angle, translation or length at which it is slack. A spring that pulls two points together has none.
        target: f32 => target;
        /// The greatest force, or torque if the spring turns. Default: no limit.
        max_force: f32 => max_force;
    }

    pub(crate) fn check(&self) -> Result<()> {
        check("the spring frequency", self.hertz, 0.0, MAX_COEFFICIENT)?;
        check("the spring damping", self.damping, 0.0, MAX_COEFFICIENT)?;
        check("the spring target", self.target.unwrap_or(0.0), -MAX_LENGTH, MAX_LENGTH)?;
        check("the spring strength", self.max_force, 0.0, f32::MAX).map(drop)
    }
}
