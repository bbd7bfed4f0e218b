//! Reports the hits of a step.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::{max, min};
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::d3::store::contacts::HitDetails;
use crate::d3::store::shapes::HIT_EVENTS;
use crate::graph::events::EventKind;
use crate::graph::pair_set::key;

/// Points within this many metres of the same depth make a flat contact.
const FLAT: f32 = 2e-3;

/// Scratch for their slots.
pub(super) struct Hits(Buffer<u32>);

impl Hits {
    pub fn new(memory: &Memory) -> Self {
        Self(Buffer::new(memory))
    }

    /// Makes room for as many as a step can have, and returns that number.
    pub fn reserve(&mut self, store: &mut Store) -> Result<usize> {
        let most = if store.shapes.listening > 0 { store.graph.contacts.len() } else { 0 };
        // Both the sweeps and a cluster may list a contact.
        self.0.reserve(2 * most)?;
        store.events.hits.reserve(most).map(|()| most)
    }

    /// Adds an event for each of the contacts that `met` at speed and has a shape that listens, in the order of their shapes.
    pub fn report(
        &mut self,
        Store { graph, bodies, shapes, contacts, events, settings, .. }: &mut Store,
        met: impl Iterator<Item = u32>,
    ) {
        if shapes.listening == 0 {
            return;
        }
        let shapes_of = |slot: u32| graph.contacts.edges[slot as usize].shapes;
        self.0.clear();
        met.filter(|&slot| shapes_of(slot).into_iter().any(|shape| shapes.has(shape, HIT_EVENTS)))
            .for_each(|slot| self.0.push(slot));
        self.0.sort_unstable_by_key(|&slot| key(shapes_of(slot)));
        self.0.dedup();
        for &slot in self.0.iter() {
            // The middle of the deepest points.
            let least = contacts.points(slot, bodies).map(|(.., separation, _)| separation).fold(f32::MAX, min);
            let deepest = || {
                contacts
                    .points(slot, bodies)
                    .filter(|&(.., separation, _)| separation <= least + FLAT * settings.length_unit)
            };
            let Some((first, normal, ..)) = deepest().next() else { continue };
            let middle =
                deepest().fold(Vec3::ZERO, |sum, (point, ..)| sum + (point - first)) * (1.0 / deepest().count() as f32);
            let [a, b] = contacts.records[slot as usize]
                .bodies
                .map(|body| Vec3::from(bodies.rows.displacements[bodies.rows.row(body)].linear));
            // From midway between the surfaces to B's, and on with B for the share of its move in which the gap closed.
            let share = if least > 0.0 { least / max(normal.dot(a - b), least) } else { 0.0 };
            let point = first + (middle + normal * (0.5 * max(least, 0.0)) + b * share);
            let (speed, impulse) = contacts.patches(slot).fold((0.0, Vec3::ZERO), |(speed, sum), patch| {
                (max(speed, patch.approach), sum + patch.impulse.into())
            });
            events.push(EventKind::Hit, shapes_of(slot).map(|shape| shapes.slots.id(shape)));
            events.hits.push(HitDetails { point, normal, speed, impulse });
        }
    }
}
