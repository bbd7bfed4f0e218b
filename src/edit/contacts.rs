//! Ending contacts.

use talux_scheduler::Team;

use super::disturb::seek_contacts;
use super::wake::keep_awake;
use super::{Bodies, Editable, Parts, Shapes, for_each_shape, with_sorted_events};
use crate::base::error::Result;
use crate::graph::caches::Change;
use crate::graph::colors::{UNSOLVED, VACANT};
use crate::graph::events::{Entry, EventKind};
use crate::graph::transitions::Transition;

/// Makes room for contacts with these keys, which are in order, once `ending` others have ended.
pub(crate) fn reserve_contacts(
    store: &mut impl Editable,
    keys: &[u64],
    ending: usize,
    team: Option<&mut Team<'_>>,
) -> Result<()> {
    let total = store.parts().graph.contacts.reserve(keys, ending)?;
    store.reserve_records(total, keys, team)
}

/// Ends a contact, with its event. It wakes nobody.
pub(crate) fn end_contact(store: &mut impl Editable, slot: u32) {
    let Parts { graph, bodies, shapes, events, caches, .. } = store.parts();
    let end = graph.end_of(slot);
    events.entries.push(event_of(shapes, &end));
    graph.apply_one(end, (bodies.order_mut(), caches));
    store.note_transition(&end);
}

/// Ends every contact, with its event. It wakes nobody.
pub(crate) fn end_all_contacts(store: &mut impl Editable) {
    with_sorted_events(store, |store| {
        for slot in 0..store.graph().contacts.colors.len() as u32 {
            if store.graph().contacts.colors[slot as usize] != VACANT {
                end_contact(store, slot);
            }
        }
    });
}

/// The event that reports a transition. A sensor comes first in it.
#[inline]
pub(crate) fn event_of(all: &impl Shapes, &Transition { shapes, color, begins, .. }: &Transition) -> Entry {
    let kind = match (color, begins) {
        (UNSOLVED, true) => EventKind::SensorBegin,
        (UNSOLVED, false) => EventKind::SensorEnd,
        (_, true) => EventKind::ContactBegin,
        (_, false) => EventKind::ContactEnd,
    };
    let shapes = if color == UNSOLVED { sensor_first(all, shapes) } else { shapes };
    Entry { kind, ids: shapes.map(|shape| all.slots().id(shape)) }
}

/// An overlap's shapes as its events name them. Of two sensors, the first detects sensors, and if both do it has the lower slot.
pub(crate) fn sensor_first(all: &impl Shapes, [a, b]: [u32; 2]) -> [u32; 2] {
    let rank = |shape| (!all.is_sensor(shape), !all.detects_sensors(shape), shape);
    if rank(a) < rank(b) { [a, b] } else { [b, a] }
}

/// Has `write` change whether a shape detects sensors. Its overlaps with sensors end, since the order in their events may
/// change, and those that still apply begin again in the next step.
pub(crate) fn change_detection<S: Editable>(store: &mut S, shape: u32, write: impl FnOnce(&mut S)) {
    end_contacts_where(store, shape, |store, slot| {
        store.graph().contacts.edges[slot as usize].shapes.iter().all(|&shape| store.shapes().is_sensor(shape))
    });
    write(store);
    if store.shapes().is_sensor(shape) {
        seek_contacts(store, shape);
    }
}

/// Calls `visit` with each contact of a shape. It may end the contact that it is given, and no other.
pub(crate) fn for_each_contact<S: Editable>(store: &mut S, shape: u32, mut visit: impl FnMut(&mut S, u32)) {
    let mut next = store.graph().contacts_of_shape(shape).next();
    while let Some(contact) = next {
        next = store.graph().contacts.after(contact);
        visit(store, contact.0);
    }
}

/// Keeps both bodies of a contact awake.
pub(crate) fn wake_contact(store: &mut impl Editable, slot: u32) {
    store.graph().contacts.edges[slot as usize].bodies.into_iter().for_each(|body| keep_awake(store, body));
}

/// Ends the contacts of a shape for which `ends` says so, and wakes the bodies that they held.
pub(crate) fn end_contacts_where<S: Editable>(store: &mut S, shape: u32, ends: impl Fn(&S, u32) -> bool) {
    with_sorted_events(store, |store| {
        for_each_contact(store, shape, |store, slot| {
            if ends(store, slot) {
                if store.graph().contacts.is_solved(slot) {
                    wake_contact(store, slot);
                }
                end_contact(store, slot);
                store.parts().caches.note(Change::PairRules);
            }
        });
    });
}

/// Ends the contacts of a shape that its filter, or a joint, no longer allows.
pub(crate) fn end_forbidden_contacts(store: &mut impl Editable, shape: u32) {
    end_contacts_where(store, shape, |store, slot| {
        !store.may_touch(store.graph().contacts.edges[slot as usize].shapes)
    });
}

/// Ends every contact between two bodies.
pub(crate) fn end_contacts_between(store: &mut impl Editable, mut bodies: [u32; 2]) {
    // The ground may have a map's worth of shapes, so walk the other's.
    if !store.graph().is_dynamic(bodies[0]) && store.graph().is_dynamic(bodies[1]) {
        bodies.reverse();
    }
    for_each_shape(store, bodies[0], |store, shape| {
        end_contacts_where(store, shape, |store, contact| {
            store.graph().contacts.edges[contact as usize].bodies.contains(&bodies[1])
        });
    });
    store.parts().caches.note(Change::PairRules);
}
