//! The particles of a scene, and how they are made.

use serde::{Deserialize, Serialize};
use talux::{Filter, ParticleDef, ParticleMaterial, Pose, World};

use super::build::geometry;
use crate::ShapeKind;
use crate::error::{Error, Result};
use crate::file::{Key, blame, keys, keys_of};

/// What all of a scene's particles share.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(from = "SettingsKeys", into = "SettingsKeys")]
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
        world.set_particle_settings(settings).map_err(|error| blame(keys_of::<Self>(), error))
    }
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self { spacing: 0.1, sound_speed: None, category: 1, mask: u64::MAX, stated: false }
    }
}

keys! {
    struct SettingsKeys {
        spacing: Option<f32>,
        sound_speed: Option<f32>,
        category: u64,
        mask: u64,
    }
}

impl From<SettingsKeys> for ParticleSettings {
    fn from(mut keys: SettingsKeys) -> Self {
        let (default, spacing) = (Self::default(), keys.spacing.or(None));
        Self {
            spacing: spacing.unwrap_or(default.spacing),
            stated: spacing == Some(default.spacing),
            sound_speed: keys.sound_speed.or(default.sound_speed),
            category: keys.category.or(default.category),
            mask: keys.mask.or(default.mask),
        }
    }
}

impl From<ParticleSettings> for SettingsKeys {
    fn from(settings: ParticleSettings) -> Self {
        let default = ParticleSettings::default();
        Self {
            spacing: Key::unless(settings.given_spacing(), None),
            sound_speed: Key::unless(settings.sound_speed, default.sound_speed),
            category: Key::unless(settings.category, default.category),
            mask: Key::unless(settings.mask, default.mask),
        }
    }
}

/// A shape full of particles, or a single one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "ParticlesKeys", into = "ParticlesKeys")]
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
        .map_err(|error| blame(keys_of::<Self>(), error))
    }
}

keys! {
    struct ParticlesKeys {
        fill: Option<ShapeKind>,
        position: [f64; 2],
        angle: f32,
        velocity: [f32; 2],
        density: f32,
        viscosity: f32,
        tension: f32,
        powder: f32,
        friction: f32,
        stiffness: Option<f32>,
        lifetime: Option<f32>,
    }
}

impl From<ParticlesKeys> for Particles {
    fn from(mut keys: ParticlesKeys) -> Self {
        let default = Self::default();
        let mut material = default.material;
        material.density = keys.density.or(material.density);
        material.viscosity = keys.viscosity.or(material.viscosity);
        material.tension = keys.tension.or(material.tension);
        material.powder = keys.powder.or(material.powder);
        material.friction = keys.friction.or(material.friction);
        Self {
            material,
            fill: keys.fill.or(default.fill),
            position: keys.position.or(default.position),
            angle: keys.angle.or(default.angle),
            velocity: keys.velocity.or(default.velocity),
            stiffness: keys.stiffness.or(default.stiffness),
            lifetime: keys.lifetime.or(default.lifetime),
        }
    }
}

impl From<Particles> for ParticlesKeys {
    fn from(particles: Particles) -> Self {
        let default = Particles::default();
        Self {
            fill: Key::unless(particles.fill, default.fill),
            position: Key::unless(particles.position, default.position),
            angle: Key::unless(particles.angle, default.angle),
            velocity: Key::unless(particles.velocity, default.velocity),
            stiffness: Key::unless(particles.stiffness, default.stiffness),
            lifetime: Key::unless(particles.lifetime, default.lifetime),
            density: Key::unless(particles.material.density, default.material.density),
            viscosity: Key::unless(particles.material.viscosity, default.material.viscosity),
            tension: Key::unless(particles.material.tension, default.material.tension),
            powder: Key::unless(particles.material.powder, default.material.powder),
            friction: Key::unless(particles.material.friction, default.material.friction),
        }
    }
}
