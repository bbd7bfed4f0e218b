//! Joints.

use talux::{BodyId, JointDef, JointId, JointKind, Position, World};

use crate::args::{Out, choice, index_of};
use crate::joint_drive::Drives;
use crate::joint_key::*;
use crate::status::{Outcome, tlx_status};
use crate::value::{Given, Value, each_option};
use crate::world::{done, tlx_world, write, write_any};

static KINDS: [JointKind; 11] = [
    JointKind::Revolute,
    JointKind::Prismatic,
    JointKind::Distance,
    JointKind::Weld,
    JointKind::Wheel,
    JointKind::Motor,
    JointKind::Mouse,
    JointKind::Gear,
    JointKind::Pulley,
    JointKind::Ratchet,
    JointKind::Filter,
];

/// Gives a `JointDef` an option that both dimensions have, or else does `$other`.
macro_rules! take_common {
    ($def:ident, $given:ident, $other:expr) => {
        match $given.key {
            TLX_JOINT_STARTING_ANGLE => $def = $def.starting_angle($given.real()?),
            TLX_JOINT_BREAK_FORCE => $def = $given.limit()?.map_or($def, |force| $def.break_force(force)),
            TLX_JOINT_BREAK_TORQUE => $def = $given.limit()?.map_or($def, |torque| $def.break_torque(torque)),
            TLX_JOINT_COLLIDE_CONNECTED => $def = $def.collide_connected($given.flag()?),
            TLX_JOINT_USER_DATA => $def = $def.user_data($given.bits()?),
            _ => $other,
        }
    };
}

/// The value of a key that both dimensions have, or else `$other`.
macro_rules! get_common {
    ($joint:ident, $key:ident, $other:expr) => {
        match $key {
            TLX_JOINT_BODY_A => Value::Bits($joint.bodies()[0].to_bits()),
            TLX_JOINT_BODY_B => Value::Bits($joint.bodies()[1].to_bits()),
            TLX_JOINT_AXIS_X => $joint.axis().x.into(),
            TLX_JOINT_AXIS_Y => $joint.axis().y.into(),
            TLX_JOINT_BREAK_FORCE => $joint.break_force().unwrap_or(f32::INFINITY).into(),
            TLX_JOINT_BREAK_TORQUE => $joint.break_torque().unwrap_or(f32::INFINITY).into(),
            TLX_JOINT_COLLIDE_CONNECTED => $joint.collide_connected().into(),
            TLX_JOINT_USER_DATA => Value::Bits($joint.user_data()),
            TLX_JOINT_ANGLE => $joint.angle().into(),
            TLX_JOINT_TRANSLATION => $joint.translation().into(),
            TLX_JOINT_LENGTH => $joint.length().into(),
            TLX_JOINT_SPEED => $joint.speed().into(),
            TLX_JOINT_ANGULAR_SPEED => $joint.angular_speed().into(),
            TLX_JOINT_LINEAR_SPEED => $joint.linear_speed().into(),
            TLX_JOINT_REACTION_X => $joint.reaction_force().x.into(),
            TLX_JOINT_REACTION_Y => $joint.reaction_force().y.into(),
            TLX_JOINT_MOTOR_FORCE => $joint.motor_force().into(),
            TLX_JOINT_SUSPENDED => $joint.is_suspended().into(),
            _ => $other,
        }
    };
}

/// Sets such a key, or else does `$other`.
macro_rules! set_common {
    ($joint:ident, $given:ident, $other:expr) => {
        match $given.key {
            TLX_JOINT_BREAK_FORCE => done($joint.set_break_force($given.limit()?)),
            TLX_JOINT_BREAK_TORQUE => done($joint.set_break_torque($given.limit()?)),
            TLX_JOINT_COLLIDE_CONNECTED => done($joint.set_collide_connected($given.flag()?)),
            TLX_JOINT_USER_DATA => done($joint.set_user_data($given.bits()?)),
            _ => $other,
        }
    };
}
pub(crate) use {get_common, set_common, take_common};

/// What a joint's constructor takes. Its arrays are in the order of their keys.
struct Frame {
    anchors: [f64; 4],
    wheels: [f64; 4],
    axis: [f32; 2],
    ratio: f32,
    tooth: f32,
}

impl Frame {
    /// Takes an option if it is one of these, and one that this kind of joint has.
    fn take(&mut self, kind: JointKind, given: Given) -> Outcome<bool> {
        use JointKind::{Distance, Filter, Gear, Prismatic, Pulley, Ratchet, Wheel};
        let from = |first: u32| (given.key - first) as usize;
        match (given.key, kind) {
            (TLX_JOINT_ANCHOR_A_X..=TLX_JOINT_ANCHOR_B_Y, Gear | Ratchet | Filter) => return Ok(false),
            (TLX_JOINT_ANCHOR_A_X | TLX_JOINT_ANCHOR_A_Y, _)
            | (TLX_JOINT_ANCHOR_B_X | TLX_JOINT_ANCHOR_B_Y, Distance | Pulley) => {
                self.anchors[from(TLX_JOINT_ANCHOR_A_X)] = given.double()?;
            }
            (TLX_JOINT_WHEEL_A_X..=TLX_JOINT_WHEEL_B_Y, Pulley) => {
                self.wheels[from(TLX_JOINT_WHEEL_A_X)] = given.double()?
            }
            (TLX_JOINT_AXIS_X | TLX_JOINT_AXIS_Y, Prismatic | Wheel) => {
                self.axis[from(TLX_JOINT_AXIS_X)] = given.real()?
            }
            (TLX_JOINT_RATIO, Gear | Pulley) => self.ratio = given.real()?,
            (TLX_JOINT_TOOTH, Ratchet) => self.tooth = given.real()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn def(&self, kind: JointKind, a: BodyId, b: BodyId) -> JointDef {
        let [anchors, wheels] = [self.anchors, self.wheels].map(bytemuck::cast::<_, [Position; 2]>);
        match kind {
            JointKind::Revolute => JointDef::revolute(a, b, anchors[0]),
            JointKind::Prismatic => JointDef::prismatic(a, b, anchors[0], self.axis),
            JointKind::Distance => JointDef::distance(a, b, anchors[0], anchors[1]),
            JointKind::Weld => JointDef::weld(a, b, anchors[0]),
            JointKind::Wheel => JointDef::wheel(a, b, anchors[0], self.axis),
            JointKind::Motor => JointDef::motor_joint(a, b, anchors[0]),
            JointKind::Mouse => JointDef::mouse(b, anchors[0]),
            JointKind::Gear => JointDef::gear(a, b, self.ratio),
            JointKind::Pulley => JointDef::pulley(a, b, anchors, wheels, self.ratio),
            JointKind::Ratchet => JointDef::ratchet(a, b, self.tooth),
            _ => JointDef::filter(a, b),
        }
    }
}

unsafe fn read_def(kind: JointKind, [a, b]: [BodyId; 2], options: *const f64, length: u32) -> Outcome<JointDef> {
    let mut frame = Frame { anchors: [0.0; 4], wheels: [0.0; 4], axis: [0.0; 2], ratio: 1.0, tooth: 0.0 };
    let mut has_axis = false;
    each_option(options, length, |given| {
        has_axis |= matches!(given.key, TLX_JOINT_AXIS_X | TLX_JOINT_AXIS_Y);
        frame.take(kind, given).map(drop)
    })?;
    if !has_axis {
        frame.axis = [1.0, 0.0];
    }
    let (mut def, mut drives) = (frame.def(kind, a, b), Drives::of(None));
    let (mut local, mut target) = ([0.0; 4], [frame.anchors[0], frame.anchors[1]]);
    each_option(options, length, |given| {
        match given.key {
            _ if frame.take(kind, given)? => {}
            TLX_JOINT_LOCAL_A_X..=TLX_JOINT_LOCAL_B_Y => {
                local[(given.key - TLX_JOINT_LOCAL_A_X) as usize] = given.real()?;
                def = def.local_anchors([local[0], local[1]], [local[2], local[3]]);
            }
            TLX_JOINT_TARGET_X | TLX_JOINT_TARGET_Y => {
                target[(given.key - TLX_JOINT_TARGET_X) as usize] = given.double()?;
                def = def.target(target);
            }
            _ => take_common!(def, given, drives.field(given.key)?.set(given)?),
        }
        Ok(())
    })?;
    Ok(drives.add_to(def))
}

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    if key == TLX_JOINT_EXISTS {
        return Ok(world.contains_joint(JointId::from_bits(handle)).into());
    }
    let joint = world.joint(JointId::from_bits(handle))?;
    let part = |points: [Position; 2], first: u32| bytemuck::cast::<_, [f64; 4]>(points)[(key - first) as usize].into();
    Ok(match key {
        TLX_JOINT_KIND => index_of(&KINDS, joint.kind()).into(),
        TLX_JOINT_ANCHOR_A_X..=TLX_JOINT_ANCHOR_B_Y => part(joint.anchors(), TLX_JOINT_ANCHOR_A_X),
        TLX_JOINT_WHEEL_A_X..=TLX_JOINT_WHEEL_B_Y => part(joint.wheels().unwrap_or_default(), TLX_JOINT_WHEEL_A_X),
        TLX_JOINT_REACTION_TORQUE => joint.reaction_torque().into(),
        _ => get_common!(joint, key, Drives::of(Some(joint)).field(key)?.get()),
    })
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut joint = world.joint_mut(JointId::from_bits(handle))?;
    set_common!(joint, given, Drives::set(&mut joint, given))
}

/// Joins `body_a` and `body_b` in `world` by a joint of `kind`, such as TLX_REVOLUTE, and wakes them. Writes its handle
/// to `*joint`, which may be NULL.
///
/// `options` has `length` items, with TLX_JOINT_ keys. Angles and translations are those of B relative to A, and count
/// from the poses that the bodies have now.
///
/// Fails: STALE, RANGE, CAPACITY, and UNKNOWN or INVALID for a key that the kind does not have. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joint_create(
    world: tlx_world,
    kind: u32,
    body_a: u64,
    body_b: u64,
    options: *const f64,
    length: u32,
    joint: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let kind = choice(&KINDS, kind, "kind of joint")?;
        let def = read_def(kind, [body_a, body_b].map(BodyId::from_bits), options, length)?;
        Out::optional(joint, "joint")?.put(world.create_joint(def)?.to_bits())
    })
}

/// Removes `joint` from `world`, and wakes its bodies.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joint_destroy(world: tlx_world, joint: u64) -> tlx_status {
    write_any!(world, |world| done(world.destroy_joint(JointId::from_bits(joint))))
}

/// Sets the `lower` and `upper` limit of `joint` in `world` together. Equal limits lock it.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joint_set_limits(world: tlx_world, joint: u64, lower: f32, upper: f32) -> tlx_status {
    write_any!(world, |world| done(world.joint_mut(JointId::from_bits(joint))?.set_limits([lower, upper])))
}

/// Moves the target of a mouse or motor `joint` to (`x`, `y`) in `world`.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joint_set_target(world: tlx_world, joint: u64, x: f64, y: f64) -> tlx_status {
    write(world, |world| done(world.joint_mut(JointId::from_bits(joint))?.set_target([x, y])))
}

/// Makes `joint` in `world` forget the forces of the last step. It wakes nothing.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joint_reset_warm_start(world: tlx_world, joint: u64) -> tlx_status {
    write_any!(world, |world| done(world.joint_mut(JointId::from_bits(joint))?.reset_warm_start()))
}
