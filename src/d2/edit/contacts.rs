//! Beginning and ending contacts.

use crate::base::error::Result;
use crate::d2::edit::wake::keep_awake;
use crate::d2::store::Store;
use crate::d2::store::bodies::Bodies;
use crate::d2::store::shapes::Shapes;
use crate::d2::store::shapes::flags::SENSOR;
use crate::graph::caches::Change;
use crate::graph::colors::{CROWDED, UNSOLVED};
use crate::graph::events::{Entry, EventKind};
use crate::graph::transitions::Transition;

/// Makes room for contacts with these keys, which are in order, once `ending` others have ended.
pub(crate) fn reserve_contacts(store: &mut Store, keys: &[u64], ending: usize) -> Result<()> {
    let total = store.graph.contacts.reserve(keys, ending)?;
    store.contacts.reserve(total)
}

/// Adds a contact of a colour that its bodies have free, without an event. The caller must write its record.
pub(crate) fn add_contact(store: &mut Store, shapes: [u32; 2], color: u8) -> u32 {
    let begin =
        Transition { shapes, bodies: shapes.map(|shape| store.shapes.body(shape)), slot: 0, color, begins: true };
    count_crowding(&mut store.bodies, &begin);
    store.graph.apply_one(begin, (&mut store.bodies.rows.order, &mut store.caches))
}

/// Ends a contact, with its event. It wakes nobody.
pub(crate) fn end_contact(store: &mut Store, slot: u32) {
    let end = store.graph.end_of(slot);
    store.events.entries.push(event_of(&store.shapes, &end));
    count_crowding(&mut store.bodies, &end);
    store.graph.apply_one(end, (&mut store.bodies.rows.order, &mut store.caches));
}

/// Keeps the count of each body's contacts that have no colour.
#[inline]
pub(crate) fn count_crowding(bodies: &mut Bodies, transition: &Transition) {
    if transition.color == CROWDED {
        for row in transition.bodies.map(|body| bodies.rows.row(body)) {
            bodies.rows.mobility[row].crowding += if transition.begins { 1.0 } else { -1.0 };
        }
    }
}

/// The event that reports a transition. A sensor comes first in it.
#[inline]
pub(crate) fn event_of(all: &Shapes, &Transition { shapes: [a, b], color, begins, .. }: &Transition) -> Entry {
    let kind = match (color, begins) {
        (UNSOLVED, true) => EventKind::SensorBegin,
        (UNSOLVED, false) => EventKind::SensorEnd,
        (_, true) => EventKind::ContactBegin,
        (_, false) => EventKind::ContactEnd,
    };
    let shapes = if color == UNSOLVED && all.has(b, SENSOR) { [b, a] } else { [a, b] };
    Entry { kind, ids: shapes.map(|shape| all.slots.id(shape)) }
}

/// Calls `visit` with each contact of a shape. It may end the contact that it is given, and no other.
pub(crate) fn for_each_contact(store: &mut Store, shape: u32, mut visit: impl FnMut(&mut Store, u32)) {
    let mut next = store.graph.contacts_of_shape(shape).next();
    while let Some(contact) = next {
        next = store.graph.contacts.after(contact);
        visit(store, contact.0);
    }
}

/// Ends the contacts of a shape for which `ends` says so, and wakes the bodies that they held.
pub(crate) fn end_contacts_where(store: &mut Store, shape: u32, ends: impl Fn(&Store, u32) -> bool) {
    let first_event = store.events.len();
    for_each_contact(store, shape, |store, slot| {
        if ends(store, slot) {
            if store.graph.contacts.is_solved(slot) {
                store.graph.contacts.edges[slot as usize].bodies.into_iter().for_each(|body| keep_awake(store, body));
            }
            end_contact(store, slot);
            store.caches.note(Change::PairRules);
        }
    });
    store.events.sort_from(first_event);
}

/// Ends the contacts of a shape that its filter, or a joint, no longer allows.
pub(crate) fn end_forbidden_contacts(store: &mut Store, shape: u32) {
    end_contacts_where(store, shape, |store, slot| {
        !store.space().may_touch(store.graph.contacts.edges[slot as usize].shapes)
    });
}

/// Makes the next step collide the shape's contacts afresh.
pub(crate) fn outdate_manifolds(Store { graph, contacts, .. }: &mut Store, shape: u32) {
    graph.contacts_of_shape(shape).for_each(|(slot, _)| contacts.records[slot as usize].manifold.reach = f32::INFINITY);
}
