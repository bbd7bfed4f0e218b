//! Hands one worker's blocks of one stage to the kernels.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::d2::contact::{self, Sharing};
use talux_kernels::d2::joint;
use talux_kernels::{BLOCK, Isa, Row, ViewMut};

use super::plan::{Color, Half, Pass, Task};
use super::runaway::are_sound;
use crate::d2::step::assembly::Views;
use crate::d2::step::direct::{self, Assembly};
use crate::d2::step::schedule::{CROWD, Group, JointRun, Schedule, share};
use crate::d2::step::shared::Shared;
use crate::d2::store::colors::SHARED_COLORS;

/// Blocks that are relaxed and then stored while they are still in the first-level cache.
const STORE_CHUNK: usize = 8;

/// What all the groups of one schedule are solved with.
pub(super) struct Solve<'a> {
    pub isa: Isa,
    pub shared: Shared<'a>,
    pub schedule: &'a Schedule,
    /// How many pushes and how many relaxes a substep has.
    pub iterations: [u32; 2],
    pub substeps: usize,
    pub general: bool,
    pub has_impacts: bool,
    pub frozen: bool,
    pub contact_params: contact::Params,
    pub joint_params: joint::Params,
    pub direct_params: direct::Params,
    pub assemblies: Views<'a>,
    pub blocks: ViewMut<'a, contact::Block>,
    pub extras: ViewMut<'a, contact::Extras>,
    pub impacts: ViewMut<'a, contact::Impacts>,
    pub marks: ViewMut<'a, contact::Marks>,
    pub joint_rows: ViewMut<'a, Row>,
    pub joint_marks: ViewMut<'a, joint::Marks>,
    /// Whether any body has run away.
    pub diverged: AtomicBool,
}

/// One group's solve.
pub(super) struct Sweeper<'a> {
    pub solve: &'a Solve<'a>,
    pub group: Group<'a>,
    pub assemblies: Range<usize>,
    /// Where each colour's blocks, and the joints' rows, start in the scratch.
    first_blocks: [usize; CROWD + 1],
    first_row: usize,
    /// Whether any contact may bounce. The barrier after the stage that sets it publishes it.
    pub bouncing: AtomicBool,
}

impl<'a> Sweeper<'a> {
    /// The group, which has this `number` in the schedule, is to use the scratch from these contact blocks and rows for joints on.
    pub fn new(solve: &'a Solve<'a>, number: usize, group: Group<'a>, [mut block, first_row]: [usize; 2]) -> Self {
        let first_blocks = group.contacts.map(|run| {
            block += run.blocks();
            block - run.blocks()
        });
        Self {
            solve,
            group,
            assemblies: solve.assemblies.in_group(number),
            first_blocks,
            first_row,
            bouncing: AtomicBool::new(false),
        }
    }

    #[inline]
    pub fn perform(&self, task: &Task, blocks: Range<usize>, last_substep: bool) {
        let Solve { isa, shared: Shared { bodies, .. }, contact_params, frozen, diverged, .. } = self.solve;
        let (h, mut rows) = (contact_params.h, self.group.rows_in(blocks.clone()));
        match *task {
            Task::FirstVelocities => rows.for_each(|rows| isa.integrate_velocities(bodies, rows, h, false)),
            Task::NextVelocities if last_substep => {
                let (velocities, displacements) = (bodies.velocities.read(), bodies.displacements.read());
                if !rows.all(|rows| are_sound(velocities.slice(rows.clone()), displacements.slice(rows))) {
                    diverged.store(true, Relaxed);
                }
            }
            Task::NextVelocities => rows.for_each(|rows| isa.integrate_velocities(bodies, rows, h, true)),
            Task::Positions if *frozen => {}
            Task::Positions => rows.for_each(|rows| isa.integrate_positions(bodies, rows, h)),
            // A spring holds a load only by giving way, which nothing can while it is frozen.
            Task::Sweep(Pass::Push, color) if *frozen => self.sweep(Pass::Relax, &color, &blocks),
            Task::Sweep(Pass::LastRelax, color) if last_substep => self.sweep(Pass::Store, &color, &blocks),
            Task::Sweep(pass, color) => self.sweep(pass, &color, &blocks),
            Task::Kicks => self.add_kicks(),
            Task::Assemblies(half) => blocks.for_each(|index| self.solve_assembly(half, index, last_substep)),
        }
    }

    #[inline(never)]
    fn solve_assembly(&self, half: Half, index: usize, last_substep: bool) {
        let Solve { shared, direct_params, joint_params, assemblies, frozen, .. } = self.solve;
        let mut assembly = Assembly::new(shared, direct_params, assemblies.parts(self.assemblies.start + index));
        match half {
            Half::Prepare => assembly.prepare(joint_params),
            Half::Push => assembly.push(*frozen),
            Half::Relax => assembly.relax(last_substep),
        }
    }

    /// Solves the same share of the colour's contacts and of each kind of its joints, which is the same region.
    #[inline]
    fn sweep(&self, pass: Pass, color: &Color, part: &Range<usize>) {
        for joints in &self.group.joints[color.joints[0]..color.joints[1]] {
            self.sweep_joints(pass, joints, share(joints.run.blocks(), part, color.blocks));
        }
        if let Some(index) = color.contacts {
            self.sweep_contacts(pass, index, share(self.group.contacts[index].blocks(), part, color.blocks));
        }
    }

    /// Where the extras of some blocks of a colour are. In a plain world only the crowd has any.
    fn extras_of(&self, color: usize, blocks: Range<usize>) -> Range<usize> {
        let first = self.first_blocks[color];
        match (self.solve.general, color) {
            (true, _) => first + blocks.start..first + blocks.end,
            (false, CROWD) => blocks,
            (false, _) => 0..0,
        }
    }

    fn contacts(&self, color: usize, blocks: Range<usize>) -> contact::Batch<'_> {
        let (run, first) = (self.group.contacts[color], self.first_blocks[color]);
        let range = run.first + blocks.start..run.first + blocks.end;
        contact::Batch {
            ids: &self.solve.schedule.contact_ids[range.clone()],
            len: run.len - blocks.start * BLOCK,
            sharing: match color {
                0..SHARED_COLORS => Sharing::Exclusive,
                CROWD => Sharing::Crowded,
                _ => Sharing::Anchored,
            },
            blocks: self.solve.blocks.slice_mut(first + blocks.start..first + blocks.end),
            extras: self.solve.extras.slice_mut(self.extras_of(color, blocks)),
            impacts: self.solve.impacts.slice_mut(if self.solve.has_impacts { range.clone() } else { 0..0 }),
            marks: self.solve.marks.slice_mut(range),
        }
    }

    fn sweep_contacts(&self, pass: Pass, color: usize, blocks: Range<usize>) {
        if blocks.is_empty() {
            return;
        }
        let (isa, Shared { bodies, contacts, impulses, .. }, params) =
            (self.solve.isa, &self.solve.shared, &self.solve.contact_params);
        match pass {
            Pass::Prepare => {
                if isa.prepare_contacts(bodies, contacts.read(), params, self.contacts(color, blocks))
                    && !self.bouncing.load(Relaxed)
                {
                    self.bouncing.store(true, Relaxed);
                }
            }
            Pass::Push => isa.push_contacts(bodies, params, self.contacts(color, blocks)),
            Pass::Relax | Pass::LastRelax => {
                isa.relax_contacts(bodies, params, self.contacts(color, blocks), pass == Pass::LastRelax)
            }
            Pass::Store => {
                for first in blocks.clone().step_by(STORE_CHUNK) {
                    let chunk = first..blocks.end.min(first + STORE_CHUNK);
                    isa.relax_contacts(bodies, params, self.contacts(color, chunk.clone()), true);
                    isa.store_contacts(bodies, *contacts, *impulses, params, self.contacts(color, chunk));
                }
            }
            Pass::Bounce => isa.bounce_contacts(bodies, *impulses, params, self.contacts(color, blocks)),
        }
    }

    fn sweep_joints(&self, pass: Pass, joints: &JointRun, blocks: Range<usize>) {
        if blocks.is_empty() {
            return;
        }
        let (isa, Shared { bodies, joints: records, .. }, params) =
            (self.solve.isa, &self.solve.shared, &self.solve.joint_params);
        let (range, size) =
            (joints.run.first + blocks.start..joints.run.first + blocks.end, joint::rows_per_block(joints.kernel));
        let first = self.first_row + joints.first_row;
        let batch = || joint::Batch {
            kernel: joints.kernel,
            ids: &self.solve.schedule.joint_ids[range.clone()],
            len: joints.run.len - blocks.start * BLOCK,
            rows: self.solve.joint_rows.slice_mut(first + blocks.start * size..first + blocks.end * size),
            marks: self.solve.joint_marks.slice_mut(range.clone()),
        };
        match pass {
            Pass::Prepare => isa.prepare_joints(bodies, records.read(), params, batch()),
            Pass::Push => isa.push_joints(bodies, params, batch()),
            Pass::Relax | Pass::LastRelax => isa.relax_joints(bodies, params, batch()),
            Pass::Store => {
                isa.relax_joints(bodies, params, batch());
                isa.store_joints(bodies, *records, params, batch());
            }
            Pass::Bounce => {}
        }
    }

    /// The crowd is listed in the order of shape slots, so these sums have the same bits whoever solved what.
    fn add_kicks(&self) {
        let (run, first) = (self.group.contacts[CROWD], self.first_blocks[CROWD]);
        let blocks = self.solve.blocks.read().slice(first..first + run.blocks());
        let extras = self.solve.extras.read().slice(self.extras_of(CROWD, 0..run.blocks()));
        for (index, (block, extras)) in blocks.iter().zip(extras).enumerate() {
            for slot in 0..BLOCK.min(run.len - index * BLOCK) {
                for side in 0..2 {
                    let (velocity, kick) = (
                        self.solve.shared.bodies.velocities.get_mut(block.rows[side].get(slot)),
                        extras.kicks[side][slot],
                    );
                    // Its kick is zero unless the solver has diverged, which must not spread through the ground.
                    if velocity.inverse_mass > 0.0 {
                        velocity.linear = [velocity.linear[0] + kick.linear[0], velocity.linear[1] + kick.linear[1]];
                        velocity.angular += kick.angular;
                    }
                }
            }
        }
    }
}
