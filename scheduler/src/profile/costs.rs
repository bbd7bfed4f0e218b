//! What it costs for workers to meet.

use crate::{Crew, Error, Executor, Stage, Team};
use std::time::{Duration, Instant};

/// Runs of each kind that are timed. Their median counts, which leaves out those that had to wake a thread.
const RUNS: usize = 301;
/// Stages in a timed run: about as many as a step of physics has.
const STAGES: u32 = 100;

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

    /// Times empty stages, loops and runs on `workers` workers, for some tens of milliseconds. The result means
    /// something only if there are two or more, and each has a core to itself.
    ///
    /// # Errors
    /// [`Error::WorkerCount`] unless `workers` is from 1 to [`MAX_WORKERS`](crate::MAX_WORKERS).
    pub fn measure(executor: &dyn Executor, workers: usize) -> Result<Self, Error> {
        let mut crew = Crew::new(workers)?;
        crew.set_wake_threshold(0);
        let mut median = |body: &(dyn Fn(&mut Team<'_>) + Sync)| {
            let mut times = [(); RUNS].map(|()| {
                let start = Instant::now();
                crew.run(Some(executor), body);
                start.elapsed()
            });
            *times.select_nth_unstable(RUNS / 2).1
        };
        let stage = Stage { blocks: workers, grain: 1 };
        let stages = median(&|team| team.run_stages(&[stage], STAGES as usize, |_, _, _, _| {}));
        let loops = median(&|team| (0..STAGES).for_each(|_| team.for_each(stage, |_, _| {})));
        let run = median(&|team| team.for_each(stage, |_, _| {}));
        let [stage, for_each] = [stages, loops].map(|time| time.saturating_sub(run) / (STAGES - 1));
        Ok(Self::new(stage, for_each, run.saturating_sub(for_each)))
    }

    /// The same for cores that take `factor` times as long to reach each other.
    #[must_use]
    pub fn times(self, factor: u32) -> Self {
        let [barrier, post, handoff, theft] =
            [self.barrier, self.post, self.handoff, self.theft].map(|cost| cost.saturating_mul(factor));
        Self { barrier, post, handoff, theft, ..self }
    }
}
