//! Velocities, impulses and forces that come from outside a step.

use crate::base::error::Result;
use crate::base::limits::MAX_FORCE;
use crate::d2::math::{Vec2, min};
use crate::d2::store::wrench::Wrench;
use crate::d2::store::{Store, speed_caps};
use crate::edit::wake::wake_with_neighbors;

/// Sets a velocity, as far as the body's locks allow, and wakes the body if that changes it.
#[inline]
pub(crate) fn set_velocity(store: &mut Store, body: u32, linear: Vec2, angular: f32) {
    if store.bodies.velocity(body) != (linear, angular) {
        speed_caps::allow(&mut store.bodies, &store.settings, body, Wrench::new(linear, angular));
        change_velocity(store, body, Wrench::new(linear, angular));
    }
}

#[inline]
pub(super) fn change_velocity(store: &mut Store, body: u32, wanted: Wrench) {
    let info = &store.bodies.info[body as usize];
    let unless = |locked: bool, speed: f64| if locked { 0.0 } else { speed };
    let free = Wrench {
        linear: [unless(info.traits.lock_x, wanted.linear[0]), unless(info.traits.lock_y, wanted.linear[1])],
        angular: unless(info.traits.fixed_rotation, wanted.angular),
    };
    let (linear, angular) = speed_caps::capped(&store.bodies, &store.settings, body, free);
    if info.can_move() && store.bodies.velocity(body) != (linear, angular) {
        wake_with_neighbors(store, body);
        // The new velocity must bring only the body's own momentum with it.
        let info = &mut store.bodies.info[body as usize];
        let row = store.bodies.rows.row(body);
        (info.ballast, store.bodies.rows.steadiness[row].amount) = (min(info.ballast, 1.0), 0.0);
        let velocity = &mut store.bodies.rows.velocities[row];
        (velocity.linear, velocity.angular) = (linear.into(), angular);
    }
}

pub(crate) fn add_impulse(store: &mut Store, body: u32, impulse: Wrench) {
    if impulse == Wrench::default() || !store.bodies.yields(body) {
        return;
    }
    let (frame, (linear, angular)) =
        (store.bodies.rows.frames[store.bodies.rows.row(body)], store.bodies.velocity(body));
    let after = |speed: f32, impulse: f64, inverse: f32| f64::from(speed) + impulse * f64::from(inverse);
    let [x, y] = impulse.linear;
    let linear = [after(linear.x, x, frame.inverse_mass), after(linear.y, y, frame.inverse_mass)];
    change_velocity(store, body, Wrench { linear, angular: after(angular, impulse.angular, frame.inverse_inertia) });
}

/// Makes room for forces on `more` bodies.
pub(crate) fn reserve_forces(store: &mut Store, more: usize) -> Result<()> {
    let forced = &mut store.bodies.forced;
    // A body is listed again whenever its force comes back from zero.
    if forced.len() > store.bodies.slots.generations.len() {
        forced.sort_unstable();
        forced.dedup();
    }
    forced.reserve(forced.len() + more)
}

/// Adds a force until the end of the next step, and returns whether the body feels it. It wakes nothing.
pub(crate) fn add_force(store: &mut Store, body: u32, force: Wrench) -> bool {
    if force == Wrench::default() || !store.bodies.yields(body) {
        return false;
    }
    let info = &mut store.bodies.info[body as usize];
    if (info.force, info.torque) == (Vec2::ZERO, 0.0) {
        store.bodies.forced.push(body);
    }
    let sum = |old: f32, more: f64| (f64::from(old) + more).clamp((-MAX_FORCE).into(), MAX_FORCE.into()) as f32;
    info.force = Vec2::new(sum(info.force.x, force.linear[0]), sum(info.force.y, force.linear[1]));
    info.torque = sum(info.torque, force.angular);
    store.bodies.derive_acceleration(body, store.settings.gravity);
    true
}

pub(crate) fn clear_forces(store: &mut Store, body: u32) {
    let info = &mut store.bodies.info[body as usize];
    (info.force, info.torque) = (Vec2::ZERO, 0.0);
    store.bodies.derive_acceleration(body, store.settings.gravity);
}
