//! Waking islands, and putting them to sleep.

use crate::d2::edit::disturb::wake_pools;
use crate::d2::edit::placement::{for_each_shape, place_shape};
use crate::d2::store::Store;
use crate::graph::caches::Change;
use crate::graph::events::EventKind;

/// Wakes a sleeping body and its island, with events. Does nothing to any other body.
#[inline]
pub(crate) fn wake(store: &mut Store, body: u32) {
    if store.bodies.is_asleep(body) {
        // A kinematic body belongs to no island. It wakes others only by moving.
        wake_from(store, body, store.graph.is_dynamic(body));
    }
}

/// Wakes a body and restarts its sleep timer, so that it has time to start falling if it has lost its support.
pub(crate) fn keep_awake(store: &mut Store, body: u32) {
    wake(store, body);
    let row = store.bodies.rows.row(body);
    store.bodies.rows.rest[row].time = 0.0;
}

/// Like [`keep_awake`], and if the body is static or kinematic, also wakes all that it touches or is joined to.
#[inline(always)]
pub(crate) fn wake_with_neighbors(store: &mut Store, body: u32) {
    let bodies = &store.bodies;
    if bodies.asleep > 0 && !(bodies.rows.is_awake(body) && store.graph.is_dynamic(body)) {
        wake_from(store, body, bodies.is_asleep(body) || !store.graph.is_dynamic(body));
    }
    let row = store.bodies.rows.row(body);
    store.bodies.rows.rest[row].time = 0.0;
}

/// Wakes `seed` if it is asleep, and if that `spreads`, the islands of its neighbours.
fn wake_from(store: &mut Store, seed: u32, spreads: bool) {
    let (first_event, Store { graph, bodies, walks, .. }) = (store.events.len(), &mut *store);
    walks.queue.clear();
    let mut claim = |body: u32| {
        let is_asleep = bodies.is_asleep(body);
        if is_asleep {
            bodies.rows.wake(body);
        }
        is_asleep
    };
    if claim(seed) {
        walks.queue.push(seed);
    }
    if spreads {
        walks.spread(graph, seed, claim);
    }
    for index in 0..store.walks.queue.len() {
        let body = store.walks.queue[index];
        store.bodies.asleep -= 1;
        store.bodies.info[body as usize].dormant = false;
        report_change(store, body, EventKind::Wake);
        if !store.particles.pools.is_empty() {
            for_each_shape(store, body, wake_pools);
        }
    }
    store.walks.queue.clear();
    store.events.sort_from(first_event);
}

/// Puts the awake bodies in the queue of `store.walks`, which must be whole islands, to sleep. Needs room for their events.
pub(crate) fn put_islands_to_sleep(store: &mut Store) {
    let first_event = store.events.len();
    while let Some(body) = store.walks.queue.pop() {
        store.bodies.rows.halt(body);
        store.bodies.asleep += 1;
        report_change(store, body, EventKind::Sleep);
    }
    store.events.sort_from(first_event);
}

fn report_change(store: &mut Store, body: u32, event: EventKind) {
    store.events.push(event, [store.bodies.slots.id(body), 0]);
    for_each_shape(store, body, place_shape);
    store.caches.note(Change::AwakeSet { is_jointed: store.graph.is_jointed(body) });
}
