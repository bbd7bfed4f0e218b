//! The kinds of joint in two dimensions.

use bevy_ecs::entity::Entity;
use bevy_math::Vec2;
use talux::{BodyId, JointDef, JointMut, Pose, Position, Result, Rotation};

use super::Joint;

/// What a [`Joint`] leaves free. An axis is in the frame of the first body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// The turn about the anchor.
    Revolute,
    /// Sliding.
    Prismatic {
        /// The direction of sliding.
        axis: Vec2,
    },
    /// All but the distance between the anchors.
    Distance,
    /// Sliding and turning. Its limits and spring are the suspension's, and its motor turns the wheel.
    Wheel {
        /// The direction of the suspension.
        axis: Vec2,
    },
}

impl Joint {
    /// A hinge.
    pub fn revolute(body1: Entity, body2: Entity) -> Self {
        Self::new(JointKind::Revolute, body1, body2)
    }

    /// A wheel whose suspension slides along `axis`.
    pub fn wheel(chassis: Entity, wheel: Entity, axis: Vec2) -> Self {
        Self::new(JointKind::Wheel { axis }, chassis, wheel)
    }
}

impl JointKind {
    /// Describes it between bodies in these poses, with its angle zero where the second is turned by `rest` from the first.
    pub(super) fn def(self, [a, b]: [BodyId; 2], poses: [Pose; 2], rest: Rotation) -> Result<JointDef> {
        // The anchors are given later, in the bodies' frames.
        let anchor = Position::ORIGIN;
        let in_world = |axis: Vec2| poses[0].rotation * talux::Vec2::from(axis.to_array());
        let def = match self {
            Self::Fixed => JointDef::weld(a, b, anchor),
            Self::Revolute => JointDef::revolute(a, b, anchor),
            Self::Prismatic { axis } => JointDef::prismatic(a, b, anchor, in_world(axis)),
            Self::Distance => JointDef::distance(a, b, anchor, anchor),
            Self::Wheel { axis } => JointDef::wheel(a, b, anchor, in_world(axis)),
        };
        Ok(def.starting_angle(((poses[0].rotation * rest).inverse() * poses[1].rotation).angle()))
    }

    /// The same without what [`tune`](Self::tune) can change, which in two dimensions is nothing.
    pub(super) fn untuned(self) -> Self {
        self
    }

    pub(super) fn tune(self, _joint: &mut JointMut) -> Result<()> {
        Ok(())
    }
}
