//! Wakes the sleepers that an edit of a shape affects, whether or not they have a contact with it.

use super::contacts::{end_contacts_where, for_each_contact, wake_contact};
use super::joints::{for_each_joint, wake_joint};
use super::wake::{keep_awake, wake, wake_with_neighbors};
use super::{Bodies, Editable, Parts, Shapes, for_each_shape, with_sorted_events};
use crate::base::buffer::Buffer;
use crate::base::id::NONE;
use crate::broad::Place;
use crate::graph::caches::Change;
use crate::graph::colors::UNSOLVED;

/// A body that a static shape overlaps by no more than this, in metres, is only resting on it.
pub(crate) const RESTING_OVERLAP: f32 = 0.005;

/// Wakes the sleepers that a static shape, new or just changed, reaches into. Awake shapes find theirs in a step.
pub(crate) fn wake_overlapped(store: &mut impl Editable, shape: u32) {
    store.wake_others_around(shape);
    if matches!(store.shapes().place(shape), Place::Static(_)) {
        wake_around(store, shape, |store, pair| {
            store.separation(pair) < if is_sensed(store, pair) { 0.0 } else { -RESTING_OVERLAP * store.length_unit() }
        });
    }
}

/// Wakes the dormant bodies that lean on a shape which is about to change or go.
pub(crate) fn wake_supported(store: &mut impl Editable, shape: u32) {
    if store.shapes().place(shape) != Place::Nowhere {
        store.wake_others_around(shape);
        wake_around(store, shape, leans_on);
    }
}

/// Wakes all that touches a shape or leans on it, so that the next step looks at those pairs again.
pub(crate) fn wake_touching(store: &mut impl Editable, shape: u32) {
    wake_supported(store, shape);
    for_each_contact(store, shape, wake_contact);
}

/// Wakes whoever must be awake for the next step to find a shape's new contacts.
pub(crate) fn seek_contacts(store: &mut impl Editable, shape: u32) {
    keep_awake(store, store.shapes().body(shape));
    wake_overlapped(store, shape);
    store.parts().caches.note(Change::PairRules);
}

/// Has `write_pose` move a body that is not awake, and wakes what it leaves and what it comes to.
pub(crate) fn teleport_resting<S: Editable>(store: &mut S, body: u32, write_pose: impl FnOnce(&mut S)) {
    with_sorted_events(store, |store| {
        for_each_shape(store, body, wake_touching);
        wake_with_neighbors(store, body);
        write_pose(store);
        for_each_shape(store, body, S::place_shape);
        for_each_shape(store, body, wake_overlapped);
    });
}

/// Leaves a body with no contacts, boxes or solved joints, and wakes it and what it held. Needs room for its joints in
/// [`Parts::disturbed`].
pub(crate) fn withdraw<S: Editable>(store: &mut S, body: u32, unplace_shape: impl Fn(&mut S, u32)) {
    wake_with_neighbors(store, body);
    for_each_joint(store, body, |store, joint| {
        wake_joint(store, joint);
        let Parts { graph, caches, .. } = store.parts();
        graph.set_joint_color(joint, UNSOLVED, caches);
    });
    for_each_shape(store, body, |store, shape| {
        end_contacts_where(store, shape, |_, _| true);
        wake_supported(store, shape);
        unplace_shape(store, shape);
    });
    store.parts().caches.note(Change::AwakeSet { is_jointed: false });
}

fn is_sensed(store: &impl Editable, pair: [u32; 2]) -> bool {
    pair.into_iter().any(|shape| store.shapes().is_sensor(shape))
}

fn leans_on(store: &impl Editable, pair @ [_, other]: [u32; 2]) -> bool {
    !is_sensed(store, pair)
        && store.bodies().is_dormant(store.shapes().body(other))
        && store.separation(pair) <= store.contact_margin()
}

/// Wakes the sleepers near `shape` that `affects` picks, and the dormant bodies that lean on those in turn.
fn wake_around<S: Editable>(store: &mut S, shape: u32, affects: fn(&S, [u32; 2]) -> bool) {
    if store.bodies().asleep() == 0 {
        return;
    }
    let mut found = store.parts().disturbed.take();
    store.parts().walks.marks.begin();
    find_around(store, shape, affects, &mut found);
    let mut next = 0;
    while let Some(&body) = found.get(next) {
        next += 1;
        for_each_shape(store, body, |store, shape| find_around(store, shape, leans_on, &mut found));
    }
    with_sorted_events(store, |store| found.iter().for_each(|&body| wake(store, body)));
    found.clear();
    *store.parts().disturbed = found;
}

fn find_around<S: Editable>(store: &mut S, shape: u32, affects: fn(&S, [u32; 2]) -> bool, found: &mut Buffer<u32>) {
    let first = found.len();
    store.sleepers_near(shape, |other| {
        let body = store.shapes().body(other);
        if !store.walks().marks.has_reached(body) && store.may_touch([shape, other]) {
            let repeated = store.graph().shapes[other as usize].siblings != [NONE; 2] && found[first..].contains(&body);
            if !repeated && affects(store, [shape, other]) {
                found.push(body);
            }
        }
    });
    for &body in &found[first..] {
        store.parts().walks.marks.visit(body);
    }
}
