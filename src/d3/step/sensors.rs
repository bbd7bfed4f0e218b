//! Finds what overlaps a sensor at the start of a step.

use talux_kernels::Isa;
use talux_kernels::d3::manifold::{Contact, Manifold};

use crate::base::buffer::Buffer;
use crate::base::id::NONE;
use crate::d3::collide::Collider;
use crate::d3::query::Subject;
use crate::d3::store::{Space, Store};
use crate::graph::pair_set::key;
use crate::schedule::shared::Writer;

/// The tag of a pair that has no overlap yet. Unlike [`NONE`], it asks for the manifolds, which have the separation.
const CANDIDATE: u32 = NONE - 1;

/// Lists which of the `overlaps` end, and which of the `candidates` begin one.
#[inline(never)]
pub(super) fn find(
    space: &Space<'_>,
    isa: Isa,
    (overlaps, candidates): (&[u32], impl Iterator<Item = [u32; 2]> + Clone),
    (begins, ends): (&mut Writer<'_, u64>, &mut Writer<'_, (u64, u32)>),
) {
    let mut note = |tag, shapes, overlaps: bool| match (tag, overlaps) {
        (CANDIDATE, true) => begins.push(key(shapes)),
        (CANDIDATE, false) | (_, true) => {}
        (slot, false) => ends.push((key(shapes), slot)),
    };
    let overlaps = overlaps.iter().map(|&slot| (slot, space.graph.contacts.edges[slot as usize].shapes));
    let pairs = overlaps.chain(candidates.filter(|&pair| space.shapes.is_sensed(pair)).map(|pair| (CANDIDATE, pair)));
    // Contacts with a mesh have sides and hidden edges, which mean nothing to a sensor.
    for (tag, shapes @ [mesh, sensor]) in pairs.clone().filter(|&(_, [first, _])| space.shapes.is_mesh(first)) {
        let sensor = Subject::new(space.shapes.geometry(sensor), space.bodies.pose(space.shapes.body(sensor)));
        note(tag, shapes, sensor.is_ok_and(|sensor| space.obstacle(mesh, isa).overlaps(&sensor)));
    }
    let mut collider =
        Collider::new(space, isa, space.foresight(0.0), |tag, shapes, manifolds: Option<&[Manifold]>| {
            note(tag, shapes, manifolds.into_iter().flatten().any(|manifold| manifold.separation < 0.0));
        });
    for (tag, shapes) in pairs.filter(|&(_, [first, _])| !space.shapes.is_mesh(first)) {
        collider.push(tag, shapes);
    }
    collider.finish();
}

/// Takes the overlaps out of the contacts that have `begun`, and gives each a blank record.
pub(super) fn set_aside(begun: &mut Buffer<u32>, Store { graph, shapes, contacts, .. }: &mut Store) {
    if shapes.sensors > 0 {
        begun.retain(|&slot| {
            let is_solved = graph.contacts.is_solved(slot);
            if !is_solved {
                let bodies = graph.contacts.edges[slot as usize].bodies;
                contacts.records[slot as usize] = Contact { bodies, ..Contact::default() };
            }
            is_solved
        });
    }
}
