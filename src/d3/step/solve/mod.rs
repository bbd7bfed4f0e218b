//! The substeps: sweeps over the colours, between passes over the bodies.

#![allow(unsafe_code, reason = "makes the views that the stages write through")]

mod sweep;

use bytemuck::Zeroable;
use talux_kernels::d3::contact::{self, Block, Kicks, Marks};
use talux_kernels::d3::joint::{self, JointKernel};
use talux_kernels::steadying::Steadying;
use talux_kernels::{BLOCK, Floats, Softness, ViewMut};

use super::ballast::STRAIN;
use super::forests::Forests;
use super::impact;
use super::narrow::records;
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d3::collide::MET;
use crate::d3::store::Store;
use crate::d3::store::contacts::FURTHER;
use crate::graph::colors::SHARED_COLORS;
use crate::schedule::Schedule;
use crate::schedule::plan::{self, Effort, Plan};
use crate::step::Context;
use sweep::{Scratch, Solve, Sweeper};

/// The solver's blocks, which live for one step.
pub(super) struct Solver {
    blocks: Buffer<Block>,
    /// In a world that has meshes, for each listed block from the first anchored colour on.
    further: Buffer<[Block; FURTHER]>,
    kicks: Buffer<Kicks>,
    pub marks: Buffer<Marks>,
    joint_scratch: Buffer<Floats>,
    plan: Plan,
}

impl Solver {
    pub fn new(memory: &Memory) -> Self {
        let (blocks, further, kicks, marks) =
            (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { blocks, further, kicks, marks, joint_scratch: Buffer::new(memory), plan: Plan::new(memory) }
    }

    /// Takes the memory for this step's solve.
    pub fn reserve(&mut self, store: &Store, schedule: &Schedule<JointKernel>, workers: usize) -> Result<()> {
        let [blocks, joint_scratch] = plan::ample_scratch(schedule, workers, [size_of::<Block>(), size_of::<Floats>()]);
        let runs = schedule.common().contacts;
        self.blocks.reserve_amply(blocks)?;
        self.blocks.extend_to(blocks, Zeroable::zeroed())?;
        if store.shapes.meshes > 0 {
            self.further.extend_to(schedule.crowd_blocks.end - runs[SHARED_COLORS].first, Zeroable::zeroed())?;
        }
        self.kicks.extend_to(schedule.crowd_blocks.len(), Zeroable::zeroed())?;
        self.marks.extend_to(schedule.contact_ids.len(), Zeroable::zeroed())?;
        self.joint_scratch.extend_to(joint_scratch, Floats::default())?;
        if plan::is_too_small_to_share(schedule) {
            return Ok(());
        }
        self.plan.reserve(store.settings.solver_iterations + store.settings.relax_iterations, schedule.joint_runs())
    }

    /// Takes the awake bodies through the substeps.
    ///
    /// # Safety
    /// The schedule must be up to date with the store, and the forests and the clusters must have been gathered from both.
    pub unsafe fn solve(
        &mut self,
        store: &mut Store,
        step: &mut Context<'_, '_>,
        schedule: &Schedule<JointKernel>,
        forests: &mut Forests,
        clusters: impact::Views<'_>,
    ) {
        let (settings, h, workers) = (store.settings, step.dt / step.substeps as f32, step.team.workers());
        let (warm_start, [contact_hertz, joint_hertz]) =
            (plan::warm_start(h, store.clock.last_substep), settings.hertz_within(h));
        let contact_params = contact::Params {
            dt: step.dt,
            h,
            warm_start,
            softness: [1.0, 2.0].map(|times| Softness::new(times * contact_hertz, settings.contact_damping, h)),
            push_speed: settings.push_speed,
            slop: settings.allowed_penetration,
            gap_share: settings.gap_share,
            bounce_speed: settings.restitution_threshold,
            hit_speed: if store.shapes.listening > 0 { settings.hit_speed } else { f32::INFINITY },
            met: MET * settings.length_unit,
            strain: STRAIN * settings.length_unit,
            up: (-settings.gravity).normalized().unwrap_or_default().into(),
            steadying: Steadying::new(contact_hertz, settings.gravity.length()),
        };
        let softness = Softness::new(joint_hertz, settings.joint_damping, h);
        let room = [self.blocks.len() / workers, self.joint_scratch.len() / workers];
        // SAFETY: the caller vouches for the schedule, whose slots and ranges are all that these views are used with.
        // `Sweeper::perform` says why no two workers meet in them.
        let solve = unsafe {
            Solve {
                isa: step.isa,
                bodies: store.bodies.rows.views(),
                contacts: records(&mut store.contacts),
                joints: joint::Records {
                    joints: ViewMut::new(&mut store.joints.records),
                    axes: ViewMut::new(&mut store.joints.axes),
                },
                scratch: Scratch {
                    blocks: ViewMut::new(&mut self.blocks),
                    further: ViewMut::new(&mut self.further),
                    kicks: ViewMut::new(&mut self.kicks),
                    marks: ViewMut::new(&mut self.marks),
                    joints: ViewMut::new(&mut self.joint_scratch),
                },
                schedule,
                forests: forests.views(),
                clusters,
                effort: Effort {
                    substeps: step.substeps as usize,
                    pushes: settings.solver_iterations,
                    relaxes: settings.relax_iterations,
                },
                has_meshes: store.shapes.meshes > 0,
                frozen: step.frozen,
                contact_params,
                joint_params: joint::Params {
                    h,
                    warm_start,
                    softness,
                    push_speed: settings.push_speed,
                    is_frozen: step.frozen,
                },
            }
        };
        // SAFETY: the plan makes one solver for each group, and those that run at once have different parts of the scratch.
        let sweeper = |number, group, scratch| unsafe { Sweeper::new(&solve, number, group, scratch) };
        self.plan.solve_groups(step.team, schedule, (room, step.substeps), sweeper);
        store.clock.last_substep = h;
    }

    /// The slots of the contacts of the last solve that have a bit in `which` of their marks.
    pub fn marked(
        &self,
        schedule: &Schedule<JointKernel>,
        which: impl Fn(&Marks) -> u16 + Copy,
    ) -> impl Iterator<Item = u32> {
        schedule.groups().flat_map(|group| group.contacts).flat_map(move |run| {
            let blocks = self.marks[run.range()].iter().zip(&schedule.contact_ids[run.range()]).enumerate();
            // Nearly all blocks have none, and this runs on one thread.
            blocks.filter(move |(_, (marks, _))| which(marks) != 0).flat_map(move |(index, (marks, ids))| {
                set_bits(which(marks).into()).filter(move |slot| index * BLOCK + slot < run.len).map(|slot| ids[slot])
            })
        })
    }
}
