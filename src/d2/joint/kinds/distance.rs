//! A rod, a rope or a spring between two points.

use talux_kernels::d2::joint::{Joint, JointKernel};

use super::{Controls, Rules};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};
use crate::d2::math::Position;

impl JointDef {
    /// A rod that keeps the distance between two points. Given a motor, limits or a spring, which act on its length,
    /// it is no longer rigid.
    pub fn distance(a: BodyId, b: BodyId, anchor_a: impl Into<Position>, anchor_b: impl Into<Position>) -> Self {
        Self::new(JointKind::Distance, [a, b], [anchor_a.into(), anchor_b.into()])
    }

    /// A [`distance`](Self::distance) joint that keeps two points at most `length` apart.
    pub fn rope(
        a: BodyId,
        b: BodyId,
        anchor_a: impl Into<Position>,
        anchor_b: impl Into<Position>,
        length: f32,
    ) -> Self {
        Self::distance(a, b, anchor_a, anchor_b).limits(0.0, length)
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Distance],
    controls: Controls::FIRST_AXIS,
    measures_length: true,
    hold,
    ..Rules::PLAIN
};

/// Without a motor or a spring it is rigid.
fn hold(joint: &mut Joint, rigid: Option<f32>) {
    if let Some(length) = rigid {
        joint.axes[0].limits = [length; 2];
    }
}
