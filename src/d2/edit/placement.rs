//! Keeps each shape's box in the right part of the broad phase.

use crate::base::error::Result;
use crate::broad::Place;
use crate::broad::awake::Proxy;
use crate::d2::def::BodyType;
use crate::d2::edit::seams::mark_seams;
use crate::d2::geometry::Aabb;
use crate::d2::store::Store;
use crate::graph::caches::Change;

/// Makes room for `fixed` more shapes on static bodies and `moving` more on others, asleep or awake.
pub(crate) fn reserve_places(store: &mut Store, fixed: usize, moving: usize) -> Result<()> {
    let moving = store.shapes.slots.live - store.shapes.fixed + moving;
    store.broad.reserve(store.shapes.fixed + fixed, moving, store.bodies.asleep > 0)
}

/// Makes room for every body to fall asleep.
pub(crate) fn reserve_sleep(store: &mut Store) -> Result<()> {
    store.broad.sleepers.reserve(store.shapes.slots.live - store.shapes.fixed)
}

/// Puts a shape's box where its body's state and pose say.
pub(crate) fn place_shape(store: &mut Store, shape: u32) {
    let bounds = place_box(store, shape);
    if matches!(store.shapes.info[shape as usize].place, Place::Static(_)) {
        mark_seams(store, shape, bounds);
    }
}

/// The same without marking its seams. Returns the box.
pub(crate) fn place_box(store: &mut Store, shape: u32) -> Aabb {
    let body = store.shapes.body(shape);
    let (traits, geometry) = (&store.bodies.info[body as usize].traits, store.shapes.geometry(shape));
    let bounds = geometry.bounds(store.bodies.pose(body)).inflated(store.settings.box_margin());
    let [tight, padded] = [bounds, bounds.inflated(store.broad.skin)].map(|it| store.graph.members.lifted(body, it));
    let place = &mut store.shapes.info[shape as usize].place;
    store.caches.note(Change::Boxes);
    if let (Place::Awake(index), true) = (*place, store.bodies.rows.is_awake(body)) {
        store.broad.awake.set_bounds(index, padded);
        return bounds;
    }
    store.broad.remove(*place);
    *place = if !traits.enabled {
        Place::Nowhere
    } else if traits.kind == BodyType::Static {
        Place::Static(store.broad.statics.insert(tight, shape))
    } else if store.bodies.rows.is_awake(body) {
        let (middle, half) = geometry.local_bounds();
        let (middle, half, radius) = ((geometry.center() + middle).into(), half.into(), geometry.radius());
        Place::Awake(store.broad.awake.insert(Proxy { shape, body, middle, half, radius }, padded))
    } else {
        Place::Sleeping(store.broad.sleepers.insert(tight, shape))
    };
    bounds
}

/// Has all boxes count from another origin.
#[cold]
pub(crate) fn move_origin(store: &mut Store, origin: [f64; 2]) {
    store.broad.set_origin(origin);
    for shape in 0..store.shapes.info.len() as u32 {
        if store.shapes.info[shape as usize].place != Place::Nowhere {
            place_box(store, shape);
        }
    }
    store.broad.awake.note_new_origin();
}

/// Takes a shape's box out of the broad phase.
pub(crate) fn unplace_shape(store: &mut Store, shape: u32) {
    store.broad.remove(std::mem::replace(&mut store.shapes.info[shape as usize].place, Place::Nowhere));
    store.caches.note(Change::Boxes);
}

/// Keeps the awake shapes that were created since the last step in enough order for queries.
#[inline]
pub(crate) fn sort_newest(store: &mut Store) {
    store.broad.awake.sort_newest(|index, shape| store.shapes.info[shape as usize].place = Place::Awake(index));
}
