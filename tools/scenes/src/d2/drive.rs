//! The motors and springs of a scene's joints.

use crate::error::Result;
use crate::file::{Keys, Record};

/// Drives a joint at a speed, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The speed of body `b` relative to body `a`.
    pub speed: f32,
    /// The greatest force, or torque if the joint turns.
    pub max_force: f32,
}

impl Motor {
    /// A motor of this speed and strength.
    pub fn new(speed: f32, max_force: f32) -> Self {
        Self { speed, max_force }
    }
}

impl Record for Motor {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.optional("speed", &mut self.speed, 0.0)?;
        keys.optional("max_force", &mut self.max_force, 0.0)
    }
}

/// Drives a motor joint's anchor at a velocity, as far as its strength allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinearMotor {
    /// The velocity of body `b`'s anchor, as seen from body `a` and in its axes.
    pub velocity: [f32; 2],
    /// The greatest force in any direction.
    pub max_force: f32,
}

impl LinearMotor {
    /// A motor of this velocity and strength.
    pub fn new(velocity: [f32; 2], max_force: f32) -> Self {
        Self { velocity, max_force }
    }
}

impl Record for LinearMotor {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.optional("velocity", &mut self.velocity, [0.0; 2])?;
        keys.optional("max_force", &mut self.max_force, 0.0)
    }
}

/// A damped spring, given by how it rings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// The natural frequency of the joint's two bodies on it.
    pub hertz: f32,
    /// The damping ratio: 0 rings on, and 1 just fails to overshoot.
    pub damping: f32,
    /// The angle, translation or length at which it is slack, if not the starting one.
    pub target: Option<f32>,
    /// The greatest force, or torque if the spring turns.
    pub max_force: Option<f32>,
}

impl Spring {
    /// A spring that is slack in the starting pose, and as strong as it needs to be.
    pub fn new(hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, target: None, max_force: None }
    }
}

impl Record for Spring {
    fn blank() -> Self {
        Self::new(0.0, 0.0)
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        keys.required("hertz", &mut self.hertz)?;
        keys.optional("damping", &mut self.damping, 0.0)?;
        keys.optional("target", &mut self.target, None)?;
        keys.optional("max_force", &mut self.max_force, None)
    }
}
