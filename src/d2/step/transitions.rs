//! Ends and begins contacts, in the order of their shapes' slots.

use talux_scheduler::{Stage, Team};

use super::budget;
use super::narrow::Changes;
use super::pairs::Pairs;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::edit::contacts::{count_crowding, event_of, reserve_contacts};
use crate::d2::edit::wake::wake;
use crate::d2::store::Store;
use crate::d2::store::shapes::flags::SENSOR;
use crate::graph::caches::Change;
use crate::graph::colors::{UNSOLVED, VACANT};
use crate::graph::events::{Entry, EventKind};
use crate::graph::pair_set::pair;
use crate::graph::transitions::Transition;
use crate::schedule::shared::{for_each_part_of_two, side_by_side};

/// The most transitions that are applied together. They then stay in the cache from one task to the next.
const CHUNK: usize = 2048;
/// The fewest that are worth a worker's while.
const GRAIN: usize = 64;

pub(super) struct Transitions {
    chunk: Buffer<Transition>,
}

impl Transitions {
    pub fn new(memory: &Memory) -> Self {
        Self { chunk: Buffer::new(memory) }
    }

    /// Makes room for so many in a step.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        self.chunk.extend_to(count.min(CHUNK), Transition::default())
    }

    pub fn apply(
        &mut self,
        store: &mut Store,
        team: &mut Team<'_>,
        changes: &mut Changes,
        pairs: &mut Pairs,
    ) -> Result<()> {
        budget::admit(&store.capacities, &store.graph, changes);
        let Changes { begins, ends, begun, .. } = changes;
        let is_many = begins.offered().min(ends.offered()) >= GRAIN;
        side_by_side(
            team,
            is_many,
            [&mut || begins.sort_and_dedup(), &mut || ends.items_mut().sort_unstable_by_key(|end| end.0)],
        );

        let (begins, ends) = (begins.items(), ends.items());
        let count = ends.len() + begins.len();
        begun.clear();
        begun.reserve(begins.len())?;
        self.reserve(count)?;
        reserve_contacts(store, begins, ends.len())?;
        store.events.reserve(count + store.bodies.asleep)?;

        // Without a skin no candidate may be in contact, and if nothing moves, nothing else asks for new ones.
        if store.broad.skin == 0.0 && !begins.is_empty() {
            store.caches.note(Change::PairRules);
        }
        for first in (0..count).step_by(CHUNK) {
            let chunk = &mut self.chunk[..CHUNK.min(count - first)];
            describe(store, team, (ends, begins), first, chunk);
            let is_many = chunk.len() >= 2 * GRAIN;
            store.graph.apply(chunk, (&mut store.bodies.rows.order, &mut store.caches), |tasks| {
                side_by_side(team, is_many, tasks)
            });
            for transition in chunk.iter_mut() {
                if transition.begins {
                    transition.color = store.graph.contacts.colors[transition.slot as usize];
                    begun.push(transition.slot);
                } else {
                    pairs.recall(&store.broad, &mut store.caches, transition.shapes);
                }
                count_crowding(&mut store.bodies, transition);
            }
        }

        // Last, so that an island wakes with all that has just joined it.
        if store.bodies.asleep > 0 {
            for &slot in begun.iter() {
                for body in store.graph.contacts.edges[slot as usize].bodies {
                    if !store.bodies.rows.is_awake(body)
                        && store.graph.is_dynamic(body)
                        && store.graph.contacts.is_solved(slot)
                    {
                        wake(store, body);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Fills `chunk` from the `first` of the ends and then the begins on, and adds their events.
fn describe(
    store: &mut Store,
    team: &mut Team<'_>,
    (ends, begins): (&[(u64, u32)], &[u64]),
    first: usize,
    chunk: &mut [Transition],
) {
    let Store { graph, shapes, events, .. } = store;
    let (stage, reported) = (Stage { blocks: chunk.len(), grain: GRAIN }, events.len());
    events.entries.resize(reported + chunk.len(), Entry { kind: EventKind::ContactEnd, ids: [0; 2] });
    for_each_part_of_two(team, stage, (chunk, 1), (&mut events.entries[reported..], 1), |part, transitions, events| {
        for ((index, transition), event) in (first + part.start..).zip(transitions).zip(events) {
            *transition = match ends.get(index) {
                Some(&(_, slot)) => graph.end_of(slot),
                None => {
                    let pair = shapes.orient(pair(begins[index - ends.len()]));
                    let color = if pair.iter().any(|&shape| shapes.has(shape, SENSOR)) { UNSOLVED } else { VACANT };
                    Transition {
                        shapes: pair,
                        bodies: pair.map(|shape| shapes.body(shape)),
                        slot: 0,
                        color,
                        begins: true,
                    }
                }
            };
            *event = event_of(shapes, transition);
        }
    });
}
