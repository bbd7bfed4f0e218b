//! Decides which pairs touch, and keeps the contacts' manifolds up to date.

#![allow(unsafe_code, reason = "workers write the contacts that are theirs")]

use talux_kernels::d2::joint::JointKernel;
use talux_kernels::d2::manifold::{Contact, Manifold};
use talux_kernels::{BLOCK, ViewMut};
use talux_scheduler::Stage;

use super::collider::Collider;
use super::continuous::Foresight;
use super::{Context, views};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d2::store::contacts::Contacts;
use crate::d2::store::scope::scope;
use crate::d2::store::space::space;
use crate::graph::pair_set::key;
use crate::schedule::{Schedules, share};
use crate::step::candidates::Candidates;
use crate::step::transitions::Changes;

/// The fewest blocks of pairs worth a worker's while: each claim ends by colliding part-filled blocks.
const GRAIN: usize = 16;

scope! {
    /// What the narrow phase may touch.
    NarrowScope {
        reads: settings, capacities, graph, bodies, shapes, joints, broad;
        writes: contacts;
    }
}

/// Collides the candidates, and every awake contact whose manifold has drifted.
pub(super) fn find(
    changes: &mut Changes,
    store: &mut NarrowScope<'_>,
    step: &mut Context<'_, '_>,
    candidates: &Candidates,
    schedules: &Schedules<JointKernel>,
) -> Result<()> {
    changes.begins.reserve(candidates.len())?;
    changes.ends.reserve(store.graph.contacts.len() / 32)?;
    collide(changes, store, step, candidates, schedules);
    if changes.ends.overflowed() {
        // A contact that is to end keeps its stale manifold, so a second pass finds the same ones.
        changes.ends.reserve(2 * changes.ends.offered())?;
        collide(changes, store, step, candidates, schedules);
    }
    Ok(())
}

fn collide(
    changes: &mut Changes,
    store: &mut NarrowScope<'_>,
    step: &mut Context<'_, '_>,
    candidates: &Candidates,
    schedules: &Schedules<JointKernel>,
) {
    let tolerance = if store.settings.persistent_manifolds { store.settings.manifold_drift } else { 0.0 };
    let blocks = schedules.contact_blocks() + (candidates.len() + schedules.sensed.len()).div_ceil(BLOCK);
    let (space, isa, dt, begins, ends) = (space!(store), step.isa, step.dt, changes.begins.open(), changes.ends.open());
    // SAFETY: the slots come from lists that are up to date. Those name each contact once, and each worker takes a
    // share of its own. The padding of a block repeats a contact of the same block.
    let (poses, records) = unsafe { (views::poses(&space.bodies.rows), ViewMut::new(&mut store.contacts.records)) };
    step.team.for_each(Stage { blocks, grain: GRAIN }, |part, _| {
        let (mut begins, mut ends) = (begins.writer(), ends.writer());
        let mut collider = Collider::new(space, isa, dt, |slot, shapes, manifold| match (slot, manifold) {
            (NONE, None) => {}
            (NONE, Some(_)) => begins.push(key(shapes)),
            (_, None) => ends.push((key(shapes), slot)),
            // SAFETY: the contact is in this worker's share, and no earlier borrow of it is still held.
            (_, Some(manifold)) => replace_manifold(unsafe { records.get_mut(slot) }, manifold),
        });
        let contacts = records.read();
        let find_stale = |ids: &_, stale: &mut _| isa.find_stale(&poses, contacts, ids, tolerance, stale);
        let mut renew = |slots: &[u32]| {
            // The test for drift has left alone the second cache line, in which a manifold ends.
            contacts.prefetch(slots, size_of::<Contact>() / 2);
            collider.extend(slots.iter().map(|&slot| (slot, contacts.get(slot).shapes)));
        };
        schedules.for_each_stale_chunk((&part, blocks), find_stale, &mut renew);
        renew(&schedules.sensed[share(schedules.sensed.len(), &part, blocks)]);
        // Only under a skin can a candidate be from an earlier step, and so have begun since.
        let is_new = |pair: &&[u32; 2]| space.broad.skin == 0.0 || !space.graph.contacts.pairs.contains(key(**pair));
        for candidates in candidates.share(&part, blocks) {
            collider.extend(candidates.iter().filter(is_new).map(|&pair| (NONE, pair)));
        }
        collider.finish();
    });
}

/// Gives the contacts that have begun their records. Colliding them again in parallel is cheaper
/// than carrying a manifold through the serial phase.
pub(super) fn make_manifolds(
    changes: &Changes,
    store: &mut NarrowScope<'_>,
    step: &mut Context<'_, '_>,
    foresight: &Foresight,
) {
    let (space, isa, dt) = (space!(store), step.isa, step.dt);
    // SAFETY: there is a record for each slot of the graph, and no kernel gets the view.
    let records = unsafe { ViewMut::new(&mut store.contacts.records) };
    step.team.for_each(Stage { blocks: changes.begun.len().div_ceil(BLOCK), grain: GRAIN / 8 }, |blocks, _| {
        let mut collider = Collider::new(space, isa, dt, |slot, shapes, manifold| {
            let manifold = manifold.or_else(|| foresight.find(shapes).map(|(_, manifold)| manifold));
            debug_assert!(manifold.is_some(), "a pair that touched a moment ago still does");
            let (manifold, surface) = (manifold.copied().unwrap_or_default(), space.shapes.surface(shapes));
            let blank = Contacts::blank(&space.graph.contacts.edges[slot as usize]);
            // SAFETY: a contact begins once, so it is in the share of this worker alone.
            *unsafe { records.get_mut(slot) } = Contact { manifold, surface, ..blank };
        });
        let begun = &changes.begun[blocks.start * BLOCK..changes.begun.len().min(blocks.end * BLOCK)];
        collider.extend(begun.iter().map(|&slot| {
            records.prefetch_to_write(slot as usize..slot as usize + 1);
            (slot, space.graph.contacts.edges[slot as usize].shapes)
        }));
        collider.finish();
    });
}

/// Points are kept in order along the surface, so forces carry over by position and need no feature ids. If the number
/// of points changes, their total carries over; the first sweep shares it out again.
#[inline(always)]
fn replace_manifold(contact: &mut Contact, manifold: &Manifold) {
    if (contact.manifold.flags ^ manifold.flags) & Manifold::TWO_POINTS != 0 {
        let total = contact.forces.normal[0] + contact.forces.normal[1];
        contact.forces.normal = if manifold.has(Manifold::TWO_POINTS) { [0.5 * total; 2] } else { [total, 0.0] };
    }
    contact.manifold = *manifold;
}
