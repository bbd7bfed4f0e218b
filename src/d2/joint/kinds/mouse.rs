//! Pulls a point of a body towards a point of the world.

use talux_kernels::d2::joint::JointKernel;

use super::{Controls, Rules};
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind, Spring};
use crate::d2::math::Position;

impl JointDef {
    /// Holds `body` at the point `grab` and pulls that to the target, by a spring of 5 Hz and damping 0.7 unless given
    /// another. Its motor acts on the body's spin. The body goes on colliding with the ground.
    pub fn mouse(body: BodyId, grab: impl Into<Position>) -> Self {
        Self::new(JointKind::Mouse, [BodyId::NULL, body], [grab.into(); 2]).spring(MOUSE_SPRING).collide_connected(true)
    }
}

pub(super) const RULES: Rules = Rules {
    kernels: &[JointKernel::Motor],
    controls: Controls { motor: Some(0), spring: Some(1), ..Controls::NONE },
    is_on_ground: true,
    has_target: true,
    ..Rules::PLAIN
};

/// Follows a pointer closely, with little overshoot.
const MOUSE_SPRING: Spring = Spring { hertz: 5.0, damping: 0.7, target: None, max_force: f32::MAX };
