//! The changes of a body that take more than one number.

use talux::BodyId;
use talux::d3::{BodyMut, MassData};

use super::parts::read_pose;
use super::world::write;
use crate::args::input;
use crate::status::{Outcome, tlx_status};
use crate::world::{done, tlx_world};

unsafe fn change(world: tlx_world, body: u64, change: impl FnOnce(&mut BodyMut<'_>) -> Outcome) -> tlx_status {
    write(world, |world| change(&mut world.body_mut(BodyId::from_bits(body))?))
}

/// Teleports the origin of `body` in `world` to `pose[7]`. It keeps its velocity, and hits nothing on the way.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_set_pose(world: tlx_world, body: u64, pose: *const f64) -> tlx_status {
    change(world, body, |body| done(body.set_pose(read_pose(pose)?)))
}

/// Sets the velocity that takes `body` in `world` to `pose[7]` in a step of `dt` seconds. Unlike a teleport, this lets
/// a kinematic body push and carry others. The velocity stays, so call it before every step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_set_target_pose(
    world: tlx_world,
    body: u64,
    pose: *const f64,
    dt: f32,
) -> tlx_status {
    change(world, body, |body| done(body.set_target_pose(read_pose(pose)?, dt)))
}

/// Sets the velocity of the centre of mass of `body` in `world` to (`x`, `y`, `z`).
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_set_velocity(world: tlx_world, body: u64, x: f32, y: f32, z: f32) -> tlx_status {
    change(world, body, |body| done(body.set_velocity([x, y, z])))
}

/// Sets the angular velocity of `body` in `world` to (`x`, `y`, `z`).
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_set_angular_velocity(
    world: tlx_world,
    body: u64,
    x: f32,
    y: f32,
    z: f32,
) -> tlx_status {
    change(world, body, |body| done(body.set_angular_velocity([x, y, z])))
}

/// Adds the force (`x`, `y`, `z`) at the centre of mass of `body` in `world`, until the end of the next step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_apply_force(world: tlx_world, body: u64, x: f32, y: f32, z: f32) -> tlx_status {
    change(world, body, |body| done(body.apply_force([x, y, z])))
}

/// Adds the force (`x`, `y`, `z`) to `body` at (`point_x`, `point_y`, `point_z`) in `world`, until the end of the next
/// step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_apply_force_at(
    world: tlx_world,
    body: u64,
    x: f32,
    y: f32,
    z: f32,
    point_x: f64,
    point_y: f64,
    point_z: f64,
) -> tlx_status {
    change(world, body, |body| done(body.apply_force_at([x, y, z], [point_x, point_y, point_z])))
}

/// Adds the torque (`x`, `y`, `z`) to `body` in `world`, until the end of the next step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_apply_torque(world: tlx_world, body: u64, x: f32, y: f32, z: f32) -> tlx_status {
    change(world, body, |body| done(body.apply_torque([x, y, z])))
}

/// Gives `body` in `world` the impulse (`x`, `y`, `z`) at its centre of mass.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_apply_impulse(world: tlx_world, body: u64, x: f32, y: f32, z: f32) -> tlx_status {
    change(world, body, |body| done(body.apply_impulse([x, y, z])))
}

/// Gives `body` the impulse (`x`, `y`, `z`) at (`point_x`, `point_y`, `point_z`) in `world`.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_apply_impulse_at(
    world: tlx_world,
    body: u64,
    x: f32,
    y: f32,
    z: f32,
    point_x: f64,
    point_y: f64,
    point_z: f64,
) -> tlx_status {
    change(world, body, |body| done(body.apply_impulse_at([x, y, z], [point_x, point_y, point_z])))
}

/// Gives `body` in `world` the angular impulse (`x`, `y`, `z`).
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_apply_angular_impulse(
    world: tlx_world,
    body: u64,
    x: f32,
    y: f32,
    z: f32,
) -> tlx_status {
    change(world, body, |body| done(body.apply_angular_impulse([x, y, z])))
}

/// Overrides what the shapes of `body` in `world` give it with `mass`, a centre of mass (`center_x`, `center_y`,
/// `center_z`) in its own frame, and the symmetric tensor `inertia[9]` about that.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_body_set_mass(
    world: tlx_world,
    body: u64,
    mass: f32,
    center_x: f32,
    center_y: f32,
    center_z: f32,
    inertia: *const f32,
) -> tlx_status {
    change(world, body, |body| {
        let inertia = input(inertia.cast(), 1_u32, "inertia")?[0];
        done(body.set_mass_data(MassData::new(mass, [center_x, center_y, center_z], inertia)))
    })
}
