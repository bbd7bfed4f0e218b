//! Makes one body turn in proportion to another.

use talux_kernels::d2::joint::{Joint, JointKernel};

use super::{Controls, Rules};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};

impl JointDef {
    /// Makes B turn `ratio` times as far as A, both measured against the world. Wheels that mesh have a negative ratio.
    /// Limits give it backlash, and a spring makes it elastic.
    pub fn gear(a: BodyId, b: BodyId, ratio: f32) -> Self {
        Self { ratio, ..Self::between_origins(JointKind::Gear, a, b) }
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Gear],
    controls: Controls { motor: None, ..Controls::FIRST_AXIS },
    has_anchors: false,
    hold,
    ..Rules::PLAIN
};

/// Without a motor or a spring it is rigid.
fn hold(joint: &mut Joint, rigid: Option<f32>) {
    if rigid.is_some() {
        joint.axes[0].limits = [0.0; 2];
    }
}
