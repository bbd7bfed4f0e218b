//! A whole scene.

use serde::{Deserialize, Serialize};
use talux::{World, WorldBuilder};

use crate::common::scene_methods;
use crate::error::{Error, Result};
use crate::file::{Key, Version, keys, require_dimensions};
use crate::{Body, Character, Joint, ParticleSettings, Particles, Settings, Water};

/// A world's settings, bodies and joints, as plain data. Units are metres, kilograms, seconds and radians, unless its
/// settings give a [length unit](Settings::length_unit); y is up.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "SceneKeys", into = "SceneKeys")]
#[non_exhaustive]
pub struct Scene {
    /// The acceleration of free fall.
    pub gravity: [f32; 2],
    /// The length of a step.
    pub dt: f32,
    /// How many substeps a step has.
    pub substeps: u32,
    /// Whether bodies at rest fall asleep.
    pub sleep: bool,
    /// The other settings that it changes.
    pub settings: Settings,
    /// The bodies, in the order in which they are created.
    pub bodies: Vec<Body>,
    /// The joints, in the order in which they are created.
    pub joints: Vec<Joint>,
    /// The volumes of water, in the order of [`World::waters`](talux::World::waters).
    pub water: Vec<Water>,
    /// The characters, in the order of [`World::characters`](talux::World::characters).
    pub characters: Vec<Character>,
    /// What all particles share.
    pub particle_settings: ParticleSettings,
    /// The particles, in the order in which they are created.
    pub particles: Vec<Particles>,
}

scene_methods!(2);

impl Default for Scene {
    fn default() -> Self {
        Self {
            gravity: [0.0, -10.0],
            dt: 1.0 / 60.0,
            substeps: 4,
            sleep: true,
            settings: Settings::default(),
            bodies: Vec::new(),
            joints: Vec::new(),
            water: Vec::new(),
            characters: Vec::new(),
            particle_settings: ParticleSettings::default(),
            particles: Vec::new(),
        }
    }
}

keys! {
    struct SceneKeys {
        version: Option<Version>,
        dimensions: u32,
        settings: Settings,
        gravity: [f32; 2],
        dt: f32,
        substeps: u32,
        sleep: bool,
        bodies: Vec<Body>,
        joints: Vec<Joint>,
        water: Vec<Water>,
        characters: Vec<Character>,
        particle_settings: ParticleSettings,
        particles: Vec<Particles>,
    }
}

/// The default gravity keeps its size in metres.
fn usual_gravity(settings: &Settings) -> [f32; 2] {
    Scene::default().gravity.map(|part| part * settings.length_unit.unwrap_or(1.0))
}

impl TryFrom<SceneKeys> for Scene {
    type Error = Error;

    fn try_from(mut keys: SceneKeys) -> Result<Self> {
        require_dimensions(keys.dimensions.or(2), 2)?;
        let default = Self::default();
        let settings = keys.settings.or(default.settings);
        Ok(Self {
            settings,
            gravity: keys.gravity.or(usual_gravity(&settings)),
            bodies: keys.bodies.required("bodies")?,
            dt: keys.dt.or(default.dt),
            substeps: keys.substeps.or(default.substeps),
            sleep: keys.sleep.or(default.sleep),
            joints: keys.joints.or(default.joints),
            water: keys.water.or(default.water),
            characters: keys.characters.or(default.characters),
            particle_settings: keys.particle_settings.or(default.particle_settings),
            particles: keys.particles.or(default.particles),
        })
    }
}

impl From<Scene> for SceneKeys {
    fn from(scene: Scene) -> Self {
        let default = Scene::default();
        Self {
            version: Key::Given(Some(Version)),
            dimensions: Key::Absent,
            settings: Key::unless(scene.settings, default.settings),
            gravity: Key::unless(scene.gravity, usual_gravity(&scene.settings)),
            bodies: Key::Given(scene.bodies),
            dt: Key::unless(scene.dt, default.dt),
            substeps: Key::unless(scene.substeps, default.substeps),
            sleep: Key::unless(scene.sleep, default.sleep),
            joints: Key::unless(scene.joints, default.joints),
            water: Key::unless(scene.water, default.water),
            characters: Key::unless(scene.characters, default.characters),
            particle_settings: Key::unless(scene.particle_settings, default.particle_settings),
            particles: Key::unless(scene.particles, default.particles),
        }
    }
}
