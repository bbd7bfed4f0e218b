//! The state of a world, as columns, and the operations that keep those consistent with each other.
//!
//! Nothing here checks a user's input, and nothing allocates unless it returns a `Result`.

mod alter;
pub(crate) mod bodies;
pub(crate) mod burden;
mod capacity;
pub(crate) mod colors;
pub(crate) mod contacts;
mod disturb;
pub(crate) mod events;
mod fields;
pub(crate) mod housing;
mod islands;
pub(crate) mod joints;
mod lifecycle;
mod list;
pub(crate) mod loads;
pub(crate) mod mass;
pub(crate) mod pair_set;
pub(crate) mod particles;
mod partners;
pub(crate) mod placement;
mod reshape;
pub(crate) mod rows;
mod seams;
mod search;
pub(crate) mod shapes;
mod speeding;
pub(crate) mod touch;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::broad::Broad;
use crate::d2::character::Characters;
use crate::d2::def::{BodyDef, Capacities, Settings};
use crate::d2::fluid::volume::Waters;
use bodies::Bodies;
use contacts::Contacts;
use events::Events;
use joints::Joints;
use particles::Particles;
use shapes::Shapes;

/// The slot of the built-in static body at the origin.
pub(crate) const GROUND: u32 = 0;

/// Time, as far as it affects later steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clock {
    /// Steps taken.
    pub steps: u64,
    /// The length of the last substep, or zero before the first.
    pub last_substep: f32,
    /// Seconds since islands were last checked for sleep.
    pub since_sleep_check: f32,
}

/// Which of a step's caches no longer match the store.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outdated {
    /// The candidate pairs.
    pub pairs: bool,
    /// The lists of awake contacts by colour.
    pub contacts: bool,
    /// The lists of awake joints by colour.
    pub joints: bool,
    /// Which bodies the joints connect.
    pub linkages: bool,
}

pub(crate) struct Store {
    pub memory: Memory,
    pub settings: Settings,
    pub capacities: Option<Capacities>,
    pub clock: Clock,
    pub bodies: Bodies,
    pub shapes: Shapes,
    pub contacts: Contacts,
    pub joints: Joints,
    pub waters: Waters,
    pub characters: Characters,
    pub particles: Particles,
    pub broad: Broad<2>,
    pub events: Events,
    pub outdated: Outdated,
    /// Scratch for walks over islands, with room for every body.
    pub island: Buffer<u32>,
    /// Scratch for the sleepers that an edit disturbs, with room for every body.
    pub disturbed: Buffer<u32>,
}

mirror!(Store {
    parts: bodies, shapes, contacts, joints, waters, characters, particles, broad, events;
    values: settings, capacities, clock, outdated;
    scratch: island, disturbed;
    own: memory;
});

impl Store {
    /// A world that holds only the ground.
    pub fn new(memory: &Memory, settings: Settings) -> Result<Self> {
        let mut store = Self {
            memory: memory.clone(),
            settings,
            capacities: None,
            clock: Clock::default(),
            bodies: Bodies::new(memory),
            shapes: Shapes::new(memory)?,
            contacts: Contacts::new(memory),
            joints: Joints::new(memory),
            waters: Waters::new(memory),
            characters: Characters::new(memory),
            particles: Particles::new(memory, settings.length_unit),
            broad: Broad::new(memory),
            events: Events::new(memory),
            outdated: Outdated::default(),
            island: Buffer::new(memory),
            disturbed: Buffer::new(memory),
        };
        store.create_body(&BodyDef { sleep_speed_given: true, ..BodyDef::fixed() })?;
        Ok(store)
    }

    /// Makes room for all the events that one edit can cause: an end for each contact and a wake for each sleeper.
    pub fn reserve_edit(&mut self) -> Result<()> {
        self.reserve_edit_series(0)
    }

    /// The same for a series of edits that only create things, of which `bodies` are bodies that may start asleep.
    pub fn reserve_edit_series(&mut self, bodies: usize) -> Result<()> {
        let (pending, more) =
            (self.events.len() - self.events.published, self.contacts.len() + self.bodies.asleep + bodies);
        self.require_room(pending + more, Capacities::edit_events, "events between two steps")?;
        self.events.reserve(more)
    }

    /// Says that whatever a step has cached is of some other state. Without a skin, the boxes are valid just for now.
    pub fn outdate_caches(&mut self) {
        (self.outdated, self.broad.skin) =
            (Outdated { pairs: true, contacts: true, joints: true, linkages: true }, 0.0);
    }

    /// Whether any contact could bounce, or be reported as a hit.
    pub fn has_impacts(&self) -> bool {
        self.shapes.bouncy + self.shapes.listening > 0
    }

    /// Whether any body or shape needs the general kernels.
    pub fn is_general(&self) -> bool {
        self.bodies.special + self.shapes.special > 0
    }
}
