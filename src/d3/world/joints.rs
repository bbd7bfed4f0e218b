//! Creating, reading and changing joints.

use std::f32::consts::TAU;

use talux_kernels::d3::joint::{self, UNLIMITED};

use super::World;
use super::edit::{Edit, find_joint};
use crate::base::error::Result;
use crate::base::id::{BodyId, JointId};
use crate::d3::def::{JointDef, JointKind, check_limits};
use crate::d3::edit::joints::{set_collide_connected, set_drive};
use crate::d3::math::{Position, Rotation, Vec3};
use crate::d3::store::Store;
use crate::d3::store::joints::JointInfo;
use crate::def::Motor;
use crate::graph::colors::UNSOLVED;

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
    store: &'a Store,
    slot: u32,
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

    /// Its id.
    pub fn id(&self) -> JointId {
        self.store.joints.id(self.slot)
    }

    /// What it leaves free.
    pub fn kind(&self) -> JointKind {
        self.info().kind
    }

    /// Bodies A and B.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.record().bodies.map(|body| self.store.bodies.id(body))
    }

    /// Where its anchor on each body is now.
    pub fn anchors(&self) -> [Position; 2] {
        [0, 1].map(|side| {
            self.store.bodies.pose(self.record().bodies[side]).to_world(Vec3::of(self.record().anchors[side]))
        })
    }

    /// The axis of a revolute joint as body A carries it now, of unit length.
    pub fn axis(&self) -> Vec3 {
        self.frame(0) * Vec3::Z
    }

    /// The angle of B relative to A about the [axis](Self::axis). That of a revolute joint counts whole turns.
    pub fn angle(&self) -> f32 {
        let (Rotation { z, w, .. }, last) = (self.frame(0).inverse() * self.frame(1), self.record().angle);
        last + libm::remainderf(2.0 * libm::atan2f(z, w) - last, TAU)
    }

    /// The force that it put on body B at the anchor in the last substep, in newtons.
    pub fn reaction_force(&self) -> Vec3 {
        Vec3::of(self.record().force)
    }

    /// The torque that it put on body B beside that, with its motor's and its limits', in N·m.
    pub fn reaction_torque(&self) -> Vec3 {
        self.frame(0) * Vec3::from(self.record().torque)
    }

    /// Its motor, if it has one.
    pub fn motor(&self) -> Option<Motor> {
        self.info().has_motor.then(|| Motor::new(self.record().motor_speed, self.record().motor_torque))
    }

    /// The least and the greatest angle of a revolute joint, if it has limits.
    pub fn limits(&self) -> Option<[f32; 2]> {
        Some(self.record().limits).filter(|limits| self.kind() == JointKind::Revolute && limits[1] < UNLIMITED)
    }

    /// Whether its two bodies collide with each other.
    pub fn collide_connected(&self) -> bool {
        self.store.graph.joints.edges[self.slot as usize].collide_connected
    }

    /// Whether it does nothing for now, because a body of it is disabled or neither is dynamic.
    pub fn is_suspended(&self) -> bool {
        self.store.graph.joints.edges[self.slot as usize].color == UNSOLVED
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.info().user_data
    }
}

#[derive(Clone)]
pub(crate) enum JointEdit {
    Motor(Option<Motor>),
    Limits(Option<[f32; 2]>),
    CollideConnected(bool),
    UserData(u64),
}

pub(super) fn change_joint(store: &mut Store, slot: u32, edit: JointEdit) -> Result<()> {
    let (record, info) = (store.joints.records[slot as usize], &mut store.joints.info[slot as usize]);
    match edit {
        JointEdit::Motor(motor) => {
            let Motor { speed, max_force } = motor.unwrap_or_default();
            info.kind.require_axis()?;
            Motor::new(speed, max_force).check()?;
            info.has_motor = motor.is_some();
            set_drive(store, slot, joint::Joint { motor_speed: speed, motor_torque: max_force, ..record });
        }
        JointEdit::Limits(limits) => {
            info.kind.require_axis()?;
            set_drive(store, slot, joint::Joint { limits: check_limits(limits)?, ..record });
        }
        JointEdit::CollideConnected(collide) => set_collide_connected(store, slot, collide),
        JointEdit::UserData(user_data) => info.user_data = user_data,
    }
    Ok(())
}

/// A joint that is known to exist, and may be changed. A change wakes its bodies, unless it changes nothing.
pub struct JointMut<'a> {
    world: &'a mut World,
    id: JointId,
}

impl JointMut<'_> {
    /// The joint, to read.
    pub fn get(&self) -> Joint<'_> {
        Joint { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, edit: JointEdit) -> Result<&mut Self> {
        self.world.apply(Edit::Joint(self.id, edit))?;
        Ok(self)
    }

    /// Gives a revolute joint a motor, or with `None` takes it away.
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result<&mut Self> {
        self.edit(JointEdit::Motor(motor.into()))
    }

    /// Gives a revolute joint its least and its greatest angle, or with `None` frees it.
    pub fn set_limits(&mut self, limits: impl Into<Option<[f32; 2]>>) -> Result<&mut Self> {
        self.edit(JointEdit::Limits(limits.into()))
    }

    /// Sets whether its two bodies collide with each other.
    pub fn set_collide_connected(&mut self, collide: bool) -> Result<&mut Self> {
        self.edit(JointEdit::CollideConnected(collide))
    }

    /// Sets the number that is yours. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<&mut Self> {
        self.edit(JointEdit::UserData(user_data))
    }
}
