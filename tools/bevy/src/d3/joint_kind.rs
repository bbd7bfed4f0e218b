//! The kinds of joint in three dimensions.

use bevy_ecs::entity::Entity;
use bevy_math::{DQuat, Vec3};
use talux::d3::{BodyId, Error, JointDef, JointMut, Pose, Position, Result, Rotation, Steering};

use super::{Joint, dim};

/// What a [`Joint`] leaves free. An axis is in the frame of the first body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Every turn about the anchor. Its limits are on the twist.
    Spherical {
        /// What it twists about.
        axis: Vec3,
        /// The greatest angle by which that axis may swing.
        swing_limit: Option<f32>,
    },
    /// One turn.
    Revolute {
        /// What it turns about.
        axis: Vec3,
    },
    /// Sliding.
    Prismatic {
        /// The direction of sliding.
        axis: Vec3,
    },
    /// All but the distance between the anchors.
    Distance,
    /// Sliding and one turn. Its limits and spring are the suspension's, and its motor turns the wheel.
    Wheel {
        /// The direction of the suspension.
        axis: Vec3,
        /// What the wheel turns about. Only its part across the suspension counts.
        axle: Vec3,
        /// Turns the axle about the suspension. Without it the wheel is held straight.
        steering: Option<Steering>,
    },
}

impl Joint {
    /// A hinge about `axis`.
    pub fn revolute(body1: Entity, body2: Entity, axis: Vec3) -> Self {
        Self::new(JointKind::Revolute { axis }, body1, body2)
    }

    /// A ball and socket that swings freely. For a shoulder, give [`Joint::new`] a [`JointKind::Spherical`] of your own.
    pub fn spherical(body1: Entity, body2: Entity) -> Self {
        Self::new(JointKind::Spherical { axis: Vec3::Y, swing_limit: None }, body1, body2)
    }

    /// A wheel that turns about `axle`, and whose suspension slides along `axis`.
    pub fn wheel(chassis: Entity, wheel: Entity, axis: Vec3, axle: Vec3) -> Self {
        Self::new(JointKind::Wheel { axis, axle, steering: None }, chassis, wheel)
    }
}

impl JointKind {
    /// Describes it with its angles zero where the second body is turned by `rest` from the first.
    pub(super) fn def(self, [a, b]: [BodyId; 2], _poses: [Pose; 2], rest: Rotation) -> Result<JointDef> {
        // The anchors are given later, and the frames replace the axes.
        let (anchor, y, z) = (Position::ORIGIN, talux::d3::Vec3::Y, talux::d3::Vec3::Z);
        let along = |axis| dim::angular_in(axis).normalized().map(|axis| Rotation::between(z, axis));
        let (def, frame) = match self {
            Self::Fixed => (JointDef::weld(a, b, anchor), Some(Rotation::IDENTITY)),
            Self::Spherical { axis, .. } => (JointDef::ball(a, b, anchor), along(axis)),
            Self::Revolute { axis } => (JointDef::revolute(a, b, anchor, z), along(axis)),
            Self::Prismatic { axis } => (JointDef::prismatic(a, b, anchor, z), along(axis)),
            Self::Distance => return Ok(JointDef::distance(a, b, anchor, anchor)),
            Self::Wheel { axis, axle, .. } => (JointDef::wheel(a, b, anchor, y, z), wheel_frame(axis, axle)),
        };
        let frame =
            frame.ok_or(Error::Invalid("a joint's axis must have a length, and a wheel's axle must cross it"))?;
        Ok(def.local_frames(frame, rest.inverse() * frame))
    }

    /// The same without what [`tune`](Self::tune) can change.
    pub(super) fn untuned(self) -> Self {
        match self {
            Self::Spherical { axis, .. } => Self::Spherical { axis, swing_limit: None },
            Self::Wheel { axis, axle, .. } => Self::Wheel { axis, axle, steering: None },
            other => other,
        }
    }

    pub(super) fn tune(self, joint: &mut JointMut) -> Result<()> {
        match self {
            Self::Spherical { swing_limit, .. } => joint.set_cone(swing_limit).map(drop),
            Self::Wheel { steering, .. } => joint.set_steering(steering).map(drop),
            _ => Ok(()),
        }
    }
}

/// The frame whose y is the suspension and whose z is the axle.
fn wheel_frame(axis: Vec3, axle: Vec3) -> Option<Rotation> {
    let y = axis.as_dvec3().try_normalize()?;
    let x = y.cross(axle.as_dvec3()).try_normalize()?;
    Some(dim::rotation_of(DQuat::from_rotation_axes(x, y, x.cross(y))))
}
