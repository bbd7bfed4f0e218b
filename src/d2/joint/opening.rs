//! Whether a joint's bodies are far from where it holds them.

use talux_kernels::d2::joint::{JointKernel, UNLIMITED};

use super::Reading;
use crate::d2::math::max;

/// The sweeps close an error of this many metres, or of this many radians, without a throw that anyone would see.
const GENTLE_GAP: f32 = 0.01;
const GENTLE_TURN: f32 = 0.05;

impl Reading<'_> {
    /// Whether its anchors are apart, or it is past a limit, by more than the sweeps can take out calmly. The world has
    /// `metre` units of length in a metre.
    pub fn is_open(&self, metre: f32) -> bool {
        let Some(kernel) = self.joint.kernel.get() else { return false };
        let ([a, b], [lower, upper]) = (self.anchors(), self.joint.axes[0].limits);
        let past_limits = |measure: fn(&Self) -> f32| {
            let position = if upper < UNLIMITED { measure(self) } else { return 0.0 };
            max(lower - position, position - upper)
        };
        let along_line = || max((b - a).cross(self.axis()).abs(), past_limits(Self::translation));
        let (gap, turn) = match kernel {
            JointKernel::Hinge | JointKernel::Revolute => ((b - a).length(), past_limits(Self::angle)),
            JointKernel::Prismatic => (along_line(), self.angle().abs()),
            JointKernel::Wheel => (along_line(), 0.0),
            JointKernel::Distance | JointKernel::Pulley => (past_limits(Self::length), 0.0),
            JointKernel::Gear | JointKernel::Motor => (0.0, past_limits(Self::angle)),
        };
        gap > GENTLE_GAP * metre || turn > GENTLE_TURN
    }
}
