//! What particles are made of, and what all the particles of a world share.

use talux_scheduler::FloatMode;

use super::{Filter, Settings, check_vector, setters};
use crate::base::error::{Result, check};
use crate::base::limits::{
    MAX_COEFFICIENT, MAX_DENSITY, MAX_PARTICLE_POSITION, MAX_POSITION, MAX_SPACING, MIN_SPACING,
};
use crate::d2::math::{Position, Vec2};

/// What all the particles of a world share. Pass it to
/// [`World::set_particle_settings`](crate::World::set_particle_settings).
///
/// Lengths are in the world's unit. The defaults and ranges are given here in metres, and follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSettings {
    /// The distance between particles at rest, which is also their diameter. Default: 0.1 m.
    pub spacing: f32,
    /// How stiff the fluid is, in m/s. At depth `d` it is compressed by up to about `g d / sound_speed²`, and a step
    /// costs in proportion to `sound_speed / spacing`. Default: none, which stands for `100 √spacing` and compresses a
    /// tank 40 particles deep by under 3%.
    pub sound_speed: Option<f32>,
    /// Which shapes particles collide with. Default: all.
    pub filter: Filter,
}

impl ParticleSettings {
    /// The defaults for a world in which `length_unit` of its lengths make a metre.
    pub fn for_length_unit(length_unit: f32) -> Self {
        FloatMode::apply(|| {
            let usual = Self::default();
            usual.spacing(usual.spacing * length_unit)
        })
    }

    setters! {
        /// Sets the spacing.
        spacing: f32 => spacing;
        /// Sets the speed of sound.
        sound_speed: f32 => sound_speed;
        /// Sets the filter.
        filter: Filter => filter;
    }

    pub(crate) fn check(&self, unit: f32) -> Result<()> {
        check("the particle spacing", self.spacing, MIN_SPACING * unit, MAX_SPACING * unit)?;
        check("the sound speed", self.speed_of_sound(unit), 0.1 * unit, 1e4 * unit).map(drop)
    }

    pub(crate) fn speed_of_sound(&self, unit: f32) -> f32 {
        self.sound_speed.unwrap_or(100.0 * (self.spacing * unit).sqrt())
    }
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self { spacing: 0.1, sound_speed: None, filter: Filter::default() }
    }
}

/// What a particle is made of. The default is water; viscosity, tension and powder combine freely.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleMaterial {
    /// In kg/m². A particle weighs this times the square of the spacing. Default: 1.
    pub density: f32,
    /// From 0 for water to 1 for honey. Default: 0.
    pub viscosity: f32,
    /// How strongly the surface pulls itself together into drops, from 0 to 1. Default: 0.
    pub tension: f32,
    /// Friction among the particles, which lets a heap keep a slope: from 0 for a liquid to 1 for sand. Default: 0.
    pub powder: f32,
    /// Coulomb's coefficient on shapes. A contact uses the geometric mean of this and the shape's. Default: 0.
    pub friction: f32,
}

impl ParticleMaterial {
    pub(crate) fn check(&self) -> Result<()> {
        check("the density", self.density, 1.0 / MAX_DENSITY, MAX_DENSITY)?;
        check("the viscosity", self.viscosity, 0.0, 1.0)?;
        check("the tension", self.tension, 0.0, 1.0)?;
        check("the powder", self.powder, 0.0, 1.0)?;
        check("the friction", self.friction, 0.0, MAX_COEFFICIENT).map(drop)
    }
}

impl Default for ParticleMaterial {
    fn default() -> Self {
        Self { density: 1.0, viscosity: 0.0, tension: 0.0, powder: 0.0, friction: 0.0 }
    }
}

/// Describes particles for [`World::create_particle`](crate::World::create_particle) and the fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleDef {
    pub(crate) material: ParticleMaterial,
    pub(crate) velocity: Vec2,
    pub(crate) lifetime: Option<f32>,
    pub(crate) user_data: u64,
}

impl ParticleDef {
    /// Water, at rest, that lasts for ever.
    pub fn water() -> Self {
        Self { material: ParticleMaterial::default(), velocity: Vec2::ZERO, lifetime: None, user_data: 0 }
    }

    /// Dry sand: a powder of 1, with a friction of 1.
    pub fn sand() -> Self {
        Self::water().powder(1.0).friction(1.0)
    }

    setters! {
        /// Sets the whole material.
        material: ParticleMaterial => material;
        /// Sets [`ParticleMaterial::density`].
        density: f32 => material.density;
        /// Sets [`ParticleMaterial::viscosity`].
        viscosity: f32 => material.viscosity;
        /// Sets [`ParticleMaterial::tension`].
        tension: f32 => material.tension;
        /// Sets [`ParticleMaterial::powder`].
        powder: f32 => material.powder;
        /// Sets [`ParticleMaterial::friction`].
        friction: f32 => material.friction;
        /// Sets the first velocity.
        velocity: impl Into<Vec2> => velocity;
        /// The particle is destroyed at the end of the step in which this many seconds have passed.
        lifetime: f32 => lifetime;
        /// Any number of your own, such as a colour.
        user_data: u64 => user_data;
    }

    pub(crate) fn check(&self, world: &Settings) -> Result<()> {
        self.material.check()?;
        check_vector("the velocity", self.velocity, world.speed_limit())?;
        check("the lifetime", self.lifetime.unwrap_or(0.0), 0.0, f32::MAX).map(drop)
    }
}

impl Default for ParticleDef {
    fn default() -> Self {
        Self::water()
    }
}

/// Accepts a place where particles can be.
#[inline]
pub(crate) fn check_particle_position(position: Position, world: &Settings) -> Result<Position> {
    let most = (MAX_PARTICLE_POSITION * f64::from(world.length_unit)).min(MAX_POSITION);
    check("a particle's position", position.x, -most, most)?;
    check("a particle's position", position.y, -most, most)?;
    Ok(position)
}
