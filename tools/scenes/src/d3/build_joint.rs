//! From a scene's joint to a world's.

use talux::d3::{BodyId, JointDef, JointId, World};

use super::{Joint, JointKind};
use crate::error::{Error, Result};

pub(super) fn create_joint(world: &mut World, joint: &Joint, [a, b]: [BodyId; 2]) -> Result<JointId> {
    let def = match joint.kind {
        JointKind::Ball => JointDef::ball(a, b, joint.anchor),
        JointKind::Revolute { axis } => JointDef::revolute(a, b, joint.anchor, axis),
        JointKind::Weld => JointDef::weld(a, b, joint.anchor),
    };
    let def = joint.motor.map_or(def, |motor| def.motor(talux::Motor::new(motor.speed, motor.max_force)));
    let def = joint.limits.map_or(def, |[lower, upper]| def.limits(lower, upper));
    world.create_joint(def.collide_connected(joint.collide_connected)).map_err(|error| {
        // The engine's words for a value, and its key.
        const KEYS: [(&str, &str); 5] =
            [("motor", "motor"), ("limit", "limits"), ("axis", "axis"), ("anchor", "anchor"), ("position", "anchor")];
        let refusal = Error::new(error);
        match KEYS.iter().find(|(word, _)| refusal.cause().contains(word)) {
            Some((_, key)) => refusal.under(key),
            None => refusal,
        }
    })
}
