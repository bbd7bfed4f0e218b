//! Walking and waking joints.

use super::wake::keep_awake;
use super::{Editable, Parts};

/// Keeps both bodies of a joint awake.
pub(crate) fn wake_joint(store: &mut impl Editable, slot: u32) {
    store.graph().joints.edges[slot as usize].bodies.into_iter().for_each(|body| keep_awake(store, body));
}

/// Visits a body's joints in the order of their slots. Needs room for them in [`Parts::disturbed`].
pub(crate) fn for_each_joint<S: Editable>(store: &mut S, body: u32, mut visit: impl FnMut(&mut S, u32)) {
    let Parts { graph, disturbed, .. } = store.parts();
    let mut joints = disturbed.take();
    graph.joints_of(body).for_each(|(joint, _)| joints.push(joint));
    joints.sort_unstable();
    joints.iter().for_each(|&joint| visit(store, joint));
    joints.clear();
    *store.parts().disturbed = joints;
}
