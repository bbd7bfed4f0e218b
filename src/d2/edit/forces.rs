//! Velocities, impulses and forces that come from outside a step.

use crate::base::error::Result;
use crate::base::id::BodyId;
use crate::base::limits::MAX_FORCE;
use crate::d2::math::{Pose, Rotation, Vec2};
use crate::d2::store::bodies::Bodies;
use crate::d2::store::wrench::Wrench;
use crate::d2::store::{Store, speed_caps};
use crate::edit::wake::wake_with_neighbors;

/// A target nearer than this, in metres or radians, has been reached. Chasing rounding errors would prevent sleep.
const ARRIVED: f32 = 1e-6;

/// The angle of a rotation. Up to a tangent of 0.2, five terms of Gregory's series are exact in 32 bits and far quicker.
#[inline]
fn likely_small_angle(rotation: Rotation) -> f32 {
    if rotation.sin.abs() > 0.2 * rotation.cos {
        return rotation.angle();
    }
    let tangent = rotation.sin / rotation.cos;
    let square = tangent * tangent;
    tangent * (1.0 - square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * (1.0 / 7.0 - square * (1.0 / 9.0)))))
}

/// Sets a velocity, as far as the body's locks allow, and wakes the body if that changes it.
#[inline]
pub(crate) fn set_velocity(store: &mut Store, body: u32, linear: Vec2, angular: f32) {
    if store.bodies.velocity(body) != (linear, angular) {
        speed_caps::allow(&mut store.bodies, &store.settings, body, Wrench::new(linear, angular));
        change_velocity(store, body, Wrench::new(linear, angular));
    }
}

#[inline]
fn change_velocity(store: &mut Store, body: u32, wanted: Wrench) {
    let info = &store.bodies.info[body as usize];
    let unless = |locked: bool, speed: f64| if locked { 0.0 } else { speed };
    let free = Wrench {
        linear: [unless(info.traits.lock_x, wanted.linear[0]), unless(info.traits.lock_y, wanted.linear[1])],
        angular: unless(info.traits.fixed_rotation, wanted.angular),
    };
    let (linear, angular) = speed_caps::capped(&store.bodies, &store.settings, body, free);
    if info.can_move() && store.bodies.velocity(body) != (linear, angular) {
        wake_with_neighbors(store, body);
        let row = store.bodies.rows.row(body);
        let velocity = &mut store.bodies.rows.velocities[row];
        (velocity.linear, velocity.angular) = (linear.into(), angular);
    }
}

/// The velocity that takes a body whose centre of mass is at `now` to where its origin is at `target`, at this `rate` per
/// second, turning the shorter way.
#[inline(always)]
fn velocity_towards(target: Pose, (now, local_center): (Pose, Vec2), rate: f64, metre: f32) -> Wrench {
    let Rotation { cos, sin } = now.rotation.inverse() * target.rotation;
    let turn = if cos > 0.0 && sin.abs() < ARRIVED { 0.0 } else { likely_small_angle(Rotation { cos, sin }) };
    let (offset, arrived) = (target.to_world(local_center) - now.position, ARRIVED * metre);
    Wrench::new(if offset.dot(offset) < arrived * arrived { Vec2::ZERO } else { offset }, turn).scaled(rate)
}

/// Sets the velocity that takes a body's origin to `target` in `dt` seconds.
pub(crate) fn aim_at(store: &mut Store, body: u32, target: Pose, dt: f32) {
    let now = (store.bodies.center_pose(body), store.bodies.local_center(body));
    let wanted = velocity_towards(target, now, 1.0 / f64::from(dt), store.settings.length_unit);
    speed_caps::allow(&mut store.bodies, &store.settings, body, wanted);
    change_velocity(store, body, wanted);
}

/// [Aims](aim_at) bodies up to the first that is stale, is not awake, may wake another, has a lock or would pass a cap.
/// Returns how many it took.
///
/// Since nothing else in the store changes, the columns are looked up once for all of them.
#[inline(never)]
pub(crate) fn aim_quiet_run(store: &mut Store, ids: &[BodyId], targets: &[Pose], dt: f32) -> usize {
    let (Bodies { slots, info, rows, asleep, .. }, settings) = (&mut store.bodies, &store.settings);
    let (awake, row_of, all_awake) = (rows.order.awake, &rows.order.of[..], *asleep == 0);
    let (centers, frames, extents) = (&rows.centers[..awake], &rows.frames[..awake], &rows.extents[..awake]);
    let (velocities, rest) = (&mut rows.velocities[..awake], &mut rows.rest[..awake]);
    let (rate, metre) = (1.0 / f64::from(dt), settings.length_unit);
    let [most_speed, most_spin] = [settings.max_speed, settings.max_angular_speed].map(f64::from);
    for (taken, (id, &target)) in ids.iter().zip(targets).enumerate() {
        let Some(slot) = slots.find(id.to_bits()) else { return taken };
        let (row, traits) = (row_of[slot as usize] as usize, &info[slot as usize].traits);
        if row >= awake || traits.lock_x | traits.lock_y || !(all_awake || frames[row].inverse_mass > 0.0) {
            return taken;
        }
        let now = Pose::new(centers[row], Rotation { cos: frames[row].cos, sin: frames[row].sin });
        let Wrench { linear: [x, y], angular } =
            velocity_towards(target, (now, extents[row].local_center.into()), rate, metre);
        if x * x + y * y > most_speed * most_speed || angular.abs() > most_spin {
            return taken;
        }
        let (wanted, velocity) =
            (([x as f32, y as f32], if traits.fixed_rotation { 0.0 } else { angular as f32 }), &mut velocities[row]);
        if (velocity.linear, velocity.angular) != wanted {
            ((velocity.linear, velocity.angular), rest[row].time) = (wanted, 0.0);
        }
    }
    ids.len()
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
