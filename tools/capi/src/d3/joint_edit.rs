//! Reading and changing a joint.

use talux::JointId;
use talux::d3::{AngularMotor, Joint, JointMut, LinearMotor, Rotation, World};

use super::joint::KINDS;
use super::joint_drive::{Drives, Turning, split_key};
use super::joint_key::*;
use super::parts::part;
use super::world::write;
use crate::joint::{get_common, set_common};
use crate::joint_drive::AxisDrives;
use crate::joint_key::*;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Given, Value};
use crate::world::{done, tlx_world};

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    if key == TLX_JOINT_EXISTS {
        return Ok(world.contains_joint(JointId::from_bits(handle)).into());
    }
    let joint = world.joint(JointId::from_bits(handle))?;
    Ok(match key {
        TLX_JOINT_KIND => KINDS.iter().find(|known| known.1 == joint.kind()).map_or(u32::MAX, |known| known.0).into(),
        TLX_JOINT_ANCHOR_A_X => joint.anchors()[0].x.into(),
        TLX_JOINT_ANCHOR_A_Y => joint.anchors()[0].y.into(),
        TLX3_JOINT_ANCHOR_A_Z => joint.anchors()[0].z.into(),
        TLX_JOINT_ANCHOR_B_X => joint.anchors()[1].x.into(),
        TLX_JOINT_ANCHOR_B_Y => joint.anchors()[1].y.into(),
        TLX3_JOINT_ANCHOR_B_Z => joint.anchors()[1].z.into(),
        TLX3_JOINT_AXIS_Z => joint.axis().z.into(),
        TLX3_JOINT_FRAME_A_X..=TLX3_JOINT_FRAME_B_W => part(joint.frames(), key - TLX3_JOINT_FRAME_A_X),
        TLX3_JOINT_TARGET_ROTATION_X..=TLX3_JOINT_TARGET_ROTATION_W => {
            part(joint.target_rotation().unwrap_or_default(), key - TLX3_JOINT_TARGET_ROTATION_X)
        }
        TLX3_JOINT_REACTION_Z => joint.reaction_force().z.into(),
        TLX3_JOINT_REACTION_TORQUE_X..=TLX3_JOINT_REACTION_TORQUE_Z => {
            part(joint.reaction_torque(), key - TLX3_JOINT_REACTION_TORQUE_X)
        }
        TLX3_JOINT_SWING => joint.swing().into(),
        TLX3_JOINT_STEERED => joint.steering_angle().into(),
        TLX3_JOINT_CONE => joint.cone().unwrap_or(f32::INFINITY).into(),
        TLX3_JOINT_ANGULAR_MOTOR..=TLX3_JOINT_STEERING_MAX_FORCE => Turning::of(Some(joint)).field(key)?.get(),
        TLX3_ALONG_X.. => get_of_axis(joint, key)?,
        _ => get_common!(joint, key, Drives::of(Some(joint)).field(key)?.get()),
    })
}

fn get_of_axis(joint: Joint<'_>, key: u32) -> Outcome<Value> {
    match split_key(key)? {
        (axis, TLX3_JOINT_COORDINATE) => Ok(joint.coordinate(axis).into()),
        // Any other kind of joint has no drives of this sort, which are therefore read as their defaults.
        (axis, part) => {
            let mut drives = AxisDrives::of_axis(joint, axis).unwrap_or(AxisDrives::new(None, None, None));
            drives.field(part).map(|field| field.get()).map_err(|_| Failure::key(key))
        }
    }
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut joint = world.joint_mut(JointId::from_bits(handle))?;
    match given.key {
        TLX3_JOINT_CONE => done(joint.set_cone(given.limit()?)),
        TLX3_JOINT_ANGULAR_MOTOR..=TLX3_JOINT_STEERING_MAX_FORCE => Turning::set(&mut joint, given),
        TLX3_ALONG_X.. => {
            let (axis, key) = split_key(given.key)?;
            let mut drives = AxisDrives::of_axis(joint.get(), axis)?;
            drives.field(key).map_err(|_| given.unknown())?.set(given)?;
            drives.spring.after(key)?;
            done(joint.set_freedom(axis, drives.freedom()))
        }
        _ => set_common!(joint, given, Drives::set(&mut joint, given)),
    }
}

unsafe fn change(world: tlx_world, joint: u64, change: impl FnOnce(&mut JointMut<'_>) -> Outcome) -> tlx_status {
    write(world, |world| change(&mut world.joint_mut(JointId::from_bits(joint))?))
}

/// Moves the target of a mouse or motor `joint` to (`x`, `y`, `z`) in `world`.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_joint_set_target(world: tlx_world, joint: u64, x: f64, y: f64, z: f64) -> tlx_status {
    change(world, joint, |joint| done(joint.set_target([x, y, z])))
}

/// Makes the spring of a ball or motor `joint` in `world` slack where B's rotation in A's frame is the unit quaternion
/// (`x`, `y`, `z`, `w`).
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_joint_set_target_rotation(
    world: tlx_world,
    joint: u64,
    x: f32,
    y: f32,
    z: f32,
    w: f32,
) -> tlx_status {
    change(world, joint, |joint| done(joint.set_target_rotation(Rotation { x, y, z, w })))
}

/// Drives the anchor of a motor `joint` in `world` at the velocity (`x`, `y`, `z`) in A's axes, with at most
/// `max_force`.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_joint_set_linear_motor(
    world: tlx_world,
    joint: u64,
    x: f32,
    y: f32,
    z: f32,
    max_force: f32,
) -> tlx_status {
    change(world, joint, |joint| done(joint.set_linear_motor(LinearMotor::new([x, y, z], max_force))))
}

/// Turns a ball, motor or mouse `joint` in `world` at the angular velocity (`x`, `y`, `z`) in A's axes, with a torque
/// of at most `max_force`.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_joint_set_angular_motor(
    world: tlx_world,
    joint: u64,
    x: f32,
    y: f32,
    z: f32,
    max_force: f32,
) -> tlx_status {
    change(world, joint, |joint| done(joint.set_angular_motor(AngularMotor::new([x, y, z], max_force))))
}

/// Sets the `lower` and `upper` limit of a six-axis `joint` in `world` together, on an `axis` such as TLX3_ALONG_X.
/// Equal limits lock it.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_joint_set_axis_limits(
    world: tlx_world,
    joint: u64,
    axis: u32,
    lower: f32,
    upper: f32,
) -> tlx_status {
    change(world, joint, |joint| {
        let Ok((axis, 0)) = split_key(axis) else { return Err(Failure::Unknown("axis", axis.into())) };
        let mut drives = AxisDrives::of_axis(joint.get(), axis)?;
        *drives.limits.numbers() = [lower, upper];
        done(joint.set_freedom(axis, drives.freedom()))
    })
}
