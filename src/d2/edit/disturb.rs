//! Wakes the sleepers that an edit affects although they have no contact with what was edited.

use crate::broad::cast::Among;
use crate::d2::geometry::Aabb;
use crate::d2::store::Store;
use crate::d2::store::particles::Pool;
use crate::d2::store::particles::pools::is_near_particles;
use crate::d2::store::shapes::flags::DYNAMIC;
use crate::d2::store::space::{Space, space};
use crate::edit::wake::keep_awake;

/// Keeps awake each dynamic body that has a shape near `bounds` which `affects` picks.
pub(crate) fn wake_within(store: &mut Store, bounds: Aabb, affects: impl Fn(&Space<'_>, u32) -> bool) {
    let (space, marks, found) = (space!(store), &mut store.walks.marks, &mut store.disturbed);
    marks.begin();
    space.broad.within(Among { fixed: false, moving: true }, bounds, |shape| {
        let body = space.shapes.body(shape);
        if space.shapes.has(shape, DYNAMIC) && !marks.has_reached(body) && affects(space, shape) {
            marks.visit(body);
            found.push(body);
        }
    });
    let first_event = store.events.len();
    while let Some(body) = store.disturbed.pop() {
        keep_awake(store, body);
    }
    store.events.sort_from(first_event);
}

/// Wakes the pools around a shape that is new, or is about to change, move or go.
#[inline]
pub(crate) fn wake_pools(store: &mut Store, shape: u32) {
    if !store.particles.pools.is_empty() {
        wake_pools_around(store, shape);
    }
}

fn wake_pools_around(store: &mut Store, shape: u32) {
    let (geometry, pose) = store.space().placed(shape);
    let around = geometry.bounds(pose);
    for index in 0..store.particles.pools.len() {
        let Pool { bounds, woken, .. } = store.particles.pools[index];
        if !woken
            && around.overlaps(bounds)
            && is_near_particles(space!(store), store.particles.settings.filter, shape, bounds, 0.0)
        {
            store.particles.pools[index].woken = true;
        }
    }
}
