//! Sets a whole linkage back when [continuous collision](super::continuous) stops one of its bodies, which would otherwise be
//! torn from the rest.

use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::graph::colors::UNSOLVED;

/// Moves each loose linkage that has one of the `stopped` bodies by the longest of the setbacks that its bodies need, and
/// returns whether there was any. `setback_of` takes a body's row.
pub(super) fn set_linkages_back(
    store: &mut Store,
    stopped: impl Iterator<Item = u32>,
    setback_of: impl Fn(&Store, usize) -> Option<Vec3>,
) -> bool {
    let mut has_moved_any = false;
    store.walks.marks.begin();
    for row in stopped {
        let body = store.bodies.rows.order.slots[row as usize];
        if !(store.graph.is_jointed(body) && store.walks.marks.visit(body) && list_loose_linkage(store, body)) {
            continue;
        }
        let setbacks = store.walks.queue.iter().filter_map(|&body| setback_of(store, store.bodies.rows.row(body)));
        // Ties go by bits, so that the order of the walk does not matter.
        let Some(longest) = setbacks.max_by_key(|&it| (it.length().to_bits(), bytemuck::cast::<_, [u32; 3]>(it)))
        else {
            continue;
        };
        for &body in store.walks.queue.iter() {
            let row = store.bodies.rows.row(body);
            let moved = &mut store.bodies.rows.displacements[row].linear;
            *moved = (Vec3::from(*moved) + longest).into();
        }
        has_moved_any = true;
    }
    has_moved_any
}

/// Lists in the queue of the walks the bodies that joints seat on a first one. Returns whether there are others, and all can be
/// moved any way.
fn list_loose_linkage(Store { graph, bodies, joints, walks, .. }: &mut Store, first: u32) -> bool {
    let (mut is_loose, mut next) = (graph.is_dynamic(first), 0);
    walks.queue.clear();
    walks.queue.push(first);
    while let Some(&body) = walks.queue.get(next).filter(|&&body| graph.is_dynamic(body)) {
        next += 1;
        is_loose &= bodies.info[body as usize].traits.locks() == [false; 3];
        for (slot, side) in graph.joints_of(body) {
            let edge = &graph.joints.edges[slot as usize];
            let other = edge.bodies[1 - side];
            if edge.color != UNSOLVED && joints.info[slot as usize].kind.is_seated() {
                is_loose &= graph.is_dynamic(other);
                if graph.is_dynamic(other) && walks.marks.visit(other) {
                    walks.queue.push(other);
                }
            }
        }
    }
    is_loose && walks.queue.len() > 1
}
