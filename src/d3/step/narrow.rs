//! Decides which pairs touch, and keeps the contacts' manifolds up to date.

#![allow(unsafe_code, reason = "workers write the contacts that are theirs")]

use talux_kernels::d3::contact::Records;
use talux_kernels::d3::joint::JointKernel;
use talux_kernels::d3::manifold::{Contact, Manifold};
use talux_kernels::{BLOCK, View, ViewMut};
use talux_scheduler::Stage;

use super::sensors;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d3::collide::Collider;
use crate::d3::math::Vec3;
use crate::d3::store::contacts::{Contacts, FURTHER, replace_manifolds, resurface};
use crate::d3::store::{Store, space};
use crate::graph::pair_set::key;
use crate::schedule::{Schedules, share};
use crate::step::Context;
use crate::step::candidates::Candidates;
use crate::step::transitions::Changes;

/// The fewest blocks of pairs worth a worker's while: each claim ends by colliding part-filled blocks.
const GRAIN: usize = 48;
/// The same for contacts that have begun, whose records are mostly in no cache.
const BEGUN_GRAIN: usize = 2;
/// A mesh holds a shape along a normal that has a greater cosine than this with one of their manifolds'.
const HELD: f32 = 0.98;

/// The records as kernels see them.
///
/// # Safety
/// They must be used only with the slots of contacts, and while one is being written nothing else may touch it.
pub(super) unsafe fn records(contacts: &mut Contacts) -> Records<'_> {
    // SAFETY: promised by the caller, and the store keeps each start in range.
    unsafe {
        Records {
            first: ViewMut::new(&mut contacts.records),
            further: ViewMut::new(&mut contacts.further),
            starts: View::new(&contacts.starts),
        }
    }
}

/// A contact's first record, and its further ones if it is with a mesh.
///
/// # Safety
/// Until the borrows end, nothing else may touch the contact.
#[inline(always)]
unsafe fn patches<'a>(records: &Records<'a>, slot: u32) -> (&'a mut Contact, &'a mut [Contact]) {
    let start = *records.starts.get(slot) as usize;
    // SAFETY: promised by the caller, and no two contacts have the same further records.
    unsafe {
        (records.first.get_mut(slot), records.further.slice_mut(start..if start > 0 { start + FURTHER } else { 0 }))
    }
}

/// Collides the candidates, and every awake contact whose manifold has drifted.
pub(super) fn find(
    changes: &mut Changes,
    store: &mut Store,
    step: &mut Context<'_, '_>,
    candidates: &Candidates,
    schedules: &Schedules<JointKernel>,
) -> Result<()> {
    store.outdated = NONE;
    changes.begins.reserve(candidates.len())?;
    // With room for every end, no contact is collided twice, which would go by what the first time has made of it.
    changes.ends.reserve(store.graph.contacts.len())?;
    let (space, isa, begins, ends) = (space!(store), step.isa, changes.begins.open(), changes.ends.open());
    let tolerance = if space.settings.persistent_manifolds { space.settings.manifold_drift } else { 0.0 };
    let blocks = schedules.contact_blocks() + (candidates.len() + schedules.sensed.len()).div_ceil(BLOCK);
    let foresight = space.foresight(step.dt);
    // SAFETY: the slots come from lists that are up to date. Those name each contact once, and each worker takes a
    // share of its own. The padding of a block repeats a contact of the same block.
    let (poses, records) = unsafe { (space.bodies.rows.poses(), records(&mut store.contacts)) };
    step.team.for_each(Stage { blocks, grain: GRAIN }, |part, _| {
        let (mut begins, mut ends) = (begins.writer(), ends.writer());
        let holds = |slot: u32, normal: Vec3| {
            slot != NONE && {
                // SAFETY: the contact is in this worker's share. The collider has not finished with it, so it is not being written.
                let (first, further) = unsafe { patches(&records, slot) };
                std::iter::once(first).chain(further).any(|patch| normal.dot(Vec3::from(patch.manifold.normal)) > HELD)
            }
        };
        let mut collider = Collider::new(space, isa, foresight, |slot, shapes, manifolds: Option<&[Manifold]>| {
            match (slot, manifolds) {
                (NONE, None) => {}
                (NONE, Some(_)) => begins.push(key(shapes)),
                (_, None) => ends.push((key(shapes), slot)),
                (_, Some(manifolds)) => {
                    // SAFETY: the contact is in this worker's share, and no earlier borrow of it is still held.
                    let (first, further) = unsafe { patches(&records, slot) };
                    replace_manifolds(first, further, manifolds);
                    if !further.is_empty() && !space.shapes.materials(shapes[0]).is_empty() {
                        resurface(first, further, space.shapes, shapes);
                    }
                }
            }
        });
        collider.holds = &holds;
        let find_stale =
            |ids: &_, stale: &mut _| isa.find_stale_3d(&poses, records.first.read(), ids, tolerance, stale);
        schedules.for_each_stale_chunk((&part, blocks), find_stale, |slots| {
            let (edges, contacts) = (&space.graph.contacts.edges, records.first.read());
            (64..size_of::<Contact>()).step_by(64).for_each(|line| contacts.prefetch(slots, line));
            slots.iter().for_each(|&slot| collider.expect(edges[slot as usize].shapes));
            if space.shapes.meshes > 0 {
                slots.iter().for_each(|&slot| records.further.read().prefetch(&[*records.starts.get(slot)], 0));
            }
            slots.iter().for_each(|&slot| collider.push(slot, edges[slot as usize].shapes));
        });
        // Only under a skin can a candidate be from an earlier step, and so have begun since.
        let is_new = |pair| !(space.broad.skin > 0.0 && space.graph.contacts.pairs.contains(key(pair)));
        for pairs in candidates.share(&part, blocks) {
            collider.ask(pairs, |pair| is_new(pair) && !space.shapes.is_sensed(pair));
        }
        collider.finish();
        drop(collider);
        if space.shapes.sensors > 0 {
            let overlaps = &schedules.sensed[share(schedules.sensed.len(), &part, blocks)];
            let new = candidates.share(&part, blocks).flatten().copied().filter(|&pair| is_new(pair));
            sensors::find(space, isa, (overlaps, new), (&mut begins, &mut ends));
        }
    });
    Ok(())
}

/// Gives the contacts that have begun their records. Colliding them again in parallel is cheaper than carrying manifolds
/// through the serial phase.
pub(super) fn make_manifolds(begun: &[u32], store: &mut Store, step: &mut Context<'_, '_>) {
    let (space, isa, dt) = (space!(store), step.isa, step.dt);
    // SAFETY: there is a record for each slot of the graph, and no kernel gets the view.
    let records = unsafe { records(&mut store.contacts) };
    step.team.for_each(Stage { blocks: begun.len().div_ceil(BLOCK), grain: BEGUN_GRAIN }, |blocks, _| {
        let mut collider =
            Collider::new(space, isa, space.foresight(dt), |slot, shapes, manifolds: Option<&[Manifold]>| {
                debug_assert!(manifolds.is_some(), "a pair that touched a moment ago still does");
                // SAFETY: a contact begins once, so it is in the share of this worker alone.
                let (first, further) = unsafe { patches(&records, slot) };
                *first = Contact { bodies: shapes.map(|shape| space.shapes.body(shape)), ..Contact::default() };
                std::iter::once(&mut *first)
                    .chain(&mut *further)
                    .zip(manifolds.unwrap_or_default())
                    .for_each(|(patch, new)| patch.manifold = *new);
                resurface(first, further, space.shapes, shapes);
            });
        for &slot in &begun[blocks.start * BLOCK..begun.len().min(blocks.end * BLOCK)] {
            records.first.prefetch_to_write(slot as usize..slot as usize + 1);
            collider.push(slot, space.graph.contacts.edges[slot as usize].shapes);
        }
        collider.finish();
    });
}

/// Has the next step collide the contacts of awake bodies again, after a step of no time, whose manifolds look no way ahead.
pub(super) fn forget_unforeseeing(Store { graph, bodies, contacts, .. }: &mut Store) {
    for &body in &bodies.rows.order.slots[..bodies.rows.order.awake] {
        graph.shapes_of(body).for_each(|shape| contacts.outdate(graph, shape));
    }
}
