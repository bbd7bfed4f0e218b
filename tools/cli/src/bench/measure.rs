//! Taking the measurements.

use anyhow::Result;
use indicatif::ProgressBar;
use talux::Profiling;

use super::noise::yardstick;
use super::study::{Breakdown, Case, Row, Stage, WorkerTime};
use super::trace::Trace;
use crate::output;
use crate::setup::Setup;
use crate::simulation::Run;
use crate::source::Source;
use crate::stats::{Summary, mean, micros};

/// A case, and what is needed to run it.
pub struct Job<'a> {
    pub case: Case,
    pub source: &'a Source,
    pub setup: Setup,
}

struct Round {
    steps_us: Vec<f64>,
    hash: String,
    yardstick_us: f64,
}

/// Times every job once, and then every job again, so that a drift in the machine's speed falls on all alike.
pub fn all(jobs: &[Job], rounds: u16, mut trace: Option<&mut Trace>) -> Result<Vec<Row>> {
    let steps_in_round: u64 = jobs.iter().map(|job| u64::from(job.case.warmup) + u64::from(job.case.steps)).sum();
    let progress = output::progress_bar(steps_in_round.saturating_mul(u64::from(rounds) + 1))?;
    let mut timed: Vec<Vec<Round>> = jobs.iter().map(|_| Vec::new()).collect();
    for round in 1..=rounds {
        for (job, timed) in jobs.iter().zip(&mut timed) {
            progress.set_message(format!("round {round} of {rounds}: {}", job.case));
            timed.push(job.run(Profiling::Off, &progress)?.1);
        }
    }
    let rows = jobs.iter().zip(timed).map(|(job, timed)| {
        progress.set_message(format!("tracing: {}", job.case));
        let (traced, _) = job.run(Profiling::Trace, &progress)?;
        if let Some(trace) = &mut trace {
            trace.add(&job.case, &traced);
        }
        Ok(row(job.case.clone(), timed, &traced))
    });
    rows.collect()
}

impl<'a> Job<'a> {
    pub fn new(source: &'a Source, setup: Setup, (warmup, steps): (u32, u32)) -> Self {
        let (scene, bodies, backend) = (source.name.clone(), source.bodies(), setup.backend.to_string());
        Self { case: Case { scene, bodies, backend, workers: setup.workers, warmup, steps }, source, setup }
    }

    /// Starts from a new world, so that every round does the same work.
    fn run(&self, profiling: Profiling, progress: &ProgressBar) -> Result<(Run, Round)> {
        let mut run = Run::new(self.source, self.setup)?;
        run.advance(self.case.warmup, progress)?;
        run.world.set_profiling(profiling);
        let steps_us = run.advance(self.case.steps, progress)?;
        let round = Round { steps_us, yardstick_us: yardstick(), hash: run.hash() };
        Ok((run, round))
    }
}

fn row(case: Case, timed: Vec<Round>, traced: &Run) -> Row {
    let hash = traced.hash();
    let repeatable = timed.iter().all(|round| round.hash == hash);
    let rounds_us: Vec<_> = timed.iter().map(|round| mean(&round.steps_us)).collect();
    let rounds = Summary::of(&rounds_us);
    let yardstick_us = Summary::of(&Vec::from_iter(timed.iter().map(|round| round.yardstick_us))).p50;
    let median = timed.into_iter().zip(&rounds_us).find(|&(_, &time)| time == rounds.p50);
    let steps_us = median.map(|(round, _)| round.steps_us).unwrap_or_default();
    Row {
        step_us: Summary::of(&steps_us),
        spread: if rounds.p50 > 0.0 { (rounds.max - rounds.min) / rounds.p50 } else { 0.0 },
        speedup: None,
        efficiency: None,
        breakdown: breakdown(traced, f64::from(case.steps)),
        counters: traced.counters(),
        case,
        rounds_us,
        yardstick_us,
        hash,
        repeatable,
        steps_us,
    }
}

fn breakdown(traced: &Run, steps: f64) -> Breakdown {
    let profile = traced.world.profile();
    let per_step = |time| micros(time) / steps;
    let stages = traced.stages().map(|(name, stage)| Stage {
        name,
        us: per_step(stage.wall),
        serial_us: per_step(stage.wall.saturating_sub(stage.shared)),
        loops: stage.stages as f64 / steps,
        blocks: stage.blocks as f64 / steps,
    });
    let handoff = per_step(profile.handoff());
    let handoff = Stage { name: "hand-off", us: handoff, serial_us: handoff, loops: 0.0, blocks: 0.0 };
    let workers = profile.workers().into_iter();
    Breakdown {
        serial_share: profile.serial_share().unwrap_or(1.0),
        stages: stages.chain([handoff]).collect(),
        worker_times: workers
            .map(|w| WorkerTime { busy_us: per_step(w.busy), waiting_us: per_step(w.waiting) })
            .collect(),
    }
}
