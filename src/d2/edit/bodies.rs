//! Changing a body that exists: its pose, its traits, its mass and whether it sleeps.

use crate::base::error::Result;
use crate::base::id::BodyId;
use crate::d2::def::{BodyTraits, BodyType};
use crate::d2::edit::forces::clear_forces;
use crate::d2::edit::joints::{note_jump, recolor_joint};
use crate::d2::edit::lifecycle::recompute_mass;
use crate::d2::edit::placement::{place_shape, reserve_places, unplace_shape};
use crate::d2::geometry::MassData;
use crate::d2::math::{Pose, Rotation, Vec2};
use crate::d2::store::Store;
use crate::d2::store::mass::{Bulk, Mass};
use crate::d2::store::shapes::Seams;
use crate::d2::store::shapes::flags::DYNAMIC;
use crate::edit::disturb;
use crate::edit::disturb::teleport_resting;
use crate::edit::disturb::wake_overlapped;
use crate::edit::for_each_shape;
use crate::edit::joints::for_each_joint;
use crate::edit::joints::wake_joint;
use crate::edit::wake::{wake, wake_with_neighbors};
use crate::graph::caches::Change;
use crate::graph::colors::UNSOLVED;

/// Whether `new` is `old`, or what `old` becomes when it is read as an angle and written back.
#[inline]
fn same_rotation(old: Rotation, new: Rotation) -> bool {
    /// More than that round trip can change a cosine or a sine.
    const NEAR: f32 = 1e-6;
    let near = (old.cos - new.cos).abs() < NEAR && (old.sin - new.sin).abs() < NEAR;
    near && (old == new || through_angle(old) == new)
}

/// Out of line, or the loops of the bulk calls would keep their values on the stack for the sake of its calls.
#[cold]
#[inline(never)]
fn through_angle(rotation: Rotation) -> Rotation {
    Rotation::from_angle(rotation.angle())
}

/// Where a body whose centre of mass is at `center` goes when its origin is sent to `pose`, unless it is there already.
#[inline(always)]
fn destination(center: Pose, local_center: Vec2, pose: Pose) -> Option<Pose> {
    if !same_rotation(center.rotation, pose.rotation) {
        return Some(pose);
    }
    (center.to_world(-local_center) != pose.position).then_some(Pose { rotation: center.rotation, ..pose })
}

/// Moves a body's origin to `pose`. Its contacts are kept, and the next step ends those that have parted.
///
/// Returns whether the body is awake and has moved. Its boxes are then left for the caller to fit, who may have
/// many to do at once.
#[must_use]
pub(crate) fn teleport(store: &mut Store, body: u32, pose: Pose) -> bool {
    let Some(pose) = destination(store.bodies.center_pose(body), store.bodies.local_center(body), pose) else {
        return false;
    };
    let is_awake = store.bodies.rows.is_awake(body);
    if is_awake {
        store.bodies.write_pose(body, pose);
        wake_with_neighbors(store, body);
    } else {
        teleport_resting(store, body, |store| store.bodies.write_pose(body, pose));
    }
    note_jump(store, body);
    is_awake
}

/// [Teleports](teleport) bodies up to the first that is stale, is not awake, may wake another or has a joint.
/// Returns how many it took, and whether any moved.
///
/// Since nothing else in the store changes, the columns are looked up once for all of them.
#[inline(never)]
pub(crate) fn teleport_quiet_run(store: &mut Store, ids: &[BodyId], poses: &[Pose]) -> (usize, bool) {
    let (slots, all_awake, rows) = (&store.bodies.slots, store.bodies.asleep == 0, &mut store.bodies.rows);
    let (awake, row_of) = (rows.order.awake, &rows.order.of[..]);
    let (centers, frames) = (&mut rows.centers[..awake], &mut rows.frames[..awake]);
    let (extents, rest) = (&rows.extents[..awake], &mut rows.rest[..awake]);
    let (mut taken, mut moved, has_joints) = (0, false, store.joints.slots.live > 0);
    for (id, &pose) in ids.iter().zip(poses) {
        let row = slots.find(id.to_bits()).map_or(awake, |slot| row_of[slot as usize] as usize);
        if !(row < awake && (all_awake || frames[row].inverse_mass > 0.0)) {
            break;
        }
        let (frame, local_center) = (&mut frames[row], Vec2::from(extents[row].local_center));
        let now = Pose::new(centers[row], Rotation { cos: frame.cos, sin: frame.sin });
        if let Some(pose) = destination(now, local_center, pose) {
            if has_joints && store.graph.is_jointed(rows.order.slots[row]) {
                break;
            }
            (centers[row], frame.cos, frame.sin) =
                (pose.to_world(local_center).into(), pose.rotation.cos, pose.rotation.sin);
            (rest[row].time, moved) = (0.0, true);
        }
        taken += 1;
    }
    (taken, moved)
}

pub(crate) fn set_traits(store: &mut Store, body: u32, traits: BodyTraits) -> Result<()> {
    let old = store.bodies.info[body as usize].traits;
    if (old.kind, old.enabled) != (traits.kind, traits.enabled) {
        return replant(store, body, traits);
    }
    if old != traits {
        let (linear, angular) = store.bodies.velocity(body);
        write_traits(store, body, traits);
        store.bodies.write_velocity(body, linear, angular);
        let BodyTraits { bullet, can_sleep, sleep_speed, user_data, .. } = traits;
        let moves_otherwise = BodyTraits { bullet, can_sleep, sleep_speed, user_data, ..old } != traits;
        if moves_otherwise && store.bodies.yields(body) {
            wake_with_neighbors(store, body);
        } else if !can_sleep {
            wake(store, body);
        }
    }
    Ok(())
}

fn write_traits(store: &mut Store, body: u32, traits: BodyTraits) {
    let bodies = &mut store.bodies;
    let old = std::mem::replace(&mut bodies.info[body as usize].traits, traits);
    bodies.tally(&old, -1);
    bodies.tally(&traits, 1);
    bodies.derive(body, &store.settings);
    store.caches.note(Change::Tuning);
    store.graph.bodies[body as usize].is_dynamic = traits.kind == BodyType::Dynamic;
}

/// Takes a body out of the simulation and puts it back as another type, or enabled, or disabled. Colours, the
/// sides of a contact and the part of the broad phase all follow from those, so none of them can be kept.
fn replant(store: &mut Store, body: u32, traits: BodyTraits) -> Result<()> {
    let shapes = store.graph.shapes_of(body).count();
    let count_if = |kind: BodyType| if kind == BodyType::Static { shapes } else { 0 };
    let (was_fixed, fixed) = (count_if(store.bodies.info[body as usize].traits.kind), count_if(traits.kind));
    reserve_places(store, fixed.saturating_sub(was_fixed), was_fixed.saturating_sub(fixed))?;
    store.disturbed.reserve(store.graph.joints_of(body).count())?;

    let (first_event, (linear, angular)) = (store.events.len(), store.bodies.velocity(body));
    withdraw(store, body);
    write_traits(store, body, traits);
    store.shapes.fixed = store.shapes.fixed + fixed - was_fixed;
    if store.bodies.info[body as usize].can_move() {
        store.bodies.rows.wake(body);
        store.bodies.write_velocity(body, linear, angular);
    }
    recompute_mass(store, body);
    for_each_shape(store, body, |store, shape| {
        store.shapes.write_flag(shape, DYNAMIC, traits.kind == BodyType::Dynamic);
        // Only a static shape can be hidden by its neighbours, and placing one marks it again.
        store.shapes.info[shape as usize].seams = Seams::default();
        place_shape(store, shape);
    });
    for_each_shape(store, body, wake_overlapped);
    for_each_joint(store, body, |store, joint| {
        recolor_joint(store, joint);
        if store.graph.joints.edges[joint as usize].color != UNSOLVED {
            wake_joint(store, joint);
        }
    });
    store.events.sort_from(first_event);
    Ok(())
}

/// Leaves a body neither awake nor asleep, with no contacts, boxes or solved joints, and wakes what it held.
fn withdraw(store: &mut Store, body: u32) {
    disturb::withdraw(store, body, unplace_shape);
    if store.bodies.rows.is_awake(body) {
        store.bodies.rows.halt(body);
    }
    let info = &mut store.bodies.info[body as usize];
    info.bulk = Bulk::default();
    if !info.mass_overridden {
        info.mass = Mass::default();
    }
    clear_forces(store, body);
}

/// Overrides a body's mass, or with `None` lets its shapes give it again.
pub(crate) fn set_mass(store: &mut Store, body: u32, data: Option<MassData>) {
    let info = &mut store.bodies.info[body as usize];
    let mass = data.map(|MassData { mass, center, inertia }| Mass {
        mass: mass.into(),
        center: [center.x.into(), center.y.into()],
        inertia: inertia.into(),
    });
    if mass != info.mass_overridden.then_some(info.mass) {
        (info.mass, info.mass_overridden) = (mass.unwrap_or_default(), mass.is_some());
        recompute_mass(store, body);
    }
}
