//! Finds the joints that something other than the solver has opened: they began so, or a body was teleported or set back.
//!
//! To the sweeps such a joint would be a stretched spring, and throw its bodies. So its linkage goes to the direct solver,
//! which moves them together and leaves them no speed. One that is too dense for that is [mended](crate::d2::step::direct).

use super::AssemblyScope;
use super::linkage::Linkages;
use crate::d2::joint::Reading;
use crate::d2::store::bodies::{DISPLACED, HOLD};
use crate::graph::colors::UNSOLVED;

/// Looks at the joints of each awake body that has been displaced.
pub(super) fn find(store: &mut AssemblyScope<'_>, linkages: &mut Linkages) {
    let mut has_found_any = false;
    for index in 0..store.bodies.refined.len() {
        let (body, bodies) = (store.bodies.refined[index], &mut *store.bodies);
        if bodies.info[body as usize].refined & DISPLACED == 0 || !bodies.rows.is_awake(body) {
            continue;
        }
        let is_open = store.graph.joints_of(body).any(|(slot, _)| {
            let joint = &store.joints.records[slot as usize];
            store.graph.joints.edges[slot as usize].color != UNSOLVED
                && Reading { joint, poses: joint.bodies.map(|body| bodies.pose(body)) }
                    .is_open(store.settings.length_unit)
        });
        let refined = &mut bodies.info[body as usize].refined;
        (*refined, has_found_any) = (*refined & !DISPLACED, true);
        if let Some(index) = linkages.index_of(body).filter(|_| is_open) {
            (*refined, linkages.list[index].is_opened) = (HOLD, true);
        }
    }
    if has_found_any {
        let bodies = &mut *store.bodies;
        bodies.refined.retain(|&body| bodies.info[body as usize].refined > 0);
    }
}
