//! Ends and begins contacts, in the order of their shapes' slots. This is the serial heart of a step.

use super::budget;
use super::narrow::Changes;
use super::pairs::Pairs;
use crate::base::error::Result;
use crate::d2::edit::contacts::{begin_contact, end_contact, reserve_contacts};
use crate::d2::edit::wake::wake;
use crate::d2::store::Store;
use crate::graph::caches::Change;
use crate::graph::pair_set::pair;

/// How many contacts ahead their memory is asked for. Each touches a dozen scattered cache lines.
const AHEAD: usize = 4;

pub(super) fn apply(store: &mut Store, changes: &mut Changes, pairs: &mut Pairs) -> Result<()> {
    budget::admit(&store.capacities, &store.graph, changes);
    let (begins, ends) = (changes.begins.items_mut(), changes.ends.items_mut());
    changes.begun.clear();
    changes.begun.reserve(begins.len())?;
    begins.sort_unstable();
    reserve_contacts(store, begins, ends.len())?;
    store.events.reserve(ends.len() + begins.len() + store.bodies.asleep)?;

    ends.sort_unstable_by_key(|&(key, _)| key);
    for (index, &(_, slot)) in ends.iter().enumerate() {
        let ahead = |by: usize| ends.get(index + by).map_or(slot, |&(_, slot)| slot);
        store.graph.expect_ends(&store.bodies.rows.order, ahead(AHEAD), ahead(2 * AHEAD));
        let shapes = store.graph.contacts.edges[slot as usize].shapes;
        end_contact(store, slot);
        pairs.recall(&store.broad, &mut store.caches, shapes);
    }

    // Without a skin no candidate may be in contact, and if nothing moves, nothing else asks for new ones.
    if store.broad.skin == 0.0 && !begins.is_empty() {
        store.caches.note(Change::PairRules);
    }
    for (index, &key) in begins.iter().enumerate().filter(|&(index, &key)| begins.get(index + 1) != Some(&key)) {
        let ahead = |by: usize| pair(*begins.get(index + by).unwrap_or(&key));
        store.graph.expect_begins(&store.bodies.rows.order, ahead(AHEAD), ahead(2 * AHEAD));
        changes.begun.push(begin_contact(store, store.shapes.orient(pair(key))));
    }

    // Last, so that an island wakes with all that has just joined it.
    if store.bodies.asleep > 0 {
        for &slot in changes.begun.iter() {
            if store.graph.contacts.is_solved(slot) {
                for body in store.graph.contacts.edges[slot as usize].bodies {
                    if !store.bodies.rows.is_awake(body) && store.bodies.is_dynamic(body) {
                        wake(store, body);
                    }
                }
            }
        }
    }
    Ok(())
}
