//! What the commands need of a world, whatever its dimensions.

use std::any::Any;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::Serialize;
use talux::{Backend, BodyId, Counters, Difference, Phase, Profile, Profiling, Recording, Snapshot, World, d3};
use talux_scheduler::PhaseProfile;

use crate::label::Label;
use crate::output::Named;
use crate::setup::Setup;
use crate::source::Source;
use crate::stats::micros;

/// A world of two or three dimensions. The methods are those of the same names in the engine.
pub trait Simulation: Any {
    fn step(&mut self, dt: f32, substeps: u32) -> talux::Result<()>;
    fn backend(&self) -> Backend;
    fn workers(&self) -> usize;
    fn set_profiling(&mut self, level: Profiling);
    fn profile(&self) -> &Profile;
    fn counters(&self) -> Counters;
    fn hash(&self) -> u64;
    fn snapshot(&self) -> Snapshot;
    fn load(&mut self, snapshot: &Snapshot) -> talux::Result<()>;
    fn start_recording(&mut self, recording: Recording) -> talux::Result<()>;
    fn drain_recording(&mut self, out: &mut dyn Write) -> talux::Result<()>;
    fn stop_recording(&mut self) -> talux::Result<Vec<u8>>;
    /// The differences from another world, unless that has other dimensions.
    fn diff(&self, other: &dyn Simulation) -> Option<Vec<Difference>>;
    fn body_ids(&self) -> Vec<BodyId>;
    /// The state of a body, unless it has been destroyed.
    fn body(&self, id: BodyId) -> Option<BodyState>;
}

#[derive(Serialize)]
pub struct BodyState {
    #[serde(flatten)]
    pub motion: Motion,
    pub awake: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Motion {
    D2 { position: [f64; 2], angle: f32, velocity: [f32; 2], angular_velocity: f32 },
    D3 { position: [f64; 3], rotation: [f32; 4], velocity: [f32; 3], angular_velocity: [f32; 3] },
}

impl Motion {
    /// The heading of each of the [`numbers`](Self::numbers) in a table.
    pub fn headings(&self) -> &'static [&'static str] {
        match self {
            Self::D2 { .. } => &["x", "y", "angle", "vx", "vy", "spin"],
            Self::D3 { .. } => &["x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz"],
        }
    }

    pub fn numbers(&self) -> Vec<f64> {
        let (position, rest): (&[f64], [&[f32]; 3]) = match self {
            Self::D2 { position, angle, velocity, angular_velocity } => {
                (position, [&[*angle], velocity, &[*angular_velocity]])
            }
            Self::D3 { position, rotation, velocity, angular_velocity } => {
                (position, [rotation, velocity, angular_velocity])
            }
        };
        position.iter().copied().chain(rest.concat().into_iter().map(f64::from)).collect()
    }
}

/// Implements [`Simulation`] for a world, given its variant of [`Motion`] and the name of a body's turn.
macro_rules! simulation {
    ($world:ty, $variant:ident, $turn:ident) => {
        impl Simulation for $world {
            fn step(&mut self, dt: f32, substeps: u32) -> talux::Result<()> {
                self.step(dt, substeps)
            }

            fn backend(&self) -> Backend {
                self.backend()
            }

            fn workers(&self) -> usize {
                self.workers()
            }

            fn set_profiling(&mut self, level: Profiling) {
                self.set_profiling(level);
            }

            fn profile(&self) -> &Profile {
                self.profile()
            }

            fn counters(&self) -> Counters {
                self.counters()
            }

            fn hash(&self) -> u64 {
                self.hash()
            }

            fn snapshot(&self) -> Snapshot {
                self.snapshot()
            }

            fn load(&mut self, snapshot: &Snapshot) -> talux::Result<()> {
                self.load(snapshot)
            }

            fn start_recording(&mut self, recording: Recording) -> talux::Result<()> {
                self.start_recording(recording)
            }

            fn drain_recording(&mut self, out: &mut dyn Write) -> talux::Result<()> {
                self.drain_recording(out)
            }

            fn stop_recording(&mut self) -> talux::Result<Vec<u8>> {
                self.stop_recording()
            }

            fn diff(&self, other: &dyn Simulation) -> Option<Vec<Difference>> {
                <dyn Any>::downcast_ref(other).map(|other| self.diff(other))
            }

            fn body_ids(&self) -> Vec<BodyId> {
                self.bodies().map(|body| body.id()).collect()
            }

            fn body(&self, id: BodyId) -> Option<BodyState> {
                let body = self.body(id).ok()?;
                let motion = Motion::$variant {
                    position: body.position().into(),
                    $turn: body.$turn().into(),
                    velocity: body.velocity().into(),
                    angular_velocity: body.angular_velocity().into(),
                };
                Some(BodyState { motion, awake: body.is_awake() })
            }
        }
    };
}

simulation!(World, D2, angle);
simulation!(d3::World, D3, rotation);

const WRONG_KIND: &str = "this cannot be done with a scene of these dimensions";

/// A world, and how to step and report it.
pub struct Run {
    pub world: Box<dyn Simulation>,
    pub label: Label,
}

impl Run {
    pub fn new(source: &Source, setup: Setup) -> Result<Self> {
        source.start(setup.host()?)
    }

    /// The world, for what only one of the two kinds can do. Each command has checked the kind before it starts.
    pub fn world_as<W: Simulation>(&self) -> Result<&W> {
        <dyn Any>::downcast_ref(&*self.world).context(WRONG_KIND)
    }

    /// Takes `steps` steps, and returns the time of each in microseconds.
    pub fn advance(&mut self, steps: u32, progress: &ProgressBar) -> Result<Vec<f64>> {
        let timed_step = |_| {
            let start = Instant::now();
            self.world.step(self.label.dt, self.label.substeps)?;
            let time = start.elapsed();
            progress.inc(1);
            Ok(micros(time))
        };
        (0..steps).map(timed_step).collect()
    }

    /// Writes a snapshot.
    pub fn save(&self, path: &Path) -> Result<()> {
        Ok(self.world.snapshot().with_attachment(&self.label.to_attachment()?).write(path)?)
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }

    pub fn counters(&self) -> Named<u64> {
        let counters = self.world.counters();
        macro_rules! named {
            ($($field:ident),+) => { Named::from([$((stringify!($field), counters.$field as u64)),+]) };
        }
        named!(
            bodies,
            awake_bodies,
            shapes,
            contacts,
            crowded_contacts,
            sensor_overlaps,
            joints,
            particles,
            particle_links,
            waters,
            characters,
            islands,
            colors,
            candidate_pairs,
            refined_bodies,
            dropped_contacts,
            bytes
        )
    }

    /// The name of each stage of a step, and what has been measured of it since profiling was turned on.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, &PhaseProfile)> {
        Phase::ALL.iter().map(|phase| (phase.name(), &self.world.profile().phases()[phase.index()]))
    }
}
