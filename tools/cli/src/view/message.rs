//! What the window and the world's thread tell each other.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use talux::{Backend, Counters, Phase};
use talux_render::Overlay;

use crate::output::count;

/// A place in the picture, as shares of its width and height from the top left corner.
pub type Place = [f32; 2];

/// What a world is stepped on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Engine {
    pub backend: Backend,
    pub workers: usize,
}

impl Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {}", count(self.workers, "worker"), self.backend.name())
    }
}

/// The choices that the window keeps, and that outlast a scene.
#[derive(Clone, PartialEq)]
pub struct Settings {
    pub engine: Engine,
    /// The simulated seconds to one of the clock. It may be infinite.
    pub speed: f32,
    pub overlays: Vec<Overlay>,
    /// The pixels of the screen that the picture covers.
    pub size: [f32; 2],
}

impl Settings {
    pub fn new(engine: Engine, overlays: &[Overlay], size: [f32; 2]) -> Self {
        Self { engine, speed: 1.0, overlays: overlays.to_vec(), size }
    }
}

/// What the window asks for.
#[derive(Clone)]
pub enum Request {
    /// Go to another scene.
    Open(PathBuf),
    /// Start the same one afresh, from its file as that is now.
    Reopen,
    Play(Command),
}

/// A request that concerns one scene.
#[derive(Clone)]
pub enum Command {
    Configure(Settings),
    TogglePause,
    /// Pause, and go forwards or back by this many steps.
    StepBy(i64),
    /// Pause at this step, or at the nearest one that has been taken and can be reached.
    Seek(u64),
    /// Take the last steps again, and compare their hashes.
    RunAgain,
    Point(Gesture),
}

/// What the pointer does in the picture.
#[derive(Clone, Copy)]
pub enum Gesture {
    Press(Place, Tool),
    Move(Place),
    Release,
    /// Magnify by this factor about a place.
    Zoom(Place, f32),
    /// Go back to the automatic camera.
    Fit,
}

/// What a drag does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    /// Pulls a dynamic body if it starts on one, and otherwise turns.
    Grab,
    /// Orbits in 3D, and pans in 2D.
    Turn,
    Pan,
}

/// The stages of a step, and the hand-off to its workers.
pub const STAGES: usize = Phase::ALL.len() + 1;

pub fn stage_names() -> impl Iterator<Item = &'static str> {
    Phase::ALL.iter().map(|phase| phase.name()).chain(["hand-off"])
}

/// How long one step took.
#[derive(Clone, Copy)]
pub struct Timing {
    pub engine: Engine,
    /// In milliseconds, in the order of [`stage_names`].
    pub stages: [f32; STAGES],
}

impl Timing {
    pub fn total(&self) -> f32 {
        self.stages.iter().sum()
    }
}

/// What came of taking steps for a second time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// This many steps in a row had the same hash on both engines.
    Same {
        steps: usize,
        first: Engine,
        again: Engine,
    },
    Different {
        step: u64,
        first: Engine,
        again: Engine,
    },
}

/// All that the window shows, apart from the picture.
#[derive(Clone)]
pub struct Status {
    pub scene: String,
    pub is_3d: bool,
    pub engine: Engine,
    pub paused: bool,
    /// The step that is shown, and its hash.
    pub step: u64,
    pub hash: u64,
    /// The step that the world is on its way to, and how many steps it has yet to take.
    pub seeking: Option<(u64, u64)>,
    /// The steps that can be gone back or forwards to.
    pub reach: RangeInclusive<u64>,
    pub dt: f32,
    pub verdict: Option<Verdict>,
    pub counters: Counters,
    /// Those of the latest steps, oldest first.
    pub timings: VecDeque<Timing>,
    /// How long the latest picture took to draw, in milliseconds.
    pub drawing: f32,
    /// The point at which a body is held, and the one that it is pulled to.
    pub tether: Option<[Place; 2]>,
    /// Why the last request or step failed.
    pub error: Option<String>,
}
