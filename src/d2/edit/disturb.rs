//! Wakes the sleepers that an edit affects although they have no contact with what was edited.

use crate::base::buffer::Buffer;
use crate::base::id::NONE;
use crate::broad::Place;
use crate::broad::cast::Among;
use crate::d2::edit::placement::for_each_shape;
use crate::d2::edit::wake::{keep_awake, wake};
use crate::d2::geometry::Aabb;
use crate::d2::geometry::distance::separation;
use crate::d2::store::Store;
use crate::d2::store::housing::RESTING_OVERLAP;
use crate::d2::store::particles::Pool;
use crate::d2::store::particles::pools::is_near_particles;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::d2::store::space::{Space, space};

/// Wakes the sleepers that a static shape, new or just changed, reaches into. Awake shapes find theirs in a step.
pub(crate) fn wake_overlapped(store: &mut Store, shape: u32) {
    wake_pools(store, shape);
    if matches!(store.shapes.info[shape as usize].place, Place::Static(_)) {
        wake_around(store, shape, |store, [shape, other], distance| {
            let sensed = store.shapes.has(shape, SENSOR) || store.shapes.has(other, SENSOR);
            distance < if sensed { 0.0 } else { -RESTING_OVERLAP * store.settings.length_unit }
        });
    }
}

/// Wakes the dormant bodies that lean on a shape which is about to change or go.
pub(crate) fn wake_supported(store: &mut Store, shape: u32) {
    if store.shapes.info[shape as usize].place != Place::Nowhere {
        wake_pools(store, shape);
        wake_around(store, shape, leans_on);
    }
}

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

fn leans_on(store: &Store, [shape, other]: [u32; 2], distance: f32) -> bool {
    let solid = !store.shapes.has(shape, SENSOR) && !store.shapes.has(other, SENSOR);
    solid && distance <= store.settings.contact_margin() && store.bodies.info[store.shapes.body(other) as usize].dormant
}

/// Wakes the sleepers near `shape` that `affects` picks, and the dormant bodies that lean on those in turn.
fn wake_around(store: &mut Store, shape: u32, affects: fn(&Store, [u32; 2], f32) -> bool) {
    if store.broad.sleepers.len() == 0 {
        return;
    }
    let mut found = store.disturbed.take();
    store.walks.marks.begin();
    find_around(store, shape, affects, &mut found);
    let mut next = 0;
    while let Some(&body) = found.get(next) {
        next += 1;
        for_each_shape(store, body, |store, shape| find_around(store, shape, leans_on, &mut found));
    }
    let first_event = store.events.len();
    found.iter().for_each(|&body| wake(store, body));
    store.events.sort_from(first_event);
    found.clear();
    store.disturbed = found;
}

fn find_around(store: &mut Store, shape: u32, affects: fn(&Store, [u32; 2], f32) -> bool, found: &mut Buffer<u32>) {
    let (geometry, pose) = (store.shapes.geometry(shape), store.bodies.pose(store.shapes.body(shape)));
    let first = found.len();
    store.broad.sleepers.query(geometry.bounds(pose).inflated(store.settings.contact_margin()), |other| {
        let body = store.shapes.body(other);
        let seen = store.walks.marks.has_reached(body);
        if !seen && store.space().may_touch([shape, other]) {
            let distance = separation(&geometry, pose, &store.shapes.geometry(other), store.bodies.pose(body)).distance;
            let repeated = store.graph.shapes[other as usize].siblings != [NONE; 2] && found[first..].contains(&body);
            if affects(store, [shape, other], distance) && !repeated {
                found.push(body);
            }
        }
        true
    });
    for &body in &found[first..] {
        store.walks.marks.visit(body);
    }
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
