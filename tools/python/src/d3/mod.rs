//! Three dimensions.

#[path = "../common/mod.rs"]
mod common;
mod own;

pub(crate) use common::{World, register};
pub(crate) use talux::d3 as engine;
use talux::d3::{
    AngularMotor, CastHit, ClosestPoint, Freedom, JointAxis, MassData, Pose, Position, Ray, Rotation, Steering, Vec3,
    Velocity,
};

use crate::argument::{Argument, arguments, choice};
use crate::value::{Value, limited, record, rows, values};

const DIMENSIONS: u8 = 3;

type Vector = Vec3;
/// An angular velocity or a torque.
type Turn = Vec3;

rows! {
    Vec3 { x: f32, y: f32, z: f32 }
    Position { x: f64, y: f64, z: f64 }
    Rotation { x: f32, y: f32, z: f32, w: f32 }
    Pose { position: Position, rotation: Rotation }
    Velocity { linear: Vec3, angular: Vec3 }
    Ray { origin: Position, translation: Vec3 }
}

arguments! {
    JointAxis => |object| choice(object, &Self::ALL);
    MassData => |object| <(_, Vec3, _)>::read(object).map(|(mass, center, inertia)| Self::new(mass, center, inertia));
    AngularMotor => |object| <(Vec3, _)>::read(object).map(|(velocity, max_force)| Self::new(velocity, max_force));
    Steering => |object| {
        let (angle, speed, max_force): (_, _, Option<f32>) = Argument::read(object)?;
        Ok(max_force.into_iter().fold(Self::new(angle).speed(speed), Self::max_force))
    };
    Freedom => |object| {
        let mut freedom = Self::FREE;
        (freedom.limits, freedom.motor, freedom.spring) = Argument::read(object)?;
        Ok(freedom)
    };
}

values! {
    MassData => |it| record![it.mass, it.center, Value::rows(it.inertia.map(Vec3::from))];
    AngularMotor => |motor| record![motor.velocity, motor.max_force];
    Steering => |it| record![it.angle, it.speed, limited(it.max_force)];
    Freedom => |it| record![it.limits, it.motor, it.spring];
    CastHit => |it| {
        record![it.shape, it.body, it.point, it.normal, it.fraction, it.started_inside, it.triangle, it.material]
    };
    ClosestPoint => |it| record![it.shape, it.body, it.point, it.normal, it.distance, it.triangle, it.material];
}
