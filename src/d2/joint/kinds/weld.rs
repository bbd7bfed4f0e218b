//! Makes two bodies move as one.

use talux_kernels::d2::joint::{Axis, Joint, JointKernel, KernelCode};

use super::{Controls, Rules, Seating};
use crate::base::id::BodyId;
use crate::d2::joint::change::forget_forces;
use crate::d2::joint::{JointChange, JointDef, JointKind};
use crate::d2::math::Position;

impl JointDef {
    /// Makes two bodies move as one. A spring lets it bend at `anchor`, and a linear spring lets it stretch.
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Weld, [a, b], [anchor.into(); 2])
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Revolute, JointKernel::Motor],
    controls: Controls { spring: Some(0), linear_spring: Some(1), ..Controls::NONE },
    seating: Seating::Fixed,
    hold,
    refit,
    ..Rules::PLAIN
};

/// Without a motor or a spring it is rigid.
fn hold(joint: &mut Joint, rigid: Option<f32>) {
    if rigid.is_some() {
        joint.axes[0].limits = [0.0; 2];
    }
}

/// Makes it rigid wherever it has no spring.
fn refit(joint: &mut Joint, _: JointChange) {
    joint.axes[0].limits = if joint.axes[0].spring.hertz > 0.0 { Axis::default().limits } else { [0.0; 2] };
    let kernel =
        KernelCode::of(if joint.axes[1].spring.hertz > 0.0 { JointKernel::Motor } else { JointKernel::Revolute });
    if std::mem::replace(&mut joint.kernel, kernel) != kernel {
        forget_forces(joint);
    }
}
