//! The particles of a scene, and how they are made.

use talux::{Filter, ParticleDef, ParticleMaterial, Pose, World};

use super::build::geometry;
use crate::ShapeKind;
use crate::error::{Error, Result};
use crate::file::{Keys, Record, blame};

/// What all of a scene's particles share.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSettings {
    /// The distance between particles at rest. Left at its default, it follows the scene's length unit.
    pub spacing: f32,
    /// How stiff the fluid is. Without it, the engine chooses by the spacing.
    pub sound_speed: Option<f32>,
    /// The bits that say what particles are.
    pub category: u64,
    /// The categories that particles collide with.
    pub mask: u64,
    /// Whether a file has given the spacing, although as the number that is the default in metres.
    pub(crate) stated: bool,
}

impl ParticleSettings {
    /// The spacing, unless it is left to the world.
    fn given_spacing(&self) -> Option<f32> {
        (self.stated || self.spacing != Self::default().spacing).then_some(self.spacing)
    }

    pub(crate) fn apply(&self, world: &mut World) -> Result<()> {
        let filter = Filter::default().category(self.category).mask(self.mask);
        let mut settings = world.particle_settings().filter(filter);
        settings.spacing = self.given_spacing().unwrap_or(settings.spacing);
        settings.sound_speed = self.sound_speed;
        world.set_particle_settings(settings).map_err(|error| blame(self, error))
    }
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self { spacing: 0.1, sound_speed: None, category: 1, mask: u64::MAX, stated: false }
    }
}

impl Record for ParticleSettings {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let default = Self::blank();
        let mut given = self.given_spacing();
        keys.optional("spacing", &mut given, None)?;
        (self.spacing, self.stated) = (given.unwrap_or(default.spacing), given == Some(default.spacing));
        keys.optional("sound_speed", &mut self.sound_speed, default.sound_speed)?;
        keys.optional("category", &mut self.category, default.category)?;
        keys.optional("mask", &mut self.mask, default.mask)
    }
}

/// A shape full of particles, or a single one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Particles {
    /// The outline to fill, which is not a chain. Without it, there is one particle.
    pub fill: Option<ShapeKind>,
    /// Where the outline's origin is.
    pub position: [f64; 2],
    /// How the outline is turned, counter-clockwise.
    pub angle: f32,
    /// The velocity of each particle.
    pub velocity: [f32; 2],
    /// What they are made of.
    pub material: ParticleMaterial,
    /// Makes a fill jelly, with springs this stiff.
    pub stiffness: Option<f32>,
    /// The seconds after which they are destroyed.
    pub lifetime: Option<f32>,
}

impl Particles {
    /// An outline full of water, at rest.
    pub fn new(fill: ShapeKind, position: [f64; 2]) -> Self {
        Self { fill: Some(fill), position, ..Self::default() }
    }

    pub(crate) fn create(&self, world: &mut World) -> Result<()> {
        let def = ParticleDef::water().material(self.material).velocity(self.velocity);
        let (def, pose) =
            (self.lifetime.map_or(def, |seconds| def.lifetime(seconds)), Pose::new(self.position, self.angle));
        let fill = self.fill.as_ref().map(geometry).transpose().map_err(|error| error.under("fill"))?;
        match (fill, self.stiffness) {
            (Some(fill), Some(stiffness)) => world.fill_jelly(fill, pose, def, stiffness).map(drop),
            (Some(fill), None) => world.fill_particles(fill, pose, def).map(drop),
            (None, None) => world.create_particle(self.position, def).map(drop),
            (None, Some(_)) => return Err(Error::new("jelly needs a \"fill\"").under("stiffness")),
        }
        .map_err(|error| blame(self, error))
    }
}

impl Record for Particles {
    fn blank() -> Self {
        Self::default()
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let default = Self::blank();
        keys.optional("fill", &mut self.fill, default.fill)?;
        keys.optional("position", &mut self.position, default.position)?;
        keys.optional("angle", &mut self.angle, default.angle)?;
        keys.optional("velocity", &mut self.velocity, default.velocity)?;
        keys.optional("density", &mut self.material.density, default.material.density)?;
        keys.optional("viscosity", &mut self.material.viscosity, default.material.viscosity)?;
        keys.optional("tension", &mut self.material.tension, default.material.tension)?;
        keys.optional("powder", &mut self.material.powder, default.material.powder)?;
        keys.optional("friction", &mut self.material.friction, default.material.friction)?;
        keys.optional("stiffness", &mut self.stiffness, default.stiffness)?;
        keys.optional("lifetime", &mut self.lifetime, default.lifetime)
    }
}
