//! Creating and destroying joints.

use talux_kernels::d2::joint::Joint;

use crate::base::error::Result;
use crate::d2::joint::Reading;
use crate::d2::store::Store;
use crate::d2::store::housing::Seat;
use crate::edit::contacts::end_contacts_between;
use crate::edit::contacts::end_forbidden_contacts;
use crate::edit::for_each_shape;
use crate::edit::joints::wake_joint;

/// Makes room for `more` joints.
pub(crate) fn reserve_joints(store: &mut Store, more: usize) -> Result<()> {
    let slots = store.joints.reserve(more)?;
    store.graph.joints.reserve(slots)
}

/// Adds a joint between two different bodies. It wakes them, unless all that can move are dormant.
pub(crate) fn create_joint(store: &mut Store, joint: &Joint, collide_connected: bool, user_data: u64) -> Result<u32> {
    reserve_joints(store, 1)?;
    let slot = store.joints.slots.take();
    attach_joint(store, slot, joint, collide_connected, user_data);
    recolor_joint(store, slot);
    let is_live = |body: u32| store.bodies.info[body as usize].can_move() && !store.bodies.info[body as usize].dormant;
    if joint.bodies.into_iter().any(is_live) {
        wake_joint(store, slot);
    }
    if !collide_connected {
        end_contacts_between(store, joint.bodies);
    }
    if (Reading { joint, poses: joint.bodies.map(|body| store.bodies.pose(body)) }).is_open(store.settings.length_unit)
    {
        joint.bodies.into_iter().for_each(|body| store.bodies.note_displaced(body));
    }
    Ok(slot)
}

/// Notes that a body has jumped, and so may have opened its joints. Only the next step can tell, since the rest of its linkage
/// may yet follow.
pub(crate) fn note_jump(store: &mut Store, body: u32) {
    for (slot, side) in store.graph.joints_of(body) {
        let other = store.graph.joints.edges[slot as usize].bodies[1 - side];
        store.bodies.note_displaced(if store.bodies.is_dynamic(body) { body } else { other });
    }
}

/// Ends the contacts of a joint's body with what that `seat` makes its housing.
pub(crate) fn seat_joint(store: &mut Store, slot: u32, body: u32, seat: Seat) {
    store.joints.set_seat(slot, Some(seat));
    for_each_shape(store, body, end_forbidden_contacts);
}

/// Fills a joint's slot and links it to its bodies, suspended.
pub(crate) fn attach_joint(store: &mut Store, slot: u32, joint: &Joint, collide_connected: bool, user_data: u64) {
    store.joints.records[slot as usize] = *joint;
    store.joints.user_data[slot as usize] = user_data;
    store.joints.set_seat(slot, None);
    store.graph.attach_joint(slot, joint.bodies, collide_connected);
}

pub(crate) fn destroy_joint(store: &mut Store, slot: u32) {
    wake_joint(store, slot);
    store.graph.detach_joint(slot, &mut store.caches);
    store.joints.slots.release(slot);
}

/// Gives a joint the lowest free colour, or suspends it if it has no dynamic body or a disabled one.
pub(crate) fn recolor_joint(store: &mut Store, slot: u32) {
    let joint = &store.joints.records[slot as usize];
    let enabled = joint.bodies.iter().all(|&body| store.bodies.info[body as usize].traits.enabled);
    store.graph.recolor_joint(slot, enabled && joint.kernel.get().is_some(), &mut store.caches);
}
