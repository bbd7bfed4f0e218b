//! Many bodies in one call.

use talux::{BodyId, World};

use crate::args::input;
use crate::pose_format::Real;
use crate::session::{Session, either};
use crate::status::{Failure, Outcome, tlx_status};
use crate::transfer::{self, on_bodies};
use crate::world::{Instance, done, enter, tlx_world};
use crate::{body, geometry, shape};

/// A pose is three numbers: x, y and the angle. A pulled angle is within 3e-7 of the true one.
pub const TLX_POSE_ANGLE: u32 = 0;
/// A pose is four numbers: x, y, and the cosine and sine of the angle. This is the faster form, and as `double` it
/// holds every bit.
pub const TLX_POSE_COS_SIN: u32 = 1;

/// Evaluates `$call` with `$format` as the format that `$value` names.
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
pub(crate) use in_format;

unsafe fn pull<R: Real>(instance: &Instance, ids: &[BodyId], (format, poses): (u32, *mut R)) -> Outcome<usize> {
    in_format!(format, F => transfer::pull_poses::<World, F<R>>(instance, ids, poses.cast()))
}

unsafe fn push<R: Real>(
    instance: &Instance,
    ids: &[BodyId],
    (format, poses): (u32, *const R),
    dt: Option<f32>,
) -> Outcome<usize> {
    in_format!(format, F => transfer::push_poses::<World, F<R>>(instance, ids, poses.cast(), dt))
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
    enter(world, |instance| {
        let create = |world: &mut World, poses: &[_], ids: &mut [_]| {
            let shape = match (geometry_length, shape_length) {
                (0, 0) => None,
                _ => Some(
                    shape::Options::read(shape_options, shape_length)?.of(geometry::read(geometry, geometry_length)?),
                ),
            };
            done(world.create_bodies(body::read_def(body_options, body_length)?, shape.as_slice(), poses, ids))
        };
        in_format!(format, F => transfer::create::<World, F<f64>>(instance, count, poses.cast(), bodies, create))
    })
}

/// Removes `count` `bodies` from `world`, in order. Stale handles and the ground are counted in `*skipped`, which may
/// be NULL.
///
/// Fails: only as all do. After MEMORY, the bodies before some point are gone. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_destroy(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        instance.write_any(|any| {
            either!(any, |session| {
                let world = session.engine.world_mut()?;
                ids.iter().try_fold(0, |stale, &id| match world.contains_body(id) && id != world.ground() {
                    true => done(world.destroy_body(id)).map(|()| stale),
                    false => Ok(stale + 1),
                })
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
    on_bodies(world, (bodies, count), skipped, |instance, ids| pull(instance, ids, (format, poses)))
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
    on_bodies(world, (bodies, count), skipped, |instance, ids| pull(instance, ids, (format, poses)))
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
        transfer::pull_velocities::<World>(instance, ids, velocities.cast())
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
        instance.write(|session: &mut Session| Ok(session.engine.world_mut()?.write_velocities(ids, velocities)?))
    })
}
