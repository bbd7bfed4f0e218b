//! What the common exports mean in three dimensions.

pub use talux::d3 as engine;
use talux::d3::{Body, Character, Geometry, JointKind, Position, Result, Rotation, Vec3};
pub use talux_scenes::d3 as scenes;

use crate::common::parts::parts;

pub type Vector = Vec3;
/// An angular velocity or a torque.
pub type Spin = Vec3;
/// A character's velocity.
pub type Walk = Vec3;

parts!(Position: [f64; 3], Vec3: [f32; 3], Rotation: [f32; 4]);

pub fn ball(radius: f32) -> Result<Geometry> {
    Geometry::sphere(radius)
}

pub fn block(half_extents: Vec3) -> Result<Geometry> {
    Geometry::cuboid(half_extents.x, half_extents.y, half_extents.z)
}

pub fn walk_of(character: &Character<'_>) -> Walk {
    character.walk_velocity()
}

pub fn copy_turning(from: &Body<'_>, to: &mut scenes::Body) {
    (to.rotation, to.angular_velocity) = (from.rotation().into(), from.angular_velocity().into());
}

/// What the wrapper calls the kind.
pub fn name_of(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Ball => "ball",
        JointKind::Revolute => "revolute",
        JointKind::Weld => "weld",
        JointKind::Prismatic => "prismatic",
        JointKind::Distance => "distance",
        JointKind::Wheel => "wheel",
        JointKind::Motor => "motor",
        JointKind::Mouse => "mouse",
        JointKind::SixAxis => "sixAxis",
        JointKind::Filter => "filter",
        _ => "",
    }
}
