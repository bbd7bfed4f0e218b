//! Where the leader posts each loop for the helpers.
//!
//! The leader never waits for a helper that holds no blocks, so a slow helper may still be reading about one loop when
//! the next is posted. The board is therefore a sequence lock over a copy of the loop's description: the version is
//! odd during a write, and a reader believes what it read only if the version is the same afterwards.

use super::Stage;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicU8, AtomicU64, AtomicUsize, fence};
use std::ops::Range;

/// The longest list of stages that is posted at once. A longer one is posted in parts.
pub(super) const MAX_STAGES: usize = if cfg!(loom) { 3 } else { 128 };
/// The version once the run is over.
const CLOSED: u64 = u64::MAX - 1;

/// `work(round, stage_index, blocks, worker)`.
pub(super) type Work<'a> = &'a (dyn Fn(usize, usize, Range<usize>, usize) + Sync);

/// A point in a run, which every worker can compute for itself from the list of stages.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// Shared stages so far.
    pub stages: u64,
    /// Units of work so far.
    pub units: u64,
}

/// One posted loop.
#[derive(Clone, Copy)]
pub(super) struct Job {
    /// Points to a [`Work`] on the leader's stack, which lives for as long as any of the job's blocks is unfinished.
    pub work: *const (),
    pub start: Position,
    pub stage_count: usize,
    pub rounds: usize,
    pub phase: u8,
}

/// Laid out so that a loop of one stage fits in one cache line.
#[repr(C)]
pub(super) struct Board {
    version: AtomicU64,
    work: AtomicPtr<()>,
    start_stages: AtomicU64,
    start_units: AtomicU64,
    rounds: AtomicUsize,
    stage_count: AtomicU8,
    phase: AtomicU8,
    /// Blocks and grain.
    stages: [[AtomicUsize; 2]; MAX_STAGES],
}

/// What a helper finds on the board.
pub(super) enum Notice {
    Job { version: u64, job: Job },
    Closed,
}

impl Board {
    pub(super) fn new() -> Self {
        Self {
            version: AtomicU64::new(0),
            work: AtomicPtr::new(std::ptr::null_mut()),
            start_stages: AtomicU64::new(0),
            start_units: AtomicU64::new(0),
            rounds: AtomicUsize::new(0),
            stage_count: AtomicU8::new(0),
            phase: AtomicU8::new(0),
            stages: std::array::from_fn(|_| Default::default()),
        }
    }

    /// Replaces the posted loop, which must be finished. Only the leader calls this.
    pub(super) fn post(&self, job: Job, stages: &[Stage]) {
        let version = self.version.load(Relaxed);
        self.version.store(version + 1, Relaxed);
        // Pairs with the fence in `still_shows`: who reads any of the stores below also sees the odd version.
        fence(Release);
        self.work.store(job.work.cast_mut(), Relaxed);
        self.start_stages.store(job.start.stages, Relaxed);
        self.start_units.store(job.start.units, Relaxed);
        self.rounds.store(job.rounds, Relaxed);
        self.stage_count.store(job.stage_count as u8, Relaxed);
        self.phase.store(job.phase, Relaxed);
        for ([blocks, grain], stage) in self.stages.iter().zip(stages) {
            blocks.store(stage.blocks, Relaxed);
            grain.store(stage.grain, Relaxed);
        }
        // Publishes the job, and all that the leader's sequential code wrote before it.
        self.version.store(version + 2, Release);
    }

    /// Tells the helpers to leave.
    pub(super) fn close(&self) {
        self.version.store(CLOSED, Release);
    }

    /// What has been posted since version `seen`, if anything.
    #[inline]
    pub(super) fn read_after(&self, seen: u64) -> Option<Notice> {
        let version = self.version.load(Acquire);
        if version == CLOSED {
            return Some(Notice::Closed);
        }
        if version == seen || version % 2 == 1 {
            return None;
        }
        let job = Job {
            work: self.work.load(Relaxed),
            start: Position { stages: self.start_stages.load(Relaxed), units: self.start_units.load(Relaxed) },
            stage_count: self.stage_count.load(Relaxed).into(),
            rounds: self.rounds.load(Relaxed),
            phase: self.phase.load(Relaxed),
        };
        self.still_shows(version).then_some(Notice::Job { version, job })
    }

    /// A stage of the job with this version, or `None` if that job is over.
    #[inline]
    pub(super) fn stage(&self, version: u64, index: usize) -> Option<Stage> {
        let [blocks, grain] = &self.stages[index];
        let stage = Stage { blocks: blocks.load(Relaxed), grain: grain.load(Relaxed) };
        self.still_shows(version).then_some(stage)
    }

    #[inline]
    fn still_shows(&self, version: u64) -> bool {
        fence(Acquire);
        self.version.load(Relaxed) == version
    }
}
