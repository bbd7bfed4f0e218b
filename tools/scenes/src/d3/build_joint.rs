//! From a scene's joint to a world's.

use talux::d3::{AngularMotor, BodyId, BodyType, JointAxis, JointDef, JointId, JointMut, LinearMotor, Position, World};
use talux::limits::MIN_LENGTH;

use super::joint_keys::AXES;
use super::{Joint, JointKind};
use crate::error::{Error, Result};

pub(super) fn create_joint(world: &mut World, joint: &Joint, bodies: [BodyId; 2]) -> Result<JointId> {
    create_joint_with(world, joint, bodies, &|def| def)
}

pub(super) fn create_joint_with(
    world: &mut World,
    joint: &Joint,
    bodies: [BodyId; 2],
    amend: &dyn Fn(JointDef) -> JointDef,
) -> Result<JointId> {
    // These decide whether a distance joint is rigid, so they must be given with it.
    let def = bare(world, joint, bodies)?;
    let def = joint.motor.map_or(def, |motor| def.motor(motor.for_engine()));
    let def = joint.limits.map_or(def, |[lower, upper]| def.limits(lower, upper));
    let def = joint.spring.map_or(def, |spring| def.spring(spring.for_engine()));
    let has_choice = !matches!(joint.kind, JointKind::Mouse | JointKind::Filter);
    let def = if has_choice { def.collide_connected(joint.collide_connected) } else { def };
    let id = world.create_joint(amend(def)).map_err(|error| blame(joint.kind, error))?;
    set_the_rest(&mut world.joint_mut(id).map_err(Error::new)?, joint).map(|()| id)
}

/// The joint without its settings.
fn bare(world: &World, joint: &Joint, [a, b]: [BodyId; 2]) -> Result<JointDef> {
    let (anchor, origin_b) = (Position::from(joint.anchor), world.body(b).map_err(Error::new)?.position());
    let on_b = |point: Option<[f64; 3]>| point.map_or(origin_b, Position::from);
    Ok(match joint.kind {
        JointKind::Ball { axis: None } => JointDef::ball(a, b, anchor),
        JointKind::Ball { axis: Some(axis) } => JointDef::ball(a, b, anchor).axis(axis),
        JointKind::Revolute { axis } => JointDef::revolute(a, b, anchor, axis),
        JointKind::Weld => JointDef::weld(a, b, anchor),
        JointKind::Prismatic { axis } => JointDef::prismatic(a, b, anchor, axis),
        JointKind::Wheel { axis, axle } => JointDef::wheel(a, b, anchor, axis, axle),
        JointKind::Distance { anchor_b } => JointDef::distance(a, b, anchor, on_b(anchor_b)),
        JointKind::Rope { anchor_b, length } => {
            let taut = (on_b(anchor_b) - anchor).length().max(MIN_LENGTH);
            JointDef::rope(a, b, anchor, on_b(anchor_b), length.unwrap_or(taut))
        }
        JointKind::Motor => JointDef::motor_joint(a, b, anchor),
        JointKind::Mouse if world.body(a).map_err(Error::new)?.body_type() == BodyType::Static => {
            JointDef::mouse(b, anchor)
        }
        JointKind::Mouse => {
            return Err(
                Error::new("a mouse joint pulls from a static body; from one that moves, use a motor joint").under("a")
            );
        }
        JointKind::SixAxis { frame } => JointDef::six_axis(a, b, anchor, frame),
        JointKind::Filter => JointDef::filter(a, b),
    })
}

/// Puts the refusal of a new joint under the key that it is about.
fn blame(kind: JointKind, error: talux::Error) -> Error {
    // The engine's words for a value, and its key. It knows a rope's length as a limit.
    let keys = [
        ("motor", "motor"),
        ("limit", if matches!(kind, JointKind::Rope { .. }) { "length" } else { "limits" }),
        ("spring", "spring"),
        ("axle", "axle"),
        ("axis", "axis"),
        ("anchor", "anchor"),
        ("position", "anchor"),
    ];
    let refusal = Error::new(error);
    match keys.iter().find(|(word, _)| refusal.cause().contains(word)) {
        Some((_, key)) => refusal.under(key),
        None => refusal,
    }
}

/// Gives the other settings one by one, so that each is named when it is refused.
fn set_the_rest(made: &mut JointMut<'_>, joint: &Joint) -> Result<()> {
    macro_rules! set {
        ($($key:ident => $setter:ident($value:expr);)+) => {$(
            if let Some($key) = joint.$key {
                made.$setter($value).map_err(|error| Error::new(error).under(stringify!($key)))?;
            }
        )+};
    }
    set! {
        cone => set_cone(cone);
        steering => set_steering(steering.for_engine());
        angular_motor => set_angular_motor(AngularMotor::new(angular_motor.velocity, angular_motor.max_force));
        linear_motor => set_linear_motor(LinearMotor::new(linear_motor.velocity, linear_motor.max_force));
        linear_spring => set_linear_spring(linear_spring.for_engine());
        target => set_target(target);
        target_rotation => set_target_rotation(target_rotation);
        break_force => set_break_force(break_force);
        break_torque => set_break_torque(break_torque);
    }
    for ((axis, key), freedom) in
        JointAxis::ALL.into_iter().zip(AXES).zip(joint.freedoms.as_deref().into_iter().flatten())
    {
        if let Some(freedom) = freedom {
            made.set_freedom(axis, freedom.for_engine()).map_err(|error| Error::new(error).under(key))?;
        }
    }
    Ok(())
}
