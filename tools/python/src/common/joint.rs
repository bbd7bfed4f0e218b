//! Joints.

use talux::{BodyId, JointId, Motor, Spring};

use super::engine::{self, JointDef, LinearMotor, Position};
use super::{Vector, World, own};
use crate::argument::arguments;
use crate::call::{Call, methods, take};
use crate::error::Result;
use crate::options::configure;
use crate::value::{Value, record, values, variant_name};

arguments! {
    LinearMotor => |object| <(Vector, f32)>::read(object).map(|(velocity, max_force)| Self::new(velocity, max_force));
}

values! {
    LinearMotor => |motor| record![motor.velocity, motor.max_force];
}

pub(super) fn get(world: &engine::World, id: JointId, name: &str) -> Result<Value> {
    if name == "exists" {
        return Ok(world.contains_joint(id).into());
    }
    let joint = world.joint(id)?;
    Ok(match name {
        "kind" => variant_name(joint.kind()).into(),
        "bodies" => joint.bodies().into(),
        "anchors" => Value::rows(joint.anchors()),
        "axis" => joint.axis().into(),
        "angle" => joint.angle().into(),
        "translation" => joint.translation().into(),
        "length" => joint.length().into(),
        "speed" => joint.speed().into(),
        "angular_speed" => joint.angular_speed().into(),
        "linear_speed" => joint.linear_speed().into(),
        "reaction_force" => joint.reaction_force().into(),
        "reaction_torque" => joint.reaction_torque().into(),
        "motor_force" => joint.motor_force().into(),
        "motor" => joint.motor().into(),
        "limits" => joint.limits().into(),
        "spring" => joint.spring().into(),
        "linear_motor" => joint.linear_motor().into(),
        "linear_spring" => joint.linear_spring().into(),
        "break_force" => joint.break_force().into(),
        "break_torque" => joint.break_torque().into(),
        "collide_connected" => joint.collide_connected().into(),
        "suspended" => joint.is_suspended().into(),
        "user_data" => joint.user_data().into(),
        _ => return own::get_joint(joint, name),
    })
}

pub(super) fn call(world: &World, id: JointId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.joint_mut(id) {
        set_motor(motor: Option<Motor>);
        set_limits(limits: Option<[f32; 2]>);
        set_spring(spring: Option<Spring>);
        set_linear_motor(linear_motor: Option<LinearMotor>);
        set_linear_spring(linear_spring: Option<Spring>);
        set_target(target: Position);
        set_break_force(break_force: Option<f32>);
        set_break_torque(break_torque: Option<f32>);
        set_collide_connected(collide_connected: bool);
        set_user_data(user_data: u64);
    });
    match call.name {
        "destroy" => Ok(world.lock(call.py)?.destroy_joint(id)?.into()),
        _ => own::call_joint(world, id, call),
    }
}

/// Makes a joint of the kind that the call names.
pub(super) fn create(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    let def = kind(call)?;
    let options = &mut call.options;
    let def = configure!(def, options, {
        motor: Motor,
        spring: Spring,
        linear_motor: LinearMotor,
        linear_spring: Spring,
        target: Position,
        starting_angle: f32,
        break_force: f32,
        break_torque: f32,
        collide_connected: bool,
        user_data: u64,
    });
    let def = options.apply(def, "limits", |def, (lower, upper)| def.limits(lower, upper))?;
    let def = options.apply(def, "local_anchors", |def, [a, b]: [Vector; 2]| def.local_anchors(a, b))?;
    let def = own::describe_joint(def, options)?;
    options.finish()?;
    Ok(world.lock(call.py)?.create_joint(def)?.into())
}

fn kind(call: &mut Call<'_, '_>) -> Result<JointDef> {
    take!(call: a: BodyId, b: BodyId);
    Ok(match call.name {
        "weld" => JointDef::weld(a, b, call.next::<Position>("anchor")?),
        "motor" => JointDef::motor_joint(a, b, call.next::<Position>("anchor")?),
        "mouse" => JointDef::mouse(b, call.next::<Position>("grab")?),
        "filter" => JointDef::filter(a, b),
        "prismatic" => {
            take!(call: anchor: Position, axis: Vector);
            JointDef::prismatic(a, b, anchor, axis)
        }
        "distance" => {
            take!(call: anchor_a: Position, anchor_b: Position);
            JointDef::distance(a, b, anchor_a, anchor_b)
        }
        "rope" => {
            take!(call: anchor_a: Position, anchor_b: Position, length: f32);
            JointDef::rope(a, b, anchor_a, anchor_b, length)
        }
        _ => return own::joint_kind(a, b, call),
    })
}
