//! What 2D keeps of a contact beside the graph, as it begins, ends or goes stale.

use crate::d2::store::Store;
use crate::d2::store::bodies::Bodies;
use crate::graph::colors::CROWDED;
use crate::graph::transitions::Transition;

/// Keeps the count of each body's contacts that have no colour.
#[inline]
pub(crate) fn count_crowding(bodies: &mut Bodies, transition: &Transition) {
    if transition.color == CROWDED {
        for row in transition.bodies.map(|body| bodies.rows.row(body)) {
            bodies.rows.mobility[row].crowding += if transition.begins { 1.0 } else { -1.0 };
        }
    }
}

/// Makes the next step collide the shape's contacts afresh.
pub(crate) fn outdate_manifolds(Store { graph, contacts, .. }: &mut Store, shape: u32) {
    graph.contacts_of_shape(shape).for_each(|(slot, _)| contacts.records[slot as usize].manifold.reach = f32::INFINITY);
}
