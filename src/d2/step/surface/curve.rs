//! Keeps the speed of a ball that passes several corners of a chain in each step.
//!
//! A corner of angle δ takes the share δ² of a ball's energy, so a fine curve takes next to none. But a step sees all
//! the corners that it has passed as one, of their whole angle θ, which would take θ² in place of θδ. The ball is given
//! the difference before its contact takes it.

use crate::d2::def::Sides;
use crate::d2::math::{Vec2, max};
use crate::d2::store::scope::scope;
use crate::d2::store::shapes::Shapes;
use crate::d2::store::space::space;
use crate::graph::Graph;

/// A ball follows a curve if it meets it at less than this many times the angle through which that turns in its way.
const FOLLOWING: f32 = 1.5;

scope! {
    /// What following curves may touch.
    CurveScope {
        reads: settings, graph, shapes, contacts, joints, broad;
        writes: bodies, walks;
    }
}

/// Whether a contact is that of a ball with a segment, as every one on a curve is.
#[inline]
pub(in crate::d2::step) fn is_on_link((graph, shapes): (&Graph, &Shapes), slot: u32) -> bool {
    let class = |side: usize| shapes.cores[graph.contacts.edges[slot as usize].shapes[side] as usize].class;
    class(0) == 1 && class(1) == 0
}

/// `begun` are the solid contacts that have begun in this step, in the order of their shapes.
pub(in crate::d2::step) fn follow(store: &mut CurveScope<'_>, begun: impl Iterator<Item = u32>, dt: f32) {
    store.walks.marks.begin();
    for slot in begun {
        let body = store.graph.contacts.edges[slot as usize].bodies[1];
        if let Some(gain) = owed(store, slot, dt)
            && store.walks.marks.visit(body)
        {
            let velocity = store.bodies.rows.velocities[store.bodies.rows.row(body)];
            store.bodies.write_velocity(body, Vec2::from(velocity.linear) + gain, velocity.angular);
        }
    }
}

/// The velocity along a link that makes up for what its contact is about to take wrongly.
#[inline]
fn owed(store: &CurveScope<'_>, slot: u32, dt: f32) -> Option<Vec2> {
    let contact = &store.graph.contacts.edges[slot as usize];
    let ([link, ball], rows) = (contact.shapes, &store.bodies.rows);
    if !is_on_link((store.graph, store.shapes), slot)
        || rows.is_awake(contact.bodies[0])
        || store.contacts.records[slot as usize].surface.restitution > 0.0
    {
        return None;
    }
    let Sides::Link { onward } = store.shapes.info[link as usize].sides else { return None };
    let (front, velocity) = (store.shapes.geometry(link).edge(0), rows.velocities[rows.row(contact.bodies[1])]);
    let (normal, velocity) = (space!(store).frame_of(link).rotation * front.normal, Vec2::from(velocity.linear));
    let (approach, along) = (-normal.dot(velocity), normal.cross(velocity));
    let corner = max(onward[0].dot(front.normal), onward[1].dot(front.normal));
    // The ball's centre runs on a tighter curve than the chain's, and so passes more corners.
    let radius = store.shapes.cores[ball as usize].radius;
    let corners = along.abs() * dt / max(front.length() - corner * radius, 0.1 * front.length());
    let angle = approach / along.abs();
    (corner > 0.0 && corner < angle && angle < FOLLOWING * corner * corners).then(|| {
        let kept = (along * along + approach * approach * (1.0 - corner / angle)).sqrt();
        normal.perp() * (kept.copysign(along) - along)
    })
}
