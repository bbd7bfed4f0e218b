//! Steers one body relative to another, and holds nothing rigidly.

use talux_kernels::d2::joint::JointKernel;

use super::{Controls, Rules};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};
use crate::d2::math::Position;

impl JointDef {
    /// Steers B relative to A, and holds nothing by itself. Its motor, limits and spring act on its angle; its linear
    /// motor moves B's `anchor`, and its linear spring pulls that to the target.
    pub fn motor_joint(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Motor, [a, b], [anchor.into(); 2])
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Motor],
    controls: Controls { linear_motor: Some(1), linear_spring: Some(1), ..Controls::FIRST_AXIS },
    has_target: true,
    ..Rules::PLAIN
};
