//! The stages of a solve, in order.

#![allow(unsafe_code, reason = "workers write the same columns, and the order of the stages keeps them apart")]

use std::ops::Range;

use talux_kernels::BLOCK;
use talux_scheduler::{Stage, Team};

use super::{CROWD, Group, Kernel, Schedule};
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::min;
use crate::graph::colors::{CONTACT_COLORS, CROWDED, SHARED_COLORS};

/// The fewest blocks that are worth a claim: about a third of a microsecond, as much as the claim can cost.
pub(crate) const GRAIN: usize = 8;

/// A force that was found over a substep this many times shorter is mostly noise, and is not trusted in full.
const TRUSTED_GROWTH: f32 = 8.0;

/// Bytes of scratch that are not worth saving.
const SMALL_SCRATCH: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Prepare,
    Push,
    Relax,
    /// The last relax of a substep.
    LastRelax,
    /// The last relax of the last substep, which also stores the forces.
    Store,
    Bounce,
}

/// What an assembly does before the substeps, and after the sweeps in each half of one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Half {
    Prepare,
    Push,
    Relax,
}

/// Constraints that can be solved at the same time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Color {
    /// An index into [`Group::contacts`].
    pub contacts: Option<usize>,
    /// A range of [`Group::joints`].
    pub joints: [usize; 2],
    /// The blocks of both.
    pub blocks: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// Gravity and forces for the first substep.
    FirstVelocities,
    /// Gravity, forces and the warm start for the substep after this one.
    NextVelocities,
    Positions,
    Sweep(Pass, Color),
    /// Adds up what the crowded contacts asked for in the stage before.
    Kicks,
    /// Each of its blocks is a cluster of bodies, whose bounces it orders before they move.
    Impacts,
    /// Each of its blocks is an assembly.
    Assemblies(Half),
}

/// One group's solve, as a dimension does it.
pub(crate) trait GroupSolver: Sync {
    type Kernel: Kernel;

    fn group(&self) -> &Group<'_, Self::Kernel>;

    fn effort(&self) -> Effort;

    /// How many assemblies the group has.
    fn assemblies(&self) -> usize;

    /// How many clusters of impacts it has apart from those.
    fn clusters(&self) -> usize {
        0
    }

    /// Whether any contact may bounce. It is asked once the substeps are done.
    fn bounces(&self) -> bool;

    /// Does some blocks of a stage.
    ///
    /// # Safety
    /// The stages must come in the order of this module, each ending before the next begins, and each block of a stage
    /// must be done once.
    unsafe fn perform(&self, task: &Task, blocks: Range<usize>, last_substep: bool);
}

/// How often each part of a solve is done.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub substeps: usize,
    /// In each substep.
    pub pushes: u32,
    pub relaxes: u32,
}

/// A list of stages.
#[derive(Clone, Copy)]
enum Part {
    Start,
    Substep,
    Bounce,
}

/// Calls `run` with each part of a solve, and how often it is repeated.
fn for_each_part(solver: &impl GroupSolver, mut run: impl FnMut(Part, usize)) {
    run(Part::Start, 1);
    run(Part::Substep, solver.effort().substeps);
    if solver.bounces() {
        run(Part::Bounce, 1);
    }
}

/// What a group has. It is found once for a solve, since in a small world to look at every colour in every sweep takes
/// longer than the sweeps.
#[derive(Clone, Copy)]
struct Contents {
    body_blocks: usize,
    /// A bit for each of [`Group::contacts`] that has any.
    contacts: u32,
}

impl Contents {
    fn of(group: &Group<'_, impl Kernel>) -> Self {
        let contacts = group.contacts.iter().rev().fold(0, |bits, run| bits << 1 | u32::from(run.len > 0));
        Self { body_blocks: group.bodies().div_ceil(BLOCK), contacts }
    }
}

/// Calls `add` with each stage of a part, and its blocks.
fn for_each_task(solver: &impl GroupSolver, contents: Contents, part: Part, add: &mut dyn FnMut(Task, usize)) {
    let (group, Effort { pushes, relaxes, .. }) = (solver.group(), solver.effort());
    let Contents { body_blocks, contacts } = contents;
    let add_assemblies = |half: Half, add: &mut dyn FnMut(Task, usize)| {
        if solver.assemblies() > 0 {
            add(Task::Assemblies(half), solver.assemblies());
        }
    };
    match part {
        _ if body_blocks == 0 => {}
        Part::Start => {
            add(Task::FirstVelocities, body_blocks);
            add_assemblies(Half::Prepare, add);
            add_sweep(group, contacts, Pass::Prepare, add);
        }
        Part::Substep => {
            (0..pushes).for_each(|_| add_sweep(group, contacts, Pass::Push, add));
            if solver.clusters() > 0 {
                add(Task::Impacts, solver.clusters());
            }
            add_assemblies(Half::Push, add);
            add(Task::Positions, body_blocks);
            (1..relaxes).for_each(|_| add_sweep(group, contacts, Pass::Relax, add));
            add_sweep(group, contacts, Pass::LastRelax, add);
            add_assemblies(Half::Relax, add);
            add(Task::NextVelocities, body_blocks);
        }
        Part::Bounce => add_sweep(group, contacts, Pass::Bounce, add),
    }
}

/// Adds the colours in the order in which they are solved: the last has the last word.
fn add_sweep(group: &Group<'_, impl Kernel>, contacts: u32, pass: Pass, add: &mut dyn FnMut(Task, usize)) {
    const SHARED: u32 = (1 << SHARED_COLORS) - 1;
    let mut add_color = |contacts: Option<usize>, joints: [usize; 2], joint_blocks: usize| {
        let blocks = joint_blocks + contacts.map_or(0, |color| group.contacts[color].blocks());
        add(Task::Sweep(pass, Color { contacts, joints, blocks }), blocks);
        if contacts == Some(CROWD) {
            add(Task::Kicks, 1);
        }
    };
    let (runs, mut shared, mut first) =
        (if pass == Pass::Bounce { &[][..] } else { group.joints }, contacts & SHARED, 0);
    for joints in runs.chunk_by(|a, b| a.color == b.color && a.color != CROWDED) {
        let color = usize::from(joints[0].color).min(SHARED_COLORS);
        set_bits(shared & ((1 << color) - 1)).for_each(|earlier| add_color(Some(earlier), [0; 2], 0));
        let blocks = joints.iter().map(|joints| joints.run.blocks()).sum();
        add_color((shared >> color & 1 != 0).then_some(color), [first, first + joints.len()], blocks);
        (shared, first) = (shared & !1 << color, first + joints.len());
    }
    for colors in [shared, contacts & 1 << CROWD, contacts & !SHARED & !(1 << CROWD)] {
        set_bits(colors).for_each(|color| add_color(Some(color), [0; 2], 0));
    }
}

/// What turns the force of the `last` substep, if there was one, into the first impulse of a substep of `h` seconds.
pub(crate) fn warm_start(h: f32, last: f32) -> f32 {
    if last > 0.0 { min(h, TRUSTED_GROWTH * last) } else { h }
}

/// Whether no sweep or pass over the bodies has two grains, so that a list of stages would be made for nothing.
pub(crate) fn is_too_small_to_share(schedule: &Schedule<impl Kernel>) -> bool {
    schedule.rows.len().max(schedule.common().contacts[CROWD].len) <= GRAIN * BLOCK
}

/// The blocks of contacts and the scratch for joints to solve a schedule with, given the bytes of each.
///
/// Each worker solves its batches in an equal part of the scratch. Where that is small anyway, it is made to fit even a
/// batch that has all the world's contacts or joints.
pub(crate) fn ample_scratch(schedule: &Schedule<impl Kernel>, workers: usize, sizes: [usize; 2]) -> [usize; 2] {
    schedule.groups().skip(1).map(|batch| batch.scratch()).fold(schedule.scratch, |most, own| {
        [0, 1].map(|kind| most[kind].max(workers * own[kind].min(SMALL_SCRATCH / sizes[kind])))
    })
}

/// Solves a group on this thread.
fn run_alone(solver: &impl GroupSolver) {
    let contents = Contents::of(solver.group());
    for_each_part(solver, |part, rounds| {
        for round in 1..=rounds {
            for_each_task(solver, contents, part, &mut |task, blocks| {
                // SAFETY: the stages come in order, and each is done whole.
                unsafe { solver.perform(&task, 0..blocks, round == rounds) }
            });
        }
    });
}

/// The stages of one part, for posting to all workers.
pub(crate) struct Plan {
    tasks: Buffer<Task>,
    stages: Buffer<Stage>,
}

impl Plan {
    pub fn new(memory: &Memory) -> Self {
        Self { tasks: Buffer::new(memory), stages: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, iterations: u32, joint_runs: usize) -> Result<()> {
        let total = (iterations as usize).saturating_mul(CONTACT_COLORS + 2 + joint_runs).saturating_add(5);
        self.tasks.reserve(total)?;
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
        // A batch is one block, but as much work as all the stages that it would have had.
        let batched: usize =
            schedule.groups().skip(1).map(|batch| batch.bodies().div_ceil(BLOCK) + batch.scratch()[0]).sum();
        team.note_long_blocks(2 * batched * substeps as usize / GRAIN);
        let fits =
            |batch: &Group<'_, S::Kernel>| batch.scratch().into_iter().zip(room).all(|(needed, room)| needed <= room);
        team.for_each(Stage { blocks: schedule.batches.len(), grain: 1 }, |batches, worker| {
            for (number, batch) in batches.map(|index| (index + 1, schedule.batch(index))).filter(|(_, it)| fits(it)) {
                run_alone(&solver(number, batch, room.map(|room| worker * room)));
            }
        });
        for (number, group) in schedule.groups().enumerate().filter(|(number, group)| *number == 0 || !fits(group)) {
            let solver = solver(number, group, [0; 2]);
            if is_too_small_to_share(schedule) { run_alone(&solver) } else { self.run(team, &solver) }
        }
    }

    /// Solves a group on all workers.
    fn run(&mut self, team: &mut Team<'_>, solver: &impl GroupSolver) {
        let (Self { tasks, stages }, contents) = (self, Contents::of(solver.group()));
        for_each_part(solver, |part, rounds| {
            tasks.clear();
            stages.clear();
            for_each_task(solver, contents, part, &mut |task, blocks| {
                tasks.push(task);
                stages.push(Stage {
                    blocks,
                    grain: if matches!(task, Task::Impacts | Task::Assemblies(_)) { 1 } else { GRAIN },
                });
            });
            let tasks = &tasks[..];
            team.run_stages(stages, rounds, |round, stage, blocks, _| {
                // SAFETY: the team has a barrier after each stage, and gives each of its blocks to one worker.
                unsafe { solver.perform(&tasks[stage], blocks, round + 1 == rounds) }
            });
        });
    }
}
