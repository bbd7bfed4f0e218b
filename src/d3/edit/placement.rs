//! Keeps each shape's box in the right part of the broad phase.

use crate::base::error::Result;
use crate::base::float::max;
use crate::broad::Place;
use crate::broad::awake::Proxy;
use crate::d3::collide::orbit;
use crate::d3::geometry::Aabb;
use crate::d3::store::shapes::MOVING_MESH;
use crate::d3::store::{Store, space};
use crate::def::BodyType;
use crate::graph::caches::Change;

/// Makes room for `fixed` more shapes on static bodies and `moving` more on others, asleep or awake.
pub(crate) fn reserve_places(store: &mut Store, fixed: usize, moving: usize) -> Result<()> {
    let moving = store.shapes.slots.live - store.shapes.fixed + moving;
    store.broad.reserve(store.shapes.fixed + fixed, moving, store.bodies.asleep > 0)
}

/// Puts a shape's box where its body's state, pose and velocity say.
pub(crate) fn place_shape(store: &mut Store, shape: u32) {
    let (body, is_mesh) = (store.shapes.body(shape), store.shapes.is_mesh(shape));
    store.shapes.write_flag(shape, MOVING_MESH, is_mesh && store.bodies.info[body as usize].can_move());
    let (geometry, orbit) = (store.shapes.geometry(shape), orbit(space!(store), shape));
    let (traits, is_awake) = (&store.bodies.info[body as usize].traits, store.bodies.rows.is_awake(body));
    let ahead = space!(store).foresight(max(store.boxed_ahead, 0.0)).move_of(store.bodies.velocity(body).0.into());
    let (bounds, size) = match orbit {
        None => (geometry.bounds(store.bodies.pose(body)), geometry.half.length()),
        Some(radius) => (Aabb::around(store.bodies.center_pose(body).position, radius), radius),
    };
    // A millionth of its size covers the rounding of a large shape's corners.
    let bounds = bounds.inflated(store.settings.box_margin() + 1e-6 * size);
    let (swept, old) = (bounds.swept(ahead.into()).inflated(store.broad.skin), store.shapes.info[shape as usize].place);
    let [bounds, swept] = [bounds, swept].map(|it| store.graph.members.lifted(body, it));
    store.caches.note(Change::Boxes);
    // A mesh needs a new proxy, since it may have begun or ceased to turn.
    if let (Place::Awake(index), true) = (old, is_awake && !is_mesh) {
        return store.broad.awake.set_bounds(index, swept);
    }
    store.broad.remove(old);
    store.shapes.info[shape as usize].place = if !traits.enabled {
        Place::Nowhere
    } else if traits.kind == BodyType::Static {
        Place::Static(store.broad.statics.insert(bounds, shape))
    } else if is_awake {
        let (middle, half, radius) = match orbit {
            None => (geometry.center.into(), geometry.rotation.spread(geometry.half).into(), geometry.radius),
            Some(radius) => (store.bodies.local_center(body).into(), [0.0; 3], radius),
        };
        Place::Awake(store.broad.awake.insert(Proxy { shape, body, middle, half, radius }, swept))
    } else {
        Place::Sleeping(store.broad.sleepers.insert(bounds, shape))
    };
}

/// Has all boxes count from another origin.
#[cold]
pub(crate) fn move_origin(store: &mut Store, origin: [f64; 3]) {
    store.broad.set_origin(origin);
    for shape in 0..store.shapes.info.len() as u32 {
        if store.shapes.info[shape as usize].place != Place::Nowhere {
            place_shape(store, shape);
        }
    }
    store.broad.awake.note_new_origin();
}

/// Takes a shape's box out of the broad phase.
pub(crate) fn unplace_shape(store: &mut Store, shape: u32) {
    store.broad.remove(std::mem::replace(&mut store.shapes.info[shape as usize].place, Place::Nowhere));
    store.caches.note(Change::Boxes);
}
