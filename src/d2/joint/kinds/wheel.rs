//! A hinge on a slider: a wheel with its suspension.

use talux_kernels::d2::joint::JointKernel;

use super::{Controls, Rules, Seating};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};
use crate::d2::math::{Position, Vec2};

impl JointDef {
    /// Lets `wheel` turn about `hub`, which slides along `axis`. Its spring and limits are the suspension's, and its
    /// motor turns the wheel.
    pub fn wheel(chassis: BodyId, wheel: BodyId, hub: impl Into<Position>, axis: impl Into<Vec2>) -> Self {
        Self { axis: axis.into(), ..Self::new(JointKind::Wheel, [chassis, wheel], [hub.into(); 2]) }
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Wheel],
    controls: Controls { motor: Some(1), ..Controls::FIRST_AXIS },
    seating: Seating::Turning,
    slides: true,
    ..Rules::PLAIN
};
