//! What the common exports mean in two dimensions.

pub use talux as engine;
use talux::{Body, Character, Geometry, JointKind, Position, Result, Rotation, Vec2};
pub use talux_scenes as scenes;

use crate::common::parts::{MAX_PARTS, Parts, parts};

pub type Vector = Vec2;
/// An angular velocity or a torque.
pub type Spin = f32;
/// A character's speed to its right.
pub type Walk = f32;

parts!(Position: [f64; 2], Vec2: [f32; 2]);

/// It crosses as an angle.
impl Parts for Rotation {
    fn from_parts(parts: [f64; MAX_PARTS]) -> Self {
        Self::from_angle(f32::from_parts(parts))
    }

    fn parts(self) -> impl Iterator<Item = f64> {
        self.angle().parts()
    }
}

pub fn ball(radius: f32) -> Result<Geometry> {
    Geometry::circle(radius)
}

pub fn block(half_extents: Vec2) -> Result<Geometry> {
    Geometry::rectangle(half_extents.x, half_extents.y)
}

pub fn walk_of(character: &Character<'_>) -> Walk {
    character.walk_speed()
}

pub fn copy_turning(from: &Body<'_>, to: &mut scenes::Body) {
    (to.angle, to.angular_velocity) = (from.angle(), from.angular_velocity());
}

/// What the wrapper calls the kind.
pub fn name_of(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Revolute => "revolute",
        JointKind::Prismatic => "prismatic",
        JointKind::Distance => "distance",
        JointKind::Weld => "weld",
        JointKind::Wheel => "wheel",
        JointKind::Motor => "motor",
        JointKind::Mouse => "mouse",
        JointKind::Gear => "gear",
        JointKind::Pulley => "pulley",
        JointKind::Ratchet => "ratchet",
        JointKind::Filter => "filter",
        _ => "",
    }
}
