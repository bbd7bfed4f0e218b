//! Creating, destroying and reading joints.

use std::f32::consts::TAU;

use talux_kernels::d3::joint;
use talux_scheduler::FloatMode;

use super::edit::{Edit, find_joint};
use super::{JointMut, World};
use crate::base::error::Result;
use crate::base::float::max;
use crate::base::id::{BodyId, JointId};
use crate::d3::def::{AngularMotor, Freedom, JointAxis, JointData, JointDef, JointKind, LinearMotor, Steering};
use crate::d3::math::{Position, Rotation, Vec3};
use crate::d3::store::Store;
use crate::d3::store::joints::JointInfo;
use crate::def::{Motor, Spring};

impl World {
    /// Adds a joint between two bodies, and wakes them.
    pub fn create_joint(&mut self, def: JointDef) -> Result<JointId> {
        self.apply(Edit::CreateJoint(def)).map(JointId::from_bits)
    }

    /// Removes a joint, and wakes its bodies.
    pub fn destroy_joint(&mut self, id: JointId) -> Result<()> {
        self.apply(Edit::DestroyJoint(id)).map(drop)
    }

    /// A joint, to read.
    pub fn joint(&self, id: JointId) -> Result<Joint<'_>> {
        Ok(Joint { store: &self.store, slot: find_joint(&self.store, id)? })
    }

    /// A joint, to change.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
        find_joint(&self.store, id)?;
        Ok(JointMut { world: self, id })
    }

    /// Every joint, in the order of their slots.
    pub fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        self.store.joints.slots.iter().map(|slot| Joint { store: &self.store, slot })
    }
}

/// A joint that is known to exist.
#[derive(Clone, Copy)]
pub struct Joint<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: u32,
}

/// Defines a reader for each setting that a joint may lack.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty;)+) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> Option<$type> {
            FloatMode::apply(|| self.data().$name())
        }
    )+};
}

impl Joint<'_> {
    fn record(&self) -> &joint::Joint {
        &self.store.joints.records[self.slot as usize]
    }

    fn info(&self) -> &JointInfo {
        &self.store.joints.info[self.slot as usize]
    }

    /// The joint's frame on a body, in the world.
    fn frame(&self, side: usize) -> Rotation {
        self.store.bodies.center_pose(self.record().bodies[side]).rotation * Rotation::from(self.record().frames[side])
    }

    fn data(&self) -> JointData {
        self.store.joints.data(self.slot)
    }

    /// From A's anchor to B's.
    fn offset(&self) -> Vec3 {
        let [a, b] = self.anchors();
        b - a
    }

    /// From its frame on A to that on B.
    fn turn(&self) -> Rotation {
        self.frame(0).inverse() * self.frame(1)
    }

    /// The shortest turn from A's z axis to B's, as its axis in A's frame times its angle.
    fn swing_vector(&self) -> Vec3 {
        let axis = self.turn() * Vec3::Z;
        let across = Vec3::Z.cross(axis);
        across.normalized().unwrap_or(Vec3::X) * libm::atan2f(across.length(), axis.z)
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.store.joints.id(self.slot)
    }

    /// What it does.
    pub fn kind(&self) -> JointKind {
        self.info().kind
    }

    /// Bodies A and B. A mouse joint's A is the ground.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.record().bodies.map(|body| self.store.bodies.id(body))
    }

    /// Where its anchor on each body is now. For a mouse or motor joint, the first is the target.
    pub fn anchors(&self) -> [Position; 2] {
        FloatMode::apply(|| {
            [0, 1].map(|side| {
                self.store.bodies.pose(self.record().bodies[side]).to_world(Vec3::of(self.record().anchors[side]))
            })
        })
    }

    /// Its [frame](JointDef::local_frames) on each body, in the world as it is now.
    pub fn frames(&self) -> [Rotation; 2] {
        FloatMode::apply(|| [0, 1].map(|side| self.frame(side)))
    }

    /// Its axis as body A carries it now, of unit length. That of a wheel is the suspension's.
    pub fn axis(&self) -> Vec3 {
        FloatMode::apply(|| self.frame(0) * if self.kind() == JointKind::Wheel { Vec3::Y } else { Vec3::Z })
    }

    /// The angle of B relative to A about its axis, or for a wheel about the axle. It counts whole turns, except in a ball
    /// joint whose twist has no limits.
    pub fn angle(&self) -> f32 {
        FloatMode::apply(|| {
            let (Rotation { z, w, .. }, counts) =
                (self.turn(), self.kind() != JointKind::Ball || self.limits().is_some());
            let last = if counts { self.record().angle } else { 0.0 };
            last + libm::remainderf(2.0 * libm::atan2f(z, w) - last, TAU)
        })
    }

    /// The angle between the z axes of its two [frames](Self::frames), which is what a [cone](JointDef::cone) limits.
    pub fn swing(&self) -> f32 {
        FloatMode::apply(|| self.swing_vector().length())
    }

    /// How far a wheel is steered now.
    pub fn steering_angle(&self) -> f32 {
        FloatMode::apply(|| self.swing_vector().y)
    }

    /// How far B's anchor is from A's along the [`axis`](Self::axis).
    pub fn translation(&self) -> f32 {
        FloatMode::apply(|| self.offset().dot(self.axis()))
    }

    /// The distance between its anchors.
    pub fn length(&self) -> f32 {
        FloatMode::apply(|| self.offset().length())
    }

    /// Its translation or its angle along one axis of its frame, as a [six-axis joint](JointDef::six_axis) limits it.
    pub fn coordinate(&self, axis: JointAxis) -> f32 {
        FloatMode::apply(|| {
            let (offset, swing) = (self.frame(0).inverse() * self.offset(), self.swing_vector());
            [offset.x, offset.y, offset.z, swing.x, swing.y, self.angle()][axis as usize]
        })
    }

    /// How fast it moves in the way that a [`Motor`] drives it: the [`linear_speed`](Self::linear_speed) of a prismatic or
    /// distance joint, and the [`angular_speed`](Self::angular_speed) of any other.
    pub fn speed(&self) -> f32 {
        match self.kind() {
            JointKind::Prismatic | JointKind::Distance => self.linear_speed(),
            _ => self.angular_speed(),
        }
    }

    /// How fast its [`angle`](Self::angle) grows, in rad/s.
    pub fn angular_speed(&self) -> f32 {
        FloatMode::apply(|| {
            let [a, b] = self.record().bodies.map(|body| self.store.bodies.velocity(body).1);
            // The twist of a turn grows by ω·(zA + zB) / (1 + zA·zB), which a pure swing leaves at zero.
            let [z_a, z_b] = [0, 1].map(|side| self.frame(side) * Vec3::Z);
            (b - a).dot(z_a + z_b) / max(1.0 + z_a.dot(z_b), f32::EPSILON)
        })
    }

    /// How fast the [`translation`](Self::translation) of a prismatic, wheel or six-axis joint grows, or the
    /// [`length`](Self::length) of any other, in m/s.
    pub fn linear_speed(&self) -> f32 {
        FloatMode::apply(|| {
            let slides = matches!(self.kind(), JointKind::Prismatic | JointKind::Wheel | JointKind::SixAxis);
            let line = if slides { Some(self.axis()) } else { self.offset().normalized() };
            // The axis turns with A, so what counts is the motion of B's anchor over the point of A that it is passing.
            let [_, anchor] = self.anchors();
            let [a, b] = self.record().bodies.map(|body| self.store.bodies.velocity_at(body, anchor));
            line.map_or(0.0, |line| line.dot(b - a))
        })
    }

    /// The force that it put on body B at B's anchor in the last substep, with its motor's, its spring's and its limits'.
    pub fn reaction_force(&self) -> Vec3 {
        Vec3::of(self.record().force)
    }

    /// The torque that it put on body B beside that.
    pub fn reaction_torque(&self) -> Vec3 {
        FloatMode::apply(|| self.frame(0) * Vec3::from(self.record().torque))
    }

    /// The force or torque of its [motor](Self::motor) in the last substep that solved it.
    pub fn motor_force(&self) -> f32 {
        FloatMode::apply(|| self.data().motor_force())
    }

    settings! {
        /// Its motor, if it has one.
        motor: Motor;
        /// Its lower and upper limit, if it has any. Those of a rigid distance joint are both its length.
        limits: [f32; 2];
        /// Its spring, if it has one.
        spring: Spring;
        /// The angle of a ball joint's cone, if it has one.
        cone: f32;
        /// A wheel's steering, if it has any.
        steering: Steering;
        /// A ball, motor or mouse joint's angular motor, if it has one.
        angular_motor: AngularMotor;
        /// A motor joint's linear motor, if it has one.
        linear_motor: LinearMotor;
        /// A weld's or a motor joint's linear spring, if it has one.
        linear_spring: Spring;
        /// The [target rotation](JointDef::target_rotation) of a ball or motor joint.
        target_rotation: Rotation;
    }

    /// What it allows and does along an axis, if it is a six-axis joint.
    pub fn freedom(&self, axis: JointAxis) -> Option<Freedom> {
        self.data().freedom(axis)
    }

    /// The reaction force above which it breaks, if any.
    pub fn break_force(&self) -> Option<f32> {
        Some(self.data().axes.thresholds[0]).filter(|&force| force < f32::MAX)
    }

    /// The reaction torque above which it breaks, if any.
    pub fn break_torque(&self) -> Option<f32> {
        Some(self.data().axes.thresholds[1]).filter(|&torque| torque < f32::MAX)
    }

    /// Whether its two bodies collide with each other.
    pub fn collide_connected(&self) -> bool {
        self.store.graph.joints.edges[self.slot as usize].collide_connected
    }

    /// Whether it does nothing for now, because a body of it is disabled or neither is dynamic.
    pub fn is_suspended(&self) -> bool {
        let (ends, is_enabled) =
            (self.record().bodies, |body: u32| self.store.bodies.info[body as usize].traits.enabled);
        !(ends.into_iter().all(is_enabled) && ends.into_iter().any(|body| self.store.graph.is_dynamic(body)))
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.info().user_data
    }
}
