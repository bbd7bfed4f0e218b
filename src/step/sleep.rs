//! Puts to sleep the islands in which every body has been slow for long enough.

use talux_kernels::body::Rest;

use crate::store::Store;

/// Seconds between checks. A check may walk every slow body, so doing it in each step would cost more than it saves.
const CHECK_INTERVAL: f32 = 0.06;

fn has_rested(store: &Store, rest: &Rest) -> bool {
    rest.time >= store.settings.time_to_sleep && rest.time > 0.0
}

/// Whether a body lets an island that it is in or touches sleep. Of another type, only a body that is moving does not.
pub(super) fn lets_sleep(store: &Store, body: u32) -> bool {
    let (rows, row) = (&store.bodies.rows, store.bodies.rows.row(body));
    let velocity = rows.velocities[row];
    if velocity.inverse_mass > 0.0 {
        has_rested(store, &rows.rest[row])
    } else {
        velocity.linear == [0.0; 2] && velocity.angular == 0.0
    }
}

pub(super) fn check(store: &mut Store, dt: f32, drowsy: bool) {
    store.clock.since_sleep_check = crate::math::min(store.clock.since_sleep_check + dt, CHECK_INTERVAL);
    if !(drowsy && store.settings.sleep && store.clock.since_sleep_check >= CHECK_INTERVAL) {
        return;
    }
    store.clock.since_sleep_check = 0.0;
    store.island.clear();
    let first_walk = store.bodies.begin_walks();
    for row in 0..store.bodies.rows.awake {
        let body = store.bodies.rows.slots[row];
        if has_rested(store, &store.bodies.rows.rest[row]) && store.bodies.links[body as usize].visit < first_walk {
            if store.bodies.is_dynamic(body) {
                store.walk_island(body, first_walk, lets_sleep);
            } else {
                store.island.push(body);
            }
        }
    }
    store.put_island_to_sleep();
}
