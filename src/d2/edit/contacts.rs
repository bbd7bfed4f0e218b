//! Beginning and ending contacts.

use crate::base::error::Result;
use crate::d2::edit::wake::keep_awake;
use crate::d2::store::Store;
use crate::d2::store::shapes::flags::SENSOR;
use crate::graph::caches::Change;
use crate::graph::colors::{CROWDED, UNSOLVED};
use crate::graph::events::EventKind;

/// Makes room for contacts with these keys, which are in order, once `ending` others have ended.
pub(crate) fn reserve_contacts(store: &mut Store, keys: &[u64], ending: usize) -> Result<()> {
    let total = store.graph.contacts.reserve(keys, ending)?;
    store.contacts.reserve(total)
}

/// Begins a contact between [oriented](crate::d2::store::shapes::Shapes::orient) shapes, with its event. The caller must
/// write its record.
#[inline]
pub(crate) fn begin_contact(store: &mut Store, shapes: [u32; 2]) -> u32 {
    let is_sensed = shapes.iter().any(|&shape| store.shapes.has(shape, SENSOR));
    let color = if is_sensed { UNSOLVED } else { store.graph.contact_color(shapes) };
    report_contact(store, shapes, color, [EventKind::ContactBegin, EventKind::SensorBegin]);
    add_contact(store, shapes, color)
}

/// Adds a contact of a colour that its bodies have free. The caller must write its record.
#[inline]
pub(crate) fn add_contact(store: &mut Store, shapes: [u32; 2], color: u8) -> u32 {
    let slot = store.graph.add_contact(shapes, color, &mut store.bodies.rows.order, &mut store.caches);
    count_crowding(store, slot, 1.0);
    slot
}

/// Ends a contact, with its event. It wakes nobody.
#[inline]
pub(crate) fn end_contact(store: &mut Store, slot: u32) {
    let (shapes, color) =
        (store.graph.contacts.edges[slot as usize].shapes, store.graph.contacts.colors[slot as usize]);
    report_contact(store, shapes, color, [EventKind::ContactEnd, EventKind::SensorEnd]);
    count_crowding(store, slot, -1.0);
    store.graph.remove_contact(slot, &mut store.bodies.rows.order, &mut store.caches);
}

#[inline]
fn count_crowding(Store { graph, bodies, .. }: &mut Store, slot: u32, change: f32) {
    if graph.contacts.colors[slot as usize] == CROWDED {
        for row in graph.contacts.edges[slot as usize].bodies.map(|body| bodies.rows.row(body)) {
            bodies.rows.mobility[row].crowding += change;
        }
    }
}

#[inline]
fn report_contact(store: &mut Store, [a, b]: [u32; 2], color: u8, [solid, sensed]: [EventKind; 2]) {
    let (kind, shapes) = match color {
        UNSOLVED if store.shapes.has(b, SENSOR) => (sensed, [b, a]),
        UNSOLVED => (sensed, [a, b]),
        _ => (solid, [a, b]),
    };
    store.events.push(kind, shapes.map(|shape| store.shapes.slots.id(shape)));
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
