//! Gusts that push and twist the craft while it flies.

use std::f64::consts::PI;

use talux::{Error, Result};

use crate::random::Random;

/// The greatest strength that is accepted, which is far more than any craft can fly in.
const MOST_POWER: f32 = 1000.0;

/// How strong the gusts are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    /// The greatest force, in newtons.
    pub power: f32,
    /// The greatest torque, in N·m.
    pub turbulence: f32,
}

impl Wind {
    pub(super) fn check(&self) -> Result<()> {
        if self.power.abs() <= MOST_POWER && self.turbulence.abs() <= MOST_POWER {
            return Ok(());
        }
        Err(Error::Invalid("wind_power and turbulence_power must be from -1000 to 1000"))
    }

    /// Where on their curves the force and the torque start.
    pub(super) fn first_gusts(random: &mut Random) -> [i32; 2] {
        [random.integer(-9999, 9999), random.integer(-9999, 9999)]
    }

    /// The sideways force and the torque of this step. It moves the `gusts` on.
    pub(super) fn blow(&self, gusts: &mut [i32; 2]) -> (f32, f32) {
        // The two waves' periods have an irrational ratio, so their sum never repeats.
        let [force, torque] = gusts.map(|time| {
            let phase = 0.01 * f64::from(time);
            libm::tanh(libm::sin(2.0 * phase) + libm::sin(PI * phase)) as f32
        });
        *gusts = gusts.map(|time| time.wrapping_add(1));
        (force * self.power, torque * self.turbulence)
    }
}
