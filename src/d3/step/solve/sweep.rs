//! Hands one worker's blocks of one stage to the kernels.

#![allow(unsafe_code, reason = "workers write the same columns, and the schedule keeps them apart")]

use std::ops::Range;

use talux_kernels::d3::body::Bodies;
use talux_kernels::d3::contact::{self, Block, Kicks, Marks, Records, Sharing};
use talux_kernels::d3::joint::{self, JointKernel};
use talux_kernels::{BLOCK, Floats, Ids, Isa, ViewMut, prefetch_all_to_write};

use crate::d3::math::Vec3;
use crate::d3::step::forests::Views;
use crate::d3::step::impact;
use crate::d3::store::contacts::FURTHER;
use crate::graph::colors::SHARED_COLORS;
use crate::schedule::plan::{Color, Effort, GroupSolver, Half, Pass, Task};
use crate::schedule::{CROWD, Group, JointRun, Schedule, share};

/// Blocks that are relaxed and then stored while they are still in the first-level cache.
const STORE_CHUNK: usize = 4;

/// The [`Solver`](super::Solver)'s own arrays.
pub(super) struct Scratch<'a> {
    pub blocks: ViewMut<'a, Block>,
    pub further: ViewMut<'a, [Block; FURTHER]>,
    pub kicks: ViewMut<'a, Kicks>,
    pub marks: ViewMut<'a, Marks>,
    pub joints: ViewMut<'a, Floats>,
}

/// What all the groups of one schedule are solved with.
pub(super) struct Solve<'a> {
    pub isa: Isa,
    pub bodies: Bodies<'a>,
    pub contacts: Records<'a>,
    pub joints: joint::Records<'a>,
    pub scratch: Scratch<'a>,
    pub schedule: &'a Schedule<JointKernel>,
    pub forests: Views<'a>,
    pub clusters: impact::Views<'a>,
    pub effort: Effort,
    pub has_meshes: bool,
    pub frozen: bool,
    pub contact_params: contact::Params,
    pub joint_params: joint::Params,
}

/// One group's solve.
pub(super) struct Sweeper<'a> {
    solve: &'a Solve<'a>,
    group: Group<'a, JointKernel>,
    forests: Range<usize>,
    clusters: Range<usize>,
    /// Where each colour's blocks, and the joints, start in the scratch.
    first_blocks: [usize; CROWD + 1],
    first_joint: usize,
}

impl<'a> Sweeper<'a> {
    /// The group, which has this `number` in the schedule, is to use the scratch from these places for contacts and joints on.
    ///
    /// # Safety
    /// While this is in use, nothing else may solve the group, or use that part of the scratch.
    pub unsafe fn new(
        solve: &'a Solve<'a>,
        number: usize,
        group: Group<'a, JointKernel>,
        [block, first_joint]: [usize; 2],
    ) -> Self {
        Self {
            solve,
            forests: solve.forests.in_group(number),
            clusters: solve.clusters.in_group(number),
            first_blocks: group.first_blocks(block),
            group,
            first_joint,
        }
    }
}

impl GroupSolver for Sweeper<'_> {
    type Kernel = JointKernel;

    fn group(&self) -> &Group<'_, JointKernel> {
        &self.group
    }

    fn effort(&self) -> Effort {
        self.solve.effort
    }

    fn assemblies(&self) -> usize {
        self.forests.len()
    }

    fn clusters(&self) -> usize {
        self.clusters.len()
    }

    /// Contacts bounce in the substep in which they meet, and need no pass of their own.
    fn bounces(&self) -> bool {
        false
    }

    unsafe fn prefetch(&self, task: &Task, blocks: Range<usize>) {
        let (bodies, rows) = (&self.solve.bodies, self.group.rows_in(blocks.clone()));
        match *task {
            Task::Sweep(pass, Color { contacts: Some(color), blocks: whole, .. }) => {
                let blocks = share(self.group.contacts[color].blocks(), &blocks, whole);
                // SAFETY: the blocks are this worker's.
                let batch = unsafe { self.contacts(color, blocks) };
                if pass == Pass::Prepare {
                    prefetch_all_to_write(batch.marks);
                } else {
                    let written = batch.blocks.iter().flat_map(|block| batch.sharing.written(&block.rows));
                    written.for_each(|rows| bodies.velocities.prefetch_rows_to_write(rows));
                }
            }
            Task::FirstVelocities | Task::NextVelocities => rows.for_each(|rows| {
                bodies.velocities.prefetch_to_write(rows.clone());
                if matches!(task, Task::FirstVelocities) {
                    bodies.coasting.prefetch_to_write(rows.clone());
                    bodies.inertias.prefetch_to_write(rows);
                }
            }),
            Task::Positions => rows.for_each(|rows| {
                bodies.velocities.prefetch_to_write(rows.clone());
                bodies.displacements.prefetch_to_write(rows);
            }),
            _ => {}
        }
    }

    /// Different blocks of a stage are different rows, different forests or clusters, or constraints that share no dynamic body.
    /// No other kind of body is written, and crowded contacts write only their own blocks. So a worker has to itself all
    /// that it writes, which the private methods below rely on.
    #[inline]
    unsafe fn perform(&self, task: &Task, blocks: Range<usize>, last_substep: bool) {
        let (Solve { isa, bodies, contact_params, .. }, rows) = (self.solve, self.group.rows_in(blocks.clone()));
        match *task {
            Task::FirstVelocities => rows.for_each(|rows| {
                isa.turn_inertias(bodies, rows.clone());
                isa.integrate_velocities_3d(bodies, rows, contact_params.h, false);
            }),
            Task::LastVelocities => rows.for_each(|rows| {
                for first in rows.clone().step_by(BLOCK) {
                    isa.convert_spins(bodies, &Ids::run(first, rows.end), BLOCK.min(rows.end - first), false);
                }
                isa.stop_runaways(bodies, rows);
            }),
            Task::NextVelocities => {
                rows.for_each(|rows| isa.integrate_velocities_3d(bodies, rows, contact_params.h, true))
            }
            Task::Positions if self.solve.frozen => {}
            Task::Positions => rows.for_each(|rows| isa.integrate_positions_3d(bodies, rows, contact_params.h)),
            // A spring holds a load only by giving way, which nothing can while it is frozen.
            Task::Sweep(Pass::Push, color) if self.solve.frozen => self.sweep(Pass::Relax, &color, &blocks),
            Task::Sweep(Pass::LastRelax, color) if last_substep => self.sweep(Pass::Store, &color, &blocks),
            Task::Sweep(pass, color) => self.sweep(pass, &color, &blocks),
            // SAFETY: the cluster is this worker's block, and no two have a dynamic body in common.
            Task::Impacts => blocks.for_each(|index| unsafe {
                self.solve.clusters.cluster(self.clusters.start + index).travel(bodies, contact_params);
            }),
            Task::Kicks => self.add_kicks(),
            Task::Assemblies(half) => blocks.for_each(|index| self.solve_forest(half, index, last_substep)),
        }
    }
}

impl Sweeper<'_> {
    fn solve_forest(&self, half: Half, index: usize, last_substep: bool) {
        let Solve { isa, bodies, joints, joint_params, forests, .. } = self.solve;
        let pass = match half {
            Half::Prepare => joint::Pass::Prepare,
            Half::Push => joint::Pass::Push,
            Half::Relax if last_substep => joint::Pass::Store,
            Half::Relax => joint::Pass::Relax,
        };
        // SAFETY: the forest is this worker's block, and no two have a dynamic body or a joint in common.
        let forest = unsafe { forests.forest(self.forests.start + index) };
        let (nodes, trees) =
            (if forests.is_slender(self.forests.start + index) { forest.rows } else { &[] }, forest.len);
        let rows = || nodes.iter().flat_map(|rows| &rows[..trees]).copied();
        self.convert_spins(rows(), false);
        isa.solve_trees(bodies, *joints, joint_params, pass, forest);
        self.convert_spins(rows(), true);
    }

    /// Gives the bodies in some rows their true spin, or with `back` their apparent one.
    fn convert_spins(&self, mut rows: impl Iterator<Item = u32>, back: bool) {
        while let Some(first) = rows.next() {
            let (mut block, mut len) = (Ids([first; BLOCK]), 1);
            for row in rows.by_ref().take(BLOCK - 1) {
                // The padding repeats the last row, which is converted once since it is in the same vector.
                block[len..].fill(row);
                len += 1;
            }
            self.solve.isa.convert_spins(&self.solve.bodies, &block, len, back);
        }
    }

    /// Solves the same share of the colour's contacts and of each kind of its joints, which is the same part of space.
    #[inline]
    fn sweep(&self, pass: Pass, color: &Color, part: &Range<usize>) {
        for joints in &self.group.joints[color.joints[0]..color.joints[1]] {
            self.sweep_joints(pass, joints, share(joints.run.blocks(), part, color.blocks));
        }
        if let Some(index) = color.contacts {
            self.sweep_contacts(pass, index, share(self.group.contacts[index].blocks(), part, color.blocks));
        }
    }

    /// # Safety
    /// The blocks must be this worker's, and no earlier batch of them may still be held.
    unsafe fn contacts(&self, color: usize, blocks: Range<usize>) -> contact::Batch<'_> {
        let (Solve { scratch, schedule, has_meshes, .. }, run) = (self.solve, self.group.contacts[color]);
        let from = |first: usize| first + blocks.start..first + blocks.end;
        let further = if *has_meshes && color >= SHARED_COLORS {
            from(run.first - schedule.common().contacts[SHARED_COLORS].first)
        } else {
            0..0
        };
        // SAFETY: each run has ranges of its own in the scratch, and the caller has these blocks of this one.
        unsafe {
            contact::Batch {
                ids: &schedule.contact_ids[from(run.first)],
                len: run.len - blocks.start * BLOCK,
                sharing: match color {
                    0..SHARED_COLORS => Sharing::Exclusive,
                    CROWD => Sharing::Crowded,
                    _ => Sharing::Anchored,
                },
                blocks: scratch.blocks.slice_mut(from(self.first_blocks[color])),
                further: scratch.further.slice_mut(further),
                kicks: scratch.kicks.slice_mut(if color == CROWD {
                    schedule.among_crowd(&self.group, blocks.clone())
                } else {
                    0..0
                }),
                marks: scratch.marks.slice_mut(from(run.first)),
            }
        }
    }

    fn sweep_contacts(&self, pass: Pass, color: usize, blocks: Range<usize>) {
        if blocks.is_empty() {
            return;
        }
        let Solve { isa, bodies, contacts, contact_params: params, .. } = self.solve;
        // SAFETY: the blocks are this worker's, and each batch is given up before the next is made.
        let batch = |blocks: Range<usize>| unsafe { self.contacts(color, blocks) };
        match pass {
            Pass::Prepare => isa.prepare_contacts_3d(bodies, contacts, params, batch(blocks)),
            Pass::Push => isa.push_contacts_3d(bodies, params, batch(blocks)),
            Pass::Relax | Pass::LastRelax | Pass::Bounce => {
                isa.relax_contacts_3d(bodies, params, batch(blocks), pass == Pass::LastRelax)
            }
            Pass::Store => {
                for first in blocks.clone().step_by(STORE_CHUNK) {
                    let chunk = first..blocks.end.min(first + STORE_CHUNK);
                    isa.relax_contacts_3d(bodies, params, batch(chunk.clone()), true);
                    isa.store_contacts_3d(bodies, contacts, params, batch(chunk));
                }
            }
        }
    }

    fn sweep_joints(
        &self,
        pass: Pass,
        &JointRun { run, kernel, first_scratch, .. }: &JointRun<JointKernel>,
        blocks: Range<usize>,
    ) {
        if blocks.is_empty() {
            return;
        }
        let Solve { isa, bodies, joints, joint_params, scratch, schedule, .. } = self.solve;
        let line = |block: usize| self.first_joint + first_scratch + block * kernel.scratch_per_block();
        // SAFETY: as for contacts.
        let scratch = unsafe { scratch.joints.slice_mut(line(blocks.start)..line(blocks.end)) };
        let ids = &schedule.joint_ids[run.first + blocks.start..run.first + blocks.end];
        let pass = match pass {
            Pass::Prepare => joint::Pass::Prepare,
            Pass::Push => joint::Pass::Push,
            Pass::Relax | Pass::LastRelax | Pass::Bounce => joint::Pass::Relax,
            Pass::Store => joint::Pass::Store,
        };
        isa.sweep_joints_3d(
            bodies,
            *joints,
            joint_params,
            pass,
            joint::Batch { kernel, ids, len: run.len - blocks.start * BLOCK, scratch },
        );
    }

    /// The crowd is listed in the order of shape slots, so these sums have the same bits whoever solved what.
    fn add_kicks(&self) {
        let (Solve { scratch, bodies, schedule, .. }, run, first) =
            (self.solve, self.group.contacts[CROWD], self.first_blocks[CROWD]);
        let (blocks, kicks) = (
            scratch.blocks.read().slice(first..first + run.blocks()),
            scratch.kicks.read().slice(schedule.among_crowd(&self.group, 0..run.blocks())),
        );
        for (index, slot) in (0..run.len).map(|contact| (contact / BLOCK, contact % BLOCK)) {
            for (rows, kicks) in blocks[index].rows.iter().zip(&kicks[index]) {
                // Its kick is zero unless the solver has diverged, which must not spread through the ground.
                if bodies.velocities.read().get(rows.get(slot)).inverse_mass > 0.0 {
                    // SAFETY: this stage has one block, and the group's dynamic bodies are its own.
                    let velocity = unsafe { bodies.velocities.get_mut(rows.get(slot)) };
                    velocity.linear = (Vec3::from(velocity.linear) + kicks[slot].linear.into()).into();
                    velocity.angular = (Vec3::from(velocity.angular) + kicks[slot].angular.into()).into();
                }
            }
        }
    }
}
