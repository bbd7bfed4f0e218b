//! Lets a body turn one way only.

use talux_kernels::d2::joint::{Joint, JointKernel, UNLIMITED};

use super::{Controls, Rules};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};

impl JointDef {
    /// Lets B turn counter-clockwise relative to A, and back only as far as the last tooth that it passed. Teeth are
    /// `tooth` radians apart, and zero makes a freewheel. Swap the bodies for the other direction. It may have a motor.
    pub fn ratchet(a: BodyId, b: BodyId, tooth: f32) -> Self {
        Self { tooth, ..Self::between_origins(JointKind::Ratchet, a, b) }
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Gear],
    controls: Controls { motor: Some(0), ..Controls::NONE },
    has_anchors: false,
    hold,
    ..Rules::PLAIN
};

/// It is a gear of ratio one that has a lower limit alone, and a pawl to move that on.
fn hold(joint: &mut Joint, _: Option<f32>) {
    (joint.axes[0].limits, joint.pawl) = ([0.0, UNLIMITED], 1.0);
}
