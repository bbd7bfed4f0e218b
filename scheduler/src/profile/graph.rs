//! A run as a graph of timed work, and the recording of one.
//!
//! A run's dependencies are simple: the blocks of a stage depend on all that came before the stage, and not on each
//! other. So the graph is a list.

use crate::Stage;
use crate::crew::Share;
use std::ops::Range;
use std::time::{Duration, Instant};

/// Clock reads that are timed together, and how many times, to find what one costs.
const CLOCK_TRIALS: u32 = 32;

/// The work of one run, as [`Profiling::Blocks`](crate::Profiling::Blocks) records it.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// The workers that would have taken part: the crew's, or 1 if it would have left its helpers asleep.
    pub(super) workers: usize,
    pub(super) nodes: Vec<Node>,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    /// Sequential code.
    Serial { phase: u8, nanos: u64 },
    /// The leader tells the helpers of a loop.
    Post,
    /// One round of one stage, which has blocks.
    Stage { phase: u8, stage: Stage, pieces: Range<usize> },
}

/// Blocks that were timed together. A stage's pieces are in order, so each begins where the last one ended.
#[derive(Clone, Copy, Debug, Default)]
struct Piece {
    end: usize,
    /// The time of all the stage's blocks up to `end`.
    nanos: u64,
}

/// The times of one stage's blocks.
#[derive(Clone, Copy)]
pub(super) struct BlockTimes<'a>(&'a [Piece]);

impl BlockTimes<'_> {
    /// Within a piece, all blocks count as equal.
    pub(super) fn of(self, blocks: Range<usize>) -> u64 {
        self.before(blocks.end) - self.before(blocks.start)
    }

    pub(super) fn total(self) -> u64 {
        self.0.last().map_or(0, |piece| piece.nanos)
    }

    pub(super) fn longest(self) -> u64 {
        let starts = [Piece::default()].into_iter().chain(self.0.iter().copied());
        let each = starts.zip(self.0).map(|(start, end)| (end.nanos - start.nanos) / (end.end - start.end) as u64);
        each.max().unwrap_or(0)
    }

    fn before(self, block: usize) -> u64 {
        let index = self.0.partition_point(|piece| piece.end <= block);
        let start = index.checked_sub(1).map_or(Piece::default(), |last| self.0[last]);
        let Some(end) = self.0.get(index) else { return start.nanos };
        let part = u128::from(end.nanos - start.nanos) * (block - start.end) as u128 / (end.end - start.end) as u128;
        start.nanos + part as u64
    }
}

impl Graph {
    /// Each round of each stage that had blocks, in order: its phase, its size and grain, and the time of its blocks.
    pub fn stages(&self) -> impl Iterator<Item = (u8, Stage, Duration)> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Stage { phase, stage, pieces } => {
                Some((*phase, *stage, Duration::from_nanos(self.times(pieces).total())))
            }
            _ => None,
        })
    }

    pub(super) fn times(&self, pieces: &Range<usize>) -> BlockTimes<'_> {
        BlockTimes(&self.pieces[pieces.clone()])
    }

    /// Empties the graph, and keeps its memory.
    pub(super) fn restart(&mut self, workers: usize) {
        self.workers = workers;
        self.nodes.clear();
        self.pieces.clear();
    }

    /// Adds a stage from its pieces, each given as the block at which it ends and its time.
    pub(super) fn push_stage(&mut self, phase: u8, stage: Stage, pieces: impl Iterator<Item = (usize, u64)>) {
        let (first, mut nanos) = (self.pieces.len(), 0);
        for (end, time) in pieces {
            nanos += time;
            self.pieces.push(Piece { end, nanos });
        }
        self.nodes.push(Node::Stage { phase, stage, pieces: first..self.pieces.len() });
    }
}

/// Cuts a thread's time into consecutive laps, with one clock read for each, whose cost it leaves out.
#[derive(Debug)]
struct Laps {
    since: Instant,
    clock_read: Duration,
}

impl Laps {
    fn new() -> Self {
        let trial = |_| {
            let start = Instant::now();
            (0..CLOCK_TRIALS).fold(start, |_, _| Instant::now()) - start
        };
        let clock_read = (0..CLOCK_TRIALS).map(trial).min().unwrap_or_default() / CLOCK_TRIALS;
        Self { since: Instant::now(), clock_read }
    }

    fn lap(&mut self) -> u64 {
        let start = std::mem::replace(&mut self.since, Instant::now());
        (self.since - start).saturating_sub(self.clock_read).as_nanos() as u64
    }
}

/// Runs stages on the leader's thread, and keeps the graph of the latest run.
#[derive(Debug)]
pub(crate) struct Recorder {
    pub(super) graph: Graph,
    laps: Laps,
}

impl Recorder {
    pub(super) fn new() -> Self {
        Self { graph: Graph::default(), laps: Laps::new() }
    }

    pub(super) fn begin_run(&mut self, workers: usize) {
        self.graph.restart(workers);
        self.laps.lap();
    }

    /// Counts the time since the last node as sequential code.
    pub(crate) fn end_serial(&mut self, phase: u8) {
        self.graph.nodes.push(Node::Serial { phase, nanos: self.laps.lap() });
    }

    pub(crate) fn post(&mut self) {
        self.graph.nodes.push(Node::Post);
    }

    /// Runs a stage in the very ranges that its workers would claim if none stole. So the times include the cost of
    /// each claim and call, and are finest at the back of each home, where thieves take from.
    pub(crate) fn run_stage(&mut self, phase: u8, stage: Stage, work: impl Fn(Range<usize>)) {
        let (homes, Self { graph, laps }) = (self.graph.workers, self);
        let time = |blocks: Range<usize>| {
            let end = blocks.end;
            work(blocks);
            (end, laps.lap())
        };
        if homes > 1 && stage.is_shareable() {
            let shares = (0..homes).map(|owner| Share::new(stage, owner, homes));
            let claims = shares.flat_map(|share| std::iter::from_fn(move || share.claim()));
            graph.push_stage(phase, stage, claims.map(time));
        } else {
            graph.push_stage(phase, stage, std::iter::once(0..stage.blocks).map(time));
        }
    }
}
