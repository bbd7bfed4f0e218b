//! `talux run`

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::Serialize;
use talux::{Backend, Phase, Profiling, Recording};

use crate::destination::{self, Kind};
use crate::output::{self, Named, Table, count};
use crate::setup::{self, Setup};
use crate::simulation::{BodyState, Run};
use crate::source::{DEFAULT_STEPS, Source};
use crate::stats::{Summary, micros};

/// Reading the clock at every stage would add a noticeable part to a step of fewer microseconds than this.
const SHORT_STEP_US: f64 = 50.0;
/// So of such steps, one in this many has its stages timed. It is prime, so as not to keep time with anything in a scene.
const SHORT_STRIDE: u32 = 17;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, a snapshot, or the name of a built-in scene
    scene: PathBuf,
    /// Untimed steps to take first
    #[arg(long, value_name = "N", default_value_t = 0)]
    warmup: u32,
    /// Timed steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS)]
    steps: u32,
    /// Threads that share a step, this one included
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = setup::worker_count())]
    workers: usize,
    /// The instruction set to run on
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = setup::backend_name())]
    backend: Backend,
    /// Scale a built-in scene to about this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<usize>,
    /// Write the final state as a snapshot, which `run` goes on from
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a journal of every step, which `replay` plays
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Steps from one set of hashes in the journal to the next
    #[arg(long, value_name = "N", default_value_t = 60, requires = "record")]
    hash_every: u32,
    /// Print one JSON object, with the state of every body
    #[arg(long)]
    json: bool,
}

pub fn main(args: &Args) -> Result<()> {
    let source = Source::open(&args.scene, args.bodies)?;
    let outputs =
        [("--save", Kind::Snapshot, args.save.as_deref()), ("--record", Kind::Journal, args.record.as_deref())];
    destination::check(source.input(), &outputs)?;
    let mut run = Run::new(&source, Setup { backend: args.backend, workers: args.workers, pin: false })?;
    let progress = output::progress_bar(u64::from(args.warmup) + u64::from(args.steps))?;
    let mut journal = args.record.as_deref().map(|path| Tape::start(path, &mut run, args.hash_every)).transpose()?;
    let mut advance = |run: &mut Run, steps| match &mut journal {
        Some(journal) => journal.advance(run, steps, &progress),
        None => run.advance(steps, &progress),
    };
    advance(&mut run, args.warmup)?;
    let (mut steps_us, mut stages_us) = (Vec::new(), [0.0; Phase::ALL.len()]);
    while let left @ 1.. = args.steps - steps_us.len() as u32 {
        run.world.set_profiling(Profiling::Times);
        let mut times = advance(&mut run, 1)?;
        let (first, stages): (f64, Vec<_>) =
            (times.iter().sum(), run.stages().map(|(_, it)| micros(it.wall)).collect());
        if first < SHORT_STEP_US {
            run.world.set_profiling(Profiling::Off);
            times.extend(advance(&mut run, left.min(SHORT_STRIDE) - 1)?);
        }
        let scale = if first > 0.0 { times.iter().sum::<f64>() / first } else { 0.0 };
        stages_us.iter_mut().zip(stages).for_each(|(sum, time)| *sum += scale * time);
        steps_us.extend(times);
    }
    drop(progress);
    journal.map_or(Ok(()), |journal| journal.finish(&mut run))?;
    args.save.as_deref().map_or(Ok(()), |path| run.save(path))?;

    let report = Report::new(&source.name, &run, &steps_us, stages_us);
    if args.json { output::print_json(&report) } else { output::print(report) }
}

/// A journal's file. It is written as the steps are taken, so that what a crash leaves of it still plays.
struct Tape<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Tape<'a> {
    fn start(path: &'a Path, run: &mut Run, hash_interval: u32) -> Result<Self> {
        let recording = Recording::default().hash_interval(hash_interval).attachment(run.label.to_attachment()?);
        run.world.start_recording(recording)?;
        let mut start = Vec::new();
        run.world.drain_recording(&mut start)?;
        Ok(Self { path, file: output::start_file(path, &start)? })
    }

    fn advance(&mut self, run: &mut Run, steps: u32, progress: &ProgressBar) -> Result<Vec<f64>> {
        let mut steps_us = Vec::new();
        for _ in 0..steps {
            steps_us.extend(run.advance(1, progress)?);
            self.drain(run)?;
        }
        Ok(steps_us)
    }

    fn drain(&mut self, run: &mut Run) -> Result<()> {
        run.world.drain_recording(&mut self.file).with_context(|| self.path.display().to_string())
    }

    fn finish(mut self, run: &mut Run) -> Result<()> {
        let rest = run.world.stop_recording()?;
        self.file.write_all(&rest).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[derive(Serialize)]
pub struct Report<'a> {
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
    #[serde(flatten)]
    state: BodyState,
}

impl<'a> Report<'a> {
    /// `stages_us` are sums over all the steps.
    pub fn new(scene: &'a str, run: &'a Run, steps_us: &[f64], stages_us: impl IntoIterator<Item = f64>) -> Self {
        let world = &run.world;
        let bodies = run.label.bodies().filter_map(|(id, name)| Some(FinalState { name, state: world.body(id)? }));
        let per_step = |time: f64| time / steps_us.len().max(1) as f64;
        Self {
            scene,
            backend: world.backend().name(),
            workers: world.workers(),
            steps: steps_us.len(),
            hash: run.hash(),
            step_us: Summary::of(steps_us),
            stages_us: run.stages().zip(stages_us).map(|((name, _), time)| (name, per_step(time))).collect(),
            counters: run.counters(),
            bodies: bodies.collect(),
        }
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
        let stages: Vec<_> = self.stages_us.iter().map(|(name, time)| format!("{name} {time:.1}")).collect();
        writeln!(f, "stage µs  {}", stages.join(", "))?;
        let counters = self.counters.iter().map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
        writeln!(f, "counters  {}", counters.collect::<Vec<_>>().join(", "))?;

        let headings = self.bodies.first().map(|body| body.state.motion.headings()).unwrap_or_default();
        let mut table = Table::new([&["body", "name"], headings, &["awake"]].concat());
        let is_listed = |(_, body): &(usize, &FinalState)| self.bodies.len() <= MAX_LISTED || body.name.is_some();
        let listed: Vec<_> = self.bodies.iter().enumerate().filter(is_listed).take(MAX_LISTED).collect();
        for &(index, body) in &listed {
            let numbers = body.state.motion.numbers().into_iter().map(|number| format!("{number:.3}"));
            let name = body.name.unwrap_or_default().replace(char::is_control, " ");
            let awake = if body.state.awake { "yes" } else { "no" };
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
