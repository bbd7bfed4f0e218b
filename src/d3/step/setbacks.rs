//! Sets back the bodies that [continuous collision](super::continuous) stops. A linkage goes whole, since a body that went
//! alone would be torn from the rest.

use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Store;
use crate::graph::colors::UNSOLVED;

/// Adds a setback to the move of the body in a row, as far as its locks allow.
pub(super) fn move_by(Store { bodies, .. }: &mut Store, row: usize, setback: Vec3) {
    let locks = bodies.info[bodies.rows.order.slots[row] as usize].traits.locks();
    let moved = &mut bodies.rows.displacements[row].linear;
    *moved = (Vec3::from(*moved) + setback.without(locks)).into();
}

/// Leaves the body in a row a `share` of its move and its turn. Its spin turns back with it, which keeps its energy.
pub(super) fn shorten_step(Store { bodies, .. }: &mut Store, row: usize, share: f32) {
    let (locks, rows) = (bodies.info[bodies.rows.order.slots[row] as usize].traits.rotation_locks, &mut bodies.rows);
    let turned = Rotation::from(rows.turned[row]);
    let turn = (turned * Rotation::from(rows.rotations[row]).inverse()).to_scaled_axis();
    let back = Rotation::from_axis_angle(turn, (share - 1.0) * turn.length()).normalized().unwrap_or_default();
    let (moved, spin) = (&mut rows.displacements[row], &mut rows.velocities[row].angular);
    (moved.linear, moved.angular) = ((Vec3::from(moved.linear) * share).into(), (turn * share).into());
    *spin = (back * Vec3::from(*spin)).without(locks).into();
    rows.turned[row] = (back * turned).into();
}

/// Moves each loose linkage that has one of the `stopped` bodies by the longest of the setbacks that its bodies need, and
/// tells `moved` of each body of it. `setback_of` takes a body's row.
pub(super) fn set_linkages_back(
    store: &mut Store,
    stopped: impl Iterator<Item = u32>,
    setback_of: impl Fn(u32) -> Option<Vec3>,
    mut moved: impl FnMut(&Store, u32),
) {
    store.walks.marks.begin();
    for row in stopped {
        let body = store.bodies.rows.order.slots[row as usize];
        if !(store.graph.is_jointed(body) && store.walks.marks.visit(body) && list_loose_linkage(store, body)) {
            continue;
        }
        let setbacks =
            store.walks.queue.iter().filter_map(|&body| setback_of(store.bodies.rows.order.of[body as usize]));
        // Ties go by bits, so that the order of the walk does not matter.
        let Some(longest) = setbacks.max_by_key(|&it| (it.length().to_bits(), bytemuck::cast::<_, [u32; 3]>(it)))
        else {
            continue;
        };
        for &body in store.walks.queue.iter() {
            let row = store.bodies.rows.row(body);
            let linear = &mut store.bodies.rows.displacements[row].linear;
            *linear = (Vec3::from(*linear) + longest).into();
            moved(store, body);
        }
    }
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
