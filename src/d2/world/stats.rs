//! Counts.

use super::World;
use crate::counters::Counters;

impl World {
    /// Counts what the world holds. It walks every body and contact to find the islands, so it is not for hot loops.
    pub fn counters(&self) -> Counters {
        let store = &self.store;
        Counters {
            particles: store.particles.len(),
            particle_links: store.particles.springs().count(),
            waters: self.waters().count(),
            characters: self.characters().count(),
            candidate_pairs: self.stepper.candidate_pairs(),
            refined_bodies: self.stepper.refined_bodies(),
            dropped_contacts: self.stepper.dropped_contacts(),
            bytes: store.memory.bytes(),
            ..Counters::of(store)
        }
    }
}
