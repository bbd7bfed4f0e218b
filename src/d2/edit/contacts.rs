//! What 2D keeps of a contact beside the graph, as it begins, ends or goes stale.

use crate::d2::store::Store;
use crate::d2::store::bodies::Bodies;
use crate::graph::colors::CROWDED;
use crate::graph::transitions::Transition;

/// Adds a contact of a colour that its bodies have free, without an event. The caller must write its record.
pub(crate) fn add_contact(store: &mut Store, shapes: [u32; 2], color: u8) -> u32 {
    let begin =
        Transition { shapes, bodies: shapes.map(|shape| store.shapes.body(shape)), slot: 0, color, begins: true };
    count_crowding(&mut store.bodies, &begin);
    store.graph.apply_one(begin, (&mut store.bodies.rows.order, &mut store.caches))
}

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
