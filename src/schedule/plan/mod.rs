//! The stages of a solve, and who runs each.

#![allow(unsafe_code, reason = "workers write the same columns, and the order of the stages keeps them apart")]

mod order;
mod turn;

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use talux_kernels::BLOCK;
use talux_scheduler::{HAS_THREADS, Stage, Team};

use super::regions::{MOST_PER_TIER, TIERS, timed};
use super::shared::{Apart, raise};
use super::{CROWD, Group, Kernel, Schedule};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::min;
use crate::graph::colors::CONTACT_COLORS;
pub(crate) use order::{Color, Effort, GroupSolver, Half, Move, Pass, Task, for_each_color, for_each_move_in_order};
use order::{Contents, Part, for_each_move, for_each_part};
use turn::{Company, Turn, run_alone};

/// The fewest blocks that are worth a claim: about a third of a microsecond, as much as the claim can cost.
pub(crate) const GRAIN: usize = 8;

/// A force that was found over a substep this many times shorter is mostly noise, and is not trusted in full.
const TRUSTED_GROWTH: f32 = 8.0;

/// Bytes of scratch that are not worth saving.
const SMALL_SCRATCH: usize = 1 << 16;

/// What turns the force of the `last` substep, if there was one, into the first impulse of a substep of `h` seconds.
pub(crate) fn warm_start(h: f32, last: f32) -> f32 {
    if last > 0.0 { min(h, TRUSTED_GROWTH * last) } else { h }
}

/// Whether no sweep or pass over the bodies has two grains, so that a list of stages would be made for nothing.
pub(crate) fn is_too_small_to_share(schedule: &Schedule<impl Kernel>) -> bool {
    !HAS_THREADS || schedule.rows.len().max(schedule.common().contacts[CROWD].len) <= GRAIN * BLOCK
}

/// The blocks of contacts and the scratch for joints to solve a schedule with, given the bytes of each.
///
/// Each worker solves its batches in an equal part of the scratch. Where that is small anyway, it is made to fit even a
/// batch that has all the world's contacts or joints.
pub(crate) fn ample_scratch(schedule: &Schedule<impl Kernel>, workers: usize, sizes: [usize; 2]) -> [usize; 2] {
    schedule.all_batches().map(|batch| batch.scratch()).fold(schedule.scratch, |most, own| {
        [0, 1].map(|kind| most[kind].max(workers * own[kind].min(SMALL_SCRATCH / sizes[kind])))
    })
}

/// What the blocks of a stage are.
#[derive(Clone, Copy)]
enum Job {
    /// Those of a task of the group itself.
    Own(Task),
    /// The regions of a tier, which each go through the move.
    Regions(usize, Move),
}

/// The regions of the common group.
struct Tiers<'a, S> {
    /// Those of each tier.
    numbers: [Range<usize>; TIERS],
    solver: &'a (dyn Fn(usize) -> S + Sync),
    /// The time that each inner one takes in the last substep.
    nanos: Apart<[AtomicU32; MOST_PER_TIER]>,
    /// Whether anything in them may bounce. The barrier after the stage that sets it publishes it.
    bounces: AtomicBool,
}

impl<S: GroupSolver> Tiers<'_, S> {
    /// Takes a region through a move.
    ///
    /// # Safety
    /// As for [`Turn::perform_move`].
    unsafe fn sweep(&self, [tier, index]: [usize; 2], next: Move, turn: Turn, is_timed: bool) {
        let region = (self.solver)(self.numbers[tier].start + index);
        let turn = if tier == 0 { Turn { company: Company::Inner, ..turn } } else { turn };
        // SAFETY: the caller's promise.
        let sweep = || unsafe { turn.perform_move(&region, Contents::of(region.group()), next) };
        if tier == 0 && is_timed {
            self.nanos.0[index].fetch_add(timed(sweep), Relaxed);
        } else {
            sweep();
        }
        raise(&self.bounces, region.bounces());
    }
}

/// The stages of one part, for posting to all workers.
pub(crate) struct Plan {
    jobs: Buffer<Job>,
    stages: Buffer<Stage>,
}

impl Plan {
    pub fn new(memory: &Memory) -> Self {
        Self { jobs: Buffer::new(memory), stages: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, iterations: u32, joint_runs: usize) -> Result<()> {
        let total = (iterations as usize).saturating_mul(TIERS + CONTACT_COLORS + 2 + joint_runs).saturating_add(5);
        self.jobs.reserve(total)?;
        self.stages.reserve(total)
    }

    /// Solves each batch on one worker, which has `room` for so many blocks of contacts and so much scratch for joints,
    /// and then the other groups on all. `solver` gets a group's number, the group, and where its scratch starts.
    pub fn solve_groups<'a, S: GroupSolver>(
        &mut self,
        team: &mut Team<'_>,
        schedule: &'a Schedule<S::Kernel>,
        (room, substeps): ([usize; 2], u32),
        solver: impl Fn(usize, Group<'a, S::Kernel>, [usize; 2]) -> S + Sync,
    ) {
        // A batch or a region is one block, but as much work as all the stages that it would have had.
        let long: usize =
            schedule.groups().skip(1).map(|group| group.bodies().div_ceil(BLOCK) + group.scratch()[0]).sum();
        team.note_long_blocks(2 * long * substeps as usize / GRAIN);
        let company = if team.concurrency() > 1 { Company::Batch } else { Company::None };
        let fits =
            |batch: &Group<'_, S::Kernel>| batch.scratch().into_iter().zip(room).all(|(needed, room)| needed <= room);
        team.for_each(Stage { blocks: schedule.batches.len(), grain: 1 }, |batches, worker| {
            for (number, batch) in batches.map(|index| (index + 1, schedule.batch(index))).filter(|(_, it)| fits(it)) {
                run_alone(&solver(number, batch, room.map(|room| worker * room)), company);
            }
        });
        let too_large = (1..).zip(schedule.all_batches()).filter(|(_, batch)| !fits(batch));
        for (number, group) in too_large.chain([(0, schedule.common())]) {
            let has_regions = number == 0 && schedule.regions.len() > 0;
            if has_regions {
                // The regions' scratch follows the common group's.
                let (first, mut ends) = (schedule.tier(0).start, [group.spaced_scratch(); TIERS * MOST_PER_TIER + 1]);
                for index in 0..schedule.regions.len() {
                    let own = schedule.region(index).spaced_scratch();
                    ends[index + 1] = [ends[index][0] + own[0], ends[index][1] + own[1]];
                }
                let region = |number: usize| solver(number, schedule.group(number), ends[number - first]);
                let (numbers, nanos) =
                    (std::array::from_fn(|tier| schedule.tier(tier)), Apart([const { AtomicU32::new(0) }; _]));
                let tiers = Tiers { numbers, solver: &region, nanos, bounces: AtomicBool::new(false) };
                self.run(team, &solver(0, group, [0; 2]), Some(&tiers));
                schedule.regions.paces.note(tiers.nanos.0[..tiers.numbers[0].len()].iter().map(|it| it.load(Relaxed)));
            } else if is_too_small_to_share(schedule) {
                run_alone(&solver(number, group, [0; 2]), Company::None);
            } else {
                self.run(team, &solver(number, group, [0; 2]), None);
            }
        }
    }

    /// Solves a group on all workers.
    fn run<S: GroupSolver>(&mut self, team: &mut Team<'_>, solver: &S, regions: Option<&Tiers<'_, S>>) {
        let (Self { jobs, stages }, mut contents) = (self, Contents::of(solver.group()));
        if regions.is_some() {
            contents.body_blocks = 0;
        }
        let company = if team.concurrency() > 1 { Company::Common } else { Company::None };
        for_each_part(solver, |part, rounds| {
            jobs.clear();
            stages.clear();
            let mut add = |job: Job, blocks: usize, grain: usize| {
                jobs.push(job);
                stages.push(Stage { blocks, grain });
            };
            let bounces = solver.bounces() || regions.is_some_and(|tiers| tiers.bounces.load(Relaxed));
            for_each_move(solver, part, bounces, &mut |next| {
                if let (Move::Sweep { pass, .. }, Some(tiers)) = (next, regions) {
                    let tiers = tiers.numbers.iter().enumerate().take(if pass.is_some() { TIERS } else { 1 });
                    tiers.for_each(|(tier, numbers)| add(Job::Regions(tier, next), numbers.len(), 1));
                }
                let grain = if matches!(next, Move::Direct(..)) { 1 } else { GRAIN };
                contents.for_each_task(solver.group(), next, &mut |task, blocks| add(Job::Own(task), blocks, grain));
            });
            let jobs = &jobs[..];
            team.run_stages(stages, rounds, |index, stage, blocks, _| {
                let (turn, is_timed) =
                    (Turn { index, rounds, company }, matches!(part, Part::Substep) && index + 1 == rounds);
                match (&jobs[stage], regions) {
                    // SAFETY: the team has a barrier after each stage, and gives each of its blocks to one worker.
                    (Job::Own(task), _) => unsafe { turn.perform(solver, task, blocks) },
                    (&Job::Regions(tier, next), Some(tiers)) => {
                        // SAFETY: as above, and no two regions of a tier have a body in common that either writes.
                        blocks.for_each(|index| unsafe { tiers.sweep([tier, index], next, turn, is_timed) });
                    }
                    (Job::Regions(..), None) => unreachable!("only a group with regions has their jobs"),
                }
            });
        });
    }
}
