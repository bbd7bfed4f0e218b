//! Opt-in measurements of a crew's runs.

mod costs;
mod graph;
mod record;
mod replay;

pub use costs::WaitCosts;
pub use graph::Graph;
pub(crate) use graph::Recorder;
pub(crate) use record::{Logs, Stopwatch, Totals, Tracer, traced};
pub use replay::Projection;

use std::time::{Duration, Instant};

/// The number of phases that a profile tells apart.
pub const MAX_PHASES: usize = 32;
/// Whether `Instant` works. On bare WebAssembly it panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// How much a crew measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Profiling {
    /// Nothing: no clock is read.
    #[default]
    Off,
    /// Wall time per phase, for one clock read by the leader at each change of phase.
    Times,
    /// Everything, for two clock reads per worker and stage. Spans take memory from the global allocator.
    Trace,
    /// The [`Graph`] of each run, besides what `Times` measures. The caller does all the work, in the ranges that the
    /// crew's workers would claim, and reads the clock after each. The graph takes memory from the global allocator.
    Blocks,
}

/// Where the leader's time in one phase went. Only `wall` is measured without [`Profiling::Trace`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhaseProfile {
    /// The whole phase: the sum of the other four times.
    pub wall: Duration,
    /// Sequential code, outside any loop.
    pub serial: Duration,
    /// Stages too small to share.
    pub unshared: Duration,
    /// The leader's blocks of stages large enough to share, even if it had no helpers.
    pub shared: Duration,
    /// The rest of the loops: posting them, and waiting at their barriers.
    pub barriers: Duration,
    /// Stages that had blocks, counting each round.
    pub stages: u64,
    /// Blocks in those stages.
    pub blocks: u64,
}

/// One worker's part in the traced runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkerProfile {
    /// Time spent on blocks and, as leader, on sequential code.
    pub busy: Duration,
    /// The rest of the runs' wall time: at barriers, between loops, or not there at all.
    pub waiting: Duration,
}

/// What a worker did during a [`Span`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpanKind {
    /// Led a phase. The leader's other spans lie inside these.
    Phase,
    /// Ran blocks from one home of a shareable stage.
    Shared,
    /// Ran a stage too small to share.
    Unshared,
}

/// One bar of a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The worker's index.
    pub worker: u8,
    /// The number given to [`Team::phase`](crate::Team::phase).
    pub phase: u8,
    /// What the worker did.
    pub kind: SpanKind,
    /// When it began, from the moment that tracing was turned on.
    pub start: Duration,
    /// When it ended, from the same moment.
    pub end: Duration,
}

/// Measurements summed over a crew's runs.
#[derive(Debug)]
pub struct Profile {
    runs: u64,
    wall: Duration,
    totals: Totals,
    logs: Logs,
}

impl Profile {
    /// What is being measured.
    pub fn level(&self) -> Profiling {
        self.totals.level
    }

    /// The number of runs measured.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// The runs' whole time, as their caller saw it.
    pub fn wall(&self) -> Duration {
        self.wall
    }

    /// The phases, by their numbers.
    pub fn phases(&self) -> &[PhaseProfile] {
        &self.totals.phases
    }

    /// The time outside all phases: waking the helpers and letting them go.
    pub fn handoff(&self) -> Duration {
        self.wall.saturating_sub(self.phases().iter().map(|phase| phase.wall).sum())
    }

    /// The fraction of the wall time that more workers cannot shorten: sequential code, unshared stages, barriers and
    /// the hand-off. `None` without a traced run.
    pub fn serial_share(&self) -> Option<f64> {
        let shared: Duration = self.phases().iter().map(|phase| phase.shared).sum();
        (self.level() == Profiling::Trace && !self.wall.is_zero()).then(|| 1.0 - shared.div_duration_f64(self.wall))
    }

    /// The workers, by their indices. Empty without a traced run.
    pub fn workers(&self) -> Vec<WorkerProfile> {
        self.logs.busy().map(|busy| WorkerProfile { busy, waiting: self.wall.saturating_sub(busy) }).collect()
    }

    /// The timeline, by worker and then by end. Each worker keeps its first 2²⁰ spans.
    pub fn spans(&self) -> Vec<Span> {
        self.logs.spans()
    }

    /// The number of spans that were not kept. Their time is still in the totals.
    pub fn dropped_spans(&self) -> u64 {
        self.logs.dropped()
    }

    /// The graph of the latest run, at [`Profiling::Blocks`].
    pub fn graph(&self) -> Option<&Graph> {
        self.totals.recorder.as_ref().map(|recorder| &recorder.graph)
    }

    pub(crate) fn new() -> Self {
        Self { runs: 0, wall: Duration::ZERO, totals: Totals::default(), logs: Logs::default() }
    }

    pub(crate) fn set_level(&mut self, level: Profiling) {
        *self = Self::new();
        if HAS_CLOCK {
            self.totals.level = level;
            if level == Profiling::Trace {
                self.logs = Logs::starting_now();
            }
            self.totals.recorder = (level == Profiling::Blocks).then(|| Box::new(Recorder::new()));
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.runs, self.wall) = (0, Duration::ZERO);
        self.totals.phases = Default::default();
        self.logs.clear();
        if let Some(recorder) = self.totals.recorder() {
            recorder.graph.restart(1);
        }
    }

    /// `wants_help` says whether the crew would wake its helpers for this run.
    pub(crate) fn begin_run(&mut self, workers: usize, wants_help: bool) -> Option<Instant> {
        self.logs.grow_to(workers);
        if let Some(recorder) = self.totals.recorder() {
            recorder.begin_run(if wants_help { workers } else { 1 });
        }
        (self.level() != Profiling::Off).then(Instant::now)
    }

    pub(crate) fn end_run(&mut self, started: Option<Instant>) {
        if let Some(started) = started {
            self.runs += 1;
            self.wall += started.elapsed();
        }
    }

    /// The part that the leader writes, and the part that every worker does.
    pub(crate) fn split(&mut self) -> (&mut Totals, &Logs) {
        (&mut self.totals, &self.logs)
    }
}
