//! Playing a recorded run on simulated workers.
//!
//! This follows `crew::member` event by event, with a clock for each worker, and claims blocks with the crew's own code.

#[cfg(all(test, not(loom)))]
mod tests;

use super::graph::{BlockTimes, Graph, Node};
use super::{MAX_PHASES, WaitCosts};
use crate::Stage;
use crate::crew::Share;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

/// What a run would take if each worker had a core, and every block took as long as it did on one thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projection {
    /// The time of all blocks and sequential code together.
    pub work: Duration,
    /// The longest chain of work: the sequential part, and the longest block of each shared stage.
    pub span: Duration,
    /// The part of the work that is never shared: sequential code, and stages too small to share.
    pub serial: Duration,
    /// How often the workers wait for each other: after each shared stage, and for unshared ones ahead of one.
    pub waits: u64,
    /// The whole run.
    pub wall: Duration,
    /// The part of `wall` in each phase. The rest is the hand-off.
    pub phases: [Duration; MAX_PHASES],
}

impl Graph {
    /// Simulates the run on the workers of the crew that recorded it.
    pub fn replay(&self, costs: &WaitCosts) -> Projection {
        let mut projection = Projection::default();
        let mut crew = SimulatedCrew { workers: vec![Worker::default(); self.workers.max(1)], costs };
        // Whether the leader has run a stage alone since it posted the loop or shared a stage.
        let mut follows_unshared = false;
        for node in &self.nodes {
            let start = crew.workers[0].clock;
            let (phase, work, span) = match node {
                Node::Post => {
                    follows_unshared = false;
                    crew.hold_helpers(costs.post);
                    continue;
                }
                Node::Stage { phase, stage, pieces } if self.workers > 1 && stage.is_shareable() => {
                    if std::mem::take(&mut follows_unshared) {
                        projection.waits += 1;
                        crew.hold_helpers(costs.barrier);
                    }
                    let times = self.times(pieces);
                    projection.waits += 1;
                    crew.share(*stage, times);
                    (phase, times.total(), Some(times.longest()))
                }
                Node::Stage { phase, pieces, .. } => {
                    follows_unshared = true;
                    (phase, self.times(pieces).total(), None)
                }
                Node::Serial { phase, nanos } => (phase, *nanos, None),
            };
            let work = Duration::from_nanos(work);
            if span.is_none() {
                crew.workers[0].clock += work;
                projection.serial += work;
            }
            projection.work += work;
            projection.span += span.map_or(work, Duration::from_nanos);
            projection.phases[usize::from(*phase)] += crew.workers[0].clock - start;
        }
        projection.wall = crew.workers[0].clock + if self.workers > 1 { costs.handoff } else { Duration::ZERO };
        projection
    }
}

#[derive(Clone, Copy, Default)]
struct Worker {
    /// When it is free to do its next thing.
    clock: Duration,
    /// The home that it is claiming from, as a number of places back from its own.
    distance: usize,
    /// Whether it has claimed from that home already, and so has it in its cache.
    holds_home: bool,
    steals_at_once: bool,
}

struct SimulatedCrew<'a> {
    workers: Vec<Worker>,
    costs: &'a WaitCosts,
}

impl SimulatedCrew<'_> {
    /// Keeps the helpers from going on until `delay` after the leader's present.
    fn hold_helpers(&mut self, delay: Duration) {
        let until = self.workers[0].clock + delay;
        self.workers[1..].iter_mut().for_each(|helper| helper.clock = helper.clock.max(until));
    }

    /// Lets the worker that is free first make its next claim, until every block has been claimed.
    fn share(&mut self, stage: Stage, times: BlockTimes<'_>) {
        let homes = self.workers.len();
        let shares: Vec<_> = (0..homes).map(|owner| Share::new(stage, owner, homes)).collect();
        // At the same moment, an owner comes before a thief.
        let turn = |worker: &Worker, index| Reverse((worker.clock, worker.distance, index));
        let mut turns: BinaryHeap<_> = self.workers.iter().zip(0..).map(|(worker, i)| turn(worker, i)).collect();
        let (mut unclaimed, mut end) = (stage.blocks, Duration::ZERO);
        while let Some(Reverse((_, _, index))) = turns.pop().filter(|_| unclaimed > 0) {
            let worker = &mut self.workers[index];
            let share = &shares[(index + homes - worker.distance) % homes];
            let claim = if worker.distance == 0 { share.claim().map(|blocks| (blocks, false)) } else { share.steal() };
            if let Some((blocks, owner_is_away)) = claim {
                if !std::mem::replace(&mut worker.holds_home, true) && worker.distance > 0 {
                    worker.clock += self.costs.theft;
                }
                worker.steals_at_once |= owner_is_away;
                unclaimed -= blocks.len();
                worker.clock += Duration::from_nanos(times.of(blocks));
                end = end.max(worker.clock);
            } else {
                if worker.distance == 0 && !std::mem::take(&mut worker.steals_at_once) {
                    worker.clock += self.costs.patience;
                }
                (worker.distance, worker.holds_home) = (worker.distance + 1, false);
            }
            if worker.distance < homes {
                turns.push(turn(worker, index));
            }
        }
        for worker in &mut self.workers {
            // One that is still at its own home finds it empty, and forgets an earlier stage's absent owner.
            let steals_at_once = worker.steals_at_once && worker.distance > 0;
            *worker = Worker { clock: end + self.costs.barrier, steals_at_once, ..Worker::default() };
        }
    }
}
