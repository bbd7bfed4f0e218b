//! `talux replay`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;
use talux::{Backend, Journal, Profiling, Replay};

use crate::destination::{self, Kind};
use crate::label::Label;
use crate::output::{self, count};
use crate::run::Report;
use crate::setup::{self, Setup};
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

pub fn main(args: &Args) -> Result<ExitCode> {
    let journal = Journal::read(&args.file).map_err(in_file(&args.file))?;
    destination::check([(Kind::Journal, args.file.as_path())], &[("--save", Kind::Snapshot, args.save.as_deref())])?;
    let mut world = Setup { backend: args.backend, workers: args.workers, pin: false }.host()?.builder_2d().build()?;
    world.set_profiling(Profiling::Times);
    let mut replay = Replay::new(journal, world).map_err(in_file(&args.file))?;
    let steps_us = play(&mut replay, args.steps.unwrap_or(u64::MAX)).context(args.file.display().to_string())?;

    let (journal, label) = (Verdict::of(&replay), Label::of_snapshot(replay.journal().opening(), replay.world()));
    let run = Run { world: Box::new(replay.into_world()), label };
    args.save.as_deref().map_or(Ok(()), |path| run.save(path))?;
    let name = args.file.to_string_lossy();
    let report = ReplayReport { run: Report::new(&name, &run, &steps_us), journal };
    if args.json { output::print_json(&report) } else { output::print(&report.run) }?;
    Ok(report.journal.announce())
}

/// Returns the time of each step in microseconds.
fn play(replay: &mut Replay, most: u64) -> Result<Vec<f64>> {
    let (progress, mut steps_us) = (output::progress_bar(most.min(replay.journal().steps()))?, Vec::new());
    while replay.position() < most {
        let start = Instant::now();
        if !replay.step()? {
            break;
        }
        steps_us.push(micros(start.elapsed()));
        progress.inc(1);
    }
    Ok(steps_us)
}

impl Verdict {
    fn of(replay: &Replay) -> Self {
        let divergence = replay.divergence().map(|divergence| Diverged {
            step: divergence.step,
            last_agreed: divergence.last_agreed,
            parts: divergence.parts.iter().map(|part| part.name()).collect(),
            message: divergence.to_string(),
        });
        let journal = replay.journal();
        Self { steps: journal.steps(), cut: journal.is_cut(), hashes_apply: journal.hashes_apply(), divergence }
    }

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
