//! Puts calm particles to sleep, together with the bodies in them.
//!
//! Particles that touch form a *patch*. A calm patch is tied to everything awake in its box: other patches, and the
//! islands of bodies. If all that is tied together is calm, it sleeps, and each patch becomes a pool. Since a pool is
//! woken by whatever is awake in the same box, nothing falls asleep only to be woken in the next step.

use talux_kernels::BLOCK;
use talux_kernels::d2::particle::{Record, SUPPORT};

use super::order::{Order, position};
use super::sets::Sets;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::broad::cast::Among;
use crate::d2::geometry::Aabb;
use crate::d2::math::Vec2;
use crate::d2::step::sleep::lets_sleep;
use crate::d2::store::Store;
use crate::d2::store::particles::pools::is_near_particles;
use crate::d2::store::particles::{Pool, Repose};
use crate::d2::store::space::space;
use crate::edit::wake::put_islands_to_sleep;

/// Steps between checks, each of which costs about a tenth of a step.
pub(super) const CHECK_INTERVAL: u64 = 16;
/// A particle is slow below this share of `√(gravity × spacing)`, which is 3 cm/s with the defaults.
const SLOW: f32 = 0.03;
/// It has rested when it has been slow for this many times as long as a body must be. Waves take time to turn.
const PATIENCE: f32 = 2.0;
/// In a lake some particle is always slipping into a better place, so one in this many need not have rested.
const FIDGETS: u32 = 32;
/// Even those must not be more than this many times too fast.
const FIDGET_SPEED: f32 = 5.0;

/// What a particle must do to have rested.
#[derive(Clone, Copy)]
pub(super) struct Calm {
    pub speed: f32,
    time: f32,
}

impl Calm {
    pub fn of(store: &Store) -> Self {
        let speed = SLOW * (store.settings.gravity.length() * store.particles.settings.spacing).sqrt();
        Self { speed, time: PATIENCE * store.settings.time_to_sleep }
    }

    pub fn has_rested(self, repose: Repose) -> bool {
        repose.time >= self.time && repose.time > 0.0
    }
}

#[derive(Clone, Copy)]
struct Patch {
    pool: Pool,
    len: u32,
    fidgets: u32,
    restless: bool,
}

/// Which patch a body is tied to, or [`NONE`], and whether its island is known to let it sleep.
#[derive(Clone, Copy)]
struct Claim {
    patch: u32,
    willing: bool,
}

const UNCLAIMED: Claim = Claim { patch: NONE, willing: false };

pub(super) struct Settler {
    /// First of records, and then of patches.
    sets: Sets,
    /// The patch of each record.
    members: Buffer<u32>,
    patches: Buffer<Patch>,
    /// By body slot.
    claims: Buffer<Claim>,
    /// The awake dynamic bodies in the boxes of calm patches.
    bathers: Buffer<u32>,
}

impl Settler {
    pub fn new(memory: &Memory) -> Self {
        let (members, patches) = (Buffer::new(memory), Buffer::new(memory));
        Self { sets: Sets::new(memory), members, patches, claims: Buffer::new(memory), bathers: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, particles: usize, bodies: usize) -> Result<()> {
        self.sets.reserve(particles)?;
        self.members.reserve(particles)?;
        self.patches.reserve(particles)?;
        self.claims.reserve(bodies)?;
        self.bathers.reserve(bodies)
    }

    /// Finds the patches among sorted records, and returns whether any is calm. `ranks` gives the record of each row
    /// of jelly.
    pub fn find_patches(&mut self, store: &Store, order: &Order, records: &[Record], ranks: &[u32]) -> bool {
        let (particles, calm) = (&store.particles, Calm::of(store));
        self.sets.reset(records.len());
        order.for_each_touch(|one, other| self.sets.join(one, other));
        for (index, record) in (0..).zip(records).filter(|(_, record)| record.stiffness > 0.0) {
            for other in particles.links[record.row as usize].into_iter().filter(|&other| other != NONE) {
                self.sets.join(index, ranks[particles.rows[other as usize] as usize]);
            }
        }

        self.members.clear();
        self.patches.clear();
        for (index, record) in (0..).zip(records) {
            let (first, row, point) = (self.sets.first(index), record.row as usize, position(record));
            let bounds = Aabb::new(point, point).inflated(SUPPORT * particles.settings.spacing);
            if first == index {
                self.members.push(self.patches.len() as u32);
                let pool = Pool { label: particles.ids[row].slot(), bounds, woken: false };
                self.patches.push(Patch { pool, len: 0, fidgets: 0, restless: false });
            } else {
                self.members.push(self.members[first as usize]);
            }
            let patch = &mut self.patches[self.members[index as usize] as usize];
            patch.pool.bounds = patch.pool.bounds.union(bounds);
            patch.len += 1;
            patch.fidgets += u32::from(!calm.has_rested(particles.reposes[row]));
            patch.restless |= Vec2::from(record.velocity).length() > FIDGET_SPEED * calm.speed;
            patch.restless |= particles.info[row].lifetime < f64::INFINITY;
        }
        self.patches.iter_mut().for_each(|patch| patch.restless |= patch.fidgets > patch.len / FIDGETS);
        self.sets.reset(self.patches.len());
        self.patches.iter().any(|patch| !patch.restless)
    }

    /// Ties each calm patch to the particles and bodies that are awake in its box.
    pub fn tie_surroundings(&mut self, store: &Store, order: &Order, records: &[Record]) {
        self.claims.clear();
        self.claims.resize(store.bodies.info.len(), UNCLAIMED);
        self.bathers.clear();
        let Self { sets, members, patches, claims, bathers } = self;
        for (index, patch) in (0..).zip(patches.iter_mut()).filter(|(_, patch)| !patch.restless) {
            let bounds = patch.pool.bounds;
            for record in order.around(bounds, store.particles.settings.spacing) {
                let point = position(&records[record]);
                if members[record] != index && bounds.overlaps(Aabb::new(point, point)) {
                    sets.join(index, members[record]);
                }
            }
            store.broad.within(Among { fixed: true, moving: true }, bounds, |shape| {
                let body = store.shapes.body(shape);
                let driving = store.shapes.info[shape as usize].material.conveyor_speed != 0.0;
                if !((driving || store.bodies.rows.is_awake(body))
                    && is_near_particles(&store.space(), store.particles.settings.filter, shape, bounds, 0.0))
                {
                    return;
                }
                if driving || !store.bodies.is_dynamic(body) {
                    patch.restless = true;
                } else if claims[body as usize].patch == NONE {
                    claims[body as usize].patch = index;
                    bathers.push(body);
                } else {
                    sets.join(index, claims[body as usize].patch);
                }
            });
        }
    }

    /// Ties the islands of those bodies, and leaves the ones that may sleep in `store.walks.queue`.
    pub fn tie_islands(&mut self, store: &mut Store) {
        store.walks.queue.clear();
        let (space, series) = (space!(store), store.walks.marks.begin_series());
        let lets_sleep = |body: u32| lets_sleep(space, body);
        for &seed in self.bathers.iter() {
            let (Claim { patch, willing }, start) = (self.claims[seed as usize], store.walks.queue.len());
            if willing {
                continue;
            }
            let fresh = !store.walks.marks.has_reached_in(series, seed);
            if !(fresh && lets_sleep(seed) && store.walks.island(space.graph, seed, series, lets_sleep)) {
                self.patches[patch as usize].restless = true;
            }
            for &body in &store.walks.queue[start..] {
                let earlier = std::mem::replace(&mut self.claims[body as usize], Claim { patch, willing: true });
                if earlier.patch != NONE {
                    self.sets.join(patch, earlier.patch);
                }
            }
        }
    }

    /// Ties a body, if it is tied to anything, to the particles of a block that lean on it.
    pub fn tie_leaning(&mut self, body: u32, block: usize, ties: &[f32]) {
        let patch = self.claims[body as usize].patch;
        for (&member, _) in self.members[block * BLOCK..].iter().zip(ties).filter(|&(_, &tie)| tie > 0.0) {
            if patch != NONE {
                self.sets.join(patch, member);
            }
        }
    }

    /// Puts to sleep all that is tied to nothing restless. Needs room for the pools, and for the bodies' events.
    pub fn put_to_sleep(&mut self, store: &mut Store, records: &[Record]) {
        // A set's first patch comes before its others, so it gathers their unrest in one pass and gives it back in one.
        for index in 0..self.patches.len() {
            let restless = self.patches[index].restless;
            self.patches[self.sets.first(index as u32) as usize].restless |= restless;
        }
        for index in 0..self.patches.len() {
            self.patches[index].restless = self.patches[self.sets.first(index as u32) as usize].restless;
        }
        store.walks.queue.retain(|&body| !self.patches[self.claims[body as usize].patch as usize].restless);
        put_islands_to_sleep(store);

        let particles = &mut store.particles;
        for (record, &member) in records.iter().zip(self.members.iter()) {
            let (row, patch) = (record.row as usize, &self.patches[member as usize]);
            if !patch.restless {
                particles.reposes[row] = Repose { time: 0.0, pool: patch.pool.label };
                particles.velocities[row] = Vec2::ZERO;
                particles.pooled += 1;
            }
        }
        self.patches.iter().filter(|patch| !patch.restless).for_each(|patch| particles.pools.push(patch.pool));
        particles.pools.sort_short_by_key(|pool| pool.label);
    }
}
