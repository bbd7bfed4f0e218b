//! Ends and begins contacts, in the order of their shapes' slots.

use talux_scheduler::{Stage, Team};

use super::pairs::Pairs;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part_of_two;
use crate::edit::contacts::{event_of, reserve_contacts};
use crate::edit::wake::wake;
use crate::edit::{Bodies, Editable, Parts, Shapes};
use crate::graph::caches::Change;
use crate::graph::colors::{UNSOLVED, VACANT};
use crate::graph::events::{Entry, EventKind};
use crate::graph::pair_set::pair;
use crate::graph::transitions::Transition;
use crate::schedule::shared::{SharedList, side_by_side};

/// The most transitions that are applied together. They then stay in the cache from one task to the next.
const CHUNK: usize = 2048;
/// The fewest that are worth a worker's while.
const GRAIN: usize = 64;

/// The contacts that are to begin and to end in this step.
pub(crate) struct Changes {
    /// The key of each pair that has come to touch. A pair may be listed twice.
    pub begins: SharedList<u64>,
    /// The key and slot of each contact that no longer does.
    pub ends: SharedList<(u64, u32)>,
    /// The slots of the contacts that have begun.
    pub begun: Buffer<u32>,
    /// How many begins have found no room, in all steps.
    pub dropped: usize,
}

impl Changes {
    pub fn new(memory: &Memory) -> Self {
        Self { begins: SharedList::new(memory), ends: SharedList::new(memory), begun: Buffer::new(memory), dropped: 0 }
    }

    /// Takes the memory for so many begins, in a world of so many contacts.
    pub fn take_memory(&mut self, begins: usize, contacts: usize) -> Result<()> {
        self.begins.reserve(begins)?;
        self.ends.reserve(contacts)?;
        self.begun.reserve(contacts)
    }
}

pub(crate) struct Transitions {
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
        store: &mut impl Editable,
        team: &mut Team<'_>,
        changes: &mut Changes,
        pairs: &mut Pairs,
        has_skin: bool,
    ) -> Result<()> {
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
        reserve_contacts(store, begins, ends.len(), Some(team))?;
        let Parts { bodies, events, caches, .. } = store.parts();
        events.reserve(count + bodies.asleep())?;

        // Without a skin no candidate may be in contact, and if nothing moves, nothing else asks for new ones.
        if !has_skin && !begins.is_empty() {
            caches.note(Change::PairRules);
        }
        for first in (0..count).step_by(CHUNK) {
            let chunk = &mut self.chunk[..CHUNK.min(count - first)];
            describe(store, team, (ends, begins), first, chunk);
            let is_many = chunk.len() >= 2 * GRAIN;
            let Parts { graph, bodies, caches, .. } = store.parts();
            graph.apply(chunk, (bodies.order_mut(), caches), |tasks| side_by_side(team, is_many, tasks));
            for transition in chunk.iter_mut() {
                if transition.begins {
                    transition.color = store.graph().contacts.colors[transition.slot as usize];
                    begun.push(transition.slot);
                } else {
                    pairs.recall(has_skin, store.parts().caches, transition.shapes);
                }
                store.note_transition(transition);
            }
        }

        // Last, so that an island wakes with all that has just joined it.
        if store.bodies().asleep() > 0 {
            for &slot in begun.iter() {
                for body in store.graph().contacts.edges[slot as usize].bodies {
                    if !store.bodies().order().is_awake(body)
                        && store.graph().is_dynamic(body)
                        && store.graph().contacts.is_solved(slot)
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
    store: &mut impl Editable,
    team: &mut Team<'_>,
    (ends, begins): (&[(u64, u32)], &[u64]),
    first: usize,
    chunk: &mut [Transition],
) {
    let Parts { graph, shapes, events, .. } = store.parts();
    let (stage, reported) = (Stage { blocks: chunk.len(), grain: GRAIN }, events.len());
    events.entries.resize(reported + chunk.len(), Entry { kind: EventKind::ContactEnd, ids: [0; 2] });
    for_each_part_of_two(team, stage, (chunk, 1), (&mut events.entries[reported..], 1), |part, transitions, events| {
        for ((index, transition), event) in (first + part.start..).zip(transitions).zip(events) {
            *transition = match ends.get(index) {
                Some(&(_, slot)) => graph.end_of(slot),
                None => {
                    let pair = shapes.orient(pair(begins[index - ends.len()]));
                    let color = if pair.iter().any(|&shape| shapes.is_sensor(shape)) { UNSOLVED } else { VACANT };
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
