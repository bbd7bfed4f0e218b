//! Tells whose an event is, and notes what is about to go so that it can still be told.

use super::{Bodies, Editable, Parts, Shapes};
use crate::base::error::Result;
use crate::base::id::{BodyId, ShapeId};
use crate::def::Identity;
use crate::graph::departures::{Departure, Departures, Role};
use crate::graph::events::{Entry, EventKind};

/// Of a shape that exists.
pub(crate) fn identify(bodies: &impl Bodies, shapes: &impl Shapes, shape: u32) -> Identity {
    let body = shapes.body(shape);
    Identity {
        shape: ShapeId::from_bits(shapes.slots().own_id(shape)),
        body: BodyId::from_bits(bodies.slots().own_id(body)),
        shape_user_data: shapes.user_data(shape),
        body_user_data: bodies.user_data(body),
    }
}

/// Of the shapes or bodies that an event is about.
pub(crate) fn identify_event(store: &impl Editable, departures: &Departures, entry: &Entry) -> [Identity; 2] {
    let (bodies, shapes, Entry { kind, ids }) = (store.bodies(), store.shapes(), *entry);
    // A body may outlive its shape or joint, and be given other user data.
    let completed = |shape, body: u64, [shape_user_data, last]: [u64; 2]| {
        let body_user_data = bodies.slots().find(body).map_or(last, |slot| bodies.user_data(slot));
        Identity { shape, body: BodyId::from_bits(bodies.slots().as_own(body)), shape_user_data, body_user_data }
    };
    let recalled = |role, id, shape| match departures.find(role, id) {
        Some(departure) => completed(shape, departure.body, departure.user_data),
        None => Identity { shape, ..Identity::default() },
    };
    match kind {
        EventKind::Wake | EventKind::Sleep => [completed(ShapeId::NULL, ids[0], [0, ids[1]]), Identity::default()],
        EventKind::JointBreak => [Role::JointA, Role::JointB].map(|role| recalled(role, ids[0], ShapeId::NULL)),
        _ => ids.map(|id| match shapes.slots().find(id) {
            Some(shape) => identify(bodies, shapes, shape),
            None => recalled(Role::Shape, id, ShapeId::from_bits(shapes.slots().as_own(id))),
        }),
    }
}

/// The shapes that an edit destroys.
#[derive(Clone, Copy)]
pub(crate) enum Leaving {
    Shape(u32),
    ShapesOf(u32),
    All,
}

/// Remembers shapes that are about to be destroyed. If it fails, it has changed nothing.
pub(crate) fn note_departure(store: &mut impl Editable, leaving: Leaving) -> Result<()> {
    let Parts { graph, bodies, shapes, events, .. } = store.parts();
    let slots: &mut dyn Iterator<Item = u32> = match leaving {
        Leaving::Shape(shape) => &mut std::iter::once(shape),
        Leaving::ShapesOf(body) => &mut graph.shapes_of(body),
        Leaving::All => &mut shapes.slots().iter(),
    };
    events.departures.add(&mut slots.map(|slot| {
        let body = shapes.body(slot);
        let user_data = [shapes.user_data(slot), bodies.user_data(body)];
        Departure { role: Role::Shape, id: shapes.slots().id(slot), body: bodies.slots().id(body), user_data }
    }))
}

/// Reports that the joint with this id and user data has broken, before it is destroyed. Needs room for the event.
pub(crate) fn report_break(store: &mut impl Editable, id: u64, user_data: u64) {
    let Parts { graph, bodies, events, .. } = store.parts();
    events.push(EventKind::JointBreak, [id, user_data]);
    let ends = [Role::JointA, Role::JointB].into_iter().zip(graph.joints.edges[id as u32 as usize].bodies);
    // It is too late for the step to fail. Without memory for them, the event goes without its bodies.
    _ = events.departures.add(&mut ends.map(|(role, slot)| Departure {
        role,
        id,
        body: bodies.slots().id(slot),
        user_data: [0, bodies.user_data(slot)],
    }));
}
