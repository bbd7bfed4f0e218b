//! Fixed capacities: the limits, which are state, and the memory for them, which is not.
//!
//! The two are apart so that loading a small file never takes much memory. A world that loads capacities which it was
//! not built with keeps to them, with the same results, and grows up to them as any other world grows.

use crate::base::error::Result;
use crate::d2::def::{Capacities, require_room};
use crate::d2::edit::joints::reserve_joints;
use crate::d2::edit::lifecycle::{reserve_bodies, reserve_shape_slots};
use crate::d2::store::Store;
use crate::graph::characters::MAX_CONTACTS;

/// Keeps the store within `capacities` from now on.
pub(crate) fn limit_to(store: &mut Store, capacities: Capacities) -> Result<()> {
    capacities.check()?;
    capacities.admit(&store.settings)?;
    store.capacities = Some(capacities);
    store.bodies.slots.limit(capacities.body_slots(), "bodies")?;
    store.shapes.slots.limit(capacities.shapes as usize, "shapes")?;
    store.joints.slots.limit(capacities.joints as usize, "joints")?;
    store.waters.slots.limit(capacities.waters as usize, "volumes of water")?;
    store.particles.slots.limit(capacities.particles as usize, "particles")?;
    require_room(&store.capacities, store.graph.contacts.len(), |capacities| capacities.contacts as usize, "contacts")?;
    require_room(
        &store.capacities,
        store.characters.walkers.len(),
        |capacities| capacities.characters as usize,
        "characters",
    )
}

/// Takes all the memory that the store can come to need within `capacities`, which are its own.
pub(crate) fn take_store_memory(store: &mut Store, capacities: &Capacities) -> Result<()> {
    let (bodies, shapes) = (capacities.body_slots(), capacities.shapes as usize);
    let (contacts, joints) = (capacities.contacts as usize, capacities.joints as usize);

    reserve_bodies(store, store.bodies.slots.room())?;
    store.disturbed.reserve(joints)?;
    // Forces are listed with repeats until there are as many as bodies, and a wind then asks for as many again.
    store.bodies.forced.reserve(2 * bodies)?;
    store.bodies.spared.reserve(bodies)?;

    // A shape that changes its form holds two hulls for a moment.
    store.shapes.hulls.reserve(store.shapes.slots.room() + 1)?;
    reserve_shape_slots(store, store.shapes.slots.room())?;
    store.shapes.hulls.reserve(store.shapes.slots.room())?;
    store.broad.statics.reserve(shapes)?;
    store.broad.sleepers.reserve(shapes)?;
    store.broad.awake.reserve(shapes)?;
    store.graph.contacts.take_memory(contacts)?;
    store.contacts.reserve(contacts, None)?;

    reserve_joints(store, store.joints.slots.room())?;
    store.joints.reserve_seats()?;
    store.waters.reserve(store.waters.slots.room())?;
    let characters = capacities.characters as usize;
    store.characters.reserve(characters)?;
    if capacities.particles > 0 {
        store.particles.reserve(store.particles.slots.room())?;
        store.particles.recent.reserve(capacities.particles as usize)?;
        store.particles.pools.reserve(capacities.particles as usize)?;
        store.particles.immersed.reserve(bodies)?;
    }

    // The edit that reaches the limit may still wake every body and put it to sleep. A step adds begins and hits,
    // wakes and sleeps, breaks and crossings, and what it publishes stays while edits add the next.
    let edits = capacities.edit_events() + 2 * bodies;
    let step = 2 * contacts + 2 * bodies + joints + 2 * capacities.crossings();
    // A character's contacts may all end and begin again, and it may be crushed.
    let walks = (2 * MAX_CONTACTS + 1) * characters + 2 * capacities.character_crossings();
    store.events.entries.reserve(2 * edits + step + walks)?;
    store.events.departures.take_memory(shapes, joints)?;
    store.events.hits.reserve(contacts)
}
