//! Creating and destroying bodies and shapes.

use talux_kernels::d2::collide::Core;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::d2::def::{BodyDef, BodyType, Settings, ShapeDef, Sides};
use crate::d2::edit::contacts::outdate_manifolds;
use crate::d2::edit::forces::set_velocity;
use crate::d2::edit::joints::destroy_joint;
use crate::d2::edit::placement::{place_shape, reserve_places, sort_newest, unplace_shape};
use crate::d2::edit::seams::unlink;
use crate::d2::math::Vec2;
use crate::d2::store::bodies::Body;
use crate::d2::store::mass::{Bulk, Mass};
use crate::d2::store::shapes::{Seams, flags};
use crate::d2::store::{Clock, GROUND, Store};
use crate::edit::contacts::{end_all_contacts, end_contacts_where};
use crate::edit::disturb::{wake_overlapped, wake_supported};
use crate::edit::for_each_shape;
use crate::edit::wake::wake;
use crate::graph::BodyNode;
use crate::graph::caches::Change;

/// A world that holds only the ground.
pub(crate) fn new_store(memory: &Memory, settings: Settings) -> Result<Store> {
    let mut store = Store::new(memory, settings)?;
    create_body(&mut store, &BodyDef { sleep_speed_given: true, ..BodyDef::fixed() })?;
    Ok(store)
}

/// Makes room for `more` bodies.
pub(crate) fn reserve_bodies(store: &mut Store, more: usize) -> Result<()> {
    let slots = store.bodies.reserve(more)?;
    store.graph.reserve_bodies(slots)?;
    store.walks.reserve(slots)?;
    store.disturbed.reserve(slots)
}

/// Makes room for `more` shapes, but not for their boxes.
pub(crate) fn reserve_shape_slots(store: &mut Store, more: usize) -> Result<()> {
    let slots = store.shapes.reserve(more)?;
    store.graph.reserve_shapes(slots)
}

/// Makes room for `more` shapes on bodies of this type, but not for their outlines.
pub(crate) fn reserve_shapes(store: &mut Store, more: usize, kind: BodyType) -> Result<()> {
    reserve_shape_slots(store, more)?;
    if kind == BodyType::Static { reserve_places(store, more, 0) } else { reserve_places(store, 0, more) }
}

pub(crate) fn create_body(store: &mut Store, def: &BodyDef) -> Result<u32> {
    reserve_bodies(store, 1)?;
    let bodies = &mut store.bodies;
    let slot = bodies.slots.take();
    bodies.rows.push(slot);
    bodies.info[slot as usize] = Body::new(def.traits_in(&store.settings));
    store.graph.bodies[slot as usize] = BodyNode::new(def.traits.kind == BodyType::Dynamic);
    bodies.tally(&def.traits, 1);
    bodies.write_pose(slot, def.pose);
    bodies.derive(slot, &store.settings);
    if bodies.info[slot as usize].can_move() {
        let still = def.velocity == Vec2::ZERO && def.angular_velocity == 0.0;
        if def.asleep && still && def.traits.can_sleep {
            bodies.info[slot as usize].dormant = true;
            bodies.asleep += 1;
        } else {
            bodies.rows.wake(slot);
            set_velocity(store, slot, def.velocity, def.angular_velocity);
            store.caches.note(Change::AwakeSet { is_jointed: false });
        }
    }
    Ok(slot)
}

/// Destroys a body with its shapes, contacts and joints, and wakes what it held.
pub(crate) fn destroy_body(store: &mut Store, slot: u32) {
    let first_event = store.events.len();
    // In the order of slots, since that is the order in which they will be used again.
    let freed = store.joints.slots.free.len();
    while store.graph.is_jointed(slot) {
        destroy_joint(store, store.graph.bodies[slot as usize].joints / 2);
    }
    store.joints.slots.free[freed..].sort_unstable();
    for_each_shape(store, slot, remove_shape);
    store.events.sort_from(first_event);

    let (body, bodies) = (store.bodies.info[slot as usize], &mut store.bodies);
    if bodies.rows.is_awake(slot) {
        bodies.rows.halt(slot);
    } else if body.can_move() {
        bodies.asleep -= 1;
    }
    if body.ballast > 0.0 {
        bodies.ballasted.retain(|&other| other != slot);
    }
    if body.refined > 0 {
        bodies.refined.retain(|&other| other != slot);
    }
    if body.own_caps != [0.0; 2] {
        bodies.speeders.retain(|&other| other != slot);
    }
    bodies.tally(&body.traits, -1);
    bodies.info[slot as usize] = Body::new(BodyDef::fixed().traits);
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
    for slot in 0..store.waters.slots.generations.len() as u32 {
        if store.waters.slots.is_live(slot) {
            store.waters.slots.release(slot);
        }
    }
    store.particles.destroy_where(|_, _| true);
    store.particles.pools.clear();
    let Store { bodies, shapes, joints, waters, particles, .. } = store;
    for slots in [&mut bodies.slots, &mut shapes.slots, &mut joints.slots, &mut waters.slots, &mut particles.slots] {
        slots.start_over();
    }
    store.clock = Clock { steps: store.clock.steps, cleared_at: store.clock.steps, ..Clock::default() };
}

pub(crate) fn create_shape(store: &mut Store, body: u32, def: &ShapeDef) -> Result<u32> {
    let kind = store.bodies.info[body as usize].traits.kind;
    reserve_shapes(store, 1, kind)?;
    store.shapes.hulls.reserve_for(&def.geometry)?;
    let slot = store.shapes.slots.take();
    attach_shape(store, slot, body, def);
    if kind != BodyType::Static {
        let info = &mut store.bodies.info[body as usize];
        info.bulk.add(&def.geometry);
        if !info.mass_overridden {
            info.mass.add(def.geometry.mass(def.material.density));
        }
        mass_changed(store, body);
    }
    place_shape(store, slot);
    sort_newest(store);
    wake_overlapped(store, slot);
    Ok(slot)
}

/// Fills a shape's slot and makes it the newest of its body. Mass and the broad phase are left to the caller.
pub(crate) fn attach_shape(store: &mut Store, slot: u32, body: u32, def: &ShapeDef) {
    let (shapes, kind) = (&mut store.shapes, store.bodies.info[body as usize].traits.kind);
    let marks = [
        (kind == BodyType::Dynamic, flags::DYNAMIC),
        (def.sensor, flags::SENSOR),
        (def.detects_sensors, flags::DETECTS_SENSORS),
        (def.hit_events, flags::HIT_EVENTS),
        (def.sides != Sides::All, flags::SIDED),
    ];
    let flags = marks.into_iter().filter(|&(set, _)| set).map(|(_, flag)| flag).sum();
    shapes.cores[slot as usize] = Core { body, flags, ..Core::default() };
    shapes.write_geometry(slot, &def.geometry);
    shapes.write_filter(slot, def.filter);
    shapes.fixed += usize::from(kind == BodyType::Static);
    shapes.count_material(&def.material, 1);
    shapes.listening += usize::from(def.hit_events);

    store.graph.attach_shape(slot, body);
    let info = &mut shapes.info[slot as usize];
    (info.material, info.user_data) = (def.material, def.user_data);
    (info.density_given, info.sides, info.seams) = (def.density_given, def.sides, Seams::default());
}

pub(crate) fn destroy_shape(store: &mut Store, slot: u32) {
    let body = store.shapes.body(slot);
    unlink(store, slot);
    remove_shape(store, slot);
    recompute_mass(store, body);
}

pub(crate) fn remove_shape(store: &mut Store, slot: u32) {
    end_contacts_where(store, slot, |_, _| true);
    wake_supported(store, slot);
    unplace_shape(store, slot);
    store.characters.forget(slot);
    let shapes = &mut store.shapes;
    let (core, info) = (std::mem::take(&mut shapes.cores[slot as usize]), shapes.info[slot as usize]);
    store.graph.detach_shape(slot);
    shapes.fixed -= usize::from(store.bodies.info[core.body as usize].traits.kind == BodyType::Static);
    shapes.count_material(&info.material, -1);
    shapes.listening -= usize::from(core.flags & flags::HIT_EVENTS != 0);
    shapes.hulls.release(core.hull);
    shapes.slots.release(slot);
}

/// Sums a moving body's mass and size from its shapes again. A static body needs neither.
pub(crate) fn recompute_mass(store: &mut Store, body: u32) {
    if store.bodies.info[body as usize].traits.kind == BodyType::Static {
        return;
    }
    let (mut mass, mut bulk) = (Mass::default(), Bulk::default());
    for shape in store.graph.shapes_of(body) {
        let geometry = store.shapes.geometry(shape);
        mass.add(geometry.mass(store.shapes.info[shape as usize].material.density));
        bulk.add(&geometry);
    }
    let info = &mut store.bodies.info[body as usize];
    info.bulk = bulk;
    if !info.mass_overridden {
        info.mass = mass;
    }
    mass_changed(store, body);
}

/// Applies a new mass or size. Manifolds are relative to the centre of mass, so they must be made again.
pub(crate) fn mass_changed(store: &mut Store, body: u32) {
    store.bodies.derive(body, &store.settings);
    store.caches.note(Change::Tuning);
    if !store.bodies.info[body as usize].dormant {
        wake(store, body);
    }
    let crowded = store.bodies.rows.mobility[store.bodies.rows.row(body)].crowding > 0.0;
    if crowded || store.graph.colors[body as usize] != 0 {
        for_each_shape(store, body, outdate_manifolds);
    }
}
