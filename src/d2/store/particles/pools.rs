//! Particles that sleep, and the edits that wake them.
//!
//! Particles that touch fall asleep together, as a *pool*. An edit only marks a pool as woken, which costs nothing for
//! each particle. The next step then hands its particles back to the solver.

use super::Particles;
use crate::base::id::NONE;
use crate::d2::def::Filter;
use crate::d2::geometry::Aabb;
use crate::d2::math::Vec2;
use crate::d2::store::shapes::flags::SENSOR;
use crate::d2::store::space::Space;

/// How a particle stands to sleep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Repose {
    /// The seconds for which it has been slow. Zero while it sleeps.
    pub time: f32,
    /// The label of its pool, or [`NONE`].
    pub pool: u32,
}

impl Repose {
    pub const AWAKE: Self = Self { time: 0.0, pool: NONE };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pool {
    /// The slot that one of its particles had when it fell asleep.
    pub label: u32,
    /// Whatever its particles could feel reaches into this box.
    pub bounds: Aabb,
    pub woken: bool,
}

impl Particles {
    /// The index of the pool that has a label.
    pub fn find_pool(&self, label: u32) -> Option<usize> {
        self.pools.binary_search_by_key(&label, |pool| pool.label).ok()
    }

    pub fn is_awake(&self, row: usize) -> bool {
        self.find_pool(self.reposes[row].pool).is_none_or(|index| self.pools[index].woken)
    }

    /// Wakes a particle's pool, or restarts the particle's own timer.
    pub fn wake(&mut self, row: usize) {
        self.reposes[row].time = 0.0;
        if let Some(index) = self.find_pool(self.reposes[row].pool) {
            self.pools[index].woken = true;
        }
    }

    pub fn wake_all(&mut self) {
        self.reposes.iter_mut().for_each(|repose| repose.time = 0.0);
        self.pools.iter_mut().for_each(|pool| pool.woken = true);
    }

    /// Does away with the pools that are woken.
    pub fn dissolve_woken_pools(&mut self) {
        for row in 0..self.len() {
            if self.reposes[row].pool != NONE && self.is_awake(row) {
                self.reposes[row] = Repose::AWAKE;
                self.pooled -= 1;
            }
        }
        self.pools.retain(|pool| !pool.woken);
    }
}

/// Whether particles that have this `filter` collide with a shape, and it may be within `reach` of `region`.
pub(crate) fn is_near_particles(space: &Space<'_>, filter: Filter, shape: u32, region: Aabb, reach: f32) -> bool {
    if space.shapes.has(shape, SENSOR) || !filter.accepts(&space.shapes.filter(shape)) {
        return false;
    }
    let ((geometry, pose), half) = (space.placed(shape), (region.max - region.min) * 0.5);
    let gap = geometry.separation_from_point(pose, region.min + half);
    let depth = Vec2::new(gap.normal.x.abs(), gap.normal.y.abs()).dot(half);
    gap.distance - depth <= reach && geometry.bounds(pose).overlaps(region.inflated(reach))
}
