//! From a scene's joint to a world's.

use talux::limits::MIN_LENGTH;
use talux::{BodyId, BodyType, JointDef, JointId, Position, World};

use crate::error::{Error, Result};
use crate::file::blame;
use crate::{Joint, JointKind};

pub(crate) fn create_joint(world: &mut World, joint: &Joint, bodies: [BodyId; 2]) -> Result<JointId> {
    create_joint_with(world, joint, bodies, &|def| def)
}

pub(super) fn create_joint_with(
    world: &mut World,
    joint: &Joint,
    bodies: [BodyId; 2],
    amend: &dyn Fn(JointDef) -> JointDef,
) -> Result<JointId> {
    let mut def = bare(world, joint, bodies)?;
    if let Some(motor) = joint.motor {
        def = def.motor(motor.for_engine());
    }
    if let Some([lower, upper]) = joint.limits {
        def = def.limits(lower, upper);
    }
    if let Some(spring) = joint.spring {
        def = def.spring(spring.for_engine());
    }
    if let Some(collide) = joint.collision() {
        def = def.collide_connected(collide);
    }
    let id = world.create_joint(amend(def)).map_err(|error| match error {
        // The engine knows a rope's length as a limit.
        talux::Error::OutOfRange { what, .. }
            if matches!(joint.kind, JointKind::Rope { .. }) && what.contains("limits") =>
        {
            Error::new(error).under("length")
        }
        _ => blame(&joint.keys(), error),
    })?;

    // The rest do not decide what the joint holds rigidly. Set one by one, each is named when it is refused.
    let of = |key| move |error| Error::new(error).under(key);
    let mut made = world.joint_mut(id).map_err(Error::new)?;
    if let Some(motor) = joint.linear_motor {
        made.set_linear_motor(talux::LinearMotor::new(motor.velocity, motor.max_force)).map_err(of("linear_motor"))?;
    }
    if let Some(spring) = joint.linear_spring {
        made.set_linear_spring(spring.for_engine()).map_err(of("linear_spring"))?;
    }
    if let Some(target) = joint.target {
        made.set_target(target).map_err(of("target"))?;
    }
    if let Some(force) = joint.break_force {
        made.set_break_force(force).map_err(of("break_force"))?;
    }
    if let Some(torque) = joint.break_torque {
        made.set_break_torque(torque).map_err(of("break_torque"))?;
    }
    Ok(id)
}

/// The joint without its settings.
fn bare(world: &World, joint: &Joint, [a, b]: [BodyId; 2]) -> Result<JointDef> {
    let anchor = Position::from(joint.anchor);
    let origin_b = world.body(b).map_err(Error::new)?.position();
    let on_b = |point: Option<[f64; 2]>| point.map_or(origin_b, Position::from);
    Ok(match joint.kind {
        JointKind::Revolute => JointDef::revolute(a, b, anchor),
        JointKind::Prismatic { axis } => JointDef::prismatic(a, b, anchor, axis),
        JointKind::Wheel { axis } => JointDef::wheel(a, b, anchor, axis),
        JointKind::Distance { anchor_b } => JointDef::distance(a, b, anchor, on_b(anchor_b)),
        JointKind::Rope { anchor_b, length } => {
            let taut = (on_b(anchor_b) - anchor).length().max(MIN_LENGTH);
            JointDef::rope(a, b, anchor, on_b(anchor_b), length.unwrap_or(taut))
        }
        JointKind::Pulley { anchor_b, wheels, ratio } => {
            JointDef::pulley(a, b, [anchor, on_b(anchor_b)], wheels.map(Position::from), ratio)
        }
        JointKind::Weld => JointDef::weld(a, b, anchor),
        JointKind::Gear { ratio } => JointDef::gear(a, b, ratio),
        JointKind::Ratchet { tooth } => JointDef::ratchet(a, b, tooth),
        JointKind::Motor => JointDef::motor_joint(a, b, anchor),
        JointKind::Mouse if world.body(a).map_err(Error::new)?.body_type() == BodyType::Static => {
            JointDef::mouse(b, anchor)
        }
        JointKind::Mouse => {
            return Err(
                Error::new("a mouse joint pulls from a static body; from one that moves, use a motor joint").under("a")
            );
        }
        JointKind::Filter => JointDef::filter(a, b),
    })
}
