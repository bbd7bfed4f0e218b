//! Projecting to more workers than there are cores: steps are recorded on one thread, and replayed on simulated ones.

use std::sync::Arc;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::{Serialize, Serializer};
use talux::{Executor, Phase, Pool, Profiling};
use talux_scheduler::{Projection, WaitCosts};

use super::measure::Job;
use super::study::{Row, Study};
use crate::output::{self, Named, remark};
use crate::setup::Host;
use crate::stats::micros;

pub const USUAL_WORKERS: [usize; 6] = [2, 4, 8, 16, 32, 64];
/// Each step is also replayed with waits this many times as dear, as they are between distant cores.
pub const SLOW_WAITS: u32 = 4;
/// Recordings of each case. Three are enough for nearly every step to be undisturbed in one of them.
const MOST_ROUNDS: u16 = 3;

/// Everything that is projected and not measured.
#[derive(Serialize)]
pub struct Forecast {
    /// The workers that `wait_costs` were measured on, or `None` if no two cores were free and they are assumed.
    pub waits_measured_on: Option<usize>,
    #[serde(rename = "wait_costs_us", serialize_with = "costs_in_micros")]
    pub wait_costs: WaitCosts,
    /// In the order of [`Study::series`].
    pub series: Vec<Series>,
}

#[derive(Serialize)]
pub struct Series {
    scene: String,
    bodies: usize,
    backend: String,
    /// By rising worker count, from 1.
    pub points: Vec<Point>,
}

/// Means per step.
#[derive(Serialize)]
pub struct Point {
    pub workers: usize,
    pub work_us: f64,
    pub span_us: f64,
    pub serial_us: f64,
    pub waits: f64,
    pub step_us: f64,
    pub speedup: f64,
    pub speedup_with_slow_waits: f64,
    pub stages_us: Named<f64>,
    /// Present if this count was also timed, with a core for each worker.
    pub check: Option<Check>,
}

/// The projection beside a measurement. An error is the projected value over the measured one, less 1.
#[derive(Serialize)]
pub struct Check {
    pub measured_step_us: f64,
    pub step_error: f64,
    pub measured_speedup: Option<f64>,
    pub speedup_error: Option<f64>,
}

fn costs_in_micros<S: Serializer>(costs: &WaitCosts, serializer: S) -> Result<S::Ok, S::Error> {
    let WaitCosts { barrier, post, handoff, theft, patience, .. } = *costs;
    let costs = [("barrier", barrier), ("post", post), ("handoff", handoff), ("theft", theft), ("patience", patience)];
    serializer.collect_map(costs.map(|(name, cost)| (name, micros(cost))))
}

/// Lends no thread, so that a world can have many workers without starting any.
struct NoThreads;

impl Executor for NoThreads {
    fn execute(&self, _: usize, _: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        caller();
    }

    fn concurrency(&self) -> Option<usize> {
        Some(1)
    }
}

/// One step, replayed with the measured waits and with slow ones.
#[derive(Clone, Copy)]
struct Replayed {
    usual: Projection,
    slow_us: f64,
}

/// Projects each series to `workers`, and to each count that it can be checked at. `jobs` are those of the study's rows.
pub fn all(study: &Study, jobs: &[Job], workers: &[usize]) -> Result<Forecast> {
    let (cores, rounds) = (study.machine.cpu.performance_cores, study.rounds.min(MOST_ROUNDS));
    let checkable = study.results.iter().map(|row| row.case.workers).filter(|&count| count <= cores);
    let mut counts: Vec<_> = [1].into_iter().chain(workers.iter().copied()).chain(checkable).collect();
    counts.sort_unstable();
    counts.dedup();
    let (wait_costs, waits_measured_on) = wait_costs(cores.min(counts[counts.len() - 1]), study.pinned)?;
    if waits_measured_on.is_none() && study.results.iter().any(|row| (2..=cores).contains(&row.case.workers)) {
        remark(
            "warning",
            "the cores are busy with other work, so the measured speed-ups are no check on the projection",
        );
    }

    let steps: u64 = study.series().map(|rows| u64::from(rows[0].case.warmup) + u64::from(rows[0].case.steps)).sum();
    let progress = output::progress_bar(steps.saturating_mul(counts.len() as u64 * u64::from(rounds)))?;
    let jobs = jobs.chunk_by(|a, b| a.case.series() == b.case.series()).map(|jobs| &jobs[0]);
    let series = study.series().zip(jobs).map(|(rows, job)| {
        progress.set_message(format!("recording: {}", job.case.series()));
        let mut fastest = vec![Vec::new(); counts.len()];
        for _ in 0..rounds {
            for (&workers, fastest) in counts.iter().zip(&mut fastest) {
                keep_fastest(fastest, record(job, workers, &wait_costs, &progress)?);
            }
        }
        let alone_us = mean(&fastest[0], |step| micros(step.usual.wall));
        let points = counts.iter().zip(&fastest).map(|(&workers, steps)| {
            let measured = rows.iter().find(|row| row.case.workers == workers && workers <= cores);
            point(workers, steps, alone_us, measured)
        });
        let case = job.case.clone();
        Ok(Series { scene: case.scene, bodies: case.bodies, backend: case.backend, points: points.collect() })
    });
    Ok(Forecast { waits_measured_on, wait_costs, series: series.collect::<Result<_>>()? })
}

/// The costs on as many of `most` workers as have a free core, and how many those were.
fn wait_costs(most: usize, pin: bool) -> Result<(WaitCosts, Option<usize>)> {
    for workers in std::iter::successors(Some(most), |workers| Some(workers / 2)).take_while(|&workers| workers > 1) {
        let pool = Pool::builder().threads(workers - 1).pin(pin).build()?;
        if let Some(costs) = WaitCosts::measure(&pool, workers)? {
            return Ok((costs, Some(workers)));
        }
    }
    // An empty stage, loop and run between two distant cores, from the table in docs/threads.md.
    let [stage, for_each, run] = [330, 750, 700].map(std::time::Duration::from_nanos);
    Ok((WaitCosts::new(stage, for_each, run), None))
}

/// The engine chooses its batches by its worker count, so each count needs a world of its own.
fn record(job: &Job, workers: usize, costs: &WaitCosts, progress: &ProgressBar) -> Result<Vec<Replayed>> {
    let host = Host { backend: job.setup.backend, workers, executor: Some(Arc::new(NoThreads)) };
    let mut run = job.source.start(host)?;
    // The warm-up is recorded too, so that the graph has its memory by the first step that counts.
    run.world.set_profiling(Profiling::Blocks);
    run.advance(job.case.warmup, progress)?;
    let slow = costs.times(SLOW_WAITS);
    let step = |_| {
        run.advance(1, progress)?;
        let graph = run.world.profile().graph().context("this platform has no clock to record steps with")?;
        Ok(Replayed { usual: graph.replay(costs), slow_us: micros(graph.replay(&slow).wall) })
    };
    (0..job.case.steps).map(step).collect()
}

/// An interruption of the recording thread looks like one huge block, which no number of workers could share. Every
/// round does the same work, so each step's fastest recording is the truest.
fn keep_fastest(fastest: &mut Vec<Replayed>, round: Vec<Replayed>) {
    if fastest.is_empty() {
        *fastest = round;
        return;
    }
    for (fastest, step) in fastest.iter_mut().zip(round).filter(|(fastest, step)| step.usual.wall < fastest.usual.wall)
    {
        *fastest = step;
    }
}

fn mean(steps: &[Replayed], value: impl Fn(&Replayed) -> f64) -> f64 {
    steps.iter().map(value).sum::<f64>() / steps.len() as f64
}

fn point(workers: usize, steps: &[Replayed], alone_us: f64, measured: Option<&Row>) -> Point {
    let step_us = mean(steps, |step| micros(step.usual.wall));
    // A coarse clock can see no time pass in a tiny world.
    let ratio = |a: f64, b: f64| if b > 0.0 { a / b } else { 1.0 };
    let speedup = ratio(alone_us, step_us);
    let stage = |phase: &Phase| (phase.name(), mean(steps, |step| micros(step.usual.phases[phase.index()])));
    Point {
        workers,
        work_us: mean(steps, |step| micros(step.usual.work)),
        span_us: mean(steps, |step| micros(step.usual.span)),
        serial_us: mean(steps, |step| micros(step.usual.serial)),
        waits: mean(steps, |step| step.usual.waits as f64),
        step_us,
        speedup,
        speedup_with_slow_waits: ratio(alone_us, mean(steps, |step| step.slow_us)),
        stages_us: Phase::ALL.iter().map(stage).collect(),
        check: measured.map(|row| Check {
            measured_step_us: row.step_us.mean,
            step_error: ratio(step_us, row.step_us.mean) - 1.0,
            measured_speedup: row.speedup,
            speedup_error: row.speedup.map(|measured| ratio(speedup, measured) - 1.0),
        }),
    }
}
