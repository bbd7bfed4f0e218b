//! Creating and destroying bodies and shapes.

use super::compound::{part_of, replace_part};
use super::joints::destroy_joint;
use super::placement::{place_shape, reserve_places, unplace_shape};
use crate::base::buffer::Memory;
use crate::base::error::{Error, Result};
use crate::base::id::NONE;
use crate::broad::Place;
use crate::d3::def::{BodyDef, Settings, ShapeDef};
use crate::d3::geometry::{Form, Geometry, GeometryKind};
use crate::d3::math::Vec3;
use crate::d3::store::bodies::Body;
use crate::d3::store::shapes::{DETECTS_SENSORS, DYNAMIC, HIT_EVENTS, MAY_ABUT, SENSOR};
use crate::d3::store::{Clock, GROUND, Store};
use crate::def::BodyType;
use crate::edit::contacts::{end_all_contacts, end_contacts_where};
use crate::edit::disturb::{wake_overlapped, wake_supported};
use crate::edit::wake::wake;
use crate::edit::{for_each_shape, with_sorted_events};
use crate::graph::BodyNode;
use crate::graph::caches::Change;

/// A world that holds only the ground.
pub(crate) fn new_store(memory: &Memory, settings: Settings) -> Result<Store> {
    let mut store = Store::new(memory, settings);
    create_body(&mut store, &BodyDef::fixed())?;
    Ok(store)
}

pub(crate) fn create_body(store: &mut Store, def: &BodyDef) -> Result<u32> {
    let slots = store.bodies.reserve(1)?;
    store.graph.reserve_bodies(slots)?;
    store.walks.reserve(slots)?;
    store.disturbed.reserve(slots)?;

    let bodies = &mut store.bodies;
    let slot = bodies.slots.take();
    bodies.rows.push(slot);
    bodies.info[slot as usize] = Body::new(def.traits);
    bodies.bullets += usize::from(def.traits.bullet);
    store.graph.bodies[slot as usize] = BodyNode::new(def.traits.kind == BodyType::Dynamic);
    bodies.write_pose(slot, def.pose);
    bodies.derive(slot, &store.settings);
    if bodies.info[slot as usize].can_move() {
        if def.asleep && def.traits.can_sleep && (def.velocity, def.angular_velocity) == (Vec3::ZERO, Vec3::ZERO) {
            bodies.info[slot as usize].dormant = true;
            bodies.asleep += 1;
        } else {
            bodies.rows.wake(slot);
            bodies.write_velocity(slot, def.velocity, def.angular_velocity);
            store.caches.note(Change::AwakeSet { is_jointed: false });
        }
    }
    Ok(slot)
}

/// Destroys a body with its shapes, contacts and joints, and wakes what it held.
pub(crate) fn destroy_body(store: &mut Store, slot: u32) {
    with_sorted_events(store, |store| {
        let freed = store.joints.slots.free.len();
        while store.graph.is_jointed(slot) {
            destroy_joint(store, store.graph.bodies[slot as usize].joints / 2);
        }
        // In the order of slots, since that is the order in which they will be used again.
        store.joints.slots.free[freed..].sort_unstable();
        for_each_shape(store, slot, remove_shape);
    });
    let bodies = &mut store.bodies;
    bodies.asleep -= usize::from(bodies.is_asleep(slot));
    if bodies.rows.is_awake(slot) {
        bodies.rows.halt(slot);
    }
    let body = std::mem::replace(&mut bodies.info[slot as usize], Body::new(BodyDef::fixed().traits));
    bodies.bullets -= usize::from(body.traits.bullet);
    bodies.rows.remove(slot);
    bodies.slots.release(slot);
    store.graph.bodies[slot as usize] = BodyNode::new(false);
    store.caches.note(Change::AwakeSet { is_jointed: false });
}

/// Destroys all but the ground body. What is built next takes the slots that it would in a new world.
pub(crate) fn clear(store: &mut Store) {
    end_all_contacts(store);
    let ends = store.events.len();
    for slot in GROUND + 1..store.bodies.slots.generations.len() as u32 {
        if store.bodies.slots.is_live(slot) {
            destroy_body(store, slot);
        }
    }
    for_each_shape(store, GROUND, remove_shape);
    // A body that woke on the way is gone.
    store.events.entries.truncate(ends);
    [&mut store.bodies.slots, &mut store.shapes.slots, &mut store.joints.slots]
        .into_iter()
        .for_each(|slots| slots.start_over());
    store.clock = Clock { steps: store.clock.steps, cleared_at: store.clock.steps, ..Clock::default() };
}

/// Refuses a mesh on a dynamic body.
pub(crate) fn check_carrier(geometry: &Geometry, kind: BodyType) -> Result<()> {
    if geometry.kind() == GeometryKind::Mesh && kind == BodyType::Dynamic {
        return Err(Error::Invalid(
            "only a static or kinematic body can have a mesh; give a dynamic one convex shapes",
        ));
    }
    Ok(())
}

/// Refuses a mesh as a sensor.
pub(crate) fn check_sensor(geometry: &Geometry, sensor: bool) -> Result<()> {
    if sensor && matches!(geometry.form, Form::Mesh(_)) {
        return Err(Error::Invalid("a mesh has no inside, so it cannot be a sensor; use convex shapes"));
    }
    Ok(())
}

pub(crate) fn create_shape(store: &mut Store, body: u32, def: ShapeDef) -> Result<u32> {
    let density = def.material.density;
    let (slot, info) = (attach_shape(store, body, def)?, &mut store.bodies.info[body as usize]);
    if info.traits.kind != BodyType::Static {
        info.add_shape(store.shapes.geometry(slot), density);
        mass_changed(store, body);
    }
    place_shape(store, slot);
    store.broad.awake.sort_newest(|index, shape| store.shapes.info[shape as usize].place = Place::Awake(index));
    wake_overlapped(store, slot);
    Ok(slot)
}

/// Adds a shape that has no box yet, and leaves its body's mass as it is.
pub(crate) fn attach_shape(store: &mut Store, body: u32, def: ShapeDef) -> Result<u32> {
    let kind = store.bodies.info[body as usize].traits.kind;
    let is_fixed = kind == BodyType::Static;
    check_carrier(&def.geometry, kind)?;
    check_sensor(&def.geometry, def.sensor)?;
    let slots = store.shapes.reserve(1)?;
    store.graph.reserve_shapes(slots)?;
    reserve_places(store, usize::from(is_fixed), usize::from(!is_fixed))?;

    let (shapes, older) = (&mut store.shapes, store.graph.bodies[body as usize].shapes);
    let slot = shapes.slots.take();
    store.graph.attach_shape(slot, body);
    shapes.cores[slot as usize].body = body;
    let info = &mut shapes.info[slot as usize];
    (info.density_given, info.user_data) = (def.density_given, def.user_data);
    shapes.write_material(slot, def.material);
    shapes.fixed += usize::from(is_fixed);
    shapes.write_geometry(slot, def.geometry);
    shapes.write_filter(slot, def.filter);
    shapes.write_flag(slot, DYNAMIC, kind == BodyType::Dynamic);
    shapes.write_flag(slot, HIT_EVENTS, def.hit_events);
    shapes.write_flag(slot, SENSOR, def.sensor);
    shapes.write_flag(slot, DETECTS_SENSORS, def.detects_sensors);
    shapes.write_flag(slot, MAY_ABUT, kind != BodyType::Dynamic || older != NONE);
    if older != NONE {
        shapes.write_flag(older, MAY_ABUT, true);
    }
    Ok(slot)
}

pub(crate) fn destroy_shape(store: &mut Store, slot: u32) {
    let (body, part) = (store.shapes.body(slot), part_of(store, slot));
    remove_shape(store, slot);
    replace_part(store, body, &part, None);
}

pub(crate) fn remove_shape(store: &mut Store, slot: u32) {
    end_contacts_where(store, slot, |_, _| true);
    wake_supported(store, slot);
    unplace_shape(store, slot);
    store.graph.detach_shape(slot);
    store.shapes.fixed -=
        usize::from(store.bodies.info[store.shapes.body(slot) as usize].traits.kind == BodyType::Static);
    store.characters.forget(slot);
    store.shapes.release(slot);
}

/// Sums a moving body's mass and size from its shapes again. A static body needs neither.
pub(crate) fn recompute_mass(store: &mut Store, body: u32) {
    let info = &mut store.bodies.info[body as usize];
    if info.traits.kind != BodyType::Static {
        info.clear_shapes();
        for shape in store.graph.shapes_of(body) {
            info.add_shape(store.shapes.geometry(shape), store.shapes.info[shape as usize].material.density);
        }
        mass_changed(store, body);
    }
}

/// Applies a new mass or size. Manifolds are relative to the centre of mass, so they must be made again.
pub(super) fn mass_changed(store: &mut Store, body: u32) {
    store.bodies.derive(body, &store.settings);
    if !store.bodies.info[body as usize].dormant {
        wake(store, body);
    }
    let is_crowded = store.bodies.rows.thresholds[store.bodies.rows.row(body)].crowding > 0.0;
    let has_contacts = is_crowded || store.graph.colors[body as usize] != 0;
    if has_contacts && std::mem::replace(&mut store.outdated, body) != body {
        store.graph.shapes_of(body).for_each(|shape| store.contacts.outdate(&store.graph, shape));
    }
    // The boxes of its other shapes were cut to its old reach, and how its joints are solved depends on its mass.
    if store.graph.shapes_of(body).nth(1).is_some() || store.bodies.info[body as usize].mass_overridden {
        store.boxed_ahead = -1.0;
    }
    if store.graph.is_jointed(body) {
        store.caches.note(Change::Joints);
    }
}
