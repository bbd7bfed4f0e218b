//! The edits of particles.

use crate::base::error::{Error, Result, check};
use crate::base::id::ParticleId;
use crate::d2::def::{
    ParticleDef, ParticleSettings, Settings, check_particle_position, check_pose, check_region, check_vector,
};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Position, Vec2};
use crate::d2::store::particles::Particles;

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
pub(super) fn change_particles(particles: &mut Particles, world: &Settings, edit: &ParticleEdit) -> Result<u64> {
    let count = match *edit {
        ParticleEdit::Settings(settings) => {
            settings.check(world.length_unit)?;
            if settings.spacing != particles.settings.spacing && particles.len() > 0 {
                return Err(Error::Invalid("the particle spacing can be changed only while there are no particles"));
            }
            if std::mem::replace(&mut particles.settings, settings) != settings {
                particles.wake_all();
            }
            0
        }
        ParticleEdit::Create(position, ref def) => {
            check_particle_position(position, world)?;
            def.check(world)?;
            particles.reserve(1)?;
            return Ok(particles.create(position, def, 0.0).to_bits());
        }
        ParticleEdit::Fill(ref geometry, pose, ref def, stiffness) => {
            def.check(world)?;
            let stiffness = stiffness.map_or(Ok(0.0), |value| check("the stiffness", value, MIN_STIFFNESS, 1.0))?;
            let pose = check_pose(pose)?;
            let bounds = geometry.bounds(pose);
            check_particle_position(bounds.min, world).and(check_particle_position(bounds.max, world))?;
            particles.fill(geometry, pose, def, stiffness)?
        }
        ParticleEdit::Destroy(id) => if_alive(particles, id, Particles::destroy),
        ParticleEdit::DestroyWithin(region) => {
            check_region(region)?;
            particles.destroy_where(|particles, row| holds(region, particles.positions[row]))
        }
        ParticleEdit::Position(id, position) => {
            check_particle_position(position, world)?;
            if_alive(particles, id, |particles, row| {
                if std::mem::replace(&mut particles.positions[row], position) != position {
                    particles.wake(row);
                }
            })
        }
        ParticleEdit::Velocity(id, velocity) => {
            check_vector("the velocity", velocity, world.speed_limit())?;
            if_alive(particles, id, |particles, row| {
                if std::mem::replace(&mut particles.velocities[row], velocity) != velocity {
                    particles.wake(row);
                }
            })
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
