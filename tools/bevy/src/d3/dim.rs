//! What the plugin needs to know of three dimensions.

use bevy_math::{DQuat, DVec3, Dir3, Quat, Vec3};
pub use talux::d3 as engine;
use talux::d3::{BodyMut, MassData, Position, Result, Rotation};

pub use super::joint_kind::JointKind;
pub use super::outline::outline;
pub use super::shapes::place;
use crate::base::components::LockedAxes;

pub type Vector = Vec3;
pub type EngineVector = engine::Vec3;
pub type Direction = Dir3;
/// An angular velocity, a torque or an angular impulse.
pub type Angular = Vec3;
pub type Orientation = Quat;

pub fn angular_in(angular: Angular) -> engine::Vec3 {
    angular.to_array().into()
}

pub fn angular_out(angular: engine::Vec3) -> Angular {
    Vec3::from_array(angular.into())
}

pub fn moment(arm: Vector, force: Vector) -> Angular {
    arm.cross(force)
}

pub fn rotation_in(orientation: Orientation) -> Rotation {
    orientation.to_array().into()
}

pub fn rotation_out(Rotation { x, y, z, w }: Rotation) -> Orientation {
    Quat::from_xyzw(x, y, z, w)
}

pub fn point_in(point: Vector) -> Position {
    position_of(point.as_dvec3())
}

pub fn point_out(position: Position) -> Vector {
    DVec3::from_array(position.into()).as_vec3()
}

pub fn lift(point: Vector) -> Vec3 {
    point
}

pub fn position_of(translation: DVec3) -> Position {
    translation.to_array().into()
}

pub fn translation_at(position: Position, _like: DVec3) -> DVec3 {
    DVec3::from_array(position.into())
}

/// The part of a rotation that is simulated.
pub fn simulated(rotation: DQuat) -> DQuat {
    rotation
}

pub fn rotation_of(rotation: DQuat) -> Rotation {
    rotation_in(rotation.as_quat())
}

pub fn quaternion_at(rotation: Rotation, _like: DQuat) -> DQuat {
    rotation_out(rotation).as_dquat()
}

pub fn lock(body: &mut BodyMut, LockedAxes { translation: [x, y, z], rotation }: LockedAxes) -> Result<()> {
    body.set_lock_x(x)?.set_lock_y(y)?.set_lock_z(z)?.set_rotation_locks(rotation).map(drop)
}

pub fn scale_inertia(mass: &mut MassData, by: f32) {
    mass.inertia = mass.inertia.map(|row| row.map(|entry| entry * by));
}
