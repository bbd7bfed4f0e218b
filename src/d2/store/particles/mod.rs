//! Particles, in dense rows that the public API lends out as they are.
//!
//! Unlike bodies' rows, these are part of the state: they change only when a particle is made or destroyed, and their
//! order breaks ties in a step.

mod fill;
pub(crate) mod pools;

use talux_kernels::d2::particle::LINKS;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::{Result, check};
use crate::base::id::{BodyId, NONE, ParticleId};
use crate::base::limits::MAX_PARTICLES;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d2::def::{ParticleDef, ParticleMaterial, ParticleSettings};
use crate::d2::math::{Position, Vec2};
pub(crate) use pools::{Pool, Repose};

/// What a step reads of a particle and does not change, but for the lifetime.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Particle {
    pub material: ParticleMaterial,
    /// Of its springs. Zero unless it was made as jelly.
    pub stiffness: f32,
    /// The seconds that it has left, or infinity.
    pub lifetime: f64,
    pub user_data: u64,
}

/// What particles remember of a dynamic body near them, since they move before it does and have to guess its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Immersed {
    pub body: BodyId,
    /// From where the body is to where the particles last saw it: along x, along y, and in angle.
    pub lag: [f32; 3],
    /// The acceleration with which its contacts and joints bore its load in the last step.
    pub support: [f32; 3],
}

pub(crate) struct Particles {
    pub settings: ParticleSettings,
    pub slots: Slots,
    /// The row of each slot.
    pub rows: Buffer<u32>,
    pub ids: Buffer<ParticleId>,
    pub positions: Buffer<Position>,
    pub velocities: Buffer<Vec2>,
    /// Compression, and the xx and xy parts of the shear stress.
    pub stresses: Buffer<[f32; 3]>,
    pub info: Buffer<Particle>,
    /// The slot at the other end of each spring, or [`NONE`]. A spring's index at that end is its own `^ 1`.
    pub links: Buffer<[u32; LINKS]>,
    pub reposes: Buffer<Repose>,
    /// In the order of their labels.
    pub pools: Buffer<Pool>,
    /// How many particles are in a pool.
    pub pooled: usize,
    /// In the order of the bodies' slots.
    pub immersed: Buffer<Immersed>,
    /// Scratch for a fill of jelly. For each column, and for odd and even rows: the last such row that had a point
    /// there, and that point's slot.
    pub recent: Buffer<[(usize, u32); 2]>,
}

mirror!(Particles {
    parts: slots, rows, ids, positions, velocities, stresses, info, links, reposes, pools, immersed;
    values: settings, pooled;
    own: recent;
});

impl Particles {
    pub fn new(memory: &Memory, length_unit: f32) -> Self {
        Self {
            settings: ParticleSettings::for_length_unit(length_unit),
            slots: Slots::new(memory),
            rows: Buffer::new(memory),
            ids: Buffer::new(memory),
            positions: Buffer::new(memory),
            velocities: Buffer::new(memory),
            stresses: Buffer::new(memory),
            info: Buffer::new(memory),
            links: Buffer::new(memory),
            reposes: Buffer::new(memory),
            pools: Buffer::new(memory),
            pooled: 0,
            immersed: Buffer::new(memory),
            recent: Buffer::new(memory),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// The row of a particle, if it is alive.
    #[inline]
    pub fn find(&self, id: ParticleId) -> Option<usize> {
        self.slots.find(id.to_bits()).map(|slot| self.rows[slot as usize] as usize)
    }

    /// Makes room for `more` slots.
    pub fn reserve_slots(&mut self, more: usize) -> Result<()> {
        let slots = self.slots.reserve(more)?;
        self.rows.extend_to(slots, NONE)
    }

    /// Makes room for `more` particles.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let total = self.len() + more;
        check("the number of particles", total as f64, 0.0, MAX_PARTICLES as f64)?;
        self.reserve_slots(more)?;
        self.ids.reserve(total)?;
        self.positions.reserve(total)?;
        self.velocities.reserve(total)?;
        self.stresses.reserve(total)?;
        self.info.reserve(total)?;
        self.reposes.reserve(total)?;
        self.links.reserve(total)
    }

    /// Adds a particle in the last row. Needs room for it.
    pub fn create(&mut self, position: Position, def: &ParticleDef, stiffness: f32) -> ParticleId {
        let slot = self.slots.take();
        let (id, lifetime) =
            (ParticleId::from_bits(self.slots.id(slot)), def.lifetime.map_or(f64::INFINITY, f64::from));
        self.rows[slot as usize] = self.len() as u32;
        self.ids.push(id);
        self.positions.push(position);
        self.velocities.push(def.velocity);
        self.stresses.push([0.0; 3]);
        self.info.push(Particle { material: def.material, stiffness, lifetime, user_data: def.user_data });
        self.links.push([NONE; LINKS]);
        self.reposes.push(Repose::AWAKE);
        id
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        self.rows.swap(self.ids[one].slot() as usize, self.ids[other].slot() as usize);
        self.ids.swap(one, other);
        self.positions.swap(one, other);
        self.velocities.swap(one, other);
        self.stresses.swap(one, other);
        self.info.swap(one, other);
        self.links.swap(one, other);
        self.reposes.swap(one, other);
    }

    /// Removes a particle and its springs. The last row takes its place.
    pub fn destroy(&mut self, row: usize) {
        for (link, other) in self.links[row].into_iter().enumerate().filter(|&(_, other)| other != NONE) {
            self.links[self.rows[other as usize] as usize][link ^ 1] = NONE;
        }
        self.wake(row);
        self.pooled -= usize::from(self.reposes[row].pool != NONE);
        let last = self.len() - 1;
        self.slots.release(self.ids[row].slot());
        self.swap(row, last);
        self.ids.truncate(last);
        self.positions.truncate(last);
        self.velocities.truncate(last);
        self.stresses.truncate(last);
        self.info.truncate(last);
        self.links.truncate(last);
        self.reposes.truncate(last);
        if self.ids.is_empty() {
            self.immersed.clear();
        }
    }

    /// Destroys the particles whose rows `doomed` picks, and returns how many they were.
    pub fn destroy_where(&mut self, doomed: impl Fn(&Self, usize) -> bool) -> usize {
        let before = self.len();
        for row in (0..before).rev() {
            if doomed(self, row) {
                self.destroy(row);
            }
        }
        before - self.len()
    }

    /// The slots at the ends of every spring.
    pub fn springs(&self) -> impl Iterator<Item = [u32; 2]> {
        let rows = self.ids.iter().zip(self.links.iter());
        rows.flat_map(|(id, links)| links.iter().step_by(2).map(|&other| [id.slot(), other]))
            .filter(|&[_, other]| other != NONE)
    }
}
