//! A rope over two fixed wheels.

use talux_kernels::d2::joint::{Joint, JointKernel};

use super::{Controls, Rules};
use crate::base::error::{Error, Result};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH};
use crate::d2::def::check_vector;
use crate::d2::joint::change::check_position;
use crate::d2::joint::{JointDef, JointKind};
use crate::d2::math::{Pose, Position};
use crate::d2::store::GROUND;

impl JointDef {
    /// A rope from each body's anchor to its wheel, a fixed point. The length on A's side plus `ratio` times that on
    /// B's may not grow, unless it is given a motor, limits or a spring, which act on that sum.
    pub fn pulley<P: Into<Position>>(a: BodyId, b: BodyId, anchors: [P; 2], wheels: [P; 2], ratio: f32) -> Self {
        let def = Self::new(JointKind::Pulley, [a, b], anchors.map(P::into));
        Self { wheels: wheels.map(P::into), ratio, ..def }
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Pulley],
    controls: Controls::FIRST_AXIS,
    measures_length: true,
    has_wheels: true,
    least_ratio: 1.0 / MAX_COEFFICIENT,
    prepare,
    hold,
    ..Rules::PLAIN
};

fn prepare(def: &JointDef, joint: &mut Joint, poses: [Pose; 2]) -> Result<()> {
    if joint.bodies.contains(&GROUND) {
        return Err(Error::Invalid("a pulley cannot have the ground at one end; use a rope"));
    }
    for (side, wheel) in def.wheels.into_iter().enumerate() {
        joint.fixed[side] = check_position("a position of the wheels", wheel)?.into();
        check_vector("the offset from the bodies to the wheels", wheel - poses[side].position, MAX_LENGTH)?;
    }
    Ok(())
}

/// Without a motor or a spring its rope cannot grow.
fn hold(joint: &mut Joint, rigid: Option<f32>) {
    if let Some(length) = rigid {
        joint.axes[0].limits[1] = length;
    }
}
