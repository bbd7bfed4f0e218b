//! Particles, their order, the pools in which they sleep, and what they remember of bodies.

use talux_kernels::d2::particle::LINKS;

use crate::base::error::{Result, check};
use crate::base::id::{NONE, ParticleId};
use crate::base::limits::MAX_POSITION;
use crate::base::slots::Slots;
use crate::d2::def::{ParticleDef, ParticleSettings, check_particle_position};
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Vec2};
use crate::d2::store::Store;
use crate::d2::store::particles::{Immersed, Particle, Particles, Pool, Repose};
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::section::{Section, require};
use crate::state::slots::{Slotted, require_live};

/// More than any stress, lag or support that a step can leave, and little enough for the next to stay finite.
const MAX_LOAD: f32 = 1e15;

pub(super) struct ParticleRecord {
    position: Position,
    velocity: Vec2,
    stress: [f32; 3],
    particle: Particle,
    links: [u32; LINKS],
    repose: Repose,
}

/// The slot of the particle in a row.
pub(super) struct RowRecord {
    slot: u32,
}

fields! {
    ParticleRecord { position, velocity, stress, particle, links, repose since 2 or Repose::AWAKE }
    Repose { time, pool }
    Pool { label, bounds, woken }
    Particle { material, stiffness, lifetime, user_data }
    RowRecord { slot }
    Immersed { body, lag, support }
}

/// The defaults have no record, so a world that does not use particles saves and hashes nothing of them.
impl Section<Store> for ParticleSettings {
    const TAG: Tag = *b"PSET";
    const PART: Part = Part::Particles;

    fn name(_: u64) -> String {
        "the particle settings".to_owned()
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        Some(store.particles.settings).filter(|settings| *settings != Self::default()).into_iter()
    }

    fn restore(self, store: &mut Store, index: u32) -> Result<()> {
        self.check(store.settings.length_unit)?;
        require(index == 0 && self != Self::default(), "they are repeated, or are the defaults")?;
        store.particles.settings = self;
        Ok(())
    }

    fn finish(store: &mut Store, _: u32) -> Result<()> {
        store.particles.settings.check(store.settings.length_unit)
    }
}

impl Section<Store> for Pool {
    const TAG: Tag = *b"POOL";
    const PART: Part = Part::Particles;

    fn name(label: u64) -> String {
        format!("the pool of particles with the label {label}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.particles.pools.iter().copied()
    }

    fn key(&self) -> Option<u64> {
        Some(self.label.into())
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        require(self.label != NONE, "its label is reserved")?;
        let Aabb { min, max } = self.bounds;
        let sides = [(min.x, max.x), (min.y, max.y)];
        let sound = |(low, high): (f64, f64)| -2.0 * MAX_POSITION <= low && low <= high && high <= 2.0 * MAX_POSITION;
        require(sides.into_iter().all(sound), "its box is inside out, or outside the world")?;
        store.particles.pools.try_push(self)
    }
}

impl Slotted<Store> for ParticleRecord {
    const TAGS: [Tag; 2] = [*b"PART", *b"part"];
    const PART: Part = Part::Particles;
    const NOUN: &str = "particle";
    const UNBOUNDED: &[&str] = &["lifetime"];

    fn slots(store: &Store) -> &Slots {
        &store.particles.slots
    }

    fn slots_mut(store: &mut Store) -> &mut Slots {
        &mut store.particles.slots
    }

    fn reserve(store: &mut Store) -> Result<()> {
        store.particles.reserve_slots(1)
    }

    fn of(store: &Store, slot: u32) -> Self {
        let Particles {
            rows,
            positions,
            velocities,
            stresses,
            info,
            links,
            reposes,
            pools: _,
            pooled: _,
            settings: _,
            slots: _,
            ids: _,
            immersed: _,
            recent: _,
        } = &store.particles;
        let row = rows[slot as usize] as usize;
        let (position, velocity, stress) = (positions[row], velocities[row], stresses[row]);
        Self { position, velocity, stress, particle: info[row], links: links[row], repose: reposes[row] }
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        let (Self { position, velocity, stress, particle, links, repose }, all) = (self, &mut store.particles);
        let def = ParticleDef::water().material(particle.material).velocity(velocity);
        def.check(&store.settings)?;
        check_particle_position(position, &store.settings)?;
        check("the stiffness", particle.stiffness, 0.0, 1.0)?;
        check("the lifetime", particle.lifetime, 0.0, f64::INFINITY)?;
        check("the compression", stress[0], 0.0, 1.0)?;
        check_loads("the shear stress", stress)?;
        check("the time at rest", repose.time, 0.0, f32::MAX)?;
        require(repose.pool == NONE || all.find_pool(repose.pool).is_some(), "its pool does not exist")?;
        require(repose.pool == NONE || particle.lifetime == f64::INFINITY, "it sleeps, although it has a lifetime")?;
        all.reserve(1)?;
        let row = all.len();
        all.create(position, &def, 0.0);
        (all.stresses[row], all.info[row], all.links[row]) = (stress, particle, links);
        all.reposes[row] = repose;
        all.pooled += usize::from(repose.pool != NONE);
        Ok(())
    }

    fn finish(store: &mut Store) -> Result<()> {
        let all = &mut store.particles;
        for row in 0..all.len() {
            let (slot, own) = (all.ids[row].slot(), all.info[row]);
            all.ids[row] = ParticleId::from_bits(all.slots.id(slot));
            for (link, other) in all.links[row].into_iter().enumerate().filter(|&(_, other)| other != NONE) {
                require_live(&all.slots, other, "a spring leads to no particle")?;
                let end = all.rows[other as usize] as usize;
                require(end != row && all.links[end][link ^ 1] == slot, "a spring has only one end")?;
                let alike = (all.info[end].material, all.info[end].stiffness) == (own.material, own.stiffness);
                require(all.reposes[end].pool == all.reposes[row].pool, "a spring leads out of a pool")?;
                require(alike && own.stiffness > 0.0, "a spring ties particles that are not of one jelly")?;
            }
        }
        Ok(())
    }
}

impl Section<Store> for RowRecord {
    const TAG: Tag = *b"PROW";
    const PART: Part = Part::Particles;

    fn name(row: u64) -> String {
        format!("row {row} of the particles")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.particles.ids.iter().map(|id| Self { slot: id.slot() })
    }

    fn restore(self, store: &mut Store, row: u32) -> Result<()> {
        let all = &mut store.particles;
        require_live(&all.slots, self.slot, "its particle does not exist")?;
        let from = all.rows[self.slot as usize];
        require(from >= row, "its particle is in an earlier row too")?;
        all.swap(from as usize, row as usize);
        Ok(())
    }

    fn finish(store: &mut Store, count: u32) -> Result<()> {
        require(store.particles.len() == count as usize, "it must list every particle")
    }
}

/// The body may have been destroyed since, so its id is not checked here.
impl Section<Store> for Immersed {
    const TAG: Tag = *b"PBOD";
    const PART: Part = Part::Particles;

    fn name(slot: u64) -> String {
        format!("what particles remember of the body in slot {slot}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.particles.immersed.iter().copied()
    }

    fn key(&self) -> Option<u64> {
        Some(self.body.slot().into())
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        require(store.particles.len() > 0, "there are no particles")?;
        check_loads("the lag", self.lag)?;
        check_loads("the support", self.support)?;
        store.particles.immersed.try_push(self)
    }
}

fn check_loads(what: &'static str, values: [f32; 3]) -> Result<()> {
    values.into_iter().try_for_each(|value| check(what, value, -MAX_LOAD, MAX_LOAD).map(drop))
}
