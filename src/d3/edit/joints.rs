//! Creating, changing and destroying joints.

use talux_kernels::d3::joint::{Joint, JointKernel, UNLIMITED};

use crate::base::error::Result;
use crate::d3::def::{JointChange, JointData, JointDef, JointKind};
use crate::d3::math::{Pose, Vec3};
use crate::d3::store::joints::JointInfo;
use crate::d3::store::{GROUND, Store};
use crate::edit::contacts::{end_contacts_between, end_forbidden_contacts};
use crate::edit::joints::wake_joint;
use crate::edit::{for_each_shape, with_sorted_events};
use crate::graph::caches::{Caches, Change};
use crate::graph::joints::JointEdge;

/// Adds a joint between the bodies in two slots. It wakes them, unless all that can move are dormant.
pub(crate) fn create_joint(store: &mut Store, bodies: [u32; 2], def: &JointDef) -> Result<u32> {
    let data = def.build(bodies, bodies.map(|body| store.bodies.pose(body)))?;
    let slots = store.joints.reserve_one()?;
    store.graph.joints.reserve(slots)?;

    let meets_ground = def.collide_connected.is_none() && bodies.contains(&GROUND);
    let (slot, is_housed) = (store.joints.slots.take(), meets_ground && def.kind.is_seated());
    let collides = def.collide_connected.unwrap_or(meets_ground);
    store.joints.info[slot as usize] = JointInfo { is_housed, user_data: def.user_data, ..JointInfo::default() };
    store.joints.set_data(slot, &data);
    store.graph.attach_joint(slot, bodies, collides);
    recolor_joint(store, slot);
    let is_live = |body: u32| store.bodies.info[body as usize].can_move() && !store.bodies.info[body as usize].dormant;
    let wakes = bodies.into_iter().any(is_live);
    with_sorted_events(store, |store| {
        if wakes {
            wake_joint(store, slot);
        }
        if is_housed {
            for_each_shape(store, bodies[0] ^ bodies[1] ^ GROUND, end_forbidden_contacts);
            store.caches.note(Change::PairRules);
        } else if !collides {
            end_contacts_between(store, bodies);
        }
    });
    Ok(slot)
}

pub(crate) fn destroy_joint(store: &mut Store, slot: u32) {
    wake_joint(store, slot);
    store.graph.detach_joint(slot, &mut store.caches);
    store.joints.slots.release(slot);
}

/// Gives a joint the lowest free colour, or suspends it if it has no dynamic body or a disabled one. A filter has no colour.
pub(crate) fn recolor_joint(store: &mut Store, slot: u32) {
    let is_enabled = |body: u32| store.bodies.info[body as usize].traits.enabled;
    let is_solved = store.joints.info[slot as usize].kind != JointKind::Filter;
    let acts = is_solved && store.joints.records[slot as usize].bodies.into_iter().all(is_enabled);
    store.graph.recolor_joint(slot, acts, &mut store.caches);
}

/// Changes a joint's settings, and wakes its bodies if that could move them.
pub(crate) fn apply_change(store: &mut Store, slot: u32, change: JointChange) -> Result<()> {
    let old = store.joints.data(slot);
    let mut new = change.applied_to(old, store.bodies.pose(old.joint.bodies[0]))?;
    // Which solver has a linkage depends on these, but not on the speed of a motor.
    let solving = |data: &JointData| {
        let of_hinge = (data.kernel() == JointKernel::Hinge).then_some((data.joint.motor_torque, data.joint.limits));
        (data.kernel(), data.rows(), of_hinge)
    };
    if solving(&old) != solving(&new) {
        store.caches.note(Change::Joints);
    }
    if old.axes.each.map(|axis| axis.limits) != new.axes.each.map(|axis| axis.limits) {
        tear(&mut new.joint, &store.graph.joints.edges[slot as usize], &mut store.caches);
    }
    store.joints.set_data(slot, &new);
    if old != new && change.disturbs() {
        wake_joint(store, slot);
    }
    Ok(())
}

pub(crate) fn set_collide_connected(store: &mut Store, slot: u32, collide: bool) {
    let was_housed = std::mem::take(&mut store.joints.info[slot as usize].is_housed);
    let edge = &mut store.graph.joints.edges[slot as usize];
    let bodies = edge.bodies;
    if std::mem::replace(&mut edge.collide_connected, collide) != collide || was_housed {
        store.caches.note(Change::PairRules);
        with_sorted_events(store, |store| {
            wake_joint(store, slot);
            if !collide {
                end_contacts_between(store, bodies);
            }
        });
    }
}

/// The direct solver takes a linkage while it is torn.
fn tear(joint: &mut Joint, edge: &JointEdge, caches: &mut Caches) {
    if std::mem::replace(&mut joint.tear, UNLIMITED) == 0.0 && !edge.is_direct {
        caches.note(Change::Joints);
    }
}

/// Marks as [torn](Joint::tear) the joints of a body that is about to jump to `pose`. A body that is dragged along in small
/// jumps tears none, so what hangs from it keeps up.
pub(super) fn tear_joints(store: &mut Store, body: u32, pose: Pose) {
    /// In metres, and in radians.
    const JUMP: f32 = 0.25;
    let old = store.bodies.pose(body);
    for (slot, side) in store.graph.joints_of(body) {
        let joint = &mut store.joints.records[slot as usize];
        let [from, to] = [old, pose].map(|pose| pose.to_world(Vec3::of(joint.anchors[side])));
        let turn = (pose.rotation * old.rotation.inverse()).to_scaled_axis();
        if (to - from).length() > JUMP * store.settings.length_unit || turn.length() > JUMP {
            tear(joint, &store.graph.joints.edges[slot as usize], &mut store.caches);
        }
    }
}
