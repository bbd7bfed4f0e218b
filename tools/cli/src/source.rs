//! What the `SCENE` argument stands for.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use talux_scenes::{BuiltIn, Scene};

/// The steps that are taken when neither the user nor a built-in scene says otherwise: ten seconds at 60 Hz.
pub const DEFAULT_STEPS: u32 = 600;

/// A scene and where it came from.
pub struct Source {
    /// The built-in scene's name, or the file's path as it was given.
    pub name: String,
    pub scene: Scene,
    built_in: Option<&'static BuiltIn>,
    file: Option<PathBuf>,
}

impl Source {
    /// Opens a built-in scene, scaled to `bodies` if that is given, or else a file.
    ///
    /// A name wins over a file of that name, so that a command means the same in every folder.
    pub fn open(argument: &Path, bodies: Option<usize>) -> Result<Self> {
        let name = argument.to_string_lossy().into_owned();
        let is_bare_word = !name.contains(['.', '/', '\\']);
        match BuiltIn::named(&name) {
            Ok(built_in) => {
                let scene = bodies.map_or_else(|| Ok(built_in.scene()), |bodies| built_in.scaled(bodies))?;
                Ok(Self { name: built_in.name.to_owned(), scene, built_in: Some(built_in), file: None })
            }
            Err(error) if is_bare_word && !argument.exists() => bail!("there is no such file, and {error}"),
            Err(_) => {
                ensure!(bodies.is_none(), "--bodies scales built-in scenes, and {name} is a file");
                Ok(Self { name, scene: Scene::load(argument)?, built_in: None, file: Some(argument.to_owned()) })
            }
        }
    }

    /// The warm-up steps and the timed steps that cover the part of the scene in which something happens.
    pub fn usual_span(&self) -> (u32, u32) {
        self.built_in.map_or((0, DEFAULT_STEPS), |built_in| (built_in.warmup, built_in.steps))
    }

    /// Adds the file's name to a fault in its scene.
    pub fn blame(&self, error: talux_scenes::Error) -> talux_scenes::Error {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}
