//! The edits of particles.

use crate::def::{ParticleDef, ParticleSettings, check_particle_position, check_pose, check_region, check_vector};
use crate::error::{Error, Result, check};
use crate::geometry::{Aabb, Geometry};
use crate::id::ParticleId;
use crate::limits::MAX_SPEED;
use crate::math::{Pose, Position, Vec2};
use crate::store::particles::Particles;

/// The softest jelly.
pub(crate) const MIN_STIFFNESS: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ParticleEdit {
    Settings(ParticleSettings),
    Create(Position, ParticleDef),
    /// With a stiffness, it is jelly.
    Fill(Geometry, Pose, ParticleDef, Option<f32>),
    Destroy(ParticleId),
    DestroyWithin(Aabb),
    Position(ParticleId, Position),
    Velocity(ParticleId, Vec2),
}

/// Returns the bits of the id of a single new particle, or else how many particles were made, changed or destroyed.
pub(super) fn change_particles(particles: &mut Particles, edit: &ParticleEdit) -> Result<u64> {
    let count = match *edit {
        ParticleEdit::Settings(settings) => {
            settings.check()?;
            if settings.spacing != particles.settings.spacing && particles.len() > 0 {
                return Err(Error::Invalid("the particle spacing can be changed only while there are no particles"));
            }
            particles.settings = settings;
            0
        }
        ParticleEdit::Create(position, ref def) => {
            check_particle_position(position)?;
            def.check()?;
            particles.reserve(1)?;
            return Ok(particles.create(position, def, 0.0).to_bits());
        }
        ParticleEdit::Fill(ref geometry, pose, ref def, stiffness) => {
            def.check()?;
            let stiffness = stiffness.map_or(Ok(0.0), |value| check("the stiffness", value, MIN_STIFFNESS, 1.0))?;
            particles.fill(geometry, check_pose(pose)?, def, stiffness)?
        }
        ParticleEdit::Destroy(id) => if_alive(particles, id, Particles::destroy),
        ParticleEdit::DestroyWithin(region) => {
            check_region(region)?;
            particles.destroy_where(|particles, row| holds(region, particles.positions[row]))
        }
        ParticleEdit::Position(id, position) => {
            check_particle_position(position)?;
            if_alive(particles, id, |particles, row| particles.positions[row] = position)
        }
        ParticleEdit::Velocity(id, velocity) => {
            check_vector("the velocity", velocity, MAX_SPEED)?;
            if_alive(particles, id, |particles, row| particles.velocities[row] = velocity)
        }
    };
    Ok(count as u64)
}

fn if_alive(particles: &mut Particles, id: ParticleId, change: impl FnOnce(&mut Particles, usize)) -> usize {
    particles.find(id).map(|row| change(particles, row)).is_some().into()
}

#[inline]
pub(super) fn holds(region: Aabb, point: Position) -> bool {
    (region.min.x <= point.x) & (point.x <= region.max.x) & (region.min.y <= point.y) & (point.y <= region.max.y)
}
