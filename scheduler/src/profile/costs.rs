//! What it costs for workers to meet.

use crate::{Crew, Error, Executor, Stage, Team};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Runs of each kind that are timed. Their median counts, which leaves out those that had to wake a thread.
const RUNS: usize = 301;
/// Stages in a timed run: about as many as a step of physics has.
const STAGES: u32 = 100;
/// How long to go on trying for those runs on a busy machine.
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// The prices that [`Graph::replay`](crate::Graph::replay) puts on sharing work. By default all is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaitCosts {
    /// From the end of a stage's last block until the workers have seen it and begun the next stage.
    pub barrier: Duration,
    /// How much later than the leader the helpers begin a loop.
    pub post: Duration,
    /// Calling the helpers to a run, and letting them go.
    pub handoff: Duration,
    /// Fetching another worker's home in order to steal from it.
    pub theft: Duration,
    /// How long a worker with an empty home waits before it steals.
    pub patience: Duration,
}

impl WaitCosts {
    /// The costs that follow from the times of an empty stage, an empty loop and an empty run.
    pub fn new(stage: Duration, for_each: Duration, run: Duration) -> Self {
        // A theft, like a barrier, is a cache line that one core writes and another then fetches.
        let (post, patience) = (for_each.saturating_sub(stage), Duration::from_micros(1));
        Self { barrier: stage, post, handoff: run, theft: stage, patience }
    }

    /// Times empty stages, loops and runs on `workers` workers, which takes some tens of milliseconds on an idle machine.
    /// Gives `None` for one worker, or if the workers could not be brought together because they lack free cores.
    ///
    /// # Errors
    /// [`Error::WorkerCount`] unless `workers` is from 1 to [`MAX_WORKERS`](crate::MAX_WORKERS).
    pub fn measure(executor: &dyn Executor, workers: usize) -> Result<Option<Self>, Error> {
        let mut crew = Crew::new(workers)?;
        crew.set_wake_threshold(0);
        Ok((workers > 1 && super::HAS_CLOCK).then(|| Self::measure_on(&mut crew, executor)).flatten())
    }

    fn measure_on(crew: &mut Crew, executor: &dyn Executor) -> Option<Self> {
        let (stage, thefts) = (Stage { blocks: crew.workers(), grain: 1 }, AtomicU32::new(0));
        let work = |blocks: Range<usize>, worker| {
            if blocks != (worker..worker + 1) {
                thefts.fetch_add(1, Relaxed);
            }
        };
        // A worker that does an absent one's block waits for nobody, so a run with many thefts would seem too cheap.
        let most_thefts = (stage.blocks as u32 - 1) * STAGES / 10;
        let mut median = |body: &(dyn Fn(&mut Team<'_>) + Sync)| {
            let (began, mut times) = (Instant::now(), Vec::with_capacity(RUNS));
            while times.len() < RUNS && began.elapsed() < TIME_LIMIT {
                let start = Instant::now();
                crew.run(Some(executor), body);
                let time = start.elapsed();
                times.extend((thefts.swap(0, Relaxed) <= most_thefts).then_some(time));
            }
            (times.len() == RUNS).then(|| *times.select_nth_unstable(RUNS / 2).1)
        };
        let stages =
            median(&|team| team.run_stages(&[stage], STAGES as usize, |_, _, blocks, worker| work(blocks, worker)))?;
        let loops = median(&|team| (0..STAGES).for_each(|_| team.for_each(stage, work)))?;
        let run = median(&|team| team.for_each(stage, work))?;
        let [stage, for_each] = [stages, loops].map(|time| time.saturating_sub(run) / (STAGES - 1));
        Some(Self::new(stage, for_each, run.saturating_sub(for_each)))
    }

    /// The same for cores that take `factor` times as long to reach each other.
    #[must_use]
    pub fn times(self, factor: u32) -> Self {
        let [barrier, post, handoff, theft] =
            [self.barrier, self.post, self.handoff, self.theft].map(|cost| cost.saturating_mul(factor));
        Self { barrier, post, handoff, theft, ..self }
    }
}
