//! The substeps: sweeps over the colours, between passes over the bodies.

mod plan;
mod runaway;
mod sweep;

use std::sync::atomic::AtomicBool;

use bytemuck::Zeroable;
use talux_kernels::body::Motion;
use talux_kernels::{BLOCK, Row, Softness, contact, joint};
use talux_scheduler::Stage;

use super::schedule::{CROWD, Group, Schedule, Schedules, most_contact_blocks};
use super::shared::{Shared, divided};
use super::{Context, effort, report};
use crate::buffer::{Buffer, Memory};
use crate::def::Capacities;
use crate::error::Result;
use crate::math::min;
use crate::store::Store;
use crate::store::events::EventKind;
use plan::Plan;
use sweep::{Solve, Sweeper};

/// A force that was found over a substep this many times shorter is mostly noise, and is not trusted in full.
const TRUSTED_GROWTH: f32 = 8.0;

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
    /// The rows of the kinematic bodies that a strained island touches.
    drivers: Buffer<u32>,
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
            drivers: Buffer::new(memory),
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
        self.drivers.reserve(capacities.body_slots())?;
        self.hits.reserve(contacts)?;
        self.broken.reserve(joints)
    }

    /// Takes all the memory that the rest of the step can need, so that once bodies move nothing can fail.
    pub fn reserve(&mut self, store: &mut Store, schedules: &Schedules, workers: usize) -> Result<()> {
        for schedule in schedules.by_effort.iter().filter(|schedule| !schedule.rows.is_empty()) {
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
            self.plan
                .reserve(store.settings.solver_iterations + store.settings.relax_iterations, schedule.joint_runs())?;
        }
        let hits = if store.shapes.listening > 0 { store.contacts.len() } else { 0 };
        self.hits.reserve(hits)?;
        store.events.hits.reserve(hits)?;
        self.drivers.reserve(store.bodies.rows.awake)?;
        self.broken.reserve(store.joints.slots.live)?;
        // A broken joint wakes nobody, since its bodies are awake. Then any awake body may fall asleep.
        let sleeps = if store.settings.sleep { store.reserve_sleep().map(|()| store.bodies.slots.live)? } else { 0 };
        store.events.reserve(hits + store.joints.slots.live + sleeps)
    }

    pub fn solve(&mut self, store: &mut Store, step: &mut Context<'_, '_>, schedules: &Schedules) {
        let h = step.dt / step.substeps as f32;
        let trust =
            if store.clock.last_substep > 0.0 { min(1.0, TRUSTED_GROWTH * store.clock.last_substep / h) } else { 1.0 };
        debug_assert!(schedules.are_complete(store), "a contact or a joint would not be solved exactly once");
        // The plain rows go last: they hold the kinematic bodies, which the others borrow and put back.
        for (effort, schedule) in
            schedules.by_effort.iter().enumerate().rev().filter(|(_, schedule)| !schedule.rows.is_empty())
        {
            debug_assert!(schedule.is_disjoint(store));
            self.find_drivers(store, schedule, effort);
            self.solve_rows(store, step, schedule, 1 << (2 * effort), trust);
            for &row in self.drivers.iter() {
                store.bodies.rows.displacements[row as usize] = Motion::default();
            }
            report::collect(store, schedule, self);
        }
        report::hits(store, &mut self.hits);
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

    fn find_drivers(&mut self, store: &mut Store, schedule: &Schedule, effort: usize) {
        self.drivers.clear();
        if effort == 0 {
            return;
        }
        let walk = store.bodies.begin_walks();
        store.bodies.visit = walk;
        for row in schedule.rows.clone() {
            let _ = store.for_each_neighbor(store.bodies.rows.slots[row], |store, other| {
                let (row, bodies) = (store.bodies.rows.row(other), &mut store.bodies);
                let moves = bodies.rows.is_awake(other) && !bodies.is_dynamic(other);
                if moves && std::mem::replace(&mut bodies.links[other as usize].visit, walk) != walk {
                    bodies.rows.coasting[row] = bodies.rows.velocities[row];
                    self.drivers.push(row as u32);
                }
                std::ops::ControlFlow::Continue(())
            });
        }
    }

    /// Takes one schedule's bodies through the step, in `fineness` times the usual number of substeps.
    fn solve_rows(
        &mut self,
        store: &mut Store,
        step: &mut Context<'_, '_>,
        schedule: &Schedule,
        fineness: u32,
        trust: f32,
    ) {
        let (settings, general, has_impacts) = (store.settings, store.is_general(), store.has_impacts());
        let substeps = step.substeps * fineness;
        let (h, base_rate) = (step.dt / substeps as f32, step.substeps as f32 / step.dt);
        let give = if fineness > 1 { effort::CUSHIONED } else { effort::PLAIN };
        let contact_hertz = min(settings.contact_hertz, 0.25 * base_rate) * fineness as f32 * give.hertz;
        let contact_damping = settings.contact_damping * give.damping;
        let (dt, warm_start, strain) = (step.dt, h * trust, effort::STRAIN);
        let contact_params = contact::Params {
            dt,
            h,
            warm_start,
            softness: Softness::new(contact_hertz, contact_damping, h),
            anchored_softness: Softness::new(2.0 * contact_hertz, contact_damping, h),
            push_speed: settings.push_speed * give.push_speed,
            slop: settings.allowed_penetration,
            gap_share: settings.gap_share,
            bounce_speed: settings.restitution_threshold,
            hit_speed: if store.shapes.listening > 0 { settings.hit_speed } else { f32::INFINITY },
            strain,
        };
        let softness = effort::joint_softness(&settings, base_rate, fineness);
        let workers = step.team.workers();
        let blocks = if general { self.blocks.len().min(self.extras.len()) } else { self.blocks.len() };
        let room = [blocks / workers, self.joint_rows.len() / workers];
        let solve = Solve {
            isa: step.isa,
            shared: Shared::new(store),
            schedule,
            iterations: [settings.solver_iterations, settings.relax_iterations],
            substeps: substeps as usize,
            general,
            has_impacts,
            contact_params,
            joint_params: joint::Params { dt, h, warm_start, softness, strain, general },
            frozen: step.frozen,
            drivers: &self.drivers,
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
            for batch in batches.map(|index| schedule.batch(index)).filter(fits) {
                plan::run_alone(&Sweeper::new(&solve, batch, room.map(|room| worker * room)));
            }
        });
        for group in schedule.groups().skip(1).filter(|batch| !fits(batch)).chain([schedule.common()]) {
            self.plan.run(step.team, &Sweeper::new(&solve, group, [0; 2]));
        }
        if solve.diverged.into_inner() {
            runaway::stop(store, schedule.rows.clone());
        }
    }
}
