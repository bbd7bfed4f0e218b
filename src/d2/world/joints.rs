//! Creating, destroying and reading joints.

use talux_scheduler::FloatMode;

use super::edit::Edit;
use super::joints_edit::find_joint;
use super::{Body, JointMut, World};
use crate::base::error::Result;
use crate::base::id::{BodyId, JointId};
use crate::d2::joint::{JointDef, JointKind, LinearMotor, Motor, Reading, Spring};
use crate::d2::math::{Position, Vec2};
use crate::d2::store::Store;

impl World {
    /// Joins two bodies, and wakes them.
    pub fn create_joint(&mut self, def: JointDef) -> Result<JointId> {
        self.apply(&Edit::CreateJoint(def)).map(JointId::from_bits)
    }

    /// Removes a joint, and wakes its bodies.
    pub fn destroy_joint(&mut self, id: JointId) -> Result<()> {
        self.apply(&Edit::DestroyJoint(id)).map(drop)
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

impl<'a> Body<'a> {
    /// Its joints, in no particular order.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a> {
        let store = self.store;
        store.graph.joints_of(self.slot).map(|(joint, _)| store.joints.id(joint))
    }
}

/// A joint that is known to exist.
#[derive(Clone, Copy)]
pub struct Joint<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: u32,
}

impl<'a> Joint<'a> {
    fn record(&self) -> &'a talux_kernels::d2::joint::Joint {
        &self.store.joints.records[self.slot as usize]
    }

    fn reading(&self) -> Reading<'a> {
        Reading { joint: self.record(), poses: self.record().bodies.map(|body| self.store.bodies.pose(body)) }
    }

    fn spins(&self) -> [f32; 2] {
        self.record().bodies.map(|body| self.store.bodies.velocity(body).1)
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.store.joints.id(self.slot)
    }

    /// What it does.
    pub fn kind(&self) -> JointKind {
        JointKind::of(self.record())
    }

    /// Bodies A and B. A mouse joint's A is the ground.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.record().bodies.map(|body| self.store.bodies.id(body))
    }

    /// Where its anchors on A and B are now. For a mouse or motor joint, the first is the target.
    pub fn anchors(&self) -> [Position; 2] {
        FloatMode::apply(|| self.reading().anchors())
    }

    /// Where a pulley's two wheels are.
    pub fn wheels(&self) -> Option<[Position; 2]> {
        self.reading().wheels()
    }

    /// The direction in which a prismatic or wheel joint slides now. For any other kind, A's x axis.
    pub fn axis(&self) -> Vec2 {
        FloatMode::apply(|| self.reading().axis())
    }

    /// How far B has turned relative to A.
    ///
    /// Whole turns count, except in a joint that has no use for them: a distance joint, a pulley, a filter, or a hinge
    /// that has never had a motor, limits, a spring or a threshold. A gear gives B's angle less the ratio times A's,
    /// and a ratchet the angle past the tooth that it was on when the last step began.
    pub fn angle(&self) -> f32 {
        FloatMode::apply(|| self.reading().angle())
    }

    /// How far B's anchor is from A's along the [`axis`](Self::axis).
    pub fn translation(&self) -> f32 {
        FloatMode::apply(|| self.reading().translation())
    }

    /// The distance between its anchors. For a pulley, the rope on A's side plus the ratio times that on B's.
    pub fn length(&self) -> f32 {
        FloatMode::apply(|| self.reading().length())
    }

    /// How fast it moves in the way that a [`Motor`] drives it: the [`linear_speed`](Self::linear_speed) of a prismatic joint,
    /// a distance joint or a pulley, and the [`angular_speed`](Self::angular_speed) of any other.
    pub fn speed(&self) -> f32 {
        match self.kind() {
            JointKind::Prismatic | JointKind::Distance | JointKind::Pulley => self.linear_speed(),
            _ => self.angular_speed(),
        }
    }

    /// How fast its [`angle`](Self::angle) grows, in rad/s.
    pub fn angular_speed(&self) -> f32 {
        FloatMode::apply(|| self.reading().angular_speed(self.spins()))
    }

    /// How fast the [`translation`](Self::translation) of a prismatic or wheel joint grows, or the [`length`](Self::length)
    /// of any other, in m/s.
    pub fn linear_speed(&self) -> f32 {
        let velocity_at = |side: usize, point| self.store.bodies.velocity_at(self.record().bodies[side], point);
        FloatMode::apply(|| self.reading().linear_speed(velocity_at))
    }

    /// The force that it put on B, at B's anchor, in the last substep that solved it.
    pub fn reaction_force(&self) -> Vec2 {
        self.record().reaction.force.into()
    }

    /// The torque that it put on B in that substep, beside that of the force.
    pub fn reaction_torque(&self) -> f32 {
        self.record().reaction.torque
    }

    /// Its motor, if it has one.
    pub fn motor(&self) -> Option<Motor> {
        self.reading().motor()
    }

    /// The force or torque of its motor in the last substep that solved it.
    pub fn motor_force(&self) -> f32 {
        self.reading().motor_force()
    }

    /// Its lower and upper limit, if it has any. Those of a rigid distance joint are both its length.
    pub fn limits(&self) -> Option<[f32; 2]> {
        self.reading().limits()
    }

    /// Its spring, if it has one.
    pub fn spring(&self) -> Option<Spring> {
        self.reading().spring()
    }

    /// A motor joint's linear motor, if it has one.
    pub fn linear_motor(&self) -> Option<LinearMotor> {
        self.reading().linear_motor()
    }

    /// A weld's or a motor joint's linear spring, if it has one.
    pub fn linear_spring(&self) -> Option<Spring> {
        self.reading().linear_spring()
    }

    /// The reaction force above which it breaks, if any.
    pub fn break_force(&self) -> Option<f32> {
        Some(self.record().break_force).filter(|&force| force < f32::MAX)
    }

    /// The reaction torque above which it breaks, if any.
    pub fn break_torque(&self) -> Option<f32> {
        Some(self.record().break_torque).filter(|&torque| torque < f32::MAX)
    }

    /// Whether it lets its bodies collide with each other.
    pub fn collide_connected(&self) -> bool {
        self.store.graph.joints.edges[self.slot as usize].collide_connected
    }

    /// Whether it is idle because neither body is dynamic, or one is disabled.
    pub fn is_suspended(&self) -> bool {
        let (bodies, ends) = (&self.store.bodies, self.record().bodies);
        let enabled = ends.iter().all(|&body| bodies.info[body as usize].traits.enabled);
        !(enabled && ends.iter().any(|&body| bodies.is_dynamic(body)))
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.store.joints.user_data[self.slot as usize]
    }
}
