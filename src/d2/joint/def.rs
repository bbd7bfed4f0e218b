//! What a joint starts as.

use std::f32::consts::TAU;

use talux_kernels::d2::joint::{Joint, JointKernel, KernelCode};

use super::change::attach;
use super::kinds::Seating;
use super::{JointChange, JointKind, LinearMotor, Motor, Reading, Spring};
use crate::base::error::{Error, Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH, MIN_LENGTH};
use crate::d2::def::{check_pose, check_vector, setters};
use crate::d2::math::{Pose, Position, Vec2, max};
use crate::d2::store::GROUND;
use crate::d2::store::housing::Seat;

/// Describes a joint for [`World::create_joint`](crate::World::create_joint).
///
/// Anchors and axes are given in the world, with the bodies where they are when the joint is made. Angles and
/// translations are those of body B relative to body A, and count from that pose. A setting that the kind of joint does
/// not have is an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    pub(crate) kind: JointKind,
    /// A mouse joint's first is null, and stands for the ground.
    pub(crate) bodies: [BodyId; 2],
    pub(crate) anchors: [Position; 2],
    pub(crate) local_anchors: Option<[Vec2; 2]>,
    pub(crate) axis: Vec2,
    pub(crate) wheels: [Position; 2],
    pub(crate) ratio: f32,
    pub(crate) tooth: f32,
    pub(crate) starting_angle: f32,
    pub(crate) motor: Option<Motor>,
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) spring: Option<Spring>,
    pub(crate) linear_motor: Option<LinearMotor>,
    pub(crate) linear_spring: Option<Spring>,
    pub(crate) target: Option<Position>,
    pub(crate) break_force: Option<f32>,
    pub(crate) break_torque: Option<f32>,
    pub(crate) collide_connected: bool,
    /// Whether `collide_connected` was given. If not, it does not hold for a joint to the ground.
    pub(crate) collision_chosen: bool,
    pub(crate) user_data: u64,
}

impl JointDef {
    pub(crate) fn new(kind: JointKind, bodies: [BodyId; 2], anchors: [Position; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            local_anchors: None,
            axis: Vec2::new(1.0, 0.0),
            wheels: [Position::ORIGIN; 2],
            ratio: 1.0,
            tooth: 0.0,
            starting_angle: 0.0,
            motor: None,
            limits: None,
            spring: None,
            linear_motor: None,
            linear_spring: None,
            target: None,
            break_force: None,
            break_torque: None,
            collide_connected: false,
            collision_chosen: false,
            user_data: 0,
        }
    }

    /// A joint that acts at no particular point, and is drawn between the bodies' origins.
    pub(super) fn between_origins(kind: JointKind, a: BodyId, b: BodyId) -> Self {
        Self::new(kind, [a, b], [Position::ORIGIN; 2]).local_anchors(Vec2::ZERO, Vec2::ZERO)
    }

    /// The same joint between other bodies, as for a description that was saved. A mouse joint ignores `a`.
    #[must_use]
    pub fn bodies(self, a: BodyId, b: BodyId) -> Self {
        Self { bodies: [a, b], ..self }
    }

    /// Gives the anchors in the bodies' own frames instead. If they are apart, the joint pulls them together.
    #[must_use]
    pub fn local_anchors(mut self, a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        self.local_anchors = Some([a.into(), b.into()]);
        self
    }

    /// The least and the greatest angle, translation or length. Equal limits lock the joint.
    #[must_use]
    pub fn limits(mut self, lower: f32, upper: f32) -> Self {
        self.limits = Some([lower, upper]);
        self
    }

    /// The point to which a mouse or motor joint pulls B's anchor. It is fixed to A. Default: where the anchor is.
    #[must_use]
    pub fn target(mut self, target: impl Into<Position>) -> Self {
        self.target = Some(target.into());
        self
    }

    /// Whether the two bodies collide with each other. By default they do not, unless one is the
    /// [ground](crate::World::ground): then the other passes only through the shapes that it is hinged, welded or
    /// sliding inside.
    #[must_use]
    pub fn collide_connected(self, collide_connected: bool) -> Self {
        Self { collide_connected, collision_chosen: true, ..self }
    }

    setters! {
        /// Drives the joint.
        motor: Motor => motor;
        /// Pulls the joint towards an angle, translation or length.
        spring: Spring => spring;
        /// Drives a motor joint's anchor.
        linear_motor: LinearMotor => linear_motor;
        /// Pulls the anchors of a weld or a motor joint together.
        linear_spring: Spring => linear_spring;
        /// The joint's angle in the pose in which it is made. Default: 0.
        starting_angle: f32 => starting_angle;
        /// A greater reaction force destroys the joint, with an event.
        break_force: f32 => break_force;
        /// A greater reaction torque destroys the joint, with an event.
        break_torque: f32 => break_torque;
        /// Any number of your own.
        user_data: u64 => user_data;
    }

    /// Checks the description, and makes the record of a joint between the bodies in these slots and poses.
    pub(crate) fn build(&self, bodies: [u32; 2], poses: [Pose; 2]) -> Result<Joint> {
        if bodies[0] == bodies[1] {
            return Err(Error::Invalid("a joint needs two different bodies"));
        }
        let mut joint = Joint {
            bodies,
            kernel: KernelCode::of(self.kind.rules().kernels.first().copied()),
            kind: self.kind as u32,
            break_force: f32::MAX,
            break_torque: f32::MAX,
            ..Joint::default()
        };
        self.place(&mut joint, poses)?;
        self.orient(&mut joint, poses)?;
        self.hold(&mut joint, poses);
        let changes = [
            self.motor.map(|motor| JointChange::Motor(Some(motor))),
            self.spring.map(|spring| JointChange::Spring(Some(spring))),
            self.limits.map(|limits| JointChange::Limits(Some(limits))),
            self.linear_motor.map(|motor| JointChange::LinearMotor(Some(motor))),
            self.linear_spring.map(|spring| JointChange::LinearSpring(Some(spring))),
            self.target.map(JointChange::Target),
            self.break_force.map(|force| JointChange::BreakForce(Some(force))),
            self.break_torque.map(|torque| JointChange::BreakTorque(Some(torque))),
        ];
        changes.into_iter().flatten().try_fold(joint, |joint, change| change.applied_to(joint, poses[0]))
    }

    /// Where a joint to the ground holds the body on this `side`, whose pose is `pose`. A joint that leaves the body
    /// free to fly, as a rope does, has no seat.
    pub(crate) fn seat(&self, side: usize, pose: Pose) -> Result<Option<Seat>> {
        let (anchor, pose) = self.local_anchors.map_or((self.anchors[1 - side], pose), |local| {
            let anchor = Position::ORIGIN + local[1 - side];
            (anchor, Pose { position: anchor - pose.rotation * local[side], ..pose })
        });
        let pivot = match self.kind.rules().seating {
            Seating::Turning => Some(anchor),
            Seating::Fixed => None,
            Seating::Free => return Ok(None),
        };
        Ok(Some(Seat { pose: check_pose(pose)?, pivot }))
    }

    /// Sets the anchors.
    fn place(&self, joint: &mut Joint, poses: [Pose; 2]) -> Result<()> {
        (self.kind.rules().prepare)(self, joint, poses)?;
        for (side, pose) in poses.into_iter().enumerate() {
            let local = self.local_anchors.map(|local| check_vector("the local anchor", local[side], MAX_LENGTH));
            match local.transpose()? {
                Some(local) if joint.bodies[side] != GROUND => joint.anchors[side] = local.into(),
                Some(local) => attach(joint, side, pose, pose.to_world(local))?,
                None => attach(joint, side, pose, self.anchors[side])?,
            }
        }
        Ok(())
    }

    /// Sets the axis, the ratio and the zero of the angle.
    fn orient(&self, joint: &mut Joint, [a, b]: [Pose; 2]) -> Result<()> {
        joint.direction = [1.0, 0.0];
        if self.kind.rules().slides {
            let axis = check_vector("the axis", self.axis, MAX_LENGTH)?;
            let axis = (a.rotation.inverse() * axis).normalized();
            joint.direction = axis.ok_or(Error::Invalid("a joint's axis must not be zero"))?.into();
        }
        joint.ratio = check("the ratio", self.ratio, self.kind.rules().least_ratio, MAX_COEFFICIENT)?;
        joint.tooth = check("the tooth angle", self.tooth, 0.0, TAU)?;
        let angle = check("the starting angle", self.starting_angle, -MAX_LENGTH, MAX_LENGTH)?;
        if joint.kernel.is(JointKernel::Gear) {
            (joint.winding.angles, joint.winding.count) = ([a.rotation.angle(), b.rotation.angle()], angle);
        } else {
            joint.winding.angles[0] = (a.rotation.inverse() * b.rotation).angle();
            joint.reference = joint.winding.angles[0] - angle;
        }
        Ok(())
    }

    /// Sets the limits and the spring's target that the kind has unless told otherwise.
    fn hold(&self, joint: &mut Joint, poses: [Pose; 2]) {
        let (rules, length) = (self.kind.rules(), max(Reading { joint, poses }.length(), MIN_LENGTH));
        if rules.measures_length {
            joint.axes[0].spring.target = length;
        }
        (rules.hold)(joint, (self.motor.is_none() && self.spring.is_none()).then_some(length));
    }
}
