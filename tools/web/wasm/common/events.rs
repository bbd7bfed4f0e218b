//! What the last step brought about, and what touches what.

use talux::{BodyId, Identity, ShapeId};

use super::call::exports;
use super::output::{Output, fields, puts, record};
use super::simulation::Simulation;
use crate::own;
use crate::space::engine::{Contact, ContactPoint, Event};

fn write_pair(kind: &str, both: [Identity; 2], out: &mut Output) {
    let [a, b] = both;
    fields!(out, {
        type: kind, shapes: [a.shape, b.shape], bodies: [a.body, b.body],
        shapeUserData: [a.shape_user_data, b.shape_user_data], bodyUserData: [a.body_user_data, b.body_user_data],
    });
}

fn write_body(kind: &str, [it, _]: [Identity; 2], out: &mut Output) {
    fields!(out, { type: kind, body: it.body, userData: it.body_user_data });
}

puts! {
    (Event, [Identity; 2]): |(event, both), out| out.object(|out| match event {
        Event::ContactBegin(..) => write_pair("contactBegin", both, out),
        Event::ContactEnd(..) => write_pair("contactEnd", both, out),
        Event::SensorBegin(..) => write_pair("sensorBegin", both, out),
        Event::SensorEnd(..) => write_pair("sensorEnd", both, out),
        Event::Hit(hit) => {
            write_pair("hit", both, out);
            fields!(out, {
                point: hit.point, normal: hit.normal, speed: hit.speed, normalImpulse: hit.normal_impulse,
                frictionImpulse: hit.friction_impulse,
            });
        }
        Event::Sleep(_) => write_body("sleep", both, out),
        Event::Wake(_) => write_body("wake", both, out),
        Event::JointBreak(joint, user_data) => fields!(out, {
            type: "jointBreak", joint: joint, userData: user_data, bodies: both.map(|it| it.body),
        }),
        Event::Crush(character, shape) => fields!(out, {
            type: "crush", character: character, shape: shape, body: both[1].body,
        }),
        _ => {}
    });
    Contact<'_>: |contact, out| record!(out, {
        shapes: contact.shapes(), bodies: contact.bodies(), normal: contact.normal(), force: contact.force(),
        normalImpulse: contact.normal_impulse(), frictionImpulse: contact.friction_impulse(),
    }, {
        out.keys("points");
        out.list(contact.points());
    });
    ContactPoint: |point, out| record!(out, {
        position: point.position, separation: point.separation, normalForce: point.normal_force,
    }, own::write_contact_point(&point, out));
}

exports! {
    fn events(sim: &Simulation) -> out {
        out.list(sim.world.events_with_identities());
    }

    fn contacts(sim: &Simulation) -> out {
        out.list(sim.world.contacts());
    }

    fn body_contacts(sim: &Simulation; body: BodyId) -> out {
        out.list(sim.world.body(body)?.contacts());
    }

    fn shape_contacts(sim: &Simulation; shape: ShapeId) -> out {
        out.list(sim.world.shape(shape)?.contacts());
    }
}
