//! The loops that a run's body can share.

use super::board::{MAX_STAGES, Work};
use super::home::{Division, End, Home};
use super::member::Member;
use crate::HAS_THREADS;
use crate::profile::{Recorder, SpanKind, Stopwatch, traced};
use std::ops::Range;

/// One parallel loop over blocks that do not depend on each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// The number of blocks. A stage with none is skipped.
    pub blocks: usize,
    /// The fewest blocks worth claiming at once: about half a microsecond of work or more. 0 means 1.
    pub grain: usize,
}

impl Stage {
    /// Whether the stage has two grains or more. A smaller one runs on one worker.
    #[inline]
    pub fn is_shareable(self) -> bool {
        self.blocks / 2 >= self.grain.max(1)
    }

    #[inline]
    fn shareable_grains(self) -> usize {
        if self.is_shareable() { self.blocks / self.grain.max(1) } else { 0 }
    }
}

/// One worker's home in one stage, outside a real run. Recordings and their replays claim blocks through this, so that
/// they divide a stage exactly as the workers do.
pub(crate) struct Share {
    division: Division,
    units: Range<u32>,
    home: Home,
}

impl Share {
    pub(crate) fn new(stage: Stage, owner: usize, homes: usize) -> Self {
        let division = Division::new(stage, homes);
        Self { division, units: division.home(owner), home: Home::default() }
    }

    /// The owner's next blocks.
    pub(crate) fn claim(&self) -> Option<Range<usize>> {
        self.home.claim(1, &self.division, &self.units, End::Front).map(|claim| self.division.blocks(claim.units))
    }

    /// A thief's next blocks, and whether the owner seems to be away.
    pub(crate) fn steal(&self) -> Option<(Range<usize>, bool)> {
        let claim = self.home.claim(1, &self.division, &self.units, End::Back)?;
        Some((self.division.blocks(claim.units), claim.owner_is_away))
    }
}

/// The workers of one [`Crew::run`](crate::Crew::run), as its leader sees them.
pub struct Team<'a> {
    workers: usize,
    concurrency: usize,
    /// The leader's place among the others, or `None` if it is alone.
    member: Option<Member<'a>>,
    stopwatch: Stopwatch<'a>,
    /// How much of this run could be shared, whether or not it was.
    grains: usize,
}

impl<'a> Team<'a> {
    pub(super) fn new(
        [workers, concurrency]: [usize; 2],
        member: Option<Member<'a>>,
        stopwatch: Stopwatch<'a>,
    ) -> Self {
        Self { workers, concurrency, member, stopwatch, grains: 0 }
    }

    /// Ends the last phase, and returns the grains that could be shared.
    pub(super) fn finish(self) -> usize {
        self.stopwatch.stop();
        self.grains
    }

    /// The crew's number of workers, which every worker index is below. Fewer may be taking part.
    #[inline]
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// How many workers can be at work at once in this run: fewer than [`workers`](Self::workers) if the executor has fewer
    /// threads, and 1 if the helpers were left asleep. A run that is being recorded gives the number that it stands for.
    #[inline]
    pub fn concurrency(&self) -> usize {
        if HAS_THREADS { self.concurrency } else { 1 }
    }

    /// Names the phase that following work belongs to, in the [`Profile`](crate::Profile).
    ///
    /// A run starts in phase 0. Numbers from [`MAX_PHASES`](crate::MAX_PHASES) up count as the last phase.
    #[inline]
    pub fn phase(&mut self, phase: u8) {
        self.stopwatch.enter(phase);
    }

    /// Counts so many more grains towards the [wake threshold](crate::Crew::set_wake_threshold), for a stage whose blocks
    /// are each far longer than a grain.
    #[inline]
    pub fn note_long_blocks(&mut self, grains: usize) {
        self.grains = self.grains.saturating_add(grains);
    }

    /// Calls `work(blocks, worker)` with ranges that cover the stage's blocks exactly once, and waits for them all.
    ///
    /// No range is empty, and no two threads use one worker index at once. How the blocks are divided varies from call
    /// to call.
    #[inline]
    pub fn for_each(&mut self, stage: Stage, work: impl Fn(Range<usize>, usize) + Sync) {
        let work: Work<'_> = &|_, _, blocks, worker| work(blocks, worker);
        // In a tiny world, the accounts of a loop would take longer than the loop.
        if self.member.is_some() || self.stopwatch.is_running() || stage.is_shareable() {
            self.run_erased(&[stage], 1, work);
        } else if stage.blocks > 0 {
            work(0, 0, 0..stage.blocks, 0);
        }
    }

    /// Runs `rounds` repetitions of `stages`, calling `work(round, stage_index, blocks, worker)` as
    /// [`for_each`](Self::for_each) does. Each stage is finished, and its writes visible, before the next starts.
    ///
    /// This is cheaper than a loop per stage, since the workers go from one stage to the next by themselves.
    #[inline]
    pub fn run_stages(
        &mut self,
        stages: &[Stage],
        rounds: usize,
        work: impl Fn(usize, usize, Range<usize>, usize) + Sync,
    ) {
        self.run_erased(stages, rounds, &work);
    }

    fn run_erased(&mut self, stages: &[Stage], rounds: usize, work: Work<'_>) {
        if rounds == 0 || stages.iter().all(|stage| stage.blocks == 0) {
            return;
        }
        let grains = stages.iter().fold(0, |sum, stage| stage.shareable_grains().saturating_add(sum));
        self.grains = self.grains.saturating_add(grains.saturating_mul(rounds));

        let phase = self.stopwatch.phase();
        if let Some(recorder) = self.stopwatch.recorder() {
            return record(recorder, phase, stages, rounds, work);
        }
        let started = self.stopwatch.begin_loop();
        match self.member.as_mut().filter(|_| HAS_THREADS) {
            Some(member) if grains > 0 && stages.len() <= MAX_STAGES => member.lead(stages, rounds, phase, work),
            Some(member) if grains > 0 => {
                for round in 0..rounds {
                    for (part, stages) in stages.chunks(MAX_STAGES).enumerate() {
                        let first = part * MAX_STAGES;
                        member.lead(stages, 1, phase, &|_, index, blocks, worker| {
                            work(round, first + index, blocks, worker);
                        });
                    }
                }
            }
            member => {
                let worker = member.as_deref().map_or(0, Member::worker);
                for round in 0..rounds {
                    for (index, stage) in stages.iter().enumerate().filter(|(_, stage)| stage.blocks > 0) {
                        let kind = if stage.is_shareable() { SpanKind::Shared } else { SpanKind::Unshared };
                        traced(self.stopwatch.tracer(), phase, kind, || work(round, index, 0..stage.blocks, worker));
                    }
                }
            }
        }
        self.stopwatch.end_loop(started, stages, rounds);
    }
}

/// Runs a loop on this thread alone, and notes each place at which the leader would have posted to the helpers.
#[cold]
fn record(recorder: &mut Recorder, phase: u8, stages: &[Stage], rounds: usize, work: Work<'_>) {
    recorder.end_serial(phase);
    for round in 0..rounds {
        for (index, &stage) in stages.iter().enumerate() {
            if index % MAX_STAGES == 0 && (round == 0 || stages.len() > MAX_STAGES) {
                recorder.post();
            }
            if stage.blocks > 0 {
                recorder.run_stage(phase, stage, |blocks| work(round, index, blocks, 0));
            }
        }
    }
}

impl std::fmt::Debug for Team<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Team").field("workers", &self.workers).finish_non_exhaustive()
    }
}
