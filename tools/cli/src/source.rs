//! What the `SCENE` argument stands for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use talux::{Backend, Error, FileError, Snapshot};
use talux_scenes::{AnyBuiltIn, AnyScene};

use crate::destination::{Input, Kind};
use crate::label::Label;
use crate::setup::Host;
use crate::simulation::{Run, Simulation};

/// The steps that are taken when neither the user nor a built-in scene says otherwise: ten seconds at 60 Hz.
pub const DEFAULT_STEPS: u32 = 600;

/// The first byte of a snapshot or a journal, and of no text.
const BINARY: u8 = 0x89;

enum Contents {
    Scene(AnyScene),
    Snapshot(Snapshot, Label),
}

/// A scene or a snapshot, and where it came from.
pub struct Source {
    /// The built-in scene's name, or the file's path as it was given.
    pub name: String,
    contents: Contents,
    built_in: Option<&'static AnyBuiltIn>,
    file: Option<PathBuf>,
    /// The size asked of a built-in scene that scales by particles.
    particles: Option<usize>,
}

impl Source {
    /// Opens a built-in scene, scaled to `bodies` if that is given, or else a file.
    ///
    /// A name wins over a file of that name, so that a command means the same in every folder.
    pub fn open(argument: &Path, bodies: Option<usize>) -> Result<Self> {
        let name = argument.to_string_lossy().into_owned();
        let is_bare_word = !name.contains(['.', '/', '\\']);
        match AnyBuiltIn::named(&name) {
            Ok(built_in) => {
                let scene = bodies.map_or_else(|| Ok(built_in.scene()), |bodies| built_in.scaled(bodies))?;
                Ok(Self {
                    name: built_in.name.to_owned(),
                    particles: bodies.filter(|_| matches!(&scene, AnyScene::D2(scene) if !scene.particles.is_empty())),
                    contents: Contents::Scene(scene),
                    built_in: Some(built_in),
                    file: None,
                })
            }
            Err(error) if is_bare_word && !argument.exists() => bail!("there is no such file, and {error}"),
            Err(_) => {
                ensure!(bodies.is_none(), "--bodies scales built-in scenes, and {name} is a file");
                let contents = if is_binary(argument) {
                    let (snapshot, world) = read_snapshot(argument)?;
                    let label = Label::of_snapshot(&snapshot, &*world);
                    Contents::Snapshot(snapshot, label)
                } else {
                    Contents::Scene(AnyScene::load(argument)?)
                };
                Ok(Self { name, contents, built_in: None, file: Some(argument.to_owned()), particles: None })
            }
        }
    }

    /// The file that it was read from, unless it is built in.
    pub fn input(&self) -> Option<Input<'_>> {
        let kind = match self.contents {
            Contents::Scene(_) => Kind::Scene,
            Contents::Snapshot(..) => Kind::Snapshot,
        };
        self.file.as_deref().map(|path| (kind, path))
    }

    /// The warm-up steps and the timed steps that cover the part of the scene in which something happens.
    pub fn usual_span(&self) -> (u32, u32) {
        self.built_in.map_or((0, DEFAULT_STEPS), |built_in| (built_in.warmup, built_in.steps))
    }

    pub fn scene(&self) -> Result<&AnyScene> {
        match &self.contents {
            Contents::Scene(scene) => Ok(scene),
            Contents::Snapshot(..) => bail!("{} is a snapshot, and this command takes a scene", self.name),
        }
    }

    /// What tells one size of a scene from another: its bodies, or its particles if it was scaled by those.
    pub fn bodies(&self) -> usize {
        match &self.contents {
            Contents::Scene(scene) => self.particles.unwrap_or(scene.body_count()),
            Contents::Snapshot(_, label) => label.bodies().count(),
        }
    }

    pub fn is_3d(&self) -> bool {
        match &self.contents {
            Contents::Scene(scene) => scene.dimensions() == 3,
            Contents::Snapshot(snapshot, _) => snapshot.dimensions() == 3,
        }
    }

    /// Makes a new world of it.
    pub fn start(&self, host: Host) -> Result<Run> {
        macro_rules! built {
            ($scene:ident, $builder:expr) => {{
                let (world, ids) = $scene.build($builder).map_err(|error| self.blame(error))?;
                let names = $scene.bodies.iter().map(|body| body.name.clone());
                Run { world: Box::new(world), label: Label::new($scene.dt, $scene.substeps, &ids, names) }
            }};
        }
        Ok(match &self.contents {
            Contents::Scene(AnyScene::D2(scene)) => built!(scene, host.builder_2d()),
            Contents::Scene(AnyScene::D3(scene)) => built!(scene, host.builder_3d()),
            Contents::Snapshot(snapshot, label) => Run { world: host.load(snapshot)?, label: label.clone() },
        })
    }

    /// Adds the file's name to a fault in its scene.
    fn blame(&self, error: talux_scenes::Error) -> talux_scenes::Error {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

/// A pipe can be read only once, so it is taken to hold a scene.
fn is_binary(path: &Path) -> bool {
    let mut first = [0];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok() && first == [BINARY]
}

/// Reads a snapshot, and loads it into a plain world.
pub fn read_snapshot(path: &Path) -> Result<(Snapshot, Box<dyn Simulation>)> {
    let snapshot = Snapshot::read(path).map_err(in_file(path))?;
    let world = Host { backend: Backend::Auto, workers: 1, executor: None }.load(&snapshot).map_err(in_file(path))?;
    Ok((snapshot, world))
}

/// Adds a file's name to the refusal of a snapshot or a journal.
pub fn in_file(path: &Path) -> impl Fn(Error) -> anyhow::Error {
    move |error| match error {
        Error::File(FileError::Io(..)) => error.into(),
        Error::File(FileError::WrongKind(_)) => {
            anyhow!(
                "{}: {error}; `run --save` writes snapshots, and `run --record` journals for `replay`",
                path.display()
            )
        }
        _ => anyhow!("{}: {error}", path.display()),
    }
}
