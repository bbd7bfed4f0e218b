//! What characters touch, and its events.
//!
//! The solver has contacts only where a dynamic body takes part. A character's others are found here, after every
//! character has moved, and are reported as if they were contacts too.

use super::Plane;
use super::plan::Plan;
use super::probe::Probe;
use crate::base::id::ShapeId;
use crate::d2::def::BodyType;
use crate::d2::store::Store;
use crate::d2::store::characters::{Begun, CharacterContact, Surface, Touching};
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::graph::events::EventKind;

/// Ends the reported contacts that edits have parted, or have handed over to the solver. Needs room for their
/// events.
pub(crate) fn end_edited_character_contacts(store: &mut Store) {
    let mut begun = store.characters.begun.take();
    begun.retain(|&Begun { shapes }| {
        let slots = shapes.map(|id| {
            store.shapes.slots.find(id.to_bits()).filter(|&shape| {
                let traits = &store.bodies.info[store.shapes.body(shape) as usize].traits;
                traits.enabled && traits.kind != BodyType::Dynamic && !store.shapes.has(shape, SENSOR)
            })
        });
        let lasts = !slots.contains(&None);
        if !lasts {
            store.events.push(EventKind::ContactEnd, shapes.map(ShapeId::to_bits));
        }
        lasts
    });
    store.characters.begun = begun;
}

/// Lists what each character touches now, and what it met on its way. Needs room for [`MAX_CONTACTS`] each.
pub(crate) fn list_character_contacts(store: &mut Store, plans: &[Plan]) {
    let mut touching = store.characters.touching.take();
    touching.clear();
    for plan in plans {
        let walker = &store.characters.walkers[plan.index];
        let (probe, character) = (Probe::new(store, walker, 0.0), store.shapes.id(walker.shape));
        let mut planes = probe.planes(plan.route.at, probe.skin + 2.0 * probe.tolerance);
        plan.route.met.iter().for_each(|&plane| planes.insert_once(plane));
        if let Some(ground) = walker.ground {
            planes.insert_once(Plane { shape: ground.shape, ..Plane::default() });
        }
        planes.sort_unstable_by_key(|plane| plane.shape.slot());
        for plane in planes.iter() {
            let (point, normal, surface) = match walker.ground {
                Some(ground) if ground.shape == plane.shape => (ground.point, ground.normal, Surface::Ground),
                _ if probe.is_walkable(plane.normal) => (plane.point, plane.normal, Surface::Ground),
                _ if probe.is_walkable(-plane.normal) => (plane.point, plane.normal, Surface::Ceiling),
                _ => (plane.point, plane.normal, Surface::Wall),
            };
            let (shape, body) = (plane.shape, store.bodies.id(probe.body(plane)));
            touching.push(Touching { character, contact: CharacterContact { shape, body, point, normal, surface } });
        }
    }
    store.characters.touching = touching;
}

/// Reports how the listed contacts differ from those that have begun. Needs room for an event for each of both.
pub(crate) fn report_character_contacts(store: &mut Store) {
    let mut now = store.characters.beginning.take();
    now.clear();
    for &Touching { character, contact: CharacterContact { shape, .. } } in store.characters.touching.iter() {
        if !store.shapes.has(shape.slot(), DYNAMIC) {
            // Two characters have one contact, whichever of them found it.
            let swapped = shape > character && store.characters.find(shape.slot()).is_some();
            now.push(Begun { shapes: if swapped { [character, shape] } else { [shape, character] } });
        }
    }
    now.sort_unstable();
    now.dedup();
    let (before, events) = (&mut store.characters.begun, &mut store.events);
    for (kind, these, those) in [(EventKind::ContactEnd, &*before, &now), (EventKind::ContactBegin, &now, &*before)] {
        for pair in these.iter().filter(|pair| those.binary_search(pair).is_err()) {
            events.push(kind, pair.shapes.map(ShapeId::to_bits));
        }
    }
    before.clear();
    before.extend_from_slice(&now);
    store.characters.beginning = now;
}

/// The contacts of the character whose shape is in a slot.
pub(crate) fn character_contacts(store: &Store, shape: u32) -> impl Iterator<Item = CharacterContact> {
    let (touching, id) = (&store.characters.touching, store.shapes.id(shape));
    let own = touching[touching.partition_point(|entry| entry.character.slot() < shape)..].iter();
    own.take_while(move |entry| entry.character == id)
        .map(|entry| entry.contact)
        .filter(|contact| store.shapes.slots.find(contact.shape.to_bits()).is_some())
}
