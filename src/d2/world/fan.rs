//! A few rays that lie together, as those of a lidar do. One search of the static tree serves them all.

use super::CastHit;
use super::queries::first_on_ray;
use crate::d2::def::Ray;
use crate::d2::geometry::Aabb;
use crate::d2::store::Store;
use crate::def::AnyFilter;

/// The most rays that are tried as a fan.
pub(super) const MOST_RAYS: usize = 64;
/// With more static shapes than this around them, each ray is quicker to find its own way down the tree.
const MOST_SHAPES: usize = 48;

/// Gives each ray the hit that [`first_on_ray`] would. It uses the filter up.
pub(super) fn cast(store: &Store, rays: &[Ray], filter: &mut AnyFilter<'_>, hits: &mut [Option<CastHit>]) {
    let (mut shapes, space) = ([0; MOST_SHAPES], store.space());
    let Some(shapes) = statics_around(store, rays, filter, &mut shapes) else {
        return rays.iter().zip(hits).for_each(|(&ray, hit)| *hit = first_on_ray(store, ray, filter));
    };
    // The static shapes are in hand, so the rays need search only for the others.
    filter.fixed = false;
    let has_movers = filter.kinematic || filter.dynamic;
    for (&ray, hit) in rays.iter().zip(&mut *hits) {
        *hit = has_movers.then(|| first_on_ray(store, ray, filter)).flatten();
    }
    for &shape in shapes {
        let (center, reach) = (space.frame_of(shape).position, store.shapes.cores[shape as usize].reach);
        for (ray, best) in rays.iter().zip(&mut *hits) {
            // Most rays pass far from the circle around the shape. The margin is well above rounding.
            let (to_shape, along) = (center - ray.origin, ray.translation);
            let (aside, room) = (to_shape.cross(along), 1.01 * reach + 1e-5 * (to_shape.x.abs() + to_shape.y.abs()));
            if aside * aside > room * room * along.dot(along) {
                continue;
            }
            let hit = space.cast_ray_at(shape, ray).filter(|hit| filter.initial_overlaps || !hit.started_inside);
            let hit = hit.map(|hit| CastHit::new(store, shape, hit));
            *best = hit.filter(|hit| best.is_none_or(|best| hit.order(&best).is_lt())).or(*best);
        }
    }
}

/// Lists in `room` the static shapes near the rays that pass the filter, unless there are too many or no two rays to share them.
fn statics_around<'a>(store: &Store, rays: &[Ray], filter: &AnyFilter<'_>, room: &'a mut [u32]) -> Option<&'a [u32]> {
    let ends = rays.iter().flat_map(|ray| [ray.origin, ray.origin + ray.translation]);
    let bounds = ends.map(|end| Aabb::new(end, end)).reduce(Aabb::union).filter(|_| filter.fixed && rays.len() > 1)?;
    let (mut met, mut kept) = (0, 0);
    store.broad.statics.query(store.graph.members.lifted_in_focus(bounds), |shape| {
        met += 1;
        if met <= room.len() && store.space().passes(shape, filter) {
            room[kept] = shape;
            kept += 1;
        }
        met <= room.len()
    });
    (met <= room.len()).then(|| &room[..kept])
}
