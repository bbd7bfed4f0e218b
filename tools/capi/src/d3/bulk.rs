//! Many bodies in one call.

use talux::d3::World;

use super::{body, geometry, shape};
use crate::args::input;
use crate::session::Session;
use crate::status::tlx_status;
use crate::transfer::{create, on_bodies, pull_drawn_poses, pull_poses, pull_velocities, push_poses};
use crate::world::{done, enter, tlx_world};

/// Adds `count` bodies to `world`, one at each of `poses`, and writes their handles to `bodies`.
///
/// `body_options` has `body_length` items, as for `tlx3_body_create`; the poses replace its own. Unless
/// `geometry_length` is 0, each body gets one shape of `geometry` and `shape_options`, which has `shape_length` items,
/// as by `tlx3_shape_create`. They share a hull's or a mesh's data. Either all are added or none is.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_create(
    world: tlx_world,
    count: u32,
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
        create::<World, [f64; 7]>(instance, count, poses.cast(), bodies, |world, poses, ids| {
            let shape = match (geometry_length, shape_length) {
                (0, 0) => None,
                _ => Some(shape::read_def(geometry::read(geometry, geometry_length)?, shape_options, shape_length)?),
            };
            done(world.create_bodies(body::read_def(body_options, body_length)?, shape.as_slice(), poses, ids))
        })
    })
}

/// Writes the `poses` of the origins of `count` `bodies` in `world`, seven numbers for each.
///
/// The places of stale handles are left alone. Each is misuse, and is counted in `*skipped`, which may be NULL.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_pull_poses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *mut f64,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        pull_poses::<World, [f64; 7]>(instance, ids, poses.cast())
    })
}

/// `tlx3_bodies_pull_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, as `float`.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_pull_poses_f32(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *mut f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        pull_poses::<World, [f32; 7]>(instance, ids, poses.cast())
    })
}

/// Teleports `count` `bodies` in `world` to `poses`, seven numbers for each.
///
/// Pushing back what was pulled, in either form, changes no bit, wakes nothing and keeps every contact. Stale handles
/// and the ground are misuse, and are counted in `*skipped`, which may be NULL.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_push_poses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *const f64,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        push_poses::<World, [f64; 7]>(instance, ids, poses.cast(), None)
    })
}

/// `tlx3_bodies_push_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, as `float`.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_push_poses_f32(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        push_poses::<World, [f32; 7]>(instance, ids, poses.cast(), None)
    })
}

/// Like `tlx3_bodies_push_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, but sets the velocities that
/// take the bodies there in a step of `dt` seconds. Kinematic bodies then push and carry others.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_push_targets(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *const f64,
    dt: f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        push_poses::<World, [f64; 7]>(instance, ids, poses.cast(), Some(dt))
    })
}

/// `tlx3_bodies_push_targets` of `world`, `bodies`, `count`, `poses`, `dt` and `skipped`, as `float`.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_push_targets_f32(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *const f32,
    dt: f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        push_poses::<World, [f32; 7]>(instance, ids, poses.cast(), Some(dt))
    })
}

/// Writes six `velocities` for each of `count` `bodies` in `world`: x, y and z of the centre of mass, and then of the
/// angular velocity. Stale handles and `skipped` are as for `tlx3_bodies_pull_poses`.
///
/// Fails: only as all do. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_pull_velocities(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    velocities: *mut f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        pull_velocities::<World>(instance, ids, velocities.cast())
    })
}

/// Sets the `velocities` of `count` `bodies` in `world`, six for each as `tlx3_bodies_pull_velocities` writes them.
/// Stale handles and `skipped` are as for `tlx3_bodies_push_poses`.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_push_velocities(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    velocities: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        let velocities = input(velocities.cast(), count, "velocities")?;
        instance
            .write(|session: &mut Session<World>| Ok(session.engine.world_mut()?.write_velocities(ids, velocities)?))
    })
}

/// Like `tlx3_bodies_pull_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, but gives where to draw the
/// bodies: part of the way through the last step. Writes that share to `*fraction`, which may be NULL.
///
/// Fails: INVALID without a clock. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_clock_pull_poses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    poses: *mut f64,
    fraction: *mut f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        pull_drawn_poses::<World, [f64; 7]>(instance, ids, poses.cast(), fraction)
    })
}
