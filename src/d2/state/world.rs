//! The store as a whole.

use crate::base::error::Result;
use crate::d2::def::Settings;
use crate::d2::edit::lifecycle::new_store;
use crate::d2::math::Vec2;
use crate::d2::store::contacts::HitDetails;
use crate::d2::store::{Clock, Store};
use crate::graph::caches::Change;
use crate::graph::events::Events;
use crate::saving::State;
use crate::state::field::fields;

fields! {
    HitDetails { point, normal, speed, impulses since 2 or [0.0; 2] }
}

impl State for Store {
    type Vector = Vec2;

    fn fresh(&self) -> Result<Self> {
        new_store(&self.memory, Settings::default())
    }

    fn globals(&self) -> (Settings, Clock) {
        let &Self {
            settings,
            clock,
            // These have sections of their own.
            graph: _,
            bodies: _,
            shapes: _,
            contacts: _,
            joints: _,
            waters: _,
            characters: _,
            particles: _,
            events: _,
            capacities: _,
            // These reach no result.
            memory: _,
            broad: _,
            caches: _,
            walks: _,
            disturbed: _,
        } = self;
        (settings, clock)
    }

    fn set_globals(&mut self, settings: Settings, clock: Clock) {
        (self.settings, self.clock) = (settings, clock);
    }

    fn events(&self) -> &Events<HitDetails> {
        &self.events
    }

    fn is_enabled(&self, body: u32) -> bool {
        self.bodies.info[body as usize].traits.enabled
    }

    /// Without a skin, the boxes are valid just for now.
    fn outdate_caches(&mut self) {
        self.caches.note(Change::Everything);
        self.broad.skin = 0.0;
    }
}
