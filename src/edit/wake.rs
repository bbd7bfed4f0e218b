//! Waking islands, and putting them to sleep.

use super::contacts::end_contacts_where;
use super::{Bodies, Editable, Parts, for_each_shape, with_sorted_events};
use crate::base::error::{Error, Result};
use crate::graph::caches::Change;
use crate::graph::events::EventKind;

/// Wakes a sleeping body and its island, with events. Does nothing to any other body.
#[inline]
pub(crate) fn wake(store: &mut impl Editable, body: u32) {
    if store.bodies().is_asleep(body) {
        // A kinematic body belongs to no island. It wakes others only by moving.
        wake_from(store, body, store.graph().is_dynamic(body));
    }
}

/// Wakes a body and restarts its sleep timer, so that it has time to start falling if it has lost its support.
pub(crate) fn keep_awake(store: &mut impl Editable, body: u32) {
    wake(store, body);
    store.parts().bodies.restart_sleep_timer(body);
}

/// Like [`keep_awake`], and if the body is static or kinematic, also wakes all that it touches or is joined to.
#[inline(always)]
pub(crate) fn wake_with_neighbors(store: &mut impl Editable, body: u32) {
    let (bodies, graph) = (store.bodies(), store.graph());
    if bodies.asleep() > 0 && !(bodies.order().is_awake(body) && graph.is_dynamic(body)) {
        wake_from(store, body, bodies.is_asleep(body) || !graph.is_dynamic(body));
    }
    store.parts().bodies.restart_sleep_timer(body);
}

/// Wakes `seed` if it is asleep, and if that `spreads`, the islands of its neighbours.
fn wake_from<S: Editable>(store: &mut S, seed: u32, spreads: bool) {
    let Parts { graph, bodies, walks, .. } = store.parts();
    walks.queue.clear();
    let mut claim = |body: u32| {
        let is_asleep = bodies.is_asleep(body);
        if is_asleep {
            bodies.wake(body);
        }
        is_asleep
    };
    if claim(seed) {
        walks.queue.push(seed);
    }
    if spreads {
        walks.spread(graph, seed, claim);
    }
    with_sorted_events(store, |store| {
        for index in 0..store.walks().queue.len() {
            let body = store.walks().queue[index];
            report_change(store, body, EventKind::Wake);
            for_each_shape(store, body, S::wake_others_around);
        }
    });
    store.parts().walks.queue.clear();
}

/// Puts the awake bodies in the queue of the walks, which must be whole islands, to sleep. Needs room for their events.
pub(crate) fn put_islands_to_sleep(store: &mut impl Editable) {
    with_sorted_events(store, |store| {
        while let Some(body) = store.parts().walks.queue.pop() {
            store.parts().bodies.put_to_sleep(body);
            report_change(store, body, EventKind::Sleep);
        }
    });
}

fn report_change<S: Editable>(store: &mut S, body: u32, event: EventKind) {
    for_each_shape(store, body, S::place_shape);
    let Parts { graph, bodies, events, caches, .. } = store.parts();
    events.push(event, [bodies.slots().id(body), bodies.user_data(body)]);
    caches.note(Change::AwakeSet { is_jointed: graph.is_jointed(body) });
}

/// Stops an awake body and its island, and puts them to sleep.
pub(crate) fn force_sleep(store: &mut impl Editable, body: u32) -> Result<()> {
    let Parts { graph, bodies, events, .. } = store.parts();
    if !bodies.order().is_awake(body) {
        return Ok(());
    }
    events.reserve(graph.contacts.len() + 2 * bodies.slots().live)?;
    store.reserve_sleep()?;
    if !find_willing_island(store, body) {
        return Err(Error::Invalid(
            "a body cannot sleep while its island has a body that may not, or touches a moving kinematic one",
        ));
    }
    // A teleport leaves contacts for the next step to end, and that step will not look at sleepers.
    let Parts { walks, disturbed, .. } = store.parts();
    std::mem::swap(&mut walks.queue, disturbed);
    with_sorted_events(store, |store| {
        while let Some(member) = store.parts().disturbed.pop() {
            for_each_shape(store, member, |store, shape| end_contacts_where(store, shape, has_parted));
        }
    });

    find_willing_island(store, body);
    // Nor will it begin any, so they may lean on things that they have no contact with.
    let Parts { bodies, walks, .. } = store.parts();
    walks.queue.iter().for_each(|&member| bodies.make_dormant(member));
    put_islands_to_sleep(store);
    Ok(())
}

/// Puts in the queue of the walks what must sleep with `seed`, if all of it may.
fn find_willing_island(store: &mut impl Editable, seed: u32) -> bool {
    let Parts { graph, bodies, walks, .. } = store.parts();
    let lets_sleep = |body| if graph.is_dynamic(body) { bodies.may_sleep(body) } else { bodies.is_still(body) };
    walks.queue.clear();
    if !graph.is_dynamic(seed) {
        walks.queue.push(seed);
        return bodies.may_sleep(seed);
    }
    let series = walks.marks.begin_series();
    bodies.may_sleep(seed) && walks.island(graph, seed, series, lets_sleep)
}

fn has_parted(store: &impl Editable, contact: u32) -> bool {
    let contacts = &store.graph().contacts;
    let margin = if contacts.is_solved(contact) { store.contact_margin() } else { 0.0 };
    store.separation(contacts.edges[contact as usize].shapes) > margin
}
