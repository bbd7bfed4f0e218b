//! Creating, reading and changing particles.

use std::fmt;

use talux_scheduler::FloatMode;

use super::World;
use super::edit::Edit;
use super::particles_edit::{ParticleEdit, holds};
use crate::base::error::Result;
use crate::base::id::{NONE, ParticleId};
use crate::d2::def::{ParticleDef, ParticleMaterial, ParticleSettings, check_region};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Position, Vec2};
use crate::d2::store::particles::Particles;

impl World {
    /// What all particles share.
    pub fn particle_settings(&self) -> ParticleSettings {
        self.store.particles.settings
    }

    /// Changes what all particles share. The spacing can change only while there are none.
    pub fn set_particle_settings(&mut self, settings: ParticleSettings) -> Result<()> {
        self.edit_particles(ParticleEdit::Settings(settings)).map(drop)
    }

    /// Adds one particle. One that is made on top of others, or inside a shape, is eased out.
    pub fn create_particle(&mut self, position: impl Into<Position>, def: ParticleDef) -> Result<ParticleId> {
        self.edit_particles(ParticleEdit::Create(position.into(), def)).map(ParticleId::from_bits)
    }

    /// Fills `geometry`, placed at `pose`, with particles on a square lattice, and returns their ids.
    ///
    /// ```
    /// use talux::{Geometry, ParticleDef, Pose, World};
    ///
    /// let mut world = World::new();
    /// let ids = world.fill_particles(Geometry::rectangle(1.0, 0.5)?, Pose::new([0.0, 3.0], 0.0), ParticleDef::water())?;
    /// assert_eq!(ids.len(), 20 * 10);
    /// # Ok::<(), talux::Error>(())
    /// ```
    pub fn fill_particles(&mut self, geometry: Geometry, pose: Pose, def: ParticleDef) -> Result<&[ParticleId]> {
        self.fill(ParticleEdit::Fill(geometry, pose, def, None))
    }

    /// Like [`fill_particles`](Self::fill_particles), but springs tie each particle to its neighbours, so that the
    /// whole keeps its shape. `stiffness` goes from 0.0001 to 1; around 0.2 it wobbles like a dessert.
    pub fn fill_jelly(
        &mut self,
        geometry: Geometry,
        pose: Pose,
        def: ParticleDef,
        stiffness: f32,
    ) -> Result<&[ParticleId]> {
        self.fill(ParticleEdit::Fill(geometry, pose, def, Some(stiffness)))
    }

    /// Removes a particle and its springs. Returns whether it was alive: a dead particle's id is no error.
    pub fn destroy_particle(&mut self, id: ParticleId) -> Result<bool> {
        self.edit_particles(ParticleEdit::Destroy(id)).map(|count| count > 0)
    }

    /// Removes the particles whose centres are in `region`, and returns how many they were.
    pub fn destroy_particles_in(&mut self, region: Aabb) -> Result<usize> {
        self.edit_particles(ParticleEdit::DestroyWithin(region)).map(|count| count as usize)
    }

    /// Moves a particle at once. Returns whether it is alive.
    pub fn set_particle_position(&mut self, id: ParticleId, position: impl Into<Position>) -> Result<bool> {
        self.edit_particles(ParticleEdit::Position(id, position.into())).map(|count| count > 0)
    }

    /// Changes a particle's velocity. Returns whether it is alive.
    pub fn set_particle_velocity(&mut self, id: ParticleId, velocity: impl Into<Vec2>) -> Result<bool> {
        self.edit_particles(ParticleEdit::Velocity(id, velocity.into())).map(|count| count > 0)
    }

    /// A particle to read, if it is alive.
    pub fn particle(&self, id: ParticleId) -> Option<Particle<'_>> {
        let particles = &self.store.particles;
        particles.find(id).map(|row| Particle { particles, row })
    }

    /// Every particle, in the order of [`particle_ids`](Self::particle_ids).
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Particle<'_>> {
        let particles = &self.store.particles;
        (0..particles.len()).map(move |row| Particle { particles, row })
    }

    /// The particles whose centres are in `region`. It looks at every particle's position.
    pub fn particles_in(&self, region: Aabb) -> Result<impl Iterator<Item = Particle<'_>>> {
        check_region(region)?;
        Ok(self.particles().filter(move |particle| holds(region, particle.position())))
    }

    /// Every particle's id. New ones go at the end, and the last takes the place of one that is destroyed.
    pub fn particle_ids(&self) -> &[ParticleId] {
        &self.store.particles.ids
    }

    /// Every particle's position, in the order of [`particle_ids`](Self::particle_ids).
    pub fn particle_positions(&self) -> &[Position] {
        &self.store.particles.positions
    }

    /// Every particle's velocity, in the order of [`particle_ids`](Self::particle_ids).
    pub fn particle_velocities(&self) -> &[Vec2] {
        &self.store.particles.velocities
    }

    fn edit_particles(&mut self, edit: ParticleEdit) -> Result<u64> {
        self.apply(&Edit::Particles(edit))
    }

    fn fill(&mut self, edit: ParticleEdit) -> Result<&[ParticleId]> {
        let first = self.store.particles.len();
        self.edit_particles(edit)?;
        Ok(&self.particle_ids()[first..])
    }
}

/// A particle that is known to be alive.
#[derive(Clone, Copy)]
pub struct Particle<'a> {
    particles: &'a Particles,
    row: usize,
}

impl<'a> Particle<'a> {
    /// Its id.
    pub fn id(&self) -> ParticleId {
        self.particles.ids[self.row]
    }

    /// Where its centre is.
    #[inline]
    pub fn position(&self) -> Position {
        self.particles.positions[self.row]
    }

    /// Its velocity.
    pub fn velocity(&self) -> Vec2 {
        self.particles.velocities[self.row]
    }

    /// Whether steps move it. Calm particles fall asleep, and wake by themselves when anything disturbs them.
    pub fn is_awake(&self) -> bool {
        self.particles.is_awake(self.row)
    }

    /// What it is made of.
    pub fn material(&self) -> ParticleMaterial {
        self.particles.info[self.row].material
    }

    /// Half the spacing: how far its centre rests from shapes, unless pressure drives it a little nearer.
    pub fn radius(&self) -> f32 {
        0.5 * self.particles.settings.spacing
    }

    /// Its density times the square of the spacing.
    pub fn mass(&self) -> f32 {
        FloatMode::apply(|| {
            self.material().density * (self.particles.settings.spacing * self.particles.settings.spacing)
        })
    }

    /// How much more crowded than at rest it is, as a share. Pressure is in proportion to it.
    pub fn compression(&self) -> f32 {
        self.particles.stresses[self.row][0]
    }

    /// The seconds that it has left, unless it lasts for ever.
    pub fn lifetime(&self) -> Option<f32> {
        FloatMode::apply(|| Some(self.particles.info[self.row].lifetime as f32).filter(|left| left.is_finite()))
    }

    /// The stiffness of its springs, if it was made as jelly.
    pub fn stiffness(&self) -> Option<f32> {
        Some(self.particles.info[self.row].stiffness).filter(|&stiffness| stiffness > 0.0)
    }

    /// The particles that springs tie it to: at most eight.
    pub fn links(&self) -> impl Iterator<Item = Particle<'a>> + use<'a> {
        let particles = self.particles;
        let slots = particles.links[self.row].into_iter().filter(|&slot| slot != NONE);
        slots.map(move |slot| Particle { particles, row: particles.rows[slot as usize] as usize })
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.particles.info[self.row].user_data
    }
}

impl fmt::Debug for Particle<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut particle = formatter.debug_struct("Particle");
        particle.field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}
