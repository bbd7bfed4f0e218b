//! The stages of a solve, in order.

use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::BLOCK;
use talux_scheduler::{Stage, Team};

use super::sweep::Sweeper;
use crate::buffer::{Buffer, Memory};
use crate::def::Settings;
use crate::error::Result;
use crate::step::schedule::{CROWD, Schedule};
use crate::store::colors::{CONTACT_COLORS, CROWDED, JOINT_COLORS, SHARED_COLORS};

/// The fewest blocks that are worth a claim: about a third of a microsecond, as much as the claim can cost.
const GRAIN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Prepare,
    Push,
    Relax,
    /// The last relax of a substep, which in the last substep also stores the forces.
    LastRelax,
    Bounce,
}

/// Constraints that can be solved at the same time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Color {
    /// An index into [`Schedule::contacts`].
    pub contacts: Option<usize>,
    /// A range of [`Schedule::joints`].
    pub joints: [usize; 2],
    /// The blocks of both.
    pub blocks: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// Gravity and forces for the first substep.
    FirstVelocities,
    /// Gravity, forces and the warm start for the substep after this one.
    NextVelocities,
    Positions,
    Sweep(Pass, Color),
    /// Adds up what the crowded contacts asked for in the stage before.
    Kicks,
}

/// Three lists of stages, end to end: the start, one substep, and the bounce.
pub(super) struct Plan {
    tasks: Buffer<Task>,
    stages: Buffer<Stage>,
    substep: usize,
    bounce: usize,
}

impl Plan {
    pub fn new(memory: &Memory) -> Self {
        Self { tasks: Buffer::new(memory), stages: Buffer::new(memory), substep: 0, bounce: 0 }
    }

    pub fn reserve(&mut self, iterations: u32, joint_runs: usize) -> Result<()> {
        let total = (iterations as usize + 2).saturating_mul(CONTACT_COLORS + 2 + joint_runs).saturating_add(3);
        self.tasks.reserve(total)?;
        self.stages.reserve(total)
    }

    pub fn build(&mut self, schedule: &Schedule, settings: &Settings) {
        self.tasks.clear();
        self.stages.clear();
        let body_blocks = schedule.rows.len().div_ceil(BLOCK);
        self.add(Task::FirstVelocities, body_blocks);
        self.add_sweep(schedule, Pass::Prepare);

        self.substep = self.tasks.len();
        (0..settings.solver_iterations).for_each(|_| self.add_sweep(schedule, Pass::Push));
        self.add(Task::Positions, body_blocks);
        (1..settings.relax_iterations).for_each(|_| self.add_sweep(schedule, Pass::Relax));
        self.add_sweep(schedule, Pass::LastRelax);
        self.add(Task::NextVelocities, body_blocks);

        self.bounce = self.tasks.len();
        self.add_sweep(schedule, Pass::Bounce);
    }

    fn add(&mut self, task: Task, blocks: usize) {
        if blocks > 0 {
            self.tasks.push(task);
            self.stages.push(Stage { blocks, grain: GRAIN });
        }
    }

    /// Adds the colours in the order in which they are solved: the last has the last word.
    fn add_sweep(&mut self, schedule: &Schedule, pass: Pass) {
        let runs = if pass == Pass::Bounce { &[][..] } else { &schedule.joints[..] };
        let mut add = |contacts: Option<usize>, joints: [usize; 2]| {
            let joint_blocks: usize = runs[joints[0]..joints[1]].iter().map(|joints| joints.run.blocks()).sum();
            let blocks = joint_blocks + contacts.map_or(0, |color| schedule.contacts[color].blocks());
            self.add(Task::Sweep(pass, Color { contacts, joints, blocks }), blocks);
            if contacts == Some(CROWD) && blocks > 0 {
                self.add(Task::Kicks, 1);
            }
        };
        let mut next = 0;
        for color in 0..JOINT_COLORS {
            let first = next;
            next += runs[first..].iter().take_while(|joints| usize::from(joints.color) == color).count();
            add((color < SHARED_COLORS).then_some(color), [first, next]);
        }
        debug_assert!(runs[next..].iter().all(|joints| joints.color == CROWDED));
        (next..runs.len()).for_each(|joint| add(None, [joint, joint + 1]));
        add(Some(CROWD), [0; 2]);
        (SHARED_COLORS..CONTACT_COLORS).for_each(|color| add(Some(color), [0; 2]));
    }

    pub fn run(&self, team: &mut Team<'_>, sweeper: &Sweeper<'_>, substeps: usize) {
        let mut run = |part: std::ops::Range<usize>, rounds: usize| {
            let tasks = &self.tasks[part.clone()];
            team.run_stages(&self.stages[part], rounds, |round, stage, blocks, _| {
                sweeper.perform(&tasks[stage], blocks, round + 1 == rounds);
            });
        };
        run(0..self.substep, 1);
        run(self.substep..self.bounce, substeps);
        if sweeper.bouncing.load(Relaxed) {
            run(self.bounce..self.tasks.len(), 1);
        }
    }
}
