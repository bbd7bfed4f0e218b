//! Keeps a world of fixed size within its budget of contacts.
//!
//! Of the pairs that come to touch in a step, those with the least keys begin, as far as there is room once the ends
//! are done. That depends on the shapes' slots alone: not on how many candidates there were, nor on who found them.

use super::collider::Collider;
use super::narrow::NarrowScope;
use super::{Context, pairs};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d2::def::Capacities;
use crate::d2::store::space::space;
use crate::graph::Graph;
use crate::graph::pair_set::key;
use crate::schedule::shared::SharedList;
use crate::step::transitions::Changes;

/// The candidates that a world has room for. No bound holds them all: any two shapes' boxes may overlap.
pub(super) fn candidate_room(capacities: &Capacities) -> usize {
    4 * capacities.shapes as usize + 2 * capacities.contacts as usize + 1
}

/// Sorts the keys, and keeps the least `count` different ones. Returns how many different ones it let go.
fn keep_least(keys: &mut SharedList<u64>, count: usize) -> usize {
    keys.sort_and_dedup();
    let different = keys.offered();
    keys.truncate(count);
    different.saturating_sub(count)
}

/// Drops the begins that there is no room for.
pub(super) fn admit(capacities: &Option<Capacities>, graph: &Graph, changes: &mut Changes) {
    if let Some(capacities) = capacities {
        let room = capacities.contacts as usize + changes.ends.items().len() - graph.contacts.len();
        changes.dropped = changes.dropped.saturating_add(keep_least(&mut changes.begins, room));
    }
}

/// Makes room for `more` begins. A world of fixed size has it, once those that cannot be admitted are gone.
pub(super) fn make_room(
    capacities: &Option<Capacities>,
    graph: &Graph,
    changes: &mut Changes,
    more: usize,
) -> Result<()> {
    admit(capacities, graph, changes);
    changes.begins.reserve(changes.begins.offered() + more)
}

/// Finds the begins when the candidates were too many to list, by colliding each pair as the search comes to it.
///
/// It runs on one worker, and holds only the begins that can still be among the least. The search gives each pair once.
#[cold]
pub(super) fn collide_unlisted(store: &NarrowScope<'_>, step: &Context<'_, '_>, changes: &mut Changes) -> Result<()> {
    let Some(capacities) = *store.capacities else { return Ok(()) };
    let (Changes { begins, dropped, .. }, space) = (changes, space!(store));
    begins.reserve(candidate_room(&capacities))?;
    let mut collider = Collider::new(space, step.isa, step.dt, |_, shapes, manifold| {
        while manifold.is_some() && !begins.offer(key(shapes)) {
            *dropped = dropped.saturating_add(keep_least(begins, capacities.contacts as usize));
        }
    });
    pairs::search(space, step.isa)
        .run(0..space.broad.awake.boxes.len(), |pair| collider.extend([(NONE, pair)].into_iter()));
    collider.finish();
    Ok(())
}
