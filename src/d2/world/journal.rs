//! How each edit is written. A tag that has been released is never changed or used again.

use crate::d2::joint::JointChange;
use crate::d2::world::bodies_edit::Applied;
use crate::d2::world::characters::CharacterEdit;
use crate::d2::world::edit::{BodyEdit, Edit};
use crate::d2::world::joints_edit::JointEdit;
use crate::d2::world::particles_edit::ParticleEdit;
use crate::d2::world::shapes_edit::ShapeEdit;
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
        11 => Wind(wind, dt),
        12 => Stabilize(dt, substeps),
        13 => Clear,
        14 => CreateWater(def),
        15 => DestroyWater(id),
        16 => Water(id, def),
        17 => CreateCharacter(def),
        18 => Character(id, edit),
        19 => Particles(edit),
        22 => UpdateContacts,
    }

    CharacterEdit {
        0 => Walk(speed),
        1 => Jump(speed),
        2 => DropThrough,
        3 => Velocity(velocity),
        4 => Settings(settings),
        5 => Up(up),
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

    ShapeEdit {
        0 => Geometry(geometry),
        1 => Material(material),
        2 => Filter(filter),
        3 => Sensor(sensor),
        4 => HitEvents(report),
        5 => UserData(user_data),
        6 => Sides(sides),
        7 => Density(density),
        8 => DetectsSensors(detects),
    }

    ParticleEdit {
        0 => Settings(settings),
        1 => Create(position, def),
        2 => Fill(geometry, pose, def, stiffness),
        3 => Destroy(id),
        4 => DestroyWithin(region),
        5 => Position(id, position),
        6 => Velocity(id, velocity),
    }

    JointEdit {
        0 => Record(change),
        1 => CollideConnected(collide),
        2 => UserData(user_data),
    }

    JointChange {
        0 => Motor(motor),
        1 => Limits(limits),
        2 => Spring(spring),
        3 => LinearMotor(motor),
        4 => LinearSpring(spring),
        5 => Target(target),
        6 => BreakForce(force),
        7 => BreakTorque(torque),
        8 => ResetWarmStart,
    }
}
