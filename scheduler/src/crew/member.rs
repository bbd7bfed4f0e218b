//! One worker's walk through a loop's stages, and the barrier between them.
//!
//! Each worker counts the units that it has finished in this run, on a cache line that only it writes. A stage is over
//! when the counts add up to all the units up to its end. So a barrier is one store and a read of each other count,
//! with no contended write, and it waits for work rather than for threads.
//!
//! The counts are not read at one instant, but they only grow, and nobody adds a later stage's units before seeing this
//! stage over. Hence a sum that reaches the target proves the stage over. Counts are stored with `Release` and loaded
//! with `Acquire`, which carries the stage's writes along.
#![allow(unsafe_code)]

use super::Stage;
use super::board::{Board, Job, Notice, Position, Work};
use super::home::{Division, End, Home};
use crate::profile::{Logs, SpanKind, Tracer, traced};
use crate::sync::PanicSlot;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicU64};
use crate::wait::{self, Signal};
use crossbeam::utils::CachePadded;
use std::ops::Range;

const MAX_SEATS: usize = if cfg!(loom) { 3 } else { crate::MAX_WORKERS };
/// Pauses that a worker with an empty home waits before it steals: about a microsecond. A theft moves the victim's
/// home, and the blocks' data, to another core, which costs more than a shorter wait would.
const PAUSES_BEFORE_STEALING: u32 = 48;

#[derive(Default)]
struct Seat {
    /// Apart from `finished`, which others poll, so that it stays in its owner's cache.
    home: CachePadded<Home>,
    finished: CachePadded<AtomicU64>,
}

/// What the workers of one run share.
pub(super) struct Shared {
    board: CachePadded<Board>,
    seats: [Seat; MAX_SEATS],
    seat_count: usize,
    signal: Signal,
    /// Set by a panic in the current loop. Its remaining blocks are then counted without being run, so that the loop
    /// ends in the usual way, with nobody left waiting and nobody still at work.
    failed: AtomicBool,
    panic: PanicSlot,
    /// A bit per seat. `Executor` is a safe trait, so its promise of distinct indices is not relied on.
    taken: CachePadded<AtomicU64>,
}

impl Shared {
    #[inline]
    pub(super) fn new(seat_count: usize) -> Self {
        Self {
            board: CachePadded::new(Board::new()),
            seats: std::array::from_fn(|_| Seat::default()),
            seat_count,
            signal: Signal::default(),
            failed: AtomicBool::new(false),
            panic: PanicSlot::default(),
            taken: CachePadded::default(),
        }
    }

    /// Gives out a worker index, once.
    pub(super) fn seat<'a>(&'a self, worker: usize, logs: &'a Logs) -> Option<Member<'a>> {
        let is_free = worker < self.seat_count && self.taken.fetch_or(1 << worker, Relaxed) & (1 << worker) == 0;
        is_free.then(|| Member {
            shared: self,
            seats: &self.seats[..self.seat_count],
            worker,
            position: Position::default(),
            finished: 0,
            total_seen: 0,
            steals_at_once: false,
            tracer: logs.tracer(worker),
        })
    }

    /// Ends the run.
    pub(super) fn close(&self) {
        self.board.close();
        self.signal.wake();
    }

    #[inline]
    fn attempt(&self, work: impl FnOnce()) {
        // Relaxed: the barrier carries the flag to later stages, and within a stage it only saves time.
        if !self.failed.load(Relaxed) && !self.panic.catch(work) {
            self.failed.store(true, Relaxed);
        }
    }
}

/// One worker's own state in a run.
pub(super) struct Member<'a> {
    shared: &'a Shared,
    seats: &'a [Seat],
    worker: usize,
    /// The end of the stage that this worker is in.
    position: Position,
    /// Units that this worker has finished.
    finished: u64,
    /// The latest sum of all counts, which lets a late worker skip finished stages without touching shared lines.
    total_seen: u64,
    /// Whether a worker was away in the last stage, so that waiting for it is likely to be wasted.
    steals_at_once: bool,
    tracer: Option<Tracer<'a>>,
}

impl Member<'_> {
    pub(super) fn worker(&self) -> usize {
        self.worker
    }

    /// Posts a loop, takes part in it, and returns when it is over.
    pub(super) fn lead(&mut self, stages: &[Stage], rounds: usize, phase: u8, work: Work<'_>) {
        let shared = self.shared;
        let job =
            Job { work: (&raw const work).cast(), start: self.position, stage_count: stages.len(), rounds, phase };
        shared.board.post(job, stages);
        shared.signal.wake();
        // Nothing in the walk unwinds, so `work` outlives every block.
        self.walk(&job, Some(work), |index| Some(stages[index]));
        if shared.failed.load(Relaxed) {
            shared.failed.store(false, Relaxed);
            shared.panic.resume();
        }
    }

    /// Takes part in whatever the leader posts, until the run ends.
    pub(super) fn help(mut self) {
        let Shared { board, signal, .. } = self.shared;
        let mut seen = 0;
        loop {
            let mut notice = None;
            signal.wait(|| {
                notice = board.read_after(seen);
                notice.is_some()
            });
            let Some(Notice::Job { version, job }) = notice else { return };
            seen = version;
            self.position = job.start;
            self.walk(&job, None, |index| board.stage(version, index));
        }
    }

    /// Goes through a job until it ends or `stage_at` says that it is over. Only the leader has `leader_work`.
    #[inline]
    fn walk(&mut self, job: &Job, leader_work: Option<Work<'_>>, stage_at: impl Fn(usize) -> Option<Stage>) {
        let (shared, worker) = (self.shared, self.worker);
        // The leader runs the unshareable stages. A row of them counts as one unit, ahead of the next shared stage.
        let mut follows_unshared = false;
        for round in 0..job.rounds {
            for index in 0..job.stage_count {
                let Some(stage) = stage_at(index) else { return };
                if stage.is_shareable() {
                    if std::mem::take(&mut follows_unshared) {
                        self.position.units += 1;
                        if leader_work.is_some() {
                            self.report(1);
                        }
                        self.wait_for_stage();
                    }
                    self.share(job, round, index, stage);
                } else if stage.blocks > 0 {
                    follows_unshared = true;
                    if let Some(work) = leader_work {
                        traced(self.tracer, job.phase, SpanKind::Unshared, || {
                            shared.attempt(|| work(round, index, 0..stage.blocks, worker));
                        });
                    }
                }
            }
        }
    }

    /// Does this worker's part of a stage, and returns when the stage is over.
    fn share(&mut self, job: &Job, round: usize, index: usize, stage: Stage) {
        let (shared, worker, homes) = (self.shared, self.worker, self.seats.len());
        let division = Division::new(stage, homes);
        self.position.stages += 1;
        self.position.units += u64::from(division.units);
        if self.total_seen >= self.position.units {
            return;
        }

        let run = |units: Range<u32>| {
            // SAFETY: these units are claimed and not yet reported, so the job's stage is not over and the leader is
            // still inside `lead`, where the pointer's target lives. `Work` is `Sync`.
            let work = unsafe { *job.work.cast::<Work<'_>>() };
            shared.attempt(|| work(round, index, division.blocks(units), worker));
        };
        self.drain(worker, End::Front, &division, job.phase, run);

        let pauses = if std::mem::take(&mut self.steals_at_once) { 0 } else { PAUSES_BEFORE_STEALING };
        if wait::spin(pauses, || self.stage_is_over()) {
            return;
        }
        // Starting at the neighbour spreads the thieves, and gives an absent worker's home to the same one each time.
        for victim in (0..worker).rev().chain((worker + 1..homes).rev()) {
            self.drain(victim, End::Back, &division, job.phase, run);
        }
        self.wait_for_stage();
    }

    /// Claims and runs what is left of a home, and reports it.
    #[inline]
    fn drain(&mut self, owner: usize, end: End, division: &Division, phase: u8, run: impl Fn(Range<u32>)) {
        let (home, units, stage) = (&self.seats[owner].home, division.home(owner), self.position.stages);
        let Some(mut claim) = home.claim(stage, division, &units, end) else { return };
        let mut count = 0;
        traced(self.tracer, phase, SpanKind::Shared, || {
            loop {
                count += claim.units.end - claim.units.start;
                run(claim.units.clone());
                let next = if claim.is_last { None } else { home.claim(stage, division, &units, end) };
                let Some(next) = next else { break };
                claim = next;
            }
        });
        self.steals_at_once |= end == End::Back && claim.owner_is_away;
        self.report(count);
    }

    /// Adds to this worker's count, and wakes the sleepers if that ends the stage.
    #[inline]
    fn report(&mut self, units: u32) {
        self.finished += u64::from(units);
        self.seats[self.worker].finished.store(self.finished, Release);
        if !self.steals_at_once {
            // Looking before the fence in `wake_if` fetches the others' counts while ours is still on its way out.
            self.stage_is_over();
        }
        let shared = self.shared;
        shared.signal.wake_if(|| self.stage_is_over());
    }

    #[inline]
    fn stage_is_over(&mut self) -> bool {
        if self.total_seen < self.position.units {
            self.total_seen = self.seats.iter().map(|seat| seat.finished.load(Acquire)).sum();
        }
        self.total_seen >= self.position.units
    }

    #[inline]
    fn wait_for_stage(&mut self) {
        let shared = self.shared;
        if !self.stage_is_over() {
            shared.signal.wait(|| self.stage_is_over());
        }
    }
}
