//! The state of a world, as columns.
//!
//! Each part is a type of its own, whose methods touch nothing else. What has to change several parts at once is in
//! [`edit`](super::edit), what only reads several takes a [`Space`], and a phase of the step takes a [`scope`].

pub(crate) mod bodies;
pub(crate) mod characters;
pub(crate) mod contacts;
pub(crate) mod housing;
pub(crate) mod hulls;
pub(crate) mod joints;
pub(crate) mod load;
pub(crate) mod mass;
pub(crate) mod particles;
pub(crate) mod rows;
pub(crate) mod scope;
pub(crate) mod shapes;
pub(crate) mod space;
pub(crate) mod speed_caps;
pub(crate) mod waters;
pub(crate) mod wrench;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::broad::Broad;
use crate::d2::def::{Capacities, Settings, require_room};
use crate::graph::Graph;
use crate::graph::caches::Caches;
use crate::graph::events::Events;
use crate::graph::islands::Walks;
pub(crate) use crate::step::Clock;
use bodies::Bodies;
use characters::Characters;
use contacts::{Contacts, HitDetails};
use joints::Joints;
use particles::Particles;
use shapes::Shapes;
use space::Space;
use waters::Waters;

/// The slot of the built-in static body at the origin.
pub(crate) const GROUND: u32 = 0;

pub(crate) struct Store {
    pub memory: Memory,
    pub settings: Settings,
    pub capacities: Option<Capacities>,
    pub clock: Clock,
    pub graph: Graph,
    pub bodies: Bodies,
    pub shapes: Shapes,
    pub contacts: Contacts,
    pub joints: Joints,
    pub waters: Waters,
    pub characters: Characters,
    pub particles: Particles,
    pub broad: Broad<2>,
    pub events: Events<HitDetails>,
    pub caches: Caches,
    pub walks: Walks,
    /// Scratch for the sleepers that an edit disturbs, with room for every body.
    pub disturbed: Buffer<u32>,
}

mirror!(Store {
    parts: graph, bodies, shapes, contacts, joints, waters, characters, particles, broad, events, walks;
    values: settings, capacities, clock, caches;
    scratch: disturbed;
    own: memory;
});

impl Store {
    /// A store that holds nothing, not even the ground.
    pub fn new(memory: &Memory, settings: Settings) -> Result<Self> {
        Ok(Self {
            memory: memory.clone(),
            settings,
            capacities: None,
            clock: Clock::default(),
            graph: Graph::new(memory),
            bodies: Bodies::new(memory),
            shapes: Shapes::new(memory)?,
            contacts: Contacts::new(memory),
            joints: Joints::new(memory),
            waters: Waters::new(memory),
            characters: Characters::new(memory),
            particles: Particles::new(memory, settings.length_unit),
            broad: Broad::new(memory),
            events: Events::new(memory),
            caches: Caches::default(),
            walks: Walks::new(memory),
            disturbed: Buffer::new(memory),
        })
    }

    /// Makes room for all the events that one edit can cause: an end for each contact and a wake for each sleeper.
    pub fn reserve_edit(&mut self) -> Result<()> {
        self.reserve_edit_series(0)
    }

    /// The same for a series of edits that only create things, of which `bodies` are bodies that may start asleep.
    pub fn reserve_edit_series(&mut self, bodies: usize) -> Result<()> {
        let (pending, more) =
            (self.events.len() - self.events.published, self.graph.contacts.len() + self.bodies.asleep + bodies);
        require_room(&self.capacities, pending + more, Capacities::edit_events, "events between two steps")?;
        self.events.reserve(more)
    }

    /// In a pack, notes where the awake bodies are among the boxes. Their rows and centres must not change before it is used.
    #[inline]
    pub fn lift_centers(&mut self) {
        self.graph.members.lift_centers(&self.bodies.rows.order, &self.bodies.rows.centers);
    }

    #[inline]
    pub fn space(&self) -> Space<'_> {
        *space::space!(self)
    }
}
