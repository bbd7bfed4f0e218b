//! Changing a body that exists: its pose, its motion, its traits and its mass.

use super::joints::recolor_joint;
use super::joints::tear_joints;
use super::lifecycle::{check_carrier, recompute_mass};
use super::placement::{place_shape, reserve_places, unplace_shape};
use crate::base::error::Result;
use crate::base::limits::MAX_FORCE;
use crate::d3::def::BodyTraits;
use crate::d3::geometry::{Mass, MassData};
use crate::d3::math::{Pose, Vec3};
use crate::d3::store::Store;
use crate::d3::store::contacts::FURTHER;
use crate::d3::store::shapes::{DYNAMIC, MAY_ABUT};
use crate::def::BodyType;
use crate::edit::disturb::{teleport_resting, wake_overlapped, withdraw};
use crate::edit::joints::{for_each_joint, wake_joint};
use crate::edit::wake::{wake, wake_with_neighbors};
use crate::edit::{for_each_shape, with_sorted_events};
use crate::graph::caches::Change;
use crate::graph::colors::UNSOLVED;

/// A target nearer than this, in metres or radians, has been reached. Chasing rounding errors would prevent sleep.
const ARRIVED: f32 = 1e-6;

/// What is done with each shape of an awake body that has changed. A caller that changes many may fit all the boxes later.
pub(crate) type Placer = fn(&mut Store, u32);

/// Moves a body's origin to `pose`. Its contacts are kept, and the next step ends those that have parted.
pub(crate) fn teleport(store: &mut Store, body: u32, pose: Pose) {
    teleport_with(store, body, pose, place_shape);
}

/// The same, and returns whether the body has moved.
#[inline]
pub(crate) fn teleport_with(store: &mut Store, body: u32, pose: Pose, place: Placer) -> bool {
    if store.bodies.pose(body) == pose {
        return false;
    }
    tear_joints(store, body, pose);
    if store.bodies.rows.is_awake(body) {
        store.bodies.write_pose(body, pose);
        wake_with_neighbors(store, body);
        for_each_shape(store, body, place);
    } else {
        teleport_resting(store, body, |store| store.bodies.write_pose(body, pose));
    }
    // A torque gives another acceleration once the inertia has turned.
    if store.bodies.info[body as usize].torque != Vec3::ZERO {
        store.bodies.derive_acceleration(body, store.settings.gravity);
    }
    true
}

/// Sets a velocity, as far as the body's locks allow, and wakes the body if that changes it.
pub(crate) fn set_velocity(store: &mut Store, body: u32, linear: Vec3, angular: Vec3) {
    set_velocity_with(store, body, (linear, angular), place_shape);
}

/// The same, and returns whether it has changed.
#[inline]
pub(crate) fn set_velocity_with(store: &mut Store, body: u32, (linear, angular): (Vec3, Vec3), place: Placer) -> bool {
    let info = &store.bodies.info[body as usize];
    let new = (linear.without(info.traits.locks()), angular.without(info.traits.rotation_locks));
    if !info.can_move() || store.bodies.velocity(body) == new {
        return false;
    }
    let row = store.bodies.rows.row(body);
    if std::mem::take(&mut store.bodies.rows.steadiness[row].amount) > 0.0 || info.ballast != 1.0 {
        store.bodies.set_ballast(body, 1.0, store.settings.gravity);
    }
    wake_with_neighbors(store, body);
    store.bodies.write_velocity(body, linear, angular);
    for_each_shape(store, body, place);
    true
}

/// The velocity that takes a body's origin to `target` in `dt` seconds, turning the shorter way.
pub(crate) fn velocity_to(store: &Store, body: u32, target: Pose, dt: f32) -> (Vec3, Vec3) {
    let now = store.bodies.center_pose(body);
    let offset = target.to_world(store.bodies.local_center(body)) - now.position;
    let rate = |way: Vec3, least: f32| if way.length() < least { Vec3::ZERO } else { way * (1.0 / dt) };
    (
        rate(offset, ARRIVED * store.settings.length_unit),
        rate((target.rotation * now.rotation.inverse()).to_scaled_axis(), ARRIVED),
    )
}

/// `velocity` plus what `impulse` gives, within a cap. `answer` is linear, and is asked only of a unit, which cannot overflow.
fn after(velocity: Vec3, impulse: Vec3, answer: impl Fn(Vec3) -> Vec3, cap: f32) -> Vec3 {
    let size = f64::from(impulse.x.abs() + impulse.y.abs() + impulse.z.abs());
    let unit = answer(Vec3::narrow(impulse.wide().map(|part| if size > 0.0 { part / size } else { 0.0 }))).wide();
    let sum = [0, 1, 2].map(|axis| velocity.wide()[axis] + unit[axis] * size);
    let scale = (f64::from(cap) / sum.iter().map(|part| part * part).sum::<f64>().sqrt()).min(1.0);
    Vec3::narrow(sum.map(|part| part * scale))
}

pub(crate) fn add_impulse(store: &mut Store, body: u32, impulse: Vec3, angular_impulse: Vec3) {
    if (impulse, angular_impulse) != (Vec3::ZERO, Vec3::ZERO) && store.bodies.yields(body) {
        let (info, (linear, angular)) = (&store.bodies.info[body as usize], store.bodies.velocity(body));
        let linear = after(
            linear,
            impulse.without(info.traits.locks()),
            |unit| unit * info.own.inverse_mass,
            store.settings.max_speed,
        );
        let angular = after(
            angular,
            angular_impulse,
            |unit| store.bodies.spin_from(body, info.own, unit),
            store.settings.max_angular_speed,
        );
        set_velocity(store, body, linear, angular);
    }
}

/// Adds a force and a torque until the end of the next step.
pub(crate) fn add_force(store: &mut Store, body: u32, force: Vec3, torque: Vec3) -> Result<()> {
    if (force, torque) == (Vec3::ZERO, Vec3::ZERO) || !store.bodies.yields(body) {
        return Ok(());
    }
    let (forced, info) = (&mut store.bodies.forced, &mut store.bodies.info[body as usize]);
    if (info.force, info.torque) == (Vec3::ZERO, Vec3::ZERO) {
        // A body is listed again whenever its force comes back from zero.
        if forced.len() > store.graph.bodies.len() {
            forced.sort_unstable();
            forced.dedup();
        }
        forced.try_push(body)?;
    }
    let sum = |old: Vec3, more: Vec3| (old + more).max(Vec3::all(-MAX_FORCE)).min(Vec3::all(MAX_FORCE));
    (info.force, info.torque) = (sum(info.force, force), sum(info.torque, torque));
    store.bodies.derive_acceleration(body, store.settings.gravity);
    wake_with_neighbors(store, body);
    Ok(())
}

pub(crate) fn clear_forces(store: &mut Store, body: u32) {
    let info = &mut store.bodies.info[body as usize];
    (info.force, info.torque) = (Vec3::ZERO, Vec3::ZERO);
    store.bodies.derive_acceleration(body, store.settings.gravity);
}

/// Makes a body's contacts start from no force and a new manifold.
pub(crate) fn forget_contacts(Store { graph, contacts, .. }: &mut Store, body: u32) {
    for (slot, _) in graph.solved_contacts_of(body) {
        let (first, start) = (&mut contacts.records[slot as usize], contacts.starts[slot as usize] as usize);
        first.manifold.reach = f32::INFINITY;
        for patch in std::iter::once(first).chain(&mut contacts.further[start..][..FURTHER]) {
            (patch.forces, patch.impulse) = Default::default();
        }
    }
}

/// Overrides a body's mass, or with `None` lets its shapes give it again.
pub(crate) fn set_mass(store: &mut Store, body: u32, data: Option<MassData>) {
    let (info, mass) = (&mut store.bodies.info[body as usize], data.map(Mass::from));
    if mass != info.mass_overridden.then_some(info.mass) {
        (info.mass, info.mass_overridden) = (mass.unwrap_or_default(), mass.is_some());
        recompute_mass(store, body);
    }
}

pub(crate) fn set_traits(store: &mut Store, body: u32, traits: BodyTraits) -> Result<()> {
    let old = store.bodies.info[body as usize].traits;
    if (old.kind, old.enabled) != (traits.kind, traits.enabled) {
        return replant(store, body, traits);
    }
    let BodyTraits { bullet, can_sleep, sleep_speed, user_data, .. } = traits;
    if (BodyTraits { user_data, ..old }) == traits {
        store.bodies.info[body as usize].traits = traits;
        return Ok(());
    }
    let (linear, angular) = store.bodies.velocity(body);
    write_traits(store, body, traits);
    store.bodies.write_velocity(body, linear, angular);
    if store.graph.is_jointed(body) && (old.locks(), old.rotation_locks) != (traits.locks(), traits.rotation_locks) {
        store.caches.note(Change::Joints);
    }
    // A lock may have turned its path.
    for_each_shape(store, body, place_shape);
    if (BodyTraits { bullet, can_sleep, sleep_speed, ..old }) != traits && store.bodies.yields(body) {
        wake_with_neighbors(store, body);
    } else if !can_sleep {
        wake(store, body);
    }
    Ok(())
}

fn write_traits(store: &mut Store, body: u32, traits: BodyTraits) {
    let bodies = &mut store.bodies;
    let old = std::mem::replace(&mut bodies.info[body as usize].traits, traits);
    bodies.bullets = bodies.bullets + usize::from(traits.bullet) - usize::from(old.bullet);
    bodies.derive(body, &store.settings);
    store.graph.bodies[body as usize].is_dynamic = traits.kind == BodyType::Dynamic;
}

/// Takes a body out of the simulation and puts it back as another type, or enabled, or disabled. Colours, the
/// sides of a contact and the part of the broad phase all follow from those, so none of them can be kept.
fn replant(store: &mut Store, body: u32, traits: BodyTraits) -> Result<()> {
    store.graph.shapes_of(body).try_for_each(|shape| check_carrier(store.shapes.geometry(shape), traits.kind))?;
    let shapes = store.graph.shapes_of(body).count();
    let [was_fixed, fixed] = [store.bodies.info[body as usize].traits.kind, traits.kind]
        .map(|kind| if kind == BodyType::Static { shapes } else { 0 });
    reserve_places(store, fixed.saturating_sub(was_fixed), was_fixed.saturating_sub(fixed))?;
    store.disturbed.reserve(store.graph.joints_of(body).count())?;

    let (linear, angular) = store.bodies.velocity(body);
    with_sorted_events(store, |store| {
        withdraw(store, body, unplace_shape);
        if store.bodies.rows.is_awake(body) {
            store.bodies.rows.halt(body);
        }
        store.bodies.info[body as usize].clear_shapes();
        clear_forces(store, body);
        write_traits(store, body, traits);
        store.shapes.fixed = store.shapes.fixed + fixed - was_fixed;
        if store.bodies.info[body as usize].can_move() {
            store.bodies.rows.wake(body);
            store.bodies.write_velocity(body, linear, angular);
        }
        recompute_mass(store, body);
        for_each_shape(store, body, |store, shape| {
            store.shapes.write_flag(shape, DYNAMIC, traits.kind == BodyType::Dynamic);
            store.shapes.write_flag(shape, MAY_ABUT, traits.kind != BodyType::Dynamic || shapes > 1);
            place_shape(store, shape);
        });
        for_each_shape(store, body, wake_overlapped);
        for_each_joint(store, body, |store, joint| {
            recolor_joint(store, joint);
            if store.graph.joints.edges[joint as usize].color != UNSOLVED {
                wake_joint(store, joint);
            }
        });
    });
    Ok(())
}
