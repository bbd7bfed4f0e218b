//! How much a world holds.

use crate::edit::{Bodies, Editable, Shapes};
use crate::graph::colors::{CROWDED, JOINT_COLORS, SHARED_COLORS};
use crate::graph::islands;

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

impl Counters {
    /// Those that every dimension counts in the same way.
    pub(crate) fn of(store: &impl Editable) -> Self {
        let graph = store.graph();
        let (contacts, colored) = (graph.contacts.len() - graph.contacts.sensed, &graph.contacts.per_color);
        let joint_colors = graph.joints.edges.iter().map(|joint| joint.color);
        let contact_colors = (0..colored.len()).filter(|&color| colored[color] > 0);
        let colors = contact_colors
            .map(|color| if color < SHARED_COLORS { color } else { color + JOINT_COLORS - SHARED_COLORS })
            .chain(joint_colors.filter(|&color| color < CROWDED).map(usize::from))
            .fold(0_u32, |taken, color| taken | 1 << color);
        Self {
            bodies: store.bodies().slots().live - 1,
            awake_bodies: store.bodies().order().awake,
            shapes: store.shapes().slots().live,
            contacts,
            crowded_contacts: contacts - colored.iter().sum::<usize>(),
            sensor_overlaps: graph.contacts.sensed,
            joints: graph.joints.len(),
            islands: islands::count(graph),
            colors: colors.count_ones() as usize,
            ..Self::default()
        }
    }
}
