//! Hands one worker's blocks of one stage to the kernels.

#![allow(unsafe_code, reason = "workers write the same columns, and the schedule keeps them apart")]

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::d2::Columns;
use talux_kernels::d2::contact::{self, Sharing};
use talux_kernels::d2::joint::{self, JointKernel, articulation};
use talux_kernels::{BLOCK, Floats, Isa, ViewMut, prefetch_all_to_write};

use super::findings::Findings;
use super::runaway::are_sound;
use super::steadying::Steadier;
use crate::d2::step::assembly::{Job, Parts, Views};
use crate::d2::step::direct::{self, Assembly};
use crate::graph::colors::SHARED_COLORS;
use crate::schedule::plan::{Color, Effort, GroupSolver, Half, Pass, Task};
use crate::schedule::shared::{Apart, raise};
use crate::schedule::{CROWD, Group, JointRun, Run, Schedule, share};

/// Blocks that are relaxed and then stored while they are still in the first-level cache.
const STORE_CHUNK: usize = 8;

/// The [`Solver`](super::Solver)'s own arrays.
pub(super) struct Scratch<'a> {
    pub blocks: ViewMut<'a, contact::Block>,
    pub extras: ViewMut<'a, contact::Extras>,
    pub impacts: ViewMut<'a, contact::Impacts>,
    pub marks: ViewMut<'a, contact::Marks>,
    pub joints: ViewMut<'a, Floats>,
    pub joint_marks: ViewMut<'a, joint::Marks>,
}

/// What all the groups of one schedule are solved with.
pub(super) struct Solve<'a> {
    pub isa: Isa,
    pub columns: Columns<'a>,
    /// If any body may be steadied.
    pub steadier: Option<Steadier<'a>>,
    pub scratch: Scratch<'a>,
    pub schedule: &'a Schedule<JointKernel>,
    pub effort: Effort,
    pub general: bool,
    pub has_impacts: bool,
    pub frozen: bool,
    pub contact_params: contact::Params,
    pub joint_params: joint::Params,
    pub articulation_params: articulation::Params,
    pub direct_params: direct::Params,
    pub assemblies: Views<'a>,
    pub findings: Apart<Findings>,
}

/// One group's solve.
pub(super) struct Sweeper<'a> {
    pub solve: &'a Solve<'a>,
    pub group: Group<'a, JointKernel>,
    assemblies: Range<usize>,
    /// Where each colour's blocks, and the joints, start in the scratch.
    pub first_blocks: [usize; CROWD + 1],
    first_joint: usize,
    /// Whether any contact may bounce. The barrier after the stage that sets it publishes it.
    bouncing: AtomicBool,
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
        let first_blocks = group.first_blocks(block);
        Self {
            solve,
            group,
            assemblies: solve.assemblies.in_group(number),
            first_blocks,
            first_joint,
            bouncing: AtomicBool::new(false),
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
        self.assemblies.len()
    }

    fn bounces(&self) -> bool {
        self.bouncing.load(Relaxed)
    }

    unsafe fn prefetch(&self, task: &Task, blocks: Range<usize>) {
        let (bodies, rows) = (&self.solve.columns.bodies, self.group.rows_in(blocks.clone()));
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
                    bodies.coasting.prefetch_to_write(rows);
                }
            }),
            Task::Positions => rows.for_each(|rows| {
                bodies.velocities.prefetch_to_write(rows.clone());
                bodies.displacements.prefetch_to_write(rows);
            }),
            _ => {}
        }
    }

    /// Different blocks of a stage are different rows, different assemblies, or constraints that share no dynamic body.
    /// No other kind of body is written, and crowded contacts write only their own blocks. So a worker has to itself all
    /// that it writes, which the private methods below rely on.
    #[inline]
    unsafe fn perform(&self, task: &Task, blocks: Range<usize>, last_substep: bool) {
        match *task {
            Task::FirstVelocities | Task::NextVelocities | Task::LastVelocities | Task::Positions => {
                self.group.rows_in(blocks).for_each(|rows| self.pass_over_rows(*task, rows));
            }
            Task::Sweep(pass, color) => self.sweep(self.fitted(pass, last_substep), &color, &blocks),
            // The assemblies order their own bounces.
            Task::Impacts => {}
            Task::Kicks => self.add_kicks(),
            Task::Assemblies(half) => blocks.for_each(|index| self.solve_assembly(half, index, last_substep)),
        }
    }
}

impl Sweeper<'_> {
    /// Does a task that has nothing but bodies.
    #[inline(always)]
    pub fn pass_over_rows(&self, task: Task, rows: Range<usize>) {
        let Solve { isa, columns: Columns { bodies, .. }, contact_params, frozen, steadier, findings, .. } = self.solve;
        match task {
            Task::FirstVelocities => {
                // SAFETY: the rows are this worker's.
                steadier.iter().for_each(|steadier| unsafe { steadier.apply(bodies, rows.clone()) });
                isa.integrate_velocities(bodies, rows, contact_params.h, false);
            }
            Task::NextVelocities => isa.integrate_velocities(bodies, rows, contact_params.h, true),
            Task::Positions if !frozen => isa.integrate_positions(bodies, rows, contact_params.h),
            Task::LastVelocities => {
                let (velocities, displacements) = (bodies.velocities.read(), bodies.displacements.read());
                raise(
                    &findings.0.diverged,
                    !are_sound(velocities.slice(rows.clone()), displacements.slice(rows.clone())),
                );
                // SAFETY: as above. The sweep for bounces, which may follow, has the inertias in its blocks.
                steadier.iter().for_each(|steadier| unsafe { steadier.remove(bodies, rows.clone()) });
            }
            _ => {}
        }
    }

    /// What a pass comes to in this step.
    #[inline(always)]
    pub fn fitted(&self, pass: Pass, last_substep: bool) -> Pass {
        match pass {
            // A spring holds a load only by giving way, which nothing can while it is frozen.
            Pass::Push if self.solve.frozen => Pass::Relax,
            Pass::LastRelax if last_substep => Pass::Store,
            _ => pass,
        }
    }

    #[inline(always)]
    pub fn isa_for(&self, run: Run) -> Isa {
        self.solve.isa.narrowed_to(run.len)
    }

    #[inline(never)]
    fn solve_assembly(&self, half: Half, index: usize, last_substep: bool) {
        let Solve { columns, direct_params, joint_params, articulation_params, assemblies, frozen, .. } = self.solve;
        let index = self.assemblies.start + index;
        // SAFETY: the assembly is this worker's block, and no two have a dynamic body, a contact or a joint in common.
        let assembly = || unsafe { Assembly::new(columns, direct_params, assemblies.parts(index)) };
        match (assemblies.job(index), half) {
            (Job::Assembly, Half::Prepare) => assembly().prepare(joint_params),
            (Job::Assembly, Half::Push) => assembly().push(*frozen),
            (Job::Assembly, Half::Relax) => assembly().relax(last_substep),
            (Job::Mending, Half::Prepare) => assembly().mend(joint_params),
            (Job::Mending, Half::Relax) if last_substep => assembly().end_mending(),
            (Job::Mending, _) => {}
            (Job::Bundle { isa, grade, .. }, _) => {
                let pass = match half {
                    Half::Prepare => talux_kernels::Pass::Prepare,
                    Half::Push => talux_kernels::Pass::Push,
                    Half::Relax if last_substep => talux_kernels::Pass::Store,
                    Half::Relax => talux_kernels::Pass::Relax,
                };
                // SAFETY: as for an assembly. A loose body that a bundle touches is in no assembly, and no other tree has it.
                let Parts { places, contacts, sites, lines, tears, .. } = unsafe { assemblies.parts(index) };
                let bundle = &mut articulation::Bundle { places, contacts, sites, scratch: lines, grade };
                tears[0] = isa.solve_articulations(columns, articulation_params, pass, bundle);
            }
        }
    }

    /// Solves the same share of the colour's contacts and of each kind of its joints, which is the same part of space.
    #[inline]
    fn sweep(&self, pass: Pass, color: &Color, part: &Range<usize>) {
        for joints in &self.group.joints[color.joints[0]..color.joints[1]] {
            let blocks = share(joints.run.blocks(), part, color.blocks);
            if !blocks.is_empty() {
                // SAFETY: the blocks are this worker's, and each batch is given up before the next is made.
                self.pass_over_joints(self.isa_for(joints.run), pass, &mut unsafe { self.joints(joints, blocks) });
            }
        }
        if let Some(index) = color.contacts {
            let run = self.group.contacts[index];
            let mut blocks = share(run.blocks(), part, color.blocks);
            while !blocks.is_empty() {
                let end = if pass == Pass::Store { blocks.end.min(blocks.start + STORE_CHUNK) } else { blocks.end };
                let chunk = std::mem::replace(&mut blocks.start, end)..end;
                // SAFETY: as above.
                self.pass_over_contacts(self.isa_for(run), pass, &mut unsafe { self.contacts(index, chunk) });
            }
        }
    }

    /// Where the extras of some blocks of a colour are. In a plain world only the crowd has any.
    pub fn extras_of(&self, color: usize, blocks: Range<usize>) -> Range<usize> {
        let first = self.first_blocks[color];
        match (self.solve.general, color) {
            (true, _) => first + blocks.start..first + blocks.end,
            (false, CROWD) => self.solve.schedule.among_crowd(&self.group, blocks),
            (false, _) => 0..0,
        }
    }

    /// # Safety
    /// The blocks must be this worker's, and no earlier batch of them may still be held.
    #[inline]
    pub unsafe fn contacts(&self, color: usize, blocks: Range<usize>) -> contact::Batch<'_> {
        let (run, first) = (self.group.contacts[color], self.first_blocks[color]);
        let range = run.first + blocks.start..run.first + blocks.end;
        // SAFETY: each run has ranges of its own in the scratch, and the caller has these blocks of this one.
        unsafe {
            contact::Batch {
                ids: &self.solve.schedule.contact_ids[range.clone()],
                len: run.len - blocks.start * BLOCK,
                sharing: match color {
                    0..SHARED_COLORS => Sharing::Exclusive,
                    CROWD => Sharing::Crowded,
                    _ => Sharing::Anchored,
                },
                blocks: self.solve.scratch.blocks.slice_mut(first + blocks.start..first + blocks.end),
                extras: self.solve.scratch.extras.slice_mut(self.extras_of(color, blocks)),
                impacts: self.solve.scratch.impacts.slice_mut(if self.solve.has_impacts {
                    range.clone()
                } else {
                    0..0
                }),
                marks: self.solve.scratch.marks.slice_mut(range),
            }
        }
    }

    /// # Safety
    /// As for [`contacts`](Self::contacts).
    #[inline]
    pub unsafe fn joints(&self, joints: &JointRun<JointKernel>, blocks: Range<usize>) -> joint::Batch<'_> {
        let range = joints.run.first + blocks.start..joints.run.first + blocks.end;
        let (first, size) = (self.first_joint + joints.first_scratch, joints.kernel.scratch_per_block());
        // SAFETY: as for contacts.
        unsafe {
            joint::Batch {
                kernel: joints.kernel,
                ids: &self.solve.schedule.joint_ids[range.clone()],
                len: joints.run.len - blocks.start * BLOCK,
                scratch: self.solve.scratch.joints.slice_mut(first + blocks.start * size..first + blocks.end * size),
                marks: self.solve.scratch.joint_marks.slice_mut(range),
            }
        }
    }

    #[inline(always)]
    pub fn pass_over_contacts(&self, isa: Isa, pass: Pass, batch: &mut contact::Batch<'_>) {
        let (Columns { bodies, contacts, .. }, params) = (&self.solve.columns, &self.solve.contact_params);
        match pass {
            Pass::Prepare => raise(&self.bouncing, isa.prepare_contacts(bodies, contacts.read(), params, batch.lend())),
            Pass::Push => isa.push_contacts(bodies, params, batch.lend()),
            Pass::Relax | Pass::LastRelax | Pass::Store => {
                isa.relax_contacts(bodies, params, batch.lend(), pass != Pass::Relax);
                if pass == Pass::Store {
                    isa.store_contacts(bodies, *contacts, params, batch.lend());
                    let Findings { is_towering, is_strained, .. } = &self.solve.findings.0;
                    raise(is_towering, batch.marks.iter().any(|marks| marks.towering != 0));
                    raise(is_strained, batch.marks.iter().any(|marks| marks.strained | marks.small != 0));
                }
            }
            Pass::Bounce => isa.bounce_contacts(bodies, *contacts, params, batch.lend()),
        }
    }

    #[inline(always)]
    pub fn pass_over_joints(&self, isa: Isa, pass: Pass, batch: &mut joint::Batch<'_>) {
        let (Columns { bodies, joints: records, .. }, params) = (&self.solve.columns, &self.solve.joint_params);
        match pass {
            Pass::Prepare => isa.prepare_joints(bodies, records.read(), params, batch),
            Pass::Push => isa.push_joints(bodies, params, batch),
            Pass::Relax | Pass::LastRelax | Pass::Store => {
                isa.relax_joints(bodies, params, batch);
                if pass == Pass::Store {
                    isa.store_joints(bodies, *records, params, batch);
                    let is_marked = batch.marks.iter().any(|marks| marks.strained | marks.broken != 0);
                    raise(&self.solve.findings.0.has_marked_joints, is_marked);
                }
            }
            Pass::Bounce => {}
        }
    }
}
