//! The component that joins two bodies.

use bevy_ecs::prelude::*;
use talux::{Motor, Spring};

use super::dim::JointKind;
use super::{Orientation, Vector};

/// Joins two bodies. It goes on any entity, usually one of its own, and acts whenever both of them exist.
///
/// Its motor, limits and spring act on what its [kind](JointKind) leaves free: an angle, a translation or a length.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// What it leaves free.
    pub kind: JointKind,
    /// The first body.
    #[entities]
    pub body1: Entity,
    /// The second body. The joint's angle and translation are those of this one, relative to the first.
    #[entities]
    pub body2: Entity,
    /// Where it holds the first body, in that body's frame. Scale does not move it. Default: the origin.
    pub local_anchor1: Vector,
    /// The same for the second.
    pub local_anchor2: Vector,
    /// The rotation of the second body, relative to the first, at which the joint's angle is zero. Default: none.
    pub rest_rotation: Orientation,
    /// A point of the world at which to join the bodies as they stand. When the joint is made, the plugin works out the two
    /// local anchors and the rest rotation from it, and takes it away.
    pub anchor: Option<Vector>,
    /// The least and the greatest angle, translation or length.
    pub limits: Option<[f32; 2]>,
    /// Drives it at a speed.
    pub motor: Option<Motor>,
    /// Pulls it towards an angle, a translation or a length.
    pub spring: Option<Spring>,
    /// A greater force breaks it.
    pub break_force: Option<f32>,
    /// A greater torque breaks it.
    pub break_torque: Option<f32>,
    /// Whether the two bodies collide with each other. Default: no.
    pub collide_connected: bool,
}

macro_rules! builders {
    ($($name:ident($field:ident: $type:ty);)+) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $name(self, $field: $type) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )+};
}

impl Joint {
    /// A joint between the origins of two bodies.
    pub fn new(kind: JointKind, body1: Entity, body2: Entity) -> Self {
        Self {
            kind,
            body1,
            body2,
            local_anchor1: Vector::ZERO,
            local_anchor2: Vector::ZERO,
            rest_rotation: Orientation::IDENTITY,
            anchor: None,
            limits: None,
            motor: None,
            spring: None,
            break_force: None,
            break_torque: None,
            collide_connected: false,
        }
    }

    /// Makes two bodies move as one.
    pub fn fixed(body1: Entity, body2: Entity) -> Self {
        Self::new(JointKind::Fixed, body1, body2)
    }

    /// A slider along an axis of the first body.
    pub fn prismatic(body1: Entity, body2: Entity, axis: Vector) -> Self {
        Self::new(JointKind::Prismatic { axis }, body1, body2)
    }

    /// A rod that keeps the anchors `length` apart.
    pub fn distance(body1: Entity, body2: Entity, length: f32) -> Self {
        Self::new(JointKind::Distance, body1, body2).with_limits(length, length)
    }

    /// A rope that keeps the anchors at most `length` apart.
    pub fn rope(body1: Entity, body2: Entity, length: f32) -> Self {
        Self::new(JointKind::Distance, body1, body2).with_limits(0.0, length)
    }

    /// A spring between the anchors, which is slack at `length`.
    pub fn spring(body1: Entity, body2: Entity, length: f32, spring: Spring) -> Self {
        Self::new(JointKind::Distance, body1, body2).with_spring(spring.target(length))
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn with_limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    builders! {
        with_anchor(anchor: Vector);
        with_local_anchor1(local_anchor1: Vector);
        with_local_anchor2(local_anchor2: Vector);
        with_rest_rotation(rest_rotation: Orientation);
        with_motor(motor: Motor);
        with_spring(spring: Spring);
        with_break_force(break_force: f32);
        with_break_torque(break_torque: f32);
        with_collide_connected(collide_connected: bool);
    }
}
