//! What the plugin needs to know of two dimensions.

use bevy_math::{DQuat, DVec2, DVec3, Dir2, Rot2, Vec2, Vec3};
pub use talux as engine;
use talux::{BodyMut, MassData, Position, Result, Rotation};

pub use super::joint_kind::JointKind;
pub use super::shapes::{outline, place};
use crate::base::components::LockedAxes;

pub type Vector = Vec2;
pub type EngineVector = talux::Vec2;
pub type Direction = Dir2;
/// An angular velocity, a torque or an angular impulse.
pub type Angular = f32;
pub type Orientation = Rot2;

pub fn angular_in(angular: Angular) -> f32 {
    angular
}

pub fn angular_out(angular: f32) -> Angular {
    angular
}

pub fn moment(arm: Vector, force: Vector) -> Angular {
    arm.perp_dot(force)
}

pub fn rotation_in(orientation: Orientation) -> Rotation {
    Rotation { cos: orientation.cos, sin: orientation.sin }
}

pub fn rotation_out(rotation: Rotation) -> Orientation {
    Rot2 { cos: rotation.cos, sin: rotation.sin }
}

pub fn point_in(point: Vector) -> Position {
    point.as_dvec2().to_array().into()
}

pub fn point_out(position: Position) -> Vector {
    DVec2::from_array(position.into()).as_vec2()
}

pub fn lift(point: Vector) -> Vec3 {
    point.extend(0.0)
}

pub fn position_of(translation: DVec3) -> Position {
    Position::new(translation.x, translation.y)
}

/// The translation that has this position, and is otherwise `like` another.
pub fn translation_at(position: Position, like: DVec3) -> DVec3 {
    DVec3::new(position.x, position.y, like.z)
}

/// The direction in the plane to which a rotation takes the x axis.
fn heading(DQuat { x, y, z, w }: DQuat) -> DVec2 {
    DVec2::new(w * w + x * x - y * y - z * z, 2.0 * (x * y + w * z)).normalize_or(DVec2::X)
}

/// The turn about z to a heading. Both forms of the half angle are exact; each loses precision where the other does not.
fn about_z(DVec2 { x: cos, y: sin }: DVec2) -> DQuat {
    let half = if cos >= 0.0 { DVec2::new(1.0 + cos, sin) } else { DVec2::new(sin, 1.0 - cos) }.normalize();
    DQuat::from_xyzw(0.0, 0.0, half.y, half.x)
}

/// The part of a rotation that is simulated.
pub fn simulated(rotation: DQuat) -> DQuat {
    about_z(heading(rotation))
}

pub fn rotation_of(rotation: DQuat) -> Rotation {
    let heading = heading(rotation).as_vec2();
    Rotation { cos: heading.x, sin: heading.y }
}

/// The quaternion that has this rotation, and is otherwise `like` another.
#[inline(always)]
pub fn quaternion_at(rotation: Rotation, like: DQuat) -> DQuat {
    let turn = about_z(DVec2::new(rotation.cos.into(), rotation.sin.into()));
    if like.x == 0.0 && like.y == 0.0 { turn } else { (turn * simulated(like).conjugate() * like).normalize() }
}

pub fn lock(body: &mut BodyMut, LockedAxes { translation: [x, y, _], rotation: [.., turn] }: LockedAxes) -> Result<()> {
    body.set_lock_x(x)?.set_lock_y(y)?.set_fixed_rotation(turn).map(drop)
}

pub fn scale_inertia(mass: &mut MassData, by: f32) {
    mass.inertia *= by;
}
