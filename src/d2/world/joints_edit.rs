//! Changing joints.

use super::edit::{Edit, find_body};
use super::{Joint, World};
use crate::base::error::{Error, Result};
use crate::base::id::JointId;
use crate::d2::edit::joints::{create_joint, reserve_joints, seat_joint};
use crate::d2::joint::{JointChange, JointDef, LinearMotor, Motor, Spring};
use crate::d2::math::Position;
use crate::d2::store::{GROUND, Store};
use crate::edit::contacts::end_contacts_between;
use crate::edit::wake::wake_with_neighbors;
use crate::graph::caches::Change;

#[derive(Clone, Copy, Debug)]
pub(crate) enum JointEdit {
    Record(JointChange),
    CollideConnected(bool),
    UserData(u64),
}

/// A joint that is known to exist, and may be changed.
///
/// A change wakes the joint's bodies, unless it changes nothing. A setting that the kind of joint does not have is
/// refused. Where a setter takes an option, `None` removes the setting.
pub struct JointMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: JointId,
}

impl JointMut<'_> {
    /// The joint, to read.
    pub fn get(&self) -> Joint<'_> {
        Joint { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, edit: JointEdit) -> Result<&mut Self> {
        self.world.apply(&Edit::Joint(self.id, edit))?;
        Ok(self)
    }

    fn change(&mut self, change: JointChange) -> Result<&mut Self> {
        self.edit(JointEdit::Record(change))
    }

    /// Sets its [motor](JointDef::motor).
    pub fn set_motor(&mut self, motor: impl Into<Option<Motor>>) -> Result<&mut Self> {
        self.change(JointChange::Motor(motor.into()))
    }

    /// Sets its lower and upper [limit](JointDef::limits).
    pub fn set_limits(&mut self, limits: impl Into<Option<[f32; 2]>>) -> Result<&mut Self> {
        self.change(JointChange::Limits(limits.into()))
    }

    /// Sets its [spring](JointDef::spring).
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result<&mut Self> {
        self.change(JointChange::Spring(spring.into()))
    }

    /// Sets a motor joint's [linear motor](JointDef::linear_motor).
    pub fn set_linear_motor(&mut self, motor: impl Into<Option<LinearMotor>>) -> Result<&mut Self> {
        self.change(JointChange::LinearMotor(motor.into()))
    }

    /// Sets a weld's or a motor joint's [linear spring](JointDef::linear_spring).
    pub fn set_linear_spring(&mut self, spring: impl Into<Option<Spring>>) -> Result<&mut Self> {
        self.change(JointChange::LinearSpring(spring.into()))
    }

    /// Moves a mouse or motor joint's [target](JointDef::target) to a point of the world.
    pub fn set_target(&mut self, target: impl Into<Position>) -> Result<&mut Self> {
        self.change(JointChange::Target(target.into()))
    }

    /// Sets the reaction force above which it breaks.
    pub fn set_break_force(&mut self, force: impl Into<Option<f32>>) -> Result<&mut Self> {
        self.change(JointChange::BreakForce(force.into()))
    }

    /// Sets the reaction torque above which it breaks.
    pub fn set_break_torque(&mut self, torque: impl Into<Option<f32>>) -> Result<&mut Self> {
        self.change(JointChange::BreakTorque(torque.into()))
    }

    /// Forgets the forces of the last step, so that the next starts from none. It wakes nothing.
    pub fn reset_warm_start(&mut self) -> Result<&mut Self> {
        self.change(JointChange::ResetWarmStart)
    }

    /// Sets whether it lets its bodies collide with each other. That holds for all of their shapes, the ground's too.
    pub fn set_collide_connected(&mut self, collide: bool) -> Result<&mut Self> {
        self.edit(JointEdit::CollideConnected(collide))
    }

    /// Sets the number that is yours. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<&mut Self> {
        self.edit(JointEdit::UserData(user_data))
    }
}

pub(super) fn find_joint(store: &Store, id: JointId) -> Result<u32> {
    store.joints.slots.find(id.to_bits()).ok_or(Error::StaleId("joint"))
}

pub(super) fn create_described_joint(store: &mut Store, def: &JointDef) -> Result<u32> {
    let a = if def.kind.rules().is_on_ground { GROUND } else { find_body(store, def.bodies[0])? };
    let bodies = [a, find_body(store, def.bodies[1])?];
    let joint = def.build(bodies, bodies.map(|body| store.bodies.pose(body)))?;
    let Some(ground) = bodies.iter().position(|&body| body == GROUND).filter(|_| !def.collision_chosen) else {
        return create_joint(store, &joint, def.collide_connected, def.user_data);
    };
    let body = bodies[1 - ground];
    let seat = def.seat(1 - ground, store.bodies.pose(body))?;
    reserve_joints(store, 1)?;
    store.joints.reserve_seats()?;
    let slot = create_joint(store, &joint, true, def.user_data)?;
    if let Some(seat) = seat {
        seat_joint(store, slot, body, seat);
    }
    Ok(slot)
}

pub(super) fn change_joint(store: &mut Store, slot: u32, edit: &JointEdit) -> Result<()> {
    let (info, seat) = (store.graph.joints.edges[slot as usize], store.joints.seat(slot));
    match *edit {
        JointEdit::Record(change) => {
            let old = store.joints.records[slot as usize];
            let new = change.applied_to(old, store.bodies.pose(info.bodies[0]))?;
            store.joints.records[slot as usize] = new;
            store.caches.note(Change::Tuning);
            if new.kernel != old.kernel {
                store.caches.note(Change::JointSolver);
            }
            if new != old && change.disturbs() {
                wake_bodies(store, info.bodies);
            }
        }
        JointEdit::CollideConnected(collide) if collide != info.collide_connected || seat.is_some() => {
            store.joints.set_seat(slot, None);
            store.graph.joints.edges[slot as usize].collide_connected = collide;
            wake_bodies(store, info.bodies);
            if collide {
                store.caches.note(Change::PairRules);
            } else {
                end_contacts_between(store, info.bodies);
            }
        }
        JointEdit::CollideConnected(_) => {}
        JointEdit::UserData(user_data) => store.joints.user_data[slot as usize] = user_data,
    }
    Ok(())
}

/// Wakes the dynamic ones. Waking the ground with its neighbours would wake everything that stands on it.
fn wake_bodies(store: &mut Store, bodies: [u32; 2]) {
    for body in bodies {
        if store.bodies.is_dynamic(body) {
            wake_with_neighbors(store, body);
        }
    }
}
