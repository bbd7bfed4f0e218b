//! Keeps two bodies from colliding, and nothing else.

use super::Rules;
use crate::base::id::BodyId;
use crate::d2::joint::{JointDef, JointKind};

impl JointDef {
    /// Keeps two bodies from colliding, and nothing else.
    pub fn filter(a: BodyId, b: BodyId) -> Self {
        Self::between_origins(JointKind::Filter, a, b).collide_connected(false)
    }
}

pub(super) const RULES: Rules = Rules { has_anchors: false, ..Rules::PLAIN };
