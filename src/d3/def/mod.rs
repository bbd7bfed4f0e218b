//! Plain descriptions of things to make, which are checked when they are used.

mod body;
mod character;
mod joint;
mod query;
mod shape;

pub use body::BodyDef;
pub(crate) use body::BodyTraits;
pub use character::{CharacterDef, CharacterSettings};
pub(crate) use character::{capsule, unit_up};
pub use joint::{AngularMotor, Freedom, JointAxis, JointDef, JointKind, LinearMotor, Steering};
pub(crate) use joint::{JointChange, JointData};
pub use query::{Ray, Sweep};
pub(crate) use query::{check_region, check_translation};
pub use shape::{Material, ShapeDef};

use crate::base::error::{Result, check};
use crate::base::limits::MAX_POSITION;
use crate::d3::geometry::check_rotation;
use crate::d3::math::{Pose, Position, Vec3};

/// How a world behaves. Change a copy of [`World::settings`](crate::d3::World::settings) and pass it to
/// [`World::set_settings`](crate::d3::World::set_settings); it applies to existing contacts too.
pub type Settings = crate::def::Settings<Vec3>;

/// A blast, for [`World::explode`](crate::d3::World::explode).
pub type Explosion = crate::def::Explosion<Position>;

pub(crate) fn check_position(position: Position) -> Result<Position> {
    <[f64; 3]>::from(position)
        .into_iter()
        .try_for_each(|part| check("the position", part, -MAX_POSITION, MAX_POSITION).map(drop))?;
    Ok(position)
}

/// Accepts a pose within the world whose rotation has about unit length.
pub(crate) fn check_pose(pose: Pose) -> Result<Pose> {
    Ok(Pose { position: check_position(pose.position)?, rotation: check_rotation(pose.rotation)? })
}

/// Accepts a velocity and an angular velocity that are within the world's caps, give or take their rounding.
pub(crate) fn check_velocity(linear: Vec3, angular: Vec3, settings: &Settings) -> Result<()> {
    let within = |what, speed: f32, cap: f32| {
        check(what, if speed > cap && speed * (1.0 - 1e-6) <= cap { cap } else { speed }, 0.0, cap)
    };
    within("the speed, which `max_speed` caps,", linear.length(), settings.max_speed)?;
    within("the angular speed, which `max_angular_speed` caps,", angular.length(), settings.max_angular_speed).map(drop)
}
