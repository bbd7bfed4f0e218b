//! The characters' part in a step. They go one after another, in the order of their slots.

use talux_kernels::d3::body::Motion;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::ShapeId;
use crate::d3::character::contacts::{
    end_edited_character_contacts, find_character_crossings, list_character_contacts, report_character_contacts,
};
use crate::d3::character::plan::{MAX_LOADS, Plan, plan_character};
use crate::d3::character::ram::foresee_ram;
use crate::d3::character::travel::{move_character, recall_character, report_crush};
use crate::d3::store::Store;
use crate::d3::store::load::Load;
use crate::graph::characters::MAX_CONTACTS;
use crate::graph::events::{Entry, EventKind};
use crate::step::{Context, Phase};

pub(super) struct Plans {
    plans: Buffer<Plan>,
    /// Each load with its body and its place among all, in that order.
    loads: Buffer<((u32, usize), Load)>,
    /// Each sensor and shape that a character's move took through each other.
    crossings: Buffer<[ShapeId; 2]>,
    /// Scratch for the kinematic bodies that turn.
    spinners: Buffer<u32>,
}

fn is_walking(store: &Store, step: &Context<'_, '_>) -> bool {
    store.characters.need_a_step() && !step.frozen
}

impl Plans {
    pub fn new(memory: &Memory) -> Self {
        Self {
            plans: Buffer::new(memory),
            loads: Buffer::new(memory),
            crossings: Buffer::new(memory),
            spinners: Buffer::new(memory),
        }
    }

    /// Decides where each character is going, and wakes the bodies that it leans on.
    pub fn make(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        let (Self { plans, loads, spinners, .. }, count) = (self, store.characters.walkers.len());
        plans.clear();
        loads.clear();
        if !store.characters.need_a_step() {
            return Ok(());
        }
        step.enter(Phase::Characters);
        spinners.reserve(store.graph.bodies.len())?;
        plans.reserve(count)?;
        loads.reserve(MAX_LOADS * count)?;
        store.characters.reserve(count)?;
        store.events.reserve(store.characters.begun.len() + store.bodies.asleep)?;
        end_edited_character_contacts(store);
        for index in (0..count).filter(|_| !step.frozen) {
            let bear = |body, load| loads.push(((body, loads.len()), load));
            if let Some(plan) = plan_character(store, step.isa, index, step.dt, bear) {
                plans.push(plan);
            }
        }
        loads.sort_unstable_by_key(|&(place, _)| place);
        Ok(())
    }

    /// The most events that [carrying them out](Self::carry_out) causes, other than those of sensors.
    pub fn most_events(&self, store: &Store) -> usize {
        let wakes = if self.plans.is_empty() { 0 } else { store.bodies.asleep };
        wakes + store.characters.begun.len() + (MAX_CONTACTS + 1) * self.plans.len()
    }

    /// Takes back what making them did to the characters, in a step that has failed.
    pub fn abandon(&self, store: &mut Store) {
        self.plans.iter().for_each(|plan| plan.abandon(store));
    }

    /// Looks for what will ram the characters, and puts their weights and pushes on the bodies, for the solver.
    pub fn load(&mut self, store: &mut Store, step: &Context<'_, '_>) {
        if store.settings.continuous && !self.plans.is_empty() {
            let rows = &store.bodies.rows;
            self.spinners.clear();
            for (velocity, &body) in rows.velocities.iter().zip(&rows.order.slots[..rows.order.awake]) {
                if !store.graph.is_dynamic(body) && velocity.angular != [0.0; 3] {
                    self.spinners.push(body);
                }
            }
            self.plans.iter_mut().for_each(|plan| foresee_ram(store, step.isa, plan, &self.spinners, step.dt));
        }
        for loads in self.loads.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let sum = loads.iter().fold(Load::default(), |sum, &(_, load)| sum.plus(load));
            store.bodies.apply_load(loads[0].0.0, &sum, step.dt);
        }
    }

    /// Takes the loads off again, and takes back the moves that the solver gave the characters' bodies. One that is shoved
    /// keeps its move until it makes its own, or a sweep would stop the body that is behind it.
    pub fn unload(&self, store: &mut Store) {
        self.loads.iter().for_each(|&((body, _), _)| store.bodies.remove_load(body, store.settings.gravity));
        for plan in self.plans.iter().filter(|plan| !plan.is_shoved()) {
            let row = store.bodies.rows.row(plan.body);
            store.bodies.rows.displacements[row] = Motion::default();
        }
    }

    /// Moves the characters through the world as the step has left it.
    pub fn carry_out(&mut self, store: &mut Store, step: &mut Context<'_, '_>) {
        if !is_walking(store, step) {
            return;
        }
        step.enter(Phase::Characters);
        self.plans.iter().filter(|plan| plan.is_shoved()).for_each(|plan| recall_character(store, plan));
        self.plans.iter_mut().for_each(|plan| move_character(store, step.isa, plan, step.dt));
        list_character_contacts(store, step.isa, &self.plans);
        // It is too late to fail. Without memory for them, crossings are left out: all, since they come in no fixed order.
        if store.settings.continuous {
            let _ = self.report_crossings(store, step);
        }
        report_character_contacts(store);
        self.plans.iter().for_each(|plan| report_crush(store, plan));
    }

    fn report_crossings(&mut self, store: &mut Store, step: &Context<'_, '_>) -> Result<()> {
        let mut kept = Ok(());
        self.crossings.clear();
        for plan in self.plans.iter().filter(|_| store.shapes.sensors > 0) {
            find_character_crossings(store, step.isa, plan, step.dt, |pair| {
                if kept.is_ok() {
                    kept = self.crossings.try_push(pair);
                }
            });
        }
        if kept.is_err() || self.crossings.is_empty() {
            return kept;
        }
        // On top of the room that the rest of the step counts on.
        let rest = self.most_events(store) + store.joints.slots.live + store.bodies.slots.live;
        store.events.reserve(2 * self.crossings.len() + rest)?;
        self.crossings.sort_unstable();
        self.crossings.dedup();
        let swept = store.events.len();
        for ids in self.crossings.iter().map(|pair| pair.map(ShapeId::to_bits)) {
            // The sweep of a fast body may have found the same crossing.
            if !store.events.entries[..swept].contains(&Entry { kind: EventKind::SensorEnd, ids }) {
                store.events.push(EventKind::SensorBegin, ids);
                store.events.push(EventKind::SensorEnd, ids);
            }
        }
        Ok(())
    }
}
