//! Bodies, one at a time.

use talux::BodyId;
use talux::d3::{BodyDef, Pose, Position, Vec3, World};
use talux::limits::MAX_POSITION;

use super::parts::{part, part_mut};
use super::world::{read, write};
use crate::args::{Out, index_of};
use crate::body::*;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, Given, Value, each_option};
use crate::world::{done, tlx_world};

/// Where its origin is. Setting it teleports the body.
pub const TLX3_BODY_Z: u32 = 1300;
/// Fixed at creation. How it is turned, as a unit quaternion. Default: (0, 0, 0, 1). See `tlx3_body_set_pose`.
pub const TLX3_BODY_ROTATION_X: u32 = 1301;
/// Fixed at creation. See the one before.
pub const TLX3_BODY_ROTATION_Y: u32 = 1302;
/// Fixed at creation. See the one before.
pub const TLX3_BODY_ROTATION_Z: u32 = 1303;
/// Fixed at creation. See the one before.
pub const TLX3_BODY_ROTATION_W: u32 = 1304;
/// Of its centre of mass.
pub const TLX3_BODY_VELOCITY_Z: u32 = 1305;
/// About the world's axes, by the right hand, in rad/s.
pub const TLX3_BODY_ANGULAR_VELOCITY_X: u32 = 1306;
/// See the one before.
pub const TLX3_BODY_ANGULAR_VELOCITY_Y: u32 = 1307;
/// See the one before.
pub const TLX3_BODY_ANGULAR_VELOCITY_Z: u32 = 1308;
/// Flag: it cannot move along the world's z axis. Default: 0.
pub const TLX3_BODY_LOCK_Z: u32 = 1309;
/// Flag: it cannot turn about the world's x axis. TLX_BODY_FIXED_ROTATION stands for all three. Default: 0.
pub const TLX3_BODY_LOCK_ROTATION_X: u32 = 1310;
/// Flag: it cannot turn about the world's y axis. Default: 0.
pub const TLX3_BODY_LOCK_ROTATION_Y: u32 = 1311;
/// Flag: it cannot turn about the world's z axis. Default: 0.
pub const TLX3_BODY_LOCK_ROTATION_Z: u32 = 1312;
/// Read only. Its centre of mass, in its own frame.
pub const TLX3_BODY_LOCAL_CENTER_Z: u32 = 1313;
/// Read only. Its centre of mass, in the world.
pub const TLX3_BODY_CENTER_Z: u32 = 1314;
/// Read only. The sum of the forces for the next step.
pub const TLX3_BODY_FORCE_Z: u32 = 1315;
/// Read only. The sum of the torques for the next step.
pub const TLX3_BODY_TORQUE_X: u32 = 1316;
/// Read only. See the one before.
pub const TLX3_BODY_TORQUE_Y: u32 = 1317;
/// Read only. See the one before.
pub const TLX3_BODY_TORQUE_Z: u32 = 1318;

/// What a `BodyDef` takes whole, and a list of options one part at a time.
#[derive(Default)]
struct Parts {
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
    locks: [bool; 3],
}

impl Parts {
    fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX_BODY_X => &mut self.pose.position.x,
            TLX_BODY_Y => &mut self.pose.position.y,
            TLX3_BODY_Z => &mut self.pose.position.z,
            TLX3_BODY_ROTATION_X..=TLX3_BODY_ROTATION_W => {
                part_mut(&mut self.pose.rotation, key - TLX3_BODY_ROTATION_X)
            }
            TLX_BODY_VELOCITY_X => &mut self.velocity.x,
            TLX_BODY_VELOCITY_Y => &mut self.velocity.y,
            TLX3_BODY_VELOCITY_Z => &mut self.velocity.z,
            TLX3_BODY_ANGULAR_VELOCITY_X..=TLX3_BODY_ANGULAR_VELOCITY_Z => {
                part_mut(&mut self.spin, key - TLX3_BODY_ANGULAR_VELOCITY_X)
            }
            TLX3_BODY_LOCK_ROTATION_X..=TLX3_BODY_LOCK_ROTATION_Z => {
                &mut self.locks[(key - TLX3_BODY_LOCK_ROTATION_X) as usize]
            }
            _ => return Err(Failure::key(key)),
        })
    }

    fn of(body: talux::d3::Body<'_>) -> Self {
        Self {
            pose: body.pose(),
            velocity: body.velocity(),
            spin: body.angular_velocity(),
            locks: body.rotation_locks(),
        }
    }
}

/// The body that a list of options describes.
pub(crate) unsafe fn read_def(options: *const f64, length: u32) -> Outcome<BodyDef> {
    let (mut def, mut parts) = (BodyDef::new(read_type(options, length)?), Parts::default());
    each_option(options, length, |given| {
        match given.key {
            TLX_BODY_FIXED_ROTATION => parts.locks = [given.flag()?; 3],
            TLX3_BODY_LOCK_Z => def = def.lock_z(given.flag()?),
            key => take_common!(def, given, parts.field(key)?.set(given)?),
        }
        Ok(())
    })?;
    let Parts { pose, velocity, spin, locks } = parts;
    Ok(def
        .position(pose.position)
        .rotation(pose.rotation)
        .velocity(velocity)
        .angular_velocity(spin)
        .rotation_locks(locks))
}

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    if key == TLX_BODY_EXISTS {
        return Ok(world.contains_body(BodyId::from_bits(handle)).into());
    }
    let body = world.body(BodyId::from_bits(handle))?;
    Ok(match key {
        TLX3_BODY_LOCK_Z => body.is_z_locked().into(),
        TLX3_BODY_LOCAL_CENTER_Z => body.mass_data().center.z.into(),
        TLX3_BODY_CENTER_Z => body.center_of_mass().z.into(),
        TLX3_BODY_FORCE_Z => body.force().z.into(),
        TLX3_BODY_TORQUE_X..=TLX3_BODY_TORQUE_Z => part(body.torque(), key - TLX3_BODY_TORQUE_X),
        _ => get_common!(body, key, Parts::of(body).field(key)?.get()),
    })
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut body = world.body_mut(BodyId::from_bits(handle))?;
    let mut parts = Parts::of(body.get());
    let new = || parts.field(given.key)?.set(given).map(|()| parts);
    done(match given.key {
        TLX_BODY_X | TLX_BODY_Y | TLX3_BODY_Z => body.set_position(new()?.pose.position),
        TLX_BODY_VELOCITY_X | TLX_BODY_VELOCITY_Y | TLX3_BODY_VELOCITY_Z => body.set_velocity(new()?.velocity),
        TLX3_BODY_ANGULAR_VELOCITY_X..=TLX3_BODY_ANGULAR_VELOCITY_Z => body.set_angular_velocity(new()?.spin),
        TLX3_BODY_LOCK_ROTATION_X..=TLX3_BODY_LOCK_ROTATION_Z => body.set_rotation_locks(new()?.locks),
        TLX3_BODY_LOCK_Z => body.set_lock_z(given.flag()?),
        _ => set_common!(body, given, return Err(given.unknown())),
    })
}

/// Adds a body with no shapes to `world`, and writes its handle to `*body`. `options` has `length` items, with
/// TLX_BODY_ and TLX3_BODY_ keys.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_create(
    world: tlx_world,
    options: *const f64,
    length: u32,
    body: *mut u64,
) -> tlx_status {
    write(world, |world| Out::new(body, "body")?.put(world.create_body(read_def(options, length)?)?.to_bits()))
}

/// Writes the velocity of the point of `body` that is at (`x`, `y`, `z`) in `world` to `velocity[3]`.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_velocity_at(
    world: tlx_world,
    body: u64,
    x: f64,
    y: f64,
    z: f64,
    velocity: *mut f32,
) -> tlx_status {
    read(world, |world| {
        let (out, body) = (Out::<Vec3>::new(velocity.cast(), "velocity")?, world.body(BodyId::from_bits(body))?);
        if ![x, y, z].iter().all(|part| part.abs() <= MAX_POSITION) {
            return Err(Failure::Range("a position is NaN, or past the edge of the world"));
        }
        out.put(body.velocity_at(Position::new(x, y, z)))
    })
}

/// Writes the inertia tensor of `body` in `world`, about its centre of mass and in its own axes, to `inertia[9]`.
///
/// Fails: STALE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_inertia(world: tlx_world, body: u64, inertia: *mut f32) -> tlx_status {
    read(world, |world| {
        Out::new(inertia.cast(), "inertia")?.put(world.body(BodyId::from_bits(body))?.mass_data().inertia)
    })
}
