//! Pushing many bodies in one call.

use talux::d3::World;

use crate::drives::apply;
use crate::status::tlx_status;
use crate::world::tlx_world;

/// Adds `forces`, x, y and z for each of `count` `bodies` in `world`, at their centres of mass and until the end of the
/// next step. Stale handles and the ground are misuse, and are counted in `*skipped`, which may be NULL.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_apply_forces(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    forces: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    apply(world, (bodies, count), (forces.cast(), "forces"), skipped, World::apply_forces)
}

/// Like `tlx3_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `torques`:
/// x, y and z for each, about the world's axes.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_apply_torques(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    torques: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    apply(world, (bodies, count), (torques.cast(), "torques"), skipped, World::apply_torques)
}

/// Like `tlx3_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `impulses`, which act at once.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_bodies_apply_impulses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    impulses: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    apply(world, (bodies, count), (impulses.cast(), "impulses"), skipped, World::apply_impulses)
}
