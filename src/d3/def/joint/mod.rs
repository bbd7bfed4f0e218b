//! Joints as the user describes them, and their translation to and from the records that the kernels solve.

mod change;
mod drives;
mod kinds;
mod record;

use talux_kernels::d3::joint::{Joint, UNLIMITED};

use super::check_position;
use crate::base::error::{Error, Result, check};
use crate::base::float::max;
use crate::base::id::BodyId;
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH, MIN_LENGTH};
use crate::d3::geometry::check_rotation;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::def::{Motor, Spring, check_vector, setters};
pub(crate) use change::JointChange;
pub use drives::{AngularMotor, Freedom, JointAxis, LinearMotor, Steering};
pub use kinds::JointKind;
use kinds::SLIDE;
pub(crate) use record::JointData;

/// A wheel's axle may lean towards its suspension by this sine, which is about a degree, and is then put square to it.
const MOST_LEAN: f32 = 0.02;

/// Describes a joint for [`World::create_joint`](crate::d3::World::create_joint).
///
/// Anchors and axes are given in the world, with the bodies where they are when the joint is made. Angles and translations are
/// those of body B relative to body A, by the right hand, and count from that pose. A setting that the kind of joint does not
/// have is an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    pub(crate) kind: JointKind,
    /// A mouse joint's first is null, and stands for the ground.
    pub(crate) bodies: [BodyId; 2],
    pub(crate) anchors: [Position; 2],
    pub(crate) local_anchors: Option<[Vec3; 2]>,
    pub(crate) axis: Option<Vec3>,
    pub(crate) axle: Vec3,
    pub(crate) frame: Option<Rotation>,
    pub(crate) local_frames: Option<[Rotation; 2]>,
    pub(crate) starting_angle: f32,
    pub(crate) motor: Option<Motor>,
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) spring: Option<Spring>,
    pub(crate) cone: Option<f32>,
    pub(crate) steering: Option<Steering>,
    pub(crate) angular_motor: Option<AngularMotor>,
    pub(crate) linear_motor: Option<LinearMotor>,
    pub(crate) linear_spring: Option<Spring>,
    pub(crate) target: Option<Position>,
    pub(crate) target_rotation: Option<Rotation>,
    pub(crate) freedoms: [Option<Freedom>; 6],
    pub(crate) break_force: Option<f32>,
    pub(crate) break_torque: Option<f32>,
    pub(crate) collide_connected: Option<bool>,
    pub(crate) user_data: u64,
}

impl JointDef {
    pub(crate) fn new(kind: JointKind, bodies: [BodyId; 2], anchors: [Position; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            local_anchors: None,
            axis: None,
            axle: Vec3::Z,
            frame: None,
            local_frames: None,
            starting_angle: 0.0,
            motor: None,
            limits: None,
            spring: None,
            cone: None,
            steering: None,
            angular_motor: None,
            linear_motor: None,
            linear_spring: None,
            target: None,
            target_rotation: None,
            freedoms: [None; 6],
            break_force: None,
            break_torque: None,
            collide_connected: None,
            user_data: 0,
        }
    }

    /// The axis about which a ball joint twists, and on which its cone is centred. Default: B's own z.
    #[must_use]
    pub fn axis(self, axis: impl Into<Vec3>) -> Self {
        Self { axis: Some(axis.into()), ..self }
    }

    /// The same joint between other bodies, as for a description that was saved. A mouse joint ignores `a`.
    #[must_use]
    pub fn bodies(self, a: BodyId, b: BodyId) -> Self {
        Self { bodies: [a, b], ..self }
    }

    /// Gives the anchors in the bodies' own frames instead. If they are apart, the joint pulls them together.
    #[must_use]
    pub fn local_anchors(self, a: impl Into<Vec3>, b: impl Into<Vec3>) -> Self {
        Self { local_anchors: Some([a.into(), b.into()]), ..self }
    }

    /// Gives the joint's frame in each body's own frame, in place of any axis. Its angles are zero where the two frames agree,
    /// whatever the present pose. A frame's z is the joint's axis; for a wheel, z is the axle and y the suspension.
    #[must_use]
    pub fn local_frames(self, a: impl Into<Rotation>, b: impl Into<Rotation>) -> Self {
        Self { local_frames: Some([a.into(), b.into()]), ..self }
    }

    /// The least and the greatest angle, translation or length. Equal limits lock the joint.
    #[must_use]
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// The point to which a mouse or motor joint pulls B's anchor. It is fixed to A. Default: where the anchor is.
    #[must_use]
    pub fn target(self, target: impl Into<Position>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// The rotation of B in A's frame at which the spring of a ball or motor joint is slack. Default: where its angles are zero.
    #[must_use]
    pub fn target_rotation(self, rotation: impl Into<Rotation>) -> Self {
        Self { target_rotation: Some(rotation.into()), ..self }
    }

    /// What a six-axis joint allows and does along one of its axes.
    #[must_use]
    pub fn freedom(mut self, axis: JointAxis, freedom: Freedom) -> Self {
        self.freedoms[axis as usize] = Some(freedom);
        self
    }

    setters! {
        /// Drives the joint.
        motor: Motor => motor;
        /// Pulls the joint towards an angle, translation, length or rotation.
        spring: Spring => spring;
        /// The greatest angle by which a ball joint's [`axis`](Self::axis) may swing, from 0.01 to 3.
        cone: f32 => cone;
        /// Steers a wheel, which is otherwise held straight.
        steering: Steering => steering;
        /// Turns a ball, motor or mouse joint.
        angular_motor: AngularMotor => angular_motor;
        /// Drives a motor joint's anchor.
        linear_motor: LinearMotor => linear_motor;
        /// Pulls the anchors of a weld or a motor joint together.
        linear_spring: Spring => linear_spring;
        /// The joint's angle about its axis in the pose in which it is made, unless it has local frames. Default: 0.
        starting_angle: f32 => starting_angle;
        /// A greater reaction force destroys the joint, with an event.
        break_force: f32 => break_force;
        /// A greater reaction torque destroys the joint, with an event.
        break_torque: f32 => break_torque;
        /// Whether the two bodies collide with each other. By default they do not, unless one is the
        /// [ground](crate::d3::World::ground): then the other passes only through the shapes that it is jointed inside.
        collide_connected: bool => collide_connected;
        /// Any number of your own.
        user_data: u64 => user_data;
    }

    /// Checks the description, and makes the record of a joint between the bodies in these slots and poses.
    pub(crate) fn build(&self, bodies: [u32; 2], poses: [Pose; 2]) -> Result<JointData> {
        if bodies[0] == bodies[1] {
            return Err(Error::Invalid("a joint needs two different bodies"));
        }
        let angle = check("the starting angle", self.starting_angle, -MAX_COEFFICIENT, MAX_COEFFICIENT)?;
        let anchors = [self.anchor(0, poses[0])?, self.anchor(1, poses[1])?];
        let frames = self.frames(poses)?.map(Into::into);
        let joint = Joint { bodies, anchors: anchors.map(|it| it.quad(1.0)), frames, angle, ..Joint::default() };
        let mut record = JointData::new(self.kind, joint);
        let mut coordinates = [0.0; 6];
        if self.kind == JointKind::Distance {
            let length = (poses[1].to_world(anchors[1]) - poses[0].to_world(anchors[0])).length();
            let (length, axis) =
                (max(check("the length", length, 0.0, MAX_LENGTH)?, MIN_LENGTH), &mut record.axes.each[SLIDE]);
            (axis.target, coordinates[SLIDE]) = (length, length);
            if self.motor.is_none() && self.spring.is_none() {
                axis.limits = [length; 2];
            }
        }
        record = self.changes().try_fold(record, |record, change| change.applied_to(record, poses[0]))?;
        // One that is made whole is held with full strength from the start.
        let is_placed = self.local_anchors.is_some() || self.local_frames.is_some() || angle != 0.0;
        let mut axes = record.axes.each.iter().zip(coordinates);
        if is_placed || axes.any(|(axis, at)| !(axis.limits[0]..=axis.limits[1]).contains(&at)) {
            record.joint.tear = UNLIMITED;
        }
        Ok(record)
    }

    /// The settings that it has been given.
    fn changes(&self) -> impl Iterator<Item = JointChange> {
        let changes = [
            self.motor.map(Some).map(JointChange::Motor),
            self.spring.map(Some).map(JointChange::Spring),
            self.limits.map(Some).map(JointChange::Limits),
            self.cone.map(Some).map(JointChange::Cone),
            self.steering.map(Some).map(JointChange::Steering),
            self.angular_motor.map(Some).map(JointChange::AngularMotor),
            self.linear_motor.map(Some).map(JointChange::LinearMotor),
            self.linear_spring.map(Some).map(JointChange::LinearSpring),
            self.target.map(JointChange::Target),
            self.target_rotation.map(JointChange::TargetRotation),
            self.break_force.map(Some).map(JointChange::BreakForce),
            self.break_torque.map(Some).map(JointChange::BreakTorque),
        ];
        let freedoms =
            JointAxis::ALL.into_iter().zip(self.freedoms).map(|(axis, it)| Some(JointChange::Freedom(axis, it?)));
        changes.into_iter().chain(freedoms).flatten()
    }

    /// The anchor on one side, in the frame of its body.
    fn anchor(&self, side: usize, pose: Pose) -> Result<Vec3> {
        match self.local_anchors {
            Some(anchors) => check_vector("the local anchor", anchors[side], MAX_LENGTH),
            None => anchor_at(self.anchors[side], pose),
        }
    }

    /// The joint's frame in that of each body.
    fn frames(&self, [a, b]: [Pose; 2]) -> Result<[Rotation; 2]> {
        use JointKind::{Ball, Prismatic, Revolute, Wheel};
        if self.axis.is_some() && !matches!(self.kind, Ball | Revolute | Prismatic | Wheel) {
            return Err(Error::Invalid("only a ball, revolute, prismatic or wheel joint has an axis"));
        }
        if let Some([on_a, on_b]) = self.local_frames {
            return Ok([check_rotation(on_a)?, check_rotation(on_b)?]);
        }
        let axis =
            self.axis.map(|axis| direction("the axis", axis, "a joint's axis must have a length")).transpose()?;
        let frame = match axis {
            Some(axis) if self.kind == Wheel => self.wheel_frame(axis)?,
            Some(axis) => Rotation::between(Vec3::Z, axis),
            None => self.frame.map_or(Ok(b.rotation), check_rotation)?,
        };
        let frames = [(a, frame), (b, frame * Rotation::from_axis_angle(Vec3::Z, self.starting_angle))];
        Ok(frames.map(|(pose, frame)| (pose.rotation.inverse() * frame).normalized().unwrap_or_default()))
    }

    /// The frame whose y is the unit vector `up`, and whose z is the axle.
    fn wheel_frame(&self, up: Vec3) -> Result<Rotation> {
        let axle = direction("the axle", self.axle, "a wheel's axle must have a length")?;
        if axle.dot(up).abs() > MOST_LEAN {
            return Err(Error::Invalid("a wheel's axle must be at right angles to its suspension"));
        }
        let upright = Rotation::between(Vec3::Y, up);
        let axle = upright.inverse() * axle;
        Ok(upright * Rotation::from_axis_angle(Vec3::Y, libm::atan2f(axle.x, axle.z)))
    }
}

/// A point of the world, in the frame of a body that has this pose.
fn anchor_at(point: Position, pose: Pose) -> Result<Vec3> {
    check_vector("the anchor, from its body,", pose.to_local(check_position(point)?), MAX_LENGTH)
}

fn direction(what: &'static str, vector: Vec3, refusal: &'static str) -> Result<Vec3> {
    check_vector(what, vector, f32::MAX)?.normalized().ok_or(Error::Invalid(refusal))
}
