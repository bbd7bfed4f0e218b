//! What happened in the last step.

use super::World;
use super::edit::Edit;
use crate::base::id::{BodyId, CharacterId, JointId, ShapeId};
use crate::d2::math::{Position, Vec2};
use crate::d2::store::contacts::HitDetails;
use crate::graph::events::{Entry, EventKind};
use crate::world::events::event_methods;

/// Something that happened in a step, or in an edit before it. Its ids may name things that are gone by now.
///
/// [`World::events_with_identities`] gives the bodies and the user data too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two solid shapes came within the [contact margin](crate::Settings::CONTACT_MARGIN), or a character, which is
    /// named second, [touched](crate::Character::contacts) a shape that is not dynamic.
    ContactBegin(ShapeId, ShapeId),
    /// Their contact ended, for any reason but sleep. The ids are in the order that the begin had.
    ContactEnd(ShapeId, ShapeId),
    /// Two shapes met at speed, and one of them [asked](crate::ShapeDef::hit_events) to hear of it.
    Hit(Hit),
    /// A sensor, named first, began to overlap a solid shape, or a sensor if it [detects
    /// those](crate::ShapeDef::detects_sensors). Two that detect each other have one event, with the lower slot first.
    SensorBegin(ShapeId, ShapeId),
    /// That overlap ended, for any reason but sleep.
    SensorEnd(ShapeId, ShapeId),
    /// A joint passed its threshold and was destroyed. The number is its user data.
    JointBreak(JointId, u64),
    /// A body fell asleep.
    Sleep(BodyId),
    /// A body woke.
    Wake(BodyId),
    /// A character began to be [crushed](crate::Character::crushed_by) by a shape.
    Crush(CharacterId, ShapeId),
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
    pub normal: Vec2,
    /// How fast they were closing, in m/s.
    pub speed: f32,
    /// The step's whole impulse on the second shape along the normal, in N·s.
    pub normal_impulse: f32,
    /// The same along the normal's [perpendicular](Vec2::perp).
    pub friction_impulse: f32,
}

impl World {
    event_methods!();

    /// What the last step, and the edits just before it, brought about.
    ///
    /// The order is the same on every back end and worker count: what the edits caused, then contact and sensor ends,
    /// begins, wakes, hits, sensors crossed within the step, what characters met, joint breaks and sleeps. Every begin
    /// is followed by exactly one end.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events_through(Some)
    }

    /// Those that `pick` gives an entry for.
    pub(super) fn events_through(&self, pick: impl Fn(Entry) -> Option<Entry>) -> impl Iterator<Item = Event> {
        self.store.events.with_hits().take(self.store.events.published).filter_map(move |(entry, hit)| {
            let entry = pick(entry)?;
            let [a, b] = entry.ids.map(ShapeId::from_bits);
            Some(match entry.kind {
                EventKind::ContactBegin => Event::ContactBegin(a, b),
                EventKind::ContactEnd => Event::ContactEnd(a, b),
                EventKind::SensorBegin => Event::SensorBegin(a, b),
                EventKind::SensorEnd => Event::SensorEnd(a, b),
                EventKind::JointBreak => Event::JointBreak(JointId::from_bits(entry.ids[0]), entry.ids[1]),
                EventKind::Sleep => Event::Sleep(BodyId::from_bits(entry.ids[0])),
                EventKind::Wake => Event::Wake(BodyId::from_bits(entry.ids[0])),
                EventKind::Crush => Event::Crush(CharacterId::from_bits(entry.ids[0]), b),
                EventKind::Hit => {
                    let HitDetails { point, normal, speed, impulses: [normal_impulse, friction_impulse] } = hit?;
                    Event::Hit(Hit { shapes: [a, b], point, normal, speed, normal_impulse, friction_impulse })
                }
            })
        })
    }
}
