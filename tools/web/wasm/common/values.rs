//! The engine's small types as JavaScript has them.

use talux::{BodyId, BodyType, CharacterId, CombineRule, Filter, Identity, JointId, Motor, ShapeId, Spring};

use super::call::Result;
use super::input::{Value, gets};
use super::output::{Output, fields, puts, record};
use super::rows::pairs;
use crate::space::engine::{Aabb, LinearMotor, Pose, Position, Rotation, Velocity};
use crate::space::{Spin, TURN, Vector};

/// Lets ids cross as `bigint`s.
macro_rules! ids {
    ($($type:ty),+) => {
        $crate::common::input::gets! { $($type: |value| <$type>::from_bits(value.bits("an id")?);)+ }
        $crate::common::output::puts! { $($type: |id, out| out.put(id.to_bits());)+ }
    };
}
#[allow(unused_imports, reason = "three dimensions have no ids of their own")]
pub(crate) use ids;

ids!(BodyId, ShapeId, JointId, CharacterId);

/// Lets enums cross as the names of their variants.
macro_rules! names {
    ($($type:ty { $first:ident: $variant:ident $(, $name:ident: $other:ident)* })+) => {$(
        gets! {
            $type: |value| {
                let names = concat!(stringify!($first) $(, ", ", stringify!($name))*);
                [<$type>::$variant, $(<$type>::$other),*][value.among(names)?]
            };
        }
        puts! {
            $type: |variant, out| out.put(match variant {
                $(<$type>::$other => stringify!($name),)*
                _ => stringify!($first),
            });
        }
    )+};
}

names! {
    BodyType { dynamic: Dynamic, static: Static, kinematic: Kinematic }
    CombineRule {
        default: Default, average: Average, geometricMean: GeometricMean, min: Min, multiply: Multiply, max: Max
    }
}

/// Defines a function that sets the field of a struct which a value's key names, and one that writes those fields.
macro_rules! mapping {
    ($visibility:vis $set:ident, $write:ident: $type:ty { $($key:ident: $field:ident),+ $(,)? }) => {
        $visibility fn $set(
            target: &mut $type,
            value: $crate::common::input::Value<'_>,
        ) -> $crate::common::call::Result {
            match value.key {
                $(stringify!($key) => target.$field = value.get()?,)+
                _ => return Err(value.unknown()),
            }
            Ok(())
        }

        $visibility fn $write(source: &$type, out: &mut $crate::common::output::Output) {
            $crate::common::output::fields!(out, { $($key: source.$field),+ });
        }
    };
}
pub(crate) use mapping;

mapping!(pub set_filter, write_filter: Filter { category: category, mask: mask, group: group });
mapping!(set_motor, write_motor: Motor { speed: speed, maxForce: max_force });
mapping!(set_linear_motor, write_linear_motor: LinearMotor { velocity: velocity, maxForce: max_force });
mapping!(set_spring, write_spring: Spring { hertz: hertz, damping: damping, target: target, maxForce: max_force });

impl Value<'_> {
    /// `start`, with each key of this record set.
    pub fn over<T>(self, mut start: T, set: fn(&mut T, Value<'_>) -> Result) -> Result<T> {
        self.entries()?.try_for_each(|entry| set(&mut start, entry)).map(|()| start)
    }
}

gets! {
    f32: |value| value.get::<f64>()? as f32;
    [f32; 2]: |value| value.row(2).map(|limits| [limits[0] as f32, limits[1] as f32])?;
    Filter: |value| value.over(Filter::default(), set_filter)?;
    Motor: |value| value.over(Motor::new(0.0, 0.0), set_motor)?;
    LinearMotor: |value| value.over(LinearMotor::new(Vector::ZERO, 0.0), set_linear_motor)?;
    Spring: |value| value.over(Spring::new(value.entry("hertz")?, 0.0), set_spring)?;
    // These two may have other keys, so that a body can stand for its pose, and water for its region.
    Pose: |value| Pose {
        position: value.entry("position")?,
        rotation: value.entry::<Option<Rotation>>(TURN)?.unwrap_or_default(),
    };
    Aabb: |value| Aabb::new(value.entry::<Position>("min")?, value.entry::<Position>("max")?);
}

puts! {
    f32: |number, out| out.put(f64::from(number));
    Motor: |motor, out| out.object(|out| write_motor(&motor, out));
    LinearMotor: |motor, out| out.object(|out| write_linear_motor(&motor, out));
    Spring: |spring, out| out.object(|out| write_spring(&spring, out));
    Pose: |pose, out| out.object(|out| write_pose(pose, out));
    Aabb: |region, out| record!(out, { min: region.min, max: region.max });
    Identity: |it, out| record!(out, {
        shape: it.shape, body: it.body, shapeUserData: it.shape_user_data, bodyUserData: it.body_user_data,
    });
}

pub fn write_pose(pose: Pose, out: &mut Output) {
    fields!(out, { position: pose.position });
    out.keys(TURN);
    out.put(pose.rotation);
}

pairs! {
    Pose = Pose::new { position: Position, rotation: Rotation }
    Velocity = Velocity::new { linear: Vector, angular: Spin }
    Motor = Motor::new { speed: f32, max_force: f32 }
    Aabb = Aabb::new { min: Position, max: Position }
}
