//! What a joint starts as.

use talux_kernels::d3::joint::{Joint, JointKernel, UNLIMITED};

use super::check_position;
use crate::base::error::{Error, Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH};
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::def::{Motor, check_vector, setters};

/// What a joint leaves free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// Every turn about its anchor.
    #[default]
    Ball,
    /// The turn about its axis.
    Revolute,
    /// Nothing.
    Weld,
}

impl JointKind {
    pub(crate) fn kernel(self) -> JointKernel {
        if self == Self::Ball { JointKernel::Ball } else { JointKernel::Hinge }
    }

    /// Refuses unless it is a kind that has a motor and limits.
    pub(crate) fn require_axis(self) -> Result<()> {
        if self == Self::Revolute {
            Ok(())
        } else {
            Err(Error::Invalid("only a revolute joint has a motor and limits"))
        }
    }
}

/// Where a joint's anchors are given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placing {
    World(Position),
    Local([Vec3; 2]),
}

/// Describes a joint for [`World::create_joint`](crate::d3::World::create_joint).
///
/// The anchor and the axis are given in the world, with the bodies where they are when the joint is made. The angle is that
/// of body B relative to body A, by the right hand about the axis, and counts from that pose. A setting that the kind of
/// joint does not have is an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    pub(crate) kind: JointKind,
    pub(crate) bodies: [BodyId; 2],
    pub(crate) placing: Placing,
    pub(crate) axis: Vec3,
    pub(crate) motor: Option<Motor>,
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) collide_connected: Option<bool>,
    pub(crate) user_data: u64,
}

impl JointDef {
    fn new(kind: JointKind, bodies: [BodyId; 2], anchor: Position, axis: Vec3) -> Self {
        Self {
            kind,
            bodies,
            placing: Placing::World(anchor),
            axis,
            motor: None,
            limits: None,
            collide_connected: None,
            user_data: 0,
        }
    }

    /// A ball and socket at `anchor`.
    pub fn ball(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Ball, [a, b], anchor.into(), Vec3::Z)
    }

    /// A hinge at `anchor`, about an `axis` of any length. Its motor and limits act on its angle, and the limits may pass ±π.
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Position>, axis: impl Into<Vec3>) -> Self {
        Self::new(JointKind::Revolute, [a, b], anchor.into(), axis.into())
    }

    /// Holds two bodies as they are to each other.
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Position>) -> Self {
        Self::new(JointKind::Weld, [a, b], anchor.into(), Vec3::Z)
    }

    /// Gives the anchors in the bodies' own frames instead. If they are apart, the joint pulls them together.
    #[must_use]
    pub fn local_anchors(self, a: impl Into<Vec3>, b: impl Into<Vec3>) -> Self {
        Self { placing: Placing::Local([a.into(), b.into()]), ..self }
    }

    /// The least and the greatest angle. Equal limits lock the joint.
    #[must_use]
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    setters! {
        /// Drives the joint.
        motor: Motor => motor;
        /// Whether the two bodies collide with each other. By default they do not, unless one is the
        /// [ground](crate::d3::World::ground): then the other passes only through the shapes that the anchor is inside.
        collide_connected: bool => collide_connected;
        /// Any number of your own.
        user_data: u64 => user_data;
    }

    /// Checks the description, and makes the record of a joint between the bodies in these slots and poses.
    pub(crate) fn build(&self, bodies: [u32; 2], poses: [Pose; 2]) -> Result<Joint> {
        if bodies[0] == bodies[1] {
            return Err(Error::Invalid("a joint needs two different bodies"));
        }
        if self.motor.is_some() || self.limits.is_some() {
            self.kind.require_axis()?;
        }
        let Motor { speed, max_force } = self.motor.unwrap_or_default();
        Motor::new(speed, max_force).check()?;
        let [a, b] = match self.placing {
            Placing::World(anchor) => check_position(anchor).map(|anchor| poses.map(|pose| pose.to_local(anchor)))?,
            Placing::Local(anchors) => anchors,
        };
        let anchor = |anchor: Vec3| {
            check_vector("the anchor, from its body,", anchor, MAX_LENGTH).map(|anchor| anchor.quad(1.0))
        };
        let axis = check_vector("the axis", self.axis, f32::MAX)?
            .normalized()
            .ok_or(Error::Invalid("a joint's axis must have a length"))?;
        let frame = Rotation::between(Vec3::Z, axis);
        Ok(Joint {
            bodies,
            tear: UNLIMITED,
            anchors: [anchor(a)?, anchor(b)?],
            frames: poses.map(|pose| (pose.rotation.inverse() * frame).normalized().unwrap_or_default().into()),
            motor_speed: speed,
            motor_torque: max_force,
            limits: if self.kind == JointKind::Weld { [0.0; 2] } else { check_limits(self.limits)? },
            ..Joint::default()
        })
    }
}

/// Accepts limits that are in order, and gives them as a joint's record has them.
pub(crate) fn check_limits(limits: Option<[f32; 2]>) -> Result<[f32; 2]> {
    let Some([lower, upper]) = limits else { return Ok([-UNLIMITED, UNLIMITED]) };
    check("the lower limit", lower, -MAX_COEFFICIENT, MAX_COEFFICIENT)?;
    Ok([lower, check("the upper limit", upper, lower, MAX_COEFFICIENT)?])
}
