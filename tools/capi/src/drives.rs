//! Pushing many bodies, and driving many joints, in one call.

use talux::{BodyId, Motor, World};

use crate::args::input;
use crate::session::{Dimension, Session, either};
use crate::status::tlx_status;
use crate::transfer::{on_bodies, on_handles};
use crate::world::tlx_world;

/// Has the engine `give` each body one of the values in the argument of this name.
pub(crate) unsafe fn apply<W: Dimension, T>(
    world: tlx_world,
    bodies: (*const u64, u32),
    (values, name): (*const T, &'static str),
    skipped: *mut u32,
    give: fn(&mut W, &[BodyId], &[T]) -> talux::Result<usize>,
) -> tlx_status {
    on_bodies(world, bodies, skipped, |instance, ids| {
        let values = input(values, bodies.1, name)?;
        instance.write(|session: &mut Session<W>| Ok(give(session.engine.world_mut()?, ids, values)?))
    })
}

/// Adds `forces`, an x and a y for each of `count` `bodies` in `world`, at their centres of mass and until the end of the
/// next step. Stale handles and the ground are misuse, and are counted in `*skipped`, which may be NULL.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_apply_forces(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    forces: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    apply(world, (bodies, count), (forces.cast(), "forces"), skipped, World::apply_forces)
}

/// Like `tlx_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `torques`:
/// one counter-clockwise number for each.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_apply_torques(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    torques: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    apply(world, (bodies, count), (torques.cast(), "torques"), skipped, World::apply_torques)
}

/// Like `tlx_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `impulses`, which act at once.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_bodies_apply_impulses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    impulses: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    apply(world, (bodies, count), (impulses.cast(), "impulses"), skipped, World::apply_impulses)
}

/// Sets the `speeds` of the motors of `count` `joints` in `world`. Each keeps its greatest force, which must be above 0.
///
/// Stale handles are misuse, and are counted in `*skipped`, which may be NULL. To read the joints' speeds, give
/// TLX_JOINT_SPEED to `tlx_get_many`.
///
/// Fails: RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joints_push_motor_speeds(
    world: tlx_world,
    joints: *const u64,
    count: u32,
    speeds: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_handles(world, (joints.cast(), count, "joints"), skipped, |instance, ids| {
        let values = input(speeds, count, "speeds")?;
        instance.write_any(|any| either!(any, |it| Ok(it.engine.world_mut()?.write_motor_speeds(ids, values)?)))
    })
}

/// Like `tlx_joints_push_motor_speeds` of `world`, `joints`, `count` and `skipped`, for whole `motors`: a speed and a
/// greatest force for each. It copies them, with memory from the process's allocator.
///
/// Fails: RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joints_push_motors(
    world: tlx_world,
    joints: *const u64,
    count: u32,
    motors: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_handles(world, (joints.cast(), count, "joints"), skipped, |instance, ids| {
        let given = input(motors.cast::<[f32; 2]>(), count, "motors")?;
        let values: Vec<_> = given.iter().map(|&[speed, max_force]| Motor::new(speed, max_force)).collect();
        instance.write_any(|any| either!(any, |it| Ok(it.engine.world_mut()?.write_motors(ids, &values)?)))
    })
}

/// Like `tlx_joints_push_motor_speeds` of `world`, `joints`, `count` and `skipped`, for the `targets` of their springs,
/// which they must have. It steers them to angles or translations, as servos do.
///
/// Fails: RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_joints_push_spring_targets(
    world: tlx_world,
    joints: *const u64,
    count: u32,
    targets: *const f32,
    skipped: *mut u32,
) -> tlx_status {
    on_handles(world, (joints.cast(), count, "joints"), skipped, |instance, ids| {
        let values = input(targets, count, "targets")?;
        instance.write_any(|any| either!(any, |it| Ok(it.engine.world_mut()?.write_spring_targets(ids, values)?)))
    })
}
