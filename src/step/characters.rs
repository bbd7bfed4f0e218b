//! The characters' part in a step. They go one after another, in the order of their slots.

use talux_kernels::body::Motion;

use super::burdens::Burdens;
use crate::buffer::{Buffer, Memory};
use crate::character::plan::Plan;
use crate::def::Capacities;
use crate::error::Result;
use crate::store::Store;

pub(super) struct Plans(Buffer<Plan>);

impl Plans {
    pub fn new(memory: &Memory) -> Self {
        Self(Buffer::new(memory))
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.0.reserve(capacities.characters as usize)
    }

    /// Decides where each character is going, and wakes and burdens the bodies that it leans on.
    pub fn make(&mut self, store: &mut Store, burdens: &mut Burdens, dt: f32) -> Result<()> {
        self.0.clear();
        self.0.reserve(store.characters.walkers.len())?;
        store.events.reserve(store.bodies.asleep)?;
        for index in 0..store.characters.walkers.len() {
            if let Some(plan) = store.plan_character(index, dt, |body, burden| burdens.on(body).add(burden)) {
                self.0.push(plan);
            }
        }
        Ok(())
    }

    /// Takes back the moves that the solver gave the characters' bodies.
    pub fn hold(&self, store: &mut Store) {
        for plan in self.0.iter() {
            let row = store.bodies.rows.row(plan.body);
            store.bodies.rows.displacements[row] = Motion::default();
        }
    }

    /// A body that this wakes cannot fall asleep in the same step, so the room that was made for that event serves.
    pub fn carry_out(&self, store: &mut Store, dt: f32) {
        self.0.iter().for_each(|plan| store.move_character(plan, dt));
    }
}
