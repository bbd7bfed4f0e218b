//! Taking the measurements: the leader's stopwatch, and a log for each worker.

use super::{HAS_CLOCK, MAX_PHASES, PhaseProfile, Profiling, Recorder, Span, SpanKind};
use crate::Stage;
use crate::sync::{Mutex, lock};
use crossbeam::utils::CachePadded;
use std::mem::take;
use std::time::{Duration, Instant};

/// Spans kept per worker: 40 MB, or thousands of runs, so that a trace left on cannot exhaust memory.
const MAX_SPANS: usize = 1 << 20;

#[derive(Debug, Default)]
struct Log {
    busy: Duration,
    /// Time in spans of each kind since this worker, as leader, began its current loop.
    shared: Duration,
    unshared: Duration,
    spans: Vec<Span>,
    dropped: u64,
}

/// Every worker's log. Only its owner locks one during a run.
#[derive(Debug, Default)]
pub(crate) struct Logs {
    /// When tracing began, or `None` if it is off.
    epoch: Option<Instant>,
    logs: Vec<CachePadded<Mutex<Log>>>,
}

impl Logs {
    pub(super) fn starting_now() -> Self {
        Self { epoch: Some(Instant::now()), logs: Vec::new() }
    }

    pub(super) fn grow_to(&mut self, workers: usize) {
        if self.epoch.is_some() && self.logs.len() < workers {
            self.logs.resize_with(workers, Default::default);
        }
    }

    pub(super) fn clear(&mut self) {
        for log in &self.logs {
            let mut log = lock(log);
            log.spans.clear();
            (log.busy, log.dropped) = (Duration::ZERO, 0);
        }
    }

    pub(super) fn busy(&self) -> impl Iterator<Item = Duration> {
        self.logs.iter().map(|log| lock(log).busy)
    }

    pub(super) fn spans(&self) -> Vec<Span> {
        self.logs.iter().flat_map(|log| lock(log).spans.clone()).collect()
    }

    pub(super) fn dropped(&self) -> u64 {
        self.logs.iter().map(|log| lock(log).dropped).sum()
    }

    /// A worker's pen, if tracing is on.
    pub(crate) fn tracer(&self, worker: usize) -> Option<Tracer<'_>> {
        Some(Tracer { epoch: self.epoch.as_ref()?, log: self.logs.get(worker)?, worker: worker as u8 })
    }
}

/// Writes one worker's log.
#[derive(Clone, Copy)]
pub(crate) struct Tracer<'a> {
    epoch: &'a Instant,
    log: &'a Mutex<Log>,
    worker: u8,
}

impl Tracer<'_> {
    #[cold]
    fn record(self, phase: u8, kind: SpanKind, start: Instant, end: Instant) {
        let log = &mut *lock(self.log);
        let time = end - start;
        match kind {
            SpanKind::Phase => {}
            SpanKind::Shared => (log.shared, log.busy) = (log.shared + time, log.busy + time),
            SpanKind::Unshared => (log.unshared, log.busy) = (log.unshared + time, log.busy + time),
        }
        if log.spans.len() < MAX_SPANS && log.spans.try_reserve(1).is_ok() {
            let (start, end) = (start - *self.epoch, end - *self.epoch);
            log.spans.push(Span { worker: self.worker, phase, kind, start, end });
        } else {
            log.dropped += 1;
        }
    }
}

/// Calls `work`, and logs it as a span if there is a tracer.
#[inline]
pub(crate) fn traced(tracer: Option<Tracer<'_>>, phase: u8, kind: SpanKind, work: impl FnOnce()) {
    let started = tracer.map(|tracer| (tracer, Instant::now()));
    work();
    if let Some((tracer, start)) = started {
        tracer.record(phase, kind, start, Instant::now());
    }
}

/// The sums that the leader keeps.
#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub(super) level: Profiling,
    pub(super) phases: [PhaseProfile; MAX_PHASES],
    pub(super) recorder: Option<Box<Recorder>>,
}

impl Totals {
    /// The constant keeps the recording's code out of a target that has no clock.
    #[inline]
    pub(super) fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut().filter(|_| HAS_CLOCK)
    }
}

/// Shares out the leader's time in one run among the phases.
pub(crate) struct Stopwatch<'a> {
    totals: &'a mut Totals,
    tracer: Option<Tracer<'a>>,
    phase: u8,
    /// When the phase began, or `None` if profiling is off.
    since: Option<Instant>,
    /// Time in loops since then.
    in_loops: Duration,
}

impl<'a> Stopwatch<'a> {
    pub(crate) fn start(totals: &'a mut Totals, tracer: Option<Tracer<'a>>) -> Self {
        let since = (totals.level != Profiling::Off).then(Instant::now);
        Self { totals, tracer, phase: 0, since, in_loops: Duration::ZERO }
    }

    pub(crate) fn stop(mut self) {
        self.enter(0);
    }

    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        self.since.is_some()
    }

    pub(crate) fn phase(&self) -> u8 {
        self.phase
    }

    pub(crate) fn tracer(&self) -> Option<Tracer<'a>> {
        self.tracer
    }

    #[inline]
    pub(crate) fn recorder(&mut self) -> Option<&mut Recorder> {
        self.totals.recorder()
    }

    #[inline]
    pub(crate) fn enter(&mut self, phase: u8) {
        if let Some(since) = self.since {
            self.end_phase(since);
            self.phase = phase.min(MAX_PHASES as u8 - 1);
        }
    }

    fn end_phase(&mut self, since: Instant) {
        if let Some(recorder) = self.totals.recorder() {
            recorder.end_serial(self.phase);
        }
        let now = Instant::now();
        self.since = Some(now);
        let phase = &mut self.totals.phases[usize::from(self.phase)];
        phase.wall += now - since;
        if let Some(tracer) = self.tracer {
            let serial = (now - since).saturating_sub(take(&mut self.in_loops));
            phase.serial += serial;
            lock(tracer.log).busy += serial;
            tracer.record(self.phase, SpanKind::Phase, since, now);
        }
    }

    #[inline]
    pub(crate) fn begin_loop(&self) -> Option<Instant> {
        let mut log = lock(self.tracer?.log);
        (log.shared, log.unshared) = (Duration::ZERO, Duration::ZERO);
        Some(Instant::now())
    }

    #[inline]
    pub(crate) fn end_loop(&mut self, started: Option<Instant>, stages: &[Stage], rounds: usize) {
        let (Some(started), Some(tracer)) = (started, self.tracer) else { return };
        let time = started.elapsed();
        self.in_loops += time;
        let log = lock(tracer.log);
        let phase = &mut self.totals.phases[usize::from(self.phase)];
        phase.shared += log.shared;
        phase.unshared += log.unshared;
        phase.barriers += time.saturating_sub(log.shared + log.unshared);
        for stage in stages.iter().filter(|stage| stage.blocks > 0) {
            phase.stages += rounds as u64;
            phase.blocks = phase.blocks.saturating_add((stage.blocks as u64).saturating_mul(rounds as u64));
        }
    }
}
