//! A slider.

use talux_kernels::d2::joint::JointKernel;

use super::{Controls, Rules, Seating};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};
use crate::d2::math::{Position, Vec2};

impl JointDef {
    /// A slider through `anchor` along `axis`, which turns with A. Its motor, limits and spring act on its translation.
    pub fn prismatic(a: BodyId, b: BodyId, anchor: impl Into<Position>, axis: impl Into<Vec2>) -> Self {
        Self { axis: axis.into(), ..Self::new(JointKind::Prismatic, [a, b], [anchor.into(); 2]) }
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Prismatic],
    controls: Controls::FIRST_AXIS,
    seating: Seating::Fixed,
    slides: true,
    ..Rules::PLAIN
};
