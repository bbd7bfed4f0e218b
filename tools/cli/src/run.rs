//! `talux run`

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use talux::{Backend, Profiling};

use crate::output::{self, Named, Table, count};
use crate::simulation::{self, Setup, Simulation};
use crate::source::{DEFAULT_STEPS, Source};
use crate::stats::{Summary, micros};

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Untimed steps to take first
    #[arg(long, value_name = "N", default_value_t = 0)]
    warmup: u32,
    /// Timed steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS)]
    steps: u32,
    /// Threads that share a step, this one included
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = simulation::worker_count())]
    workers: usize,
    /// The instruction set to run on
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = simulation::backend_name())]
    backend: Backend,
    /// Scale a built-in scene to about this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<usize>,
    /// Print one JSON object, with the state of every body
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args) -> Result<()> {
    let source = Source::open(&args.scene, args.bodies)?;
    let mut simulation = Simulation::new(&source, Setup { backend: args.backend, workers: args.workers, pin: false })?;
    let progress = output::progress_bar(u64::from(args.warmup) + u64::from(args.steps))?;
    simulation.advance(args.warmup, &progress)?;
    simulation.world.set_profiling(Profiling::Times);
    let steps_us = simulation.advance(args.steps, &progress)?;
    drop(progress);

    let report = Report::new(&source, &simulation, &steps_us)?;
    if args.json { output::print_json(&report) } else { output::print(report) }
}

#[derive(Serialize)]
struct Report<'a> {
    scene: &'a str,
    backend: &'static str,
    workers: usize,
    steps: usize,
    hash: String,
    step_us: Summary,
    stages_us: Named<f64>,
    counters: Named<u64>,
    bodies: Vec<FinalState<'a>>,
}

#[derive(Serialize)]
struct FinalState<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    position: [f64; 2],
    angle: f32,
    velocity: [f32; 2],
    angular_velocity: f32,
    awake: bool,
}

impl<'a> Report<'a> {
    fn new(source: &'a Source, simulation: &Simulation, steps_us: &[f64]) -> Result<Self> {
        let world = &simulation.world;
        let bodies = source.scene.bodies.iter().zip(&simulation.bodies).map(|(written, &id)| {
            let body = world.body(id)?;
            Ok(FinalState {
                name: written.name.as_deref(),
                position: body.position().into(),
                angle: body.angle(),
                velocity: body.velocity().into(),
                angular_velocity: body.angular_velocity(),
                awake: body.is_awake(),
            })
        });
        let per_step = |time| micros(time) / steps_us.len().max(1) as f64;
        Ok(Self {
            scene: &source.name,
            backend: world.backend().name(),
            workers: world.workers(),
            steps: steps_us.len(),
            hash: simulation.hash(),
            step_us: Summary::of(steps_us),
            stages_us: Named(simulation.stages().map(|(name, stage)| (name, per_step(stage.wall))).collect()),
            counters: simulation.counters(),
            bodies: bodies.collect::<Result<_>>()?,
        })
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A scene with more bodies than this has only its named ones listed, and no more than this of them.
        const MAX_LISTED: usize = 20;
        let Self { scene, backend, hash, step_us: Summary { mean, p50, p99, max, .. }, .. } = self;
        writeln!(f, "{scene}: {} on {backend}, {}", count(self.steps, "step"), count(self.workers, "worker"))?;
        writeln!(f, "hash      {hash}")?;
        writeln!(f, "step µs   mean {mean:.1}, p50 {p50:.1}, p99 {p99:.1}, max {max:.1}")?;
        let stages: Vec<_> = self.stages_us.0.iter().map(|(name, time)| format!("{name} {time:.1}")).collect();
        writeln!(f, "stage µs  {}", stages.join(", "))?;
        let counters = self.counters.0.iter().map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
        writeln!(f, "counters  {}", counters.collect::<Vec<_>>().join(", "))?;

        let mut table = Table::new(["body", "name", "x", "y", "angle", "vx", "vy", "spin", "awake"]);
        let is_listed = |(_, body): &(usize, &FinalState)| self.bodies.len() <= MAX_LISTED || body.name.is_some();
        let listed: Vec<_> = self.bodies.iter().enumerate().filter(is_listed).take(MAX_LISTED).collect();
        for &(index, body) in &listed {
            let motion = [body.angle, body.velocity[0], body.velocity[1], body.angular_velocity].map(f64::from);
            let numbers = body.position.into_iter().chain(motion).map(|number| format!("{number:.3}"));
            let name = body.name.unwrap_or_default().replace(char::is_control, " ");
            let awake = if body.awake { "yes" } else { "no" };
            table.row([index.to_string(), name].into_iter().chain(numbers).chain([awake.to_owned()]));
        }
        if !listed.is_empty() {
            write!(f, "\n{table}")?;
        }
        if listed.len() < self.bodies.len() {
            writeln!(f, "\n--json gives the state of all {} bodies.", self.bodies.len())?;
        }
        Ok(())
    }
}
