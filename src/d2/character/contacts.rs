//! What characters touch. It is found after every one of them has moved.

use super::Plane;
use super::plan::Plan;
use super::probe::Probe;
use crate::base::sort::SortShort;
use crate::d2::def::BodyType;
use crate::d2::store::Store;
use crate::d2::store::characters::CharacterContact;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::graph::characters::{Surface, Touching};

/// Ends the reported contacts that edits have parted, or have handed over to the solver. Needs room for their
/// events.
pub(crate) fn end_edited_character_contacts(Store { characters, events, shapes, bodies, .. }: &mut Store) {
    characters.end_edited(events, |id| {
        shapes.slots.find(id.to_bits()).is_some_and(|shape| {
            let traits = &bodies.info[shapes.body(shape) as usize].traits;
            traits.enabled && traits.kind != BodyType::Dynamic && !shapes.has(shape, SENSOR)
        })
    });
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
        planes.sort_short_by_key(|plane| plane.shape.slot());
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
pub(crate) fn report_character_contacts(Store { characters, events, shapes, .. }: &mut Store) {
    characters.report(events, |contact| Some(contact.shape).filter(|shape| !shapes.has(shape.slot(), DYNAMIC)));
}

/// The contacts of the character whose shape is in a slot.
pub(crate) fn character_contacts(store: &Store, shape: u32) -> impl Iterator<Item = CharacterContact> {
    let contacts = store.characters.contacts_of(store.shapes.id(shape));
    contacts.filter(|contact| store.shapes.slots.find(contact.shape.to_bits()).is_some())
}
