//! What happened in the last step.

use super::World;
use super::edit::Edit;
use crate::base::id::{BodyId, CharacterId, JointId, ShapeId};
use crate::d3::math::{Position, Vec3};
use crate::d3::store::contacts::HitDetails;
use crate::graph::events::{Entry, EventKind};
use crate::world::events::event_methods;

/// Something that happened in a step, or in an edit before it. Its ids may name things that are gone by now.
///
/// [`World::events_with_identities`] gives the bodies and the user data too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two shapes came within the [contact margin](crate::d3::Settings::CONTACT_MARGIN), or were to meet within the step.
    ContactBegin(ShapeId, ShapeId),
    /// Their contact ended, for any reason but sleep. The ids are in the order that the begin had.
    ContactEnd(ShapeId, ShapeId),
    /// A sensor, named first, began to overlap a solid shape, or a sensor if it [detects
    /// those](crate::d3::ShapeDef::detects_sensors). Two that detect each other have one event, with the lower slot first.
    SensorBegin(ShapeId, ShapeId),
    /// That overlap ended, for any reason but sleep.
    SensorEnd(ShapeId, ShapeId),
    /// Two shapes met at speed, and one of them [asked](crate::d3::ShapeDef::hit_events) to hear of it.
    Hit(Hit),
    /// A character began to be [crushed](crate::d3::Character::crushed_by) by a shape.
    Crush(CharacterId, ShapeId),
    /// A joint's load passed a [threshold](crate::d3::JointDef::break_force), and it is gone. The number is its user data.
    JointBreak(JointId, u64),
    /// A body fell asleep.
    Sleep(BodyId),
    /// A body woke.
    Wake(BodyId),
}

/// Two shapes meeting at speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The two shapes.
    pub shapes: [ShapeId; 2],
    /// Where they met.
    pub point: Position,
    /// From the first shape to the second.
    pub normal: Vec3,
    /// How fast they were closing, in m/s.
    pub speed: f32,
    /// The step's whole impulse on the second shape along the normal, in N·s.
    pub normal_impulse: f32,
    /// The rest of that impulse, which is across the normal.
    pub friction_impulse: Vec3,
}

impl World {
    event_methods!();

    /// What the last step, and the edits just before it, brought about.
    ///
    /// The order is the same on every back end and worker count: what the edits caused, then ends, begins, wakes, hits,
    /// breaks and sleeps. Every begin is followed by exactly one end.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events_through(Some)
    }

    /// Those that `pick` gives an entry for.
    pub(super) fn events_through(&self, pick: impl Fn(Entry) -> Option<Entry>) -> impl Iterator<Item = Event> {
        self.store.events.with_hits().take(self.store.events.published).filter_map(move |(entry, hit)| {
            let entry = pick(entry)?;
            let ([a, b], body) = (entry.ids.map(ShapeId::from_bits), BodyId::from_bits(entry.ids[0]));
            match entry.kind {
                EventKind::ContactBegin => Some(Event::ContactBegin(a, b)),
                EventKind::ContactEnd => Some(Event::ContactEnd(a, b)),
                EventKind::SensorBegin => Some(Event::SensorBegin(a, b)),
                EventKind::SensorEnd => Some(Event::SensorEnd(a, b)),
                EventKind::Crush => Some(Event::Crush(CharacterId::from_bits(a.to_bits()), b)),
                EventKind::Sleep => Some(Event::Sleep(body)),
                EventKind::Wake => Some(Event::Wake(body)),
                EventKind::Hit => hit.map(|HitDetails { point, normal, speed, impulse }| {
                    let normal_impulse = impulse.dot(normal);
                    Event::Hit(Hit {
                        shapes: [a, b],
                        point,
                        normal,
                        speed,
                        normal_impulse,
                        friction_impulse: impulse - normal * normal_impulse,
                    })
                }),
                EventKind::JointBreak => Some(Event::JointBreak(JointId::from_bits(entry.ids[0]), entry.ids[1])),
            }
        })
    }
}
