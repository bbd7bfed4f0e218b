//! A hinge.

use talux_kernels::d2::joint::{Joint, JointKernel, KernelCode};

use super::{Controls, Rules, Seating};
use crate::base::id::BodyId;
use crate::d2::joint::{JointChange, JointDef, JointKind};
use crate::d2::math::Position;

impl JointDef {
    /// A hinge at `anchor`. Its motor, limits and spring act on its angle, and the limits may pass ±π.
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Revolute, [a, b], [anchor.into(); 2])
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Hinge, JointKernel::Revolute],
    controls: Controls::FIRST_AXIS,
    seating: Seating::Turning,
    refit,
    ..Rules::PLAIN
};

/// A plain hinge has a faster kernel. It never goes back to that, so that it keeps counting turns while its motor is off.
fn refit(joint: &mut Joint, change: JointChange) {
    use JointChange::{BreakForce, BreakTorque, Limits, Motor, Spring};
    if matches!(change, Motor(Some(_)) | Limits(Some(_)) | Spring(Some(_)) | BreakForce(Some(_)) | BreakTorque(Some(_)))
    {
        joint.kernel = KernelCode::of(JointKernel::Revolute);
    }
}
