//! How each edit is written. A tag that has been released is never changed or used again.

use super::bodies_edit::{Applied, BodyEdit};
use super::characters::CharacterEdit;
use super::edit::Edit;
use super::joints_edit::JointEdit;
use super::shapes::ShapeEdit;
use crate::state::field::{fields, variants};

fields! {
    Applied { linear, angular, point }
}

variants! {
    Edit {
        0 => Settings(settings),
        1 => CreateBody(def),
        2 => DestroyBody(id),
        3 => Body(id, edit),
        4 => CreateShape(body, def),
        5 => DestroyShape(id),
        6 => CreateJoint(def),
        7 => DestroyJoint(id),
        8 => Joint(id, edit),
        9 => Shape(id, edit),
        10 => Explode(explosion),
        12 => Stabilize(dt, substeps),
        13 => Clear,
        20 => CreateCharacter(def),
        21 => Character(id, edit),
        22 => UpdateContacts,
    }

    BodyEdit {
        0 => Velocity(linear, angular),
        1 => Pose(pose),
        2 => Target(pose, dt),
        3 => Traits(traits),
        4 => Mass(mass),
        5 => Force(load),
        6 => Impulse(load),
        7 => ClearForces,
        8 => Awake(awake),
        9 => ClearContactCache,
    }

    CharacterEdit {
        0 => Walk(velocity),
        1 => Jump(speed),
        3 => Velocity(velocity),
        4 => Settings(settings),
        5 => Up(up),
    }

    ShapeEdit {
        0 => Geometry(geometry),
        1 => Material(material),
        2 => Filter(filter),
        3 => Sensor(sensor),
        4 => HitEvents(report),
        5 => UserData(user_data),
        7 => Density(density),
        8 => DetectsSensors(detects),
    }

    JointEdit {
        0 => Record(change),
        1 => CollideConnected(collide),
        2 => UserData(user_data),
    }
}
