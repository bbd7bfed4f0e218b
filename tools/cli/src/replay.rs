//! `talux replay`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;
use talux::{Backend, Divergence, Error, FileError, Journal, Profiling, ReplayOf, World, d3};

use crate::destination::{self, Kind};
use crate::label::Label;
use crate::output::{self, count};
use crate::run::Report;
use crate::setup::{self, Host, Setup};
use crate::simulation::Run;
use crate::source::in_file;
use crate::stats::micros;

#[derive(clap::Args)]
pub struct Args {
    /// A journal, such as `run --record` writes
    file: PathBuf,
    /// Stop after this many steps, if the journal has more
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Threads that share a step, this one included
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = setup::worker_count())]
    workers: usize,
    /// The instruction set to run on
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = setup::backend_name())]
    backend: Backend,
    /// Write the final state as a snapshot
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object, with the state of every body
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ReplayReport<'a> {
    #[serde(flatten)]
    run: Report<'a>,
    journal: Verdict,
}

#[derive(Serialize)]
struct Verdict {
    steps: u64,
    cut: bool,
    hashes_apply: bool,
    divergence: Option<Diverged>,
}

#[derive(Serialize)]
struct Diverged {
    step: u64,
    last_agreed: u64,
    parts: Vec<&'static str>,
    message: String,
}

/// A [`ReplayOf`] a world of either dimensions.
trait Player {
    /// Plays the next step, and says whether there was one.
    fn step(&mut self) -> talux::Result<bool>;
    fn verdict(&self) -> Verdict;
    /// The world as it is now, with the label that was recorded.
    fn into_run(self: Box<Self>) -> Run;
}

macro_rules! players {
    ($($world:ty),+) => {$(
        impl Player for ReplayOf<$world> {
            fn step(&mut self) -> talux::Result<bool> {
                self.step()
            }

            fn verdict(&self) -> Verdict {
                let (journal, divergence) = (self.journal(), self.divergence().map(Diverged::from));
                Verdict { steps: journal.steps(), cut: journal.is_cut(), hashes_apply: journal.hashes_apply(), divergence }
            }

            fn into_run(self: Box<Self>) -> Run {
                let label = Label::of_snapshot(self.journal().opening(), self.world());
                Run { world: Box::new(self.into_world()), label }
            }
        }
    )+};
}

players!(World, d3::World);

/// Reads a journal, and loads its opening into a world of its dimensions.
fn open(path: &Path, host: Host) -> talux::Result<Box<dyn Player>> {
    macro_rules! player {
        ($journal:expr, $builder:ident) => {{
            let (journal, mut world) = ($journal?, host.$builder().build()?);
            world.set_profiling(Profiling::Times);
            Box::new(ReplayOf::new(journal, world)?)
        }};
    }
    Ok(match Journal::read(path) {
        Err(Error::File(FileError::WrongDimensions { .. })) => player!(d3::Journal::read(path), builder_3d),
        journal => player!(journal, builder_2d),
    })
}

pub fn main(args: &Args) -> Result<ExitCode> {
    let host = Setup { backend: args.backend, workers: args.workers, pin: false }.host()?;
    let mut replay = open(&args.file, host).map_err(in_file(&args.file))?;
    destination::check([(Kind::Journal, args.file.as_path())], &[("--save", Kind::Snapshot, args.save.as_deref())])?;
    let steps_us = play(&mut *replay, args.steps.unwrap_or(u64::MAX)).context(args.file.display().to_string())?;

    let (journal, run) = (replay.verdict(), replay.into_run());
    args.save.as_deref().map_or(Ok(()), |path| run.save(path))?;
    let name = args.file.to_string_lossy();
    let stages_us = run.stages().map(|(_, stage)| micros(stage.wall));
    let report = ReplayReport { run: Report::new(&name, &run, &steps_us, stages_us), journal };
    if args.json { output::print_json(&report) } else { output::print(&report.run) }?;
    Ok(report.journal.announce())
}

/// Returns the time of each step in microseconds.
fn play(replay: &mut dyn Player, most: u64) -> Result<Vec<f64>> {
    let (progress, mut steps_us) = (output::progress_bar(most.min(replay.verdict().steps))?, Vec::new());
    while (steps_us.len() as u64) < most {
        let start = Instant::now();
        if !replay.step()? {
            break;
        }
        steps_us.push(micros(start.elapsed()));
        progress.inc(1);
    }
    Ok(steps_us)
}

impl From<&Divergence> for Diverged {
    fn from(divergence: &Divergence) -> Self {
        let parts = divergence.parts.iter().map(|part| part.name()).collect();
        Self { step: divergence.step, last_agreed: divergence.last_agreed, parts, message: divergence.to_string() }
    }
}

impl Verdict {
    fn announce(&self) -> ExitCode {
        if self.cut {
            let whole = count(self.steps as usize, "whole step");
            output::remark("warning", format_args!("the journal is cut short, after {whole}"));
        }
        if !self.hashes_apply {
            output::remark(
                "warning",
                "a release with other physics recorded the journal, so its hashes no longer apply",
            );
        }
        self.divergence.as_ref().map_or(ExitCode::SUCCESS, |divergence| {
            output::remark("error", &divergence.message);
            ExitCode::FAILURE
        })
    }
}
