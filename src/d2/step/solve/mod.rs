//! The substeps: sweeps over the colours, between passes over the bodies.

mod plan;
mod runaway;
mod sweep;

use std::sync::atomic::AtomicBool;

use bytemuck::Zeroable;
use talux_kernels::d2::{contact, joint};
use talux_kernels::{BLOCK, Row, Softness};
use talux_scheduler::Stage;

use super::assembly::{Assemblies, Views, strain};
use super::schedule::{CROWD, Group, Schedule, most_contact_blocks};
use super::shared::{Shared, divided};
use super::{Context, direct, report};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::math::min;
use crate::d2::store::Store;
use crate::d2::store::events::EventKind;
use plan::Plan;
use sweep::{Solve, Sweeper};

/// A force that was found over a substep this many times shorter is mostly noise, and is not trusted in full.
const TRUSTED_GROWTH: f32 = 8.0;

/// A point that ends the step nearer than this, in metres, has met the other shape.
const MET: f32 = 1e-3;

/// Bytes of scratch that are not worth saving.
const SMALL_SCRATCH: usize = 1 << 16;

/// The solver's blocks, which live for one step.
pub(super) struct Solver {
    blocks: Buffer<contact::Block>,
    extras: Buffer<contact::Extras>,
    pub impacts: Buffer<contact::Impacts>,
    pub marks: Buffer<contact::Marks>,
    joint_rows: Buffer<Row>,
    pub joint_marks: Buffer<joint::Marks>,
    plan: Plan,
    /// The shape key, slot and speed of each hit.
    pub hits: Buffer<(u64, u32, f32)>,
    /// The slots of the joints that have broken.
    pub broken: Buffer<u32>,
}

impl Solver {
    pub fn new(memory: &Memory) -> Self {
        Self {
            blocks: Buffer::new(memory),
            extras: Buffer::new(memory),
            impacts: Buffer::new(memory),
            marks: Buffer::new(memory),
            joint_rows: Buffer::new(memory),
            joint_marks: Buffer::new(memory),
            plan: Plan::new(memory),
            hits: Buffer::new(memory),
            broken: Buffer::new(memory),
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        use joint::{DISTANCE, GEAR, HINGE, MOTOR, PRISMATIC, PULLEY, REVOLUTE, WHEEL};
        let (contacts, joints) = (capacities.contacts as usize, capacities.joints as usize);
        let (blocks, kernels) =
            (contacts / BLOCK + CROWD + 1, [DISTANCE, GEAR, HINGE, MOTOR, PRISMATIC, PULLEY, REVOLUTE, WHEEL]);
        self.blocks.reserve(blocks)?;
        self.extras.reserve(blocks)?;
        self.impacts.reserve(most_contact_blocks(capacities))?;
        self.marks.reserve(most_contact_blocks(capacities))?;
        self.joint_rows
            .reserve(joints.saturating_mul(kernels.map(joint::rows_per_block).into_iter().fold(0, usize::max)))?;
        self.joint_marks.reserve(joints)?;
        self.plan.reserve(capacities.iterations, joints)?;
        self.hits.reserve(contacts)?;
        self.broken.reserve(joints)
    }

    /// Takes all the memory that the rest of the step can need, so that once bodies move nothing can fail.
    pub fn reserve(&mut self, store: &mut Store, schedule: &Schedule, workers: usize) -> Result<()> {
        let [mut blocks, mut joint_rows] = schedule.scratch;
        // Each worker solves its batches in an equal part of the scratch. Where that is small anyway, it is made to
        // fit even a batch that has all the world's contacts or joints.
        if store.capacities.is_none() {
            for [own_blocks, own_rows] in schedule.groups().skip(1).map(|batch| batch.scratch()) {
                blocks = blocks.max(workers * own_blocks.min(SMALL_SCRATCH / size_of::<contact::Block>()));
                joint_rows = joint_rows.max(workers * own_rows.min(SMALL_SCRATCH / size_of::<Row>()));
            }
        }
        let (crowd, listed) = (schedule.common().contacts[CROWD], schedule.contact_ids.len());
        self.blocks.reserve_amply(blocks)?;
        self.blocks.extend_to(blocks, Zeroable::zeroed())?;
        self.extras.extend_to(if store.is_general() { blocks } else { crowd.blocks() }, Zeroable::zeroed())?;
        self.impacts.extend_to(if store.has_impacts() { listed } else { 0 }, Zeroable::zeroed())?;
        self.marks.extend_to(listed, Zeroable::zeroed())?;
        self.joint_rows.extend_to(joint_rows, Row::default())?;
        self.joint_marks.extend_to(schedule.joint_ids.len(), Zeroable::zeroed())?;
        self.plan.reserve(store.settings.solver_iterations + store.settings.relax_iterations, schedule.joint_runs())?;
        let hits = if store.shapes.listening > 0 { store.contacts.len() } else { 0 };
        self.hits.reserve(hits)?;
        store.events.hits.reserve(hits)?;
        self.broken.reserve(store.joints.slots.live)?;
        // A broken joint wakes nobody, since its bodies are awake. Then any awake body may fall asleep.
        let sleeps = if store.settings.sleep { store.reserve_sleep().map(|()| store.bodies.slots.live)? } else { 0 };
        store.events.reserve(hits + store.joints.slots.live + sleeps)
    }

    pub fn solve(
        &mut self,
        store: &mut Store,
        step: &mut Context<'_, '_>,
        schedule: &Schedule,
        assemblies: &mut Assemblies,
    ) {
        let h = step.dt / step.substeps as f32;
        debug_assert!(schedule.is_disjoint(store));
        self.run(store, step, schedule, assemblies.views());
        report::swept(store, schedule, self, assemblies);
        report::direct(store, assemblies, self, h);
        store.clock.last_substep = h;
    }

    /// Destroys the joints that broke in this step, with events.
    pub fn break_joints(&mut self, store: &mut Store) {
        self.broken.sort_unstable();
        for &slot in self.broken.iter() {
            store
                .events
                .push(EventKind::JointBreak, [store.joints.slots.id(slot), store.joints.info[slot as usize].user_data]);
            store.destroy_joint(slot);
        }
        self.broken.clear();
    }

    /// Takes the awake bodies through the substeps.
    fn run(&mut self, store: &mut Store, step: &mut Context<'_, '_>, schedule: &Schedule, assemblies: Views<'_>) {
        let (settings, general, has_impacts) = (store.settings, store.is_general(), store.has_impacts());
        let (dt, h, last) = (step.dt, step.dt / step.substeps as f32, store.clock.last_substep);
        let warm_start = if last > 0.0 { min(h, TRUSTED_GROWTH * last) } else { h };
        // One sweep leaves a chain far from solved, and above about a third of the rate its ringing grows.
        let [contact_hertz, joint_hertz] =
            [settings.contact_hertz, settings.joint_hertz].map(|hertz| min(hertz, 0.25 / h));
        let (contact_damping, strain) = (settings.contact_damping, strain(settings.length_unit));
        let contact_params = contact::Params {
            dt,
            h,
            warm_start,
            softness: Softness::new(contact_hertz, contact_damping, h),
            anchored_softness: Softness::new(2.0 * contact_hertz, contact_damping, h),
            push_speed: settings.push_speed,
            slop: settings.allowed_penetration,
            gap_share: settings.gap_share,
            bounce_speed: settings.restitution_threshold,
            hit_speed: if store.shapes.listening > 0 { settings.hit_speed } else { f32::INFINITY },
            met: MET * settings.length_unit,
            strain,
        };
        let softness = Softness::new(joint_hertz, settings.joint_damping, h);
        let joint_strain = contact::Strain { ratio: 2.0 * strain.ratio, ..strain };
        let workers = step.team.workers();
        let blocks = if general { self.blocks.len().min(self.extras.len()) } else { self.blocks.len() };
        let room = [blocks / workers, self.joint_rows.len() / workers];
        let solve = Solve {
            isa: step.isa,
            shared: Shared::new(store),
            schedule,
            iterations: [settings.solver_iterations, settings.relax_iterations],
            substeps: step.substeps as usize,
            general,
            has_impacts,
            contact_params,
            joint_params: joint::Params { dt, h, warm_start, softness, strain: joint_strain, general },
            frozen: step.frozen,
            assemblies,
            direct_params: direct::Params {
                h: h.into(),
                warm_start: warm_start.into(),
                metre: settings.length_unit.into(),
                push_speed: settings.push_speed.into(),
                slop: settings.allowed_penetration.into(),
                bounce_speed: settings.restitution_threshold.into(),
            },
            blocks: divided(&mut self.blocks),
            extras: divided(&mut self.extras),
            impacts: divided(&mut self.impacts),
            marks: divided(&mut self.marks),
            joint_rows: divided(&mut self.joint_rows),
            joint_marks: divided(&mut self.joint_marks),
            diverged: AtomicBool::new(false),
        };
        let fits = |batch: &Group<'_>| batch.scratch().into_iter().zip(room).all(|(needed, room)| needed <= room);
        step.team.for_each(Stage { blocks: schedule.batches.len(), grain: 1 }, |batches, worker| {
            for (number, batch) in batches.map(|index| (index + 1, schedule.batch(index))).filter(|(_, it)| fits(it)) {
                plan::run_alone(&Sweeper::new(&solve, number, batch, room.map(|room| worker * room)));
            }
        });
        for (number, group) in schedule.groups().enumerate().filter(|(number, group)| *number == 0 || !fits(group)) {
            self.plan.run(step.team, &Sweeper::new(&solve, number, group, [0; 2]));
        }
        if solve.diverged.into_inner() {
            runaway::stop(store, schedule.rows.clone());
        }
    }
}
