//! Counts and times.

use talux_scheduler::{Profile, Profiling};

use super::World;
use crate::graph::colors::{CROWDED, JOINT_COLORS, SHARED_COLORS};

/// How much a world holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Bodies of all types, the built-in ground aside.
    pub bodies: usize,
    /// Bodies that a step moves.
    pub awake_bodies: usize,
    /// Shapes.
    pub shapes: usize,
    /// Pairs of solid shapes in contact, awake or asleep.
    pub contacts: usize,
    /// Contacts that found no graph colour, because a body has too many.
    pub crowded_contacts: usize,
    /// Overlaps of a sensor with a shape.
    pub sensor_overlaps: usize,
    /// Joints, suspended ones included.
    pub joints: usize,
    /// Particles.
    pub particles: usize,
    /// Springs between particles of jelly.
    pub particle_links: usize,
    /// Volumes of water.
    pub waters: usize,
    /// Characters.
    pub characters: usize,
    /// Groups of dynamic bodies that contacts and joints connect, awake or asleep.
    pub islands: usize,
    /// Graph colours in use.
    pub colors: usize,
    /// Pairs that the last step tested and that were not yet in contact.
    pub candidate_pairs: usize,
    /// Bodies that the last step solved directly: those of mechanisms, and those that carry a heavy load or a bounce.
    pub refined_bodies: usize,
    /// Pairs that touched and found no room within the world's [capacities](crate::Capacities::contacts), summed over
    /// all its steps. It is no part of the state.
    pub dropped_contacts: usize,
    /// Bytes taken from the allocator.
    pub bytes: usize,
}

impl World {
    /// Counts what the world holds. It walks every body and contact to find the islands, so it is not for hot loops.
    pub fn counters(&self) -> Counters {
        let store = &self.store;
        let (contacts, colored) =
            (store.graph.contacts.len() - store.graph.contacts.sensed, &store.graph.contacts.per_color);
        let joint_colors = store.joints.slots.iter().map(|slot| store.graph.joints.edges[slot as usize].color);
        let contact_colors = (0..colored.len()).filter(|&color| colored[color] > 0);
        let colors = contact_colors
            .map(|color| if color < SHARED_COLORS { color } else { color + JOINT_COLORS - SHARED_COLORS })
            .chain(joint_colors.filter(|&color| color < CROWDED).map(usize::from))
            .fold(0_u32, |taken, color| taken | 1 << color);
        Counters {
            bodies: store.bodies.slots.live - 1,
            awake_bodies: store.bodies.rows.order.awake,
            shapes: store.shapes.slots.live,
            contacts,
            crowded_contacts: contacts - colored.iter().sum::<usize>(),
            sensor_overlaps: store.graph.contacts.sensed,
            joints: store.joints.slots.live,
            particles: store.particles.len(),
            particle_links: store.particles.springs().count(),
            waters: self.waters().count(),
            characters: self.characters().count(),
            islands: crate::graph::islands::count(&store.graph),
            colors: colors.count_ones() as usize,
            candidate_pairs: self.stepper.candidate_pairs(),
            refined_bodies: self.stepper.refined_bodies(),
            dropped_contacts: self.stepper.dropped_contacts(),
            bytes: store.memory.bytes(),
        }
    }

    /// Chooses what later steps measure, and clears the profile. By default a step reads no clock.
    pub fn set_profiling(&mut self, level: Profiling) {
        self.crew.set_profiling(level);
    }

    /// What has been measured since the profile was last cleared. Index its phases by
    /// [`Phase::index`](crate::Phase::index).
    pub fn profile(&self) -> &Profile {
        self.crew.profile()
    }

    /// Forgets what has been measured.
    pub fn clear_profile(&mut self) {
        self.crew.clear_profile();
    }
}
