//! Wakes the pools that something is about to disturb, and the bodies in them.

use talux_kernels::d2::particle::Record;

use super::carriers::Carriers;
use super::order::{Order, position};
use crate::base::error::Result;
use crate::broad::Region;
use crate::d2::edit::disturb::wake_within;
use crate::d2::geometry::Aabb;
use crate::d2::math::{Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::particles::pools::is_near_particles;

/// Wakes the pools that an awake body could reach within `dt`.
pub(super) fn near_bodies(store: &mut Store, carriers: &Carriers, dt: f32) {
    let Some(region) = store.particles.pools.iter().map(|pool| pool.bounds).reduce(Aabb::union) else { return };
    let longest = carriers.longest_sweep(store, region, dt);
    for index in 0..store.particles.pools.len() {
        let (bounds, mut reached) = (store.particles.pools[index].bounds, false);
        let around = bounds.inflated(longest).seen_from(store.broad.origin());
        store.broad.awake.search(
            |boxes| boxes.overlapping(around),
            |shape| {
                let (sweep, _) = carriers.sweep(store, store.shapes.body(shape), dt);
                reached = reached
                    || is_near_particles(
                        &store.space(),
                        store.particles.settings.filter,
                        shape,
                        bounds,
                        min(sweep, longest),
                    );
            },
        );
        store.particles.pools[index].woken |= reached;
    }
}

/// Wakes the pools that an awake particle could reach within `dt`, and returns whether there are any.
pub(super) fn near_particles(store: &mut Store, order: &Order, records: &[Record], dt: f32) -> bool {
    if store.particles.pools.is_empty() {
        return false;
    }
    let (spacing, fall) = (store.particles.settings.spacing, store.settings.gravity.length() * dt);
    let travel = |record: &Record| (Vec2::from(record.velocity).length() + fall) * dt;
    let (farthest, mut any) = (records.iter().map(travel).fold(0.0, max), false);
    for pool in store.particles.pools.iter_mut() {
        pool.woken = order.around(pool.bounds.inflated(farthest), spacing).any(|index| {
            let (record, point) = (&records[index], position(&records[index]));
            pool.bounds.inflated(travel(record)).overlaps(Aabb::new(point, point))
        });
        any |= pool.woken;
    }
    any
}

/// Hands the particles of the woken pools back to the solver, and wakes the bodies in those pools.
pub(super) fn release(store: &mut Store) -> Result<()> {
    let woken = |store: &Store| store.particles.pools.iter().filter(|pool| pool.woken).count();
    let mut done = 0;
    // A body that wakes may wake another pool.
    while done < woken(store) {
        done = woken(store);
        store.events.reserve(store.bodies.asleep)?;
        for index in 0..store.particles.pools.len() {
            let (pool, filter) = (store.particles.pools[index], store.particles.settings.filter);
            if pool.woken {
                wake_within(store, pool.bounds, |space, shape| {
                    space.bodies.is_asleep(space.shapes.body(shape))
                        && is_near_particles(space, filter, shape, pool.bounds, 0.0)
                });
            }
        }
    }
    if done > 0 {
        store.particles.dissolve_woken_pools();
    }
    Ok(())
}
