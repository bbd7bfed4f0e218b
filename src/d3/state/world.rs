//! The store as a whole.

use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d3::def::Settings;
use crate::d3::edit::lifecycle::new_store;
use crate::d3::math::Vec3;
use crate::d3::store::contacts::HitDetails;
use crate::d3::store::{Clock, Store};
use crate::graph::caches::Change;
use crate::graph::events::Events;
use crate::saving::State;
use crate::state::field::fields;

fields! {
    HitDetails { point, normal, speed, impulse }
}

impl State for Store {
    type Vector = Vec3;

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
            characters: _,
            events: _,
            // These reach no result.
            memory: _,
            broad: _,
            boxed_ahead: _,
            outdated: _,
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

    fn outdate_caches(&mut self) {
        self.caches.note(Change::Everything);
        (self.broad.skin, self.boxed_ahead, self.outdated) = (0.0, -1.0, NONE);
    }
}
