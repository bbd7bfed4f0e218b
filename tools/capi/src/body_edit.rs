//! The changes of a body that take more than one number.

use talux::{BodyId, BodyMut, MassData, Pose};

use crate::status::tlx_status;
use crate::world::{done, tlx_world, write, write_any};

unsafe fn change(
    world: tlx_world,
    body: u64,
    change: impl for<'a, 'w> FnOnce(&'a mut BodyMut<'w>) -> talux::Result<&'a mut BodyMut<'w>>,
) -> tlx_status {
    write(world, |world| done(change(&mut world.body_mut(BodyId::from_bits(body))?)))
}

/// Teleports the origin of `body` in `world` to (`x`, `y`) and `angle`. It keeps its velocity, and hits nothing on the
/// way.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_set_pose(world: tlx_world, body: u64, x: f64, y: f64, angle: f32) -> tlx_status {
    change(world, body, |body| body.set_pose(Pose::new([x, y], angle)))
}

/// Sets the velocity that takes `body` in `world` to (`x`, `y`) and `angle` in a step of `dt` seconds. Unlike a
/// teleport, this lets a kinematic body push and carry others. The velocity stays, so call it before every step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_set_target_pose(
    world: tlx_world,
    body: u64,
    x: f64,
    y: f64,
    angle: f32,
    dt: f32,
) -> tlx_status {
    change(world, body, |body| body.set_target_pose(Pose::new([x, y], angle), dt))
}

/// Sets the velocity of the centre of mass of `body` in `world` to (`x`, `y`).
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_set_velocity(world: tlx_world, body: u64, x: f32, y: f32) -> tlx_status {
    change(world, body, |body| body.set_velocity([x, y]))
}

/// Adds the force (`x`, `y`) at the centre of mass of `body` in `world`, until the end of the next step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_apply_force(world: tlx_world, body: u64, x: f32, y: f32) -> tlx_status {
    change(world, body, |body| body.apply_force([x, y]))
}

/// Adds the force (`x`, `y`) to `body` at (`point_x`, `point_y`) in `world`, until the end of the next step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_apply_force_at(
    world: tlx_world,
    body: u64,
    x: f32,
    y: f32,
    point_x: f64,
    point_y: f64,
) -> tlx_status {
    change(world, body, |body| body.apply_force_at([x, y], [point_x, point_y]))
}

/// Adds `torque` to `body` in `world`, until the end of the next step.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_apply_torque(world: tlx_world, body: u64, torque: f32) -> tlx_status {
    change(world, body, |body| body.apply_torque(torque))
}

/// Takes back the forces and torques that were added to `body` in `world` since the last step.
///
/// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_clear_forces(world: tlx_world, body: u64) -> tlx_status {
    write_any!(world, |world| done(world.body_mut(BodyId::from_bits(body))?.clear_forces()))
}

/// Gives `body` in `world` the impulse (`x`, `y`) at its centre of mass.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_apply_impulse(world: tlx_world, body: u64, x: f32, y: f32) -> tlx_status {
    change(world, body, |body| body.apply_impulse([x, y]))
}

/// Gives `body` the impulse (`x`, `y`) at (`point_x`, `point_y`) in `world`.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_apply_impulse_at(
    world: tlx_world,
    body: u64,
    x: f32,
    y: f32,
    point_x: f64,
    point_y: f64,
) -> tlx_status {
    change(world, body, |body| body.apply_impulse_at([x, y], [point_x, point_y]))
}

/// Gives `body` in `world` an angular `impulse`.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_apply_angular_impulse(world: tlx_world, body: u64, impulse: f32) -> tlx_status {
    change(world, body, |body| body.apply_angular_impulse(impulse))
}

/// Overrides what the shapes of `body` in `world` give it with `mass`, a centre of mass (`center_x`, `center_y`) in its
/// own frame, and an `inertia` about that.
///
/// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_set_mass(
    world: tlx_world,
    body: u64,
    mass: f32,
    center_x: f32,
    center_y: f32,
    inertia: f32,
) -> tlx_status {
    change(world, body, |body| body.set_mass_data(MassData::new(mass, [center_x, center_y], inertia)))
}

/// Gives `body` in `world` the mass of its shapes again.
///
/// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_reset_mass(world: tlx_world, body: u64) -> tlx_status {
    write_any!(world, |world| done(world.body_mut(BodyId::from_bits(body))?.set_mass_data(None)))
}

/// Forgets the points and forces of the contacts of `body` in `world`. It ends no contact and wakes nothing.
///
/// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_body_clear_contact_cache(world: tlx_world, body: u64) -> tlx_status {
    write_any!(world, |world| done(world.body_mut(BodyId::from_bits(body))?.clear_contact_cache()))
}
