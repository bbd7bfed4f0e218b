//! Finds the bodies that water and characters bear on, and loads them for as long as the solver runs.

use talux_kernels::BLOCK;
use talux_scheduler::Stage;

use super::Context;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::parts::for_each_part;
use crate::broad::Region;
use crate::d2::def::Capacities;
use crate::d2::fluid::buoyancy::immerse_body;
use crate::d2::store::Store;
use crate::d2::store::bodies::Bodies;
use crate::d2::store::load::{Load, Unloaded};
use crate::d2::store::scope::scope;
use crate::d2::store::shapes::flags::DYNAMIC;
use crate::d2::store::space::space;

scope! {
    /// What buoyancy and drag may touch.
    WaterScope {
        reads: settings, graph, bodies, shapes, joints, broad, waters;
        writes: ;
    }
}

#[derive(Clone, Copy)]
struct Entry {
    body: u32,
    /// The first and the last slot among the volumes that it may be in.
    waters: [u32; 2],
    load: Load,
    unloaded: Unloaded,
}

/// The loaded bodies, in no fixed order. Each one's sum is its own, and is taken in the order of slots.
pub(super) struct Loads {
    entries: Buffer<Entry>,
    /// For each body, the index of its entry. It is never cleared, and counts only if that entry names the body.
    index: Buffer<u32>,
}

impl Loads {
    pub fn new(memory: &Memory) -> Self {
        Self { entries: Buffer::new(memory), index: Buffer::new(memory) }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        let bodies = if capacities.waters + capacities.characters > 0 { capacities.body_slots() } else { 0 };
        self.make_room(bodies)
    }

    fn make_room(&mut self, slots: usize) -> Result<()> {
        self.entries.reserve(slots)?;
        self.index.extend_to(slots, NONE)
    }

    /// Forgets the last step's loads, and makes room for this one's.
    pub fn begin(&mut self, store: &Store) -> Result<()> {
        self.entries.clear();
        if store.waters.is_empty() && store.characters.is_empty() {
            return Ok(());
        }
        self.make_room(store.bodies.slots.generations.len())
    }

    /// The load on a dynamic body that is awake.
    pub fn on(&mut self, body: u32) -> &mut Load {
        &mut self.entry(body).load
    }

    fn entry(&mut self, body: u32) -> &mut Entry {
        let index = &mut self.index[body as usize];
        if self.entries.get(*index as usize).is_none_or(|entry| entry.body != body) {
            *index = self.entries.len() as u32;
            self.entries.push(Entry { body, waters: [NONE, 0], load: Load::default(), unloaded: Unloaded::default() });
        }
        &mut self.entries[*index as usize]
    }

    /// Adds buoyancy and drag.
    pub fn add_water(&mut self, store: &WaterScope<'_>, step: &mut Context<'_, '_>) {
        for water in store.waters.slots.iter() {
            let bounds = store.waters.defs[water as usize].region.seen_from(store.broad.origin());
            store.broad.awake.search(
                |boxes| boxes.overlapping(bounds),
                |shape| {
                    if store.shapes.has(shape, DYNAMIC) {
                        let waters = &mut self.entry(store.shapes.body(shape)).waters;
                        *waters = [waters[0].min(water), water];
                    }
                },
            );
        }
        let (stage, dt) = (Stage { blocks: self.entries.len().div_ceil(BLOCK), grain: 2 }, step.dt);
        for_each_part(step.team, stage, (&mut self.entries, BLOCK), |_, entries| {
            for Entry { body, waters, load, .. } in entries {
                immerse_body(space!(store), store.waters, *body, waters[0]..waters[1] + 1, dt, load);
            }
        });
    }

    pub fn apply(&mut self, bodies: &mut Bodies, dt: f32) {
        self.entries.iter_mut().for_each(|entry| entry.unloaded = bodies.apply_load(entry.body, &entry.load, dt));
    }

    pub fn remove(&mut self, bodies: &mut Bodies) {
        self.entries.iter().for_each(|entry| bodies.remove_load(entry.body, entry.unloaded));
    }
}
