//! Many bodies in one call.

use std::mem::MaybeUninit;

use talux::{BodyId, Pose, Velocity, World};

use crate::args::{Out, input, output};
use crate::pose_format::{BATCH, Format, Real, Scratch};
use crate::status::{Failure, Outcome, tlx_status};
use crate::world::{Instance, Session, done, enter, tlx_world, write_session};
use crate::{body, geometry, shape};

/// A pose is three numbers: x, y and the angle. A pulled angle is within 3e-7 of the true one.
pub const TLX_POSE_ANGLE: u32 = 0;
/// A pose is four numbers: x, y, and the cosine and sine of the angle. This is the faster form, and as `double` it
/// holds every bit.
pub const TLX_POSE_COS_SIN: u32 = 1;

/// Evaluates `$call` with `$format` as the [`Format`] that `$value` names.
macro_rules! in_format {
    ($value:expr, $format:ident => $call:expr) => {
        match $value {
            TLX_POSE_ANGLE => {
                type $format<R> = [R; 3];
                $call
            }
            TLX_POSE_COS_SIN => {
                type $format<R> = [R; 4];
                $call
            }
            other => Err(Failure::Unknown("format of pose", other.into())),
        }
    };
}

/// Runs a call on the caller's bodies, and reports the number of stale ones that it returns.
pub(crate) unsafe fn on_bodies(
    world: tlx_world,
    (bodies, count): (*const u64, u32),
    skipped: *mut u32,
    call: impl FnOnce(&Instance, &[BodyId]) -> Outcome<usize>,
) -> tlx_status {
    enter(world, |instance| {
        let (ids, skipped) = (input(bodies.cast(), count, "bodies")?, Out::optional(skipped, "skipped")?);
        let stale = call(instance, ids)?;
        instance.add_misuse(stale);
        skipped.put(stale as u32)
    })
}

/// Writes the poses that `read` gives for each batch of `ids`, and leaves the places of stale ones alone.
#[inline]
fn pull_as<F: Format>(
    world: &World,
    ids: &[BodyId],
    out: &mut [MaybeUninit<F>],
    read: impl Fn(&[BodyId], &mut [Pose]) -> talux::Result<usize>,
) -> Outcome<usize> {
    let (mut batch, mut stale) = ([Pose::default(); BATCH], 0);
    for (ids, out) in ids.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
        let poses = &mut batch[..ids.len()];
        match read(ids, poses)? {
            0 => F::encode(poses, out),
            count => {
                stale += count;
                for index in (0..ids.len()).filter(|&index| world.contains_body(ids[index])) {
                    F::encode(&poses[index..=index], &mut out[index..=index]);
                }
            }
        }
    }
    Ok(stale)
}

pub(crate) unsafe fn pull<R: Real>(
    world: &World,
    ids: &[BodyId],
    (format, poses): (u32, *mut R),
    read: impl Fn(&[BodyId], &mut [Pose]) -> talux::Result<usize>,
) -> Outcome<usize> {
    in_format!(format, F => pull_as(world, ids, output(poses.cast::<F<R>>(), ids.len() as u64, "poses")?, read))
}

unsafe fn pull_now<R: Real>(instance: &Instance, ids: &[BodyId], poses: (u32, *mut R)) -> Outcome<usize> {
    instance.read(|session| {
        let world = session.engine.world()?;
        pull(world, ids, poses, |ids, poses| world.read_poses(ids, poses))
    })
}

/// The engine's form of the poses that are `given` for `ids`.
fn decode<'a, F: Format>(world: &World, ids: &[BodyId], given: &[F], scratch: &'a mut Scratch) -> Outcome<&'a [Pose]> {
    let poses = scratch.poses(ids.len())?;
    if F::EXACT {
        poses.iter_mut().zip(given).for_each(|(pose, given)| *pose = given.decode());
        return Ok(poses);
    }
    let mut encoded = [MaybeUninit::uninit(); BATCH];
    for ((ids, given), poses) in ids.chunks(BATCH).zip(given.chunks(BATCH)).zip(poses.chunks_mut(BATCH)) {
        world.read_poses(ids, poses)?;
        F::encode(poses, &mut encoded);
        for ((pose, given), encoded) in poses.iter_mut().zip(given).zip(&encoded) {
            // SAFETY: `encode` has written one for each pose.
            *pose = given.decode_over(*pose, unsafe { encoded.assume_init() });
        }
    }
    Ok(poses)
}

/// Teleports the bodies, or with a time step aims them.
unsafe fn push<R: Real>(
    instance: &Instance,
    ids: &[BodyId],
    (format, given): (u32, *const R),
    dt: Option<f32>,
) -> Outcome<usize> {
    instance.write(|Session { engine, poses, .. }| {
        let (world, count) = (engine.world_mut()?, ids.len() as u64);
        let poses = in_format!(format, F => decode(world, ids, input(given.cast::<F<R>>(), count, "poses")?, poses))?;
        Ok(match dt {
            None => world.write_poses(ids, poses)?,
            Some(dt) => world.write_target_poses(ids, poses, dt)?,
        })
    })
}

/// Adds `count` bodies to `world`, one at each of `poses`, which are in `format`, and writes their handles to `bodies`.
///
/// `body_options` has `body_length` items, with TLX_BODY_ keys; the poses replace its own. Unless `geometry_length` is
/// 0, each body gets one shape of `geometry` and `shape_options`, which has `shape_length` items, as by
/// `tlx_shape_create`. Either all are added or none is.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_create(
    world: tlx_world,
    count: u32,
    format: u32,
    poses: *const f64,
    body_options: *const f64,
    body_length: u32,
    geometry: *const f32,
    geometry_length: u32,
    shape_options: *const f64,
    shape_length: u32,
    bodies: *mut u64,
) -> tlx_status {
    write_session(world, |Session { engine, poses: scratch, .. }| {
        let (world, out) = (engine.world_mut()?, output(bodies, count, "bodies")?);
        let def = body::read_def(body_options, body_length)?;
        let shape = match (geometry_length, shape_length) {
            (0, 0) => None,
            _ => {
                Some(shape::Options::read(shape_options, shape_length)?.of(geometry::read(geometry, geometry_length)?))
            }
        };
        let (decoded, ids) = scratch.poses_and_ids(out.len())?;
        in_format!(format, F => input(poses.cast::<F<f64>>(), count, "poses").map(|given| {
            decoded.iter_mut().zip(given).for_each(|(pose, given)| *pose = given.decode());
        }))?;
        world.create_bodies(def, shape.as_slice(), decoded, ids)?;
        out.iter_mut().zip(ids).for_each(|(out, id)| _ = out.write(id.to_bits()));
        Ok(())
    })
}

/// Removes `count` `bodies` from `world`, in order. Stale handles and the ground are counted in `*skipped`, which may
/// be NULL.
///
/// Fails: only as all do. After MEMORY, the bodies before some point are gone. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_destroy(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        instance.write(|session| {
            let world = session.engine.world_mut()?;
            ids.iter().try_fold(0, |stale, &id| match world.contains_body(id) && id != world.ground() {
                true => done(world.destroy_body(id)).map(|()| stale),
                false => Ok(stale + 1),
            })
        })
    })
}

/// Writes the poses of the origins of `count` `bodies` in `world` to `poses`, in `format`, a TLX_POSE_ value.
///
/// The places of stale handles are left alone. Each is misuse, and is counted in `*skipped`, which may be NULL.
///
/// Fails: UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_pull_poses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *mut f64,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| pull_now(instance, ids, (format, poses)))
}

/// `tlx_bodies_pull_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, as `float`.
///
/// Fails: UNKNOWN. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_pull_poses_f32(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *mut f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| pull_now(instance, ids, (format, poses)))
}

/// Teleports `count` `bodies` in `world` to `poses`, which are in `format`, a TLX_POSE_ value.
///
/// A number that is what a pull would give leaves that part of the pose as it is. So pushing back what was pulled, in
/// any form, changes no bit, wakes nothing and keeps every contact. Stale handles and the ground are misuse, and are
/// counted in `*skipped`, which may be NULL.
///
/// Fails: UNKNOWN, RANGE, and CAPACITY for more handles than TLX_WORLD_MAX_BODIES. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_push_poses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *const f64,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| push(instance, ids, (format, poses), None))
}

/// `tlx_bodies_push_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, as `float`.
///
/// Fails: UNKNOWN, RANGE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_push_poses_f32(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| push(instance, ids, (format, poses), None))
}

/// Like `tlx_bodies_push_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, but sets the velocities
/// that take the bodies there in a step of `dt` seconds. Kinematic bodies then push and carry others.
///
/// Fails: UNKNOWN, RANGE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_push_targets(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *const f64,
    dt: f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| push(instance, ids, (format, poses), Some(dt)))
}

/// `tlx_bodies_push_targets` of `world`, `bodies`, `count`, `format`, `poses`, `dt` and `skipped`, as `float`.
///
/// Fails: UNKNOWN, RANGE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_push_targets_f32(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *const f32,
    dt: f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| push(instance, ids, (format, poses), Some(dt)))
}

/// Writes three `velocities` for each of `count` `bodies` in `world`: x and y of the centre of mass, and the angular.
///
/// Stale handles and `skipped` are as for `tlx_bodies_pull_poses`.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_pull_velocities(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    velocities: *mut f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        let out = output(velocities.cast::<Velocity>(), count, "velocities")?;
        instance.read(|session| {
            let (world, mut batch, mut stale) = (session.engine.world()?, [Velocity::default(); BATCH], 0);
            for (ids, out) in ids.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
                let missing = world.read_velocities(ids, &mut batch[..ids.len()])?;
                let live =
                    out.iter_mut().zip(&batch).zip(ids).filter(|&(_, &id)| missing == 0 || world.contains_body(id));
                live.for_each(|((out, &velocity), _)| _ = out.write(velocity));
                stale += missing;
            }
            Ok(stale)
        })
    })
}

/// Sets the `velocities` of `count` `bodies` in `world`, three for each as `tlx_bodies_pull_velocities` writes them.
///
/// Stale handles and `skipped` are as for `tlx_bodies_push_poses`.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_push_velocities(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    velocities: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        let velocities = input(velocities.cast(), count, "velocities")?;
        instance.write(|session| Ok(session.engine.world_mut()?.write_velocities(ids, velocities)?))
    })
}
