//! The characters' part in a step. They go one after another, in the order of their slots.

use talux_kernels::d2::body::Motion;

use super::loads::Loads;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::sort::SortShort;
use crate::d2::character::contacts::{list_character_contacts, report_character_contacts};
use crate::d2::character::crossings::find_character_crossings;
use crate::d2::character::plan::{Plan, plan_character};
use crate::d2::character::travel::{move_character, recall_character, report_crush};
use crate::d2::def::Capacities;
use crate::d2::store::Store;
use crate::graph::characters::MAX_CONTACTS;
use crate::graph::events::{Entry, EventKind};

pub(super) struct Plans {
    plans: Buffer<Plan>,
    /// Each sensor and shape that a character's move took through each other.
    crossings: Buffer<[u32; 2]>,
    /// How many crossings have found no room, in all steps.
    pub dropped: usize,
}

impl Plans {
    pub fn new(memory: &Memory) -> Self {
        Self { plans: Buffer::new(memory), crossings: Buffer::new(memory), dropped: 0 }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.crossings.reserve(capacities.character_crossings())?;
        self.plans.reserve(capacities.characters as usize)
    }

    /// Decides where each character is going, and wakes and loads the bodies that it leans on.
    pub fn make(&mut self, store: &mut Store, loads: &mut Loads, dt: f32) -> Result<()> {
        self.plans.clear();
        self.plans.reserve(store.characters.walkers.len())?;
        store.events.reserve(store.bodies.asleep)?;
        for index in 0..store.characters.walkers.len() {
            if let Some(plan) = plan_character(store, index, dt, |body, load| loads.on(body).add(load)) {
                self.plans.push(plan);
            }
        }
        Ok(())
    }

    /// Takes back the moves that the solver gave the characters' bodies. One that is shoved keeps its move until it
    /// makes its own, or a sweep would stop the body that is behind it.
    pub fn hold(&self, store: &mut Store) {
        for plan in self.plans.iter().filter(|plan| !plan.is_shoved()) {
            let row = store.bodies.rows.row(plan.body);
            store.bodies.rows.displacements[row] = Motion::default();
        }
    }

    /// A body that this wakes cannot fall asleep in the same step, so the room that was made for that event serves.
    pub fn carry_out(&mut self, store: &mut Store, dt: f32) {
        self.plans.iter().filter(|plan| plan.is_shoved()).for_each(|plan| recall_character(store, plan));
        self.plans.iter_mut().for_each(|plan| move_character(store, plan, dt));
        list_character_contacts(store, &self.plans);
        // It is too late to fail. Without memory for their events, contacts and crushes are left for the next step to
        // report, and crossings are left out.
        if store.settings.continuous {
            let _ = self.report_crossings(store, dt);
        }
        let contacts = store.characters.begun.len() + MAX_CONTACTS * self.plans.len();
        if reserve_events(store, contacts + self.plans.len()).is_ok() {
            report_character_contacts(store);
            self.plans.iter().for_each(|plan| report_crush(store, plan));
        }
    }

    fn report_crossings(&mut self, store: &mut Store, dt: f32) -> Result<()> {
        let (most, mut found) = (store.capacities.map_or(usize::MAX, |all| all.character_crossings()), 0);
        self.crossings.clear();
        for plan in self.plans.iter() {
            find_character_crossings(store, plan, dt, |pair| {
                found += 1;
                if found <= most {
                    let _ = self.crossings.try_push(pair);
                }
            });
        }
        // All or none, since they were found in no fixed order.
        if self.crossings.len() < found {
            self.dropped = self.dropped.saturating_add(found);
            return Ok(());
        }
        reserve_events(store, 2 * found)?;
        self.crossings.sort_short();
        self.crossings.dedup();
        let swept = store.events.len();
        for pair in self.crossings.iter() {
            let ids = pair.map(|shape| store.shapes.slots.id(shape));
            // The sweep of a fast body may have found the same crossing.
            let is_moving = |&shape: &u32| store.bodies.is_dynamic(store.shapes.body(shape));
            let end = Entry { kind: EventKind::SensorEnd, ids };
            if !(pair.iter().any(is_moving) && store.events.entries[..swept].contains(&end)) {
                store.events.push(EventKind::SensorBegin, ids);
                store.events.push(EventKind::SensorEnd, ids);
            }
        }
        Ok(())
    }
}

/// Makes room for `more` events, on top of the room that the rest of the step counts on.
fn reserve_events(store: &mut Store, more: usize) -> Result<()> {
    store.events.reserve(more + store.joints.slots.live + store.bodies.slots.live)
}
