//! Events and contacts, in the order of the fields of their classes in Python.

use talux::Identity;

use super::engine::{Contact, Event};
use crate::value::{Value, record};

/// Its kind, the shape, body and user data of each party, and whatever else that kind has.
pub(super) fn event((event, parties): (Event, [Identity; 2])) -> Value {
    let (kind, more) = match event {
        Event::ContactBegin(..) => ("contact_begin", Value::None),
        Event::ContactEnd(..) => ("contact_end", Value::None),
        Event::SensorBegin(..) => ("sensor_begin", Value::None),
        Event::SensorEnd(..) => ("sensor_end", Value::None),
        Event::Hit(it) => ("hit", record![it.point, it.normal, it.speed, it.normal_impulse, it.friction_impulse]),
        Event::JointBreak(joint, user_data) => ("joint_break", record![joint, user_data]),
        Event::Sleep(_) => ("sleep", Value::None),
        Event::Wake(_) => ("wake", Value::None),
        Event::Crush(character, _) => ("crush", character.into()),
        _ => unreachable!("the engine of this build has no other event"),
    };
    record![kind, parties.map(|it| record![it.shape, it.body, it.shape_user_data, it.body_user_data]), more]
}

pub(super) fn contact(contact: Contact<'_>) -> Value {
    let points: Value = contact.points().map(|it| record![it.position, it.separation, it.normal_force]).collect();
    let (normal, friction) = (contact.normal_impulse(), contact.friction_impulse());
    record![contact.shapes(), contact.bodies(), points, contact.normal(), contact.force(), normal, friction]
}
