//! A whole scene.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use talux::d3::{World, WorldBuilder};

use super::{Body, Character, Joint, Settings};
use crate::common::scene_methods;
use crate::error::{Error, Result};
use crate::file::{Key, Version, keys, require_dimensions};

/// A world's settings, bodies and joints, as plain data. The units are those of a [flat scene](crate::Scene), the axes
/// are right-handed, and y is up.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "SceneKeys", into = "SceneKeys")]
#[non_exhaustive]
pub struct Scene {
    /// The acceleration of free fall.
    pub gravity: [f32; 3],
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
    /// The characters, in the order of [`World::characters`].
    pub characters: Vec<Character>,
    /// The folder from which the names of models count. [`load`](Self::load) gives it that of the file, and otherwise it
    /// is the current one. It is not written.
    pub folder: PathBuf,
}

scene_methods!(3, folder);

impl Default for Scene {
    fn default() -> Self {
        let crate::Scene { gravity: [x, y], dt, substeps, sleep, settings, .. } = crate::Scene::default();
        let (bodies, joints, characters, folder) = Default::default();
        Self { gravity: [x, y, 0.0], dt, substeps, sleep, settings, bodies, joints, characters, folder }
    }
}

keys! {
    struct SceneKeys {
        version: Option<Version>,
        dimensions: u32,
        settings: Settings,
        gravity: [f32; 3],
        dt: f32,
        substeps: u32,
        sleep: bool,
        bodies: Vec<Body>,
        joints: Vec<Joint>,
        characters: Vec<Character>,
    }
}

/// The default gravity keeps its size in metres.
fn usual_gravity(settings: &Settings) -> [f32; 3] {
    Scene::default().gravity.map(|part| part * settings.length_unit.unwrap_or(1.0))
}

impl TryFrom<SceneKeys> for Scene {
    type Error = Error;

    fn try_from(mut keys: SceneKeys) -> Result<Self> {
        require_dimensions(keys.dimensions.or(3), 3)?;
        let default = Self::default();
        let settings = keys.settings.or(default.settings);
        Ok(Self {
            settings,
            gravity: keys.gravity.or(usual_gravity(&settings)),
            dt: keys.dt.or(default.dt),
            substeps: keys.substeps.or(default.substeps),
            sleep: keys.sleep.or(default.sleep),
            bodies: keys.bodies.required("bodies")?,
            joints: keys.joints.or(default.joints),
            characters: keys.characters.or(default.characters),
            folder: default.folder,
        })
    }
}

impl From<Scene> for SceneKeys {
    fn from(scene: Scene) -> Self {
        let default = Scene::default();
        Self {
            version: Key::Given(Some(Version)),
            dimensions: Key::Given(3),
            settings: Key::unless(scene.settings, default.settings),
            gravity: Key::unless(scene.gravity, usual_gravity(&scene.settings)),
            dt: Key::unless(scene.dt, default.dt),
            substeps: Key::unless(scene.substeps, default.substeps),
            sleep: Key::unless(scene.sleep, default.sleep),
            bodies: Key::Given(scene.bodies),
            joints: Key::unless(scene.joints, default.joints),
            characters: Key::unless(scene.characters, default.characters),
        }
    }
}
