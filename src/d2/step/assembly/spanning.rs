//! Divides the joints of a linkage that has loops into a spanning tree and the joints that close the loops.
//!
//! The [articulations'](super::articulation) kernel can close a loop with a plain hinge, and a loop of welds with a weld. So the tree takes
//! the welds first and the plain hinges last, by Kruskal's method.

use talux_kernels::d2::joint::JointKernel;

use super::AssemblyScope;
use super::articulation::Branch;
use crate::base::sort::SortShort;

/// The factors of the loops are dense. With more hinges that close loops, the direct solver's sparse ones take less time.
pub(super) const MOST_CLOSING_HINGES: usize = 16;

/// In the order in which the tree takes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Weld,
    Other,
    Hinge,
}

fn role(store: &AssemblyScope<'_>, slot: u32) -> Role {
    let joint = &store.joints.records[slot as usize];
    match joint.solved_by() {
        JointKernel::Hinge => Role::Hinge,
        JointKernel::Revolute if joint.axes[0].limits[0] == joint.axes[0].limits[1] => Role::Weld,
        _ => Role::Other,
    }
}

/// Orders the `joints` of a linkage of these `bodies`: those of a spanning tree, the hinges that close loops, and the rest. Ties go by
/// slots. It overwrites the bodies' items of `sets`, and the `branches`.
pub(super) fn put_closers_last(
    store: &AssemblyScope<'_>,
    bodies: &[u32],
    joints: &mut [u32],
    (sets, branches): (&mut [u32], &mut [Branch]),
) {
    bodies.iter().for_each(|&body| sets[body as usize] = body);
    joints.sort_short_by_key(|&slot| (role(store, slot), slot));
    let mut others = 0..joints.len();
    for &slot in joints.iter() {
        let ends = store.graph.joints.edges[slot as usize].bodies;
        let is_closing = ends.iter().all(|&body| store.bodies.is_dynamic(body)) && !unite(sets, ends);
        if let Some(index) = if is_closing { others.next_back() } else { others.next() } {
            branches[index].joint = slot;
        }
    }
    joints.iter_mut().zip(branches).for_each(|(slot, branch)| *slot = branch.joint);
}

/// Joins the sets of two `bodies`, and returns whether they were two.
fn unite(sets: &mut [u32], bodies: [u32; 2]) -> bool {
    let [a, b] = bodies.map(|mut body| {
        while sets[body as usize] != body {
            sets[body as usize] = sets[sets[body as usize] as usize];
            body = sets[body as usize];
        }
        body
    });
    sets[a.max(b) as usize] = a.min(b);
    a != b
}

/// How many hinges and how many welds there are among the last `closing` of some `branches`, unless the kernel cannot close those loops.
///
/// Nor does it take a frame with more hinges than it needs to be rigid. It would hold that, but leave the spare ones none of the load.
pub(super) fn count_closers(store: &AssemblyScope<'_>, branches: &[Branch], closing: usize) -> Option<[u8; 2]> {
    let (tree, closers) = branches.split_at(branches.len() - closing);
    let count = |some: &[Branch], wanted: Role| some.iter().filter(|it| role(store, it.joint) == wanted).count();
    let (hinges, welds) = (count(closers, Role::Hinge), count(closers, Role::Weld));
    // Each loop takes two of the tree's freedoms.
    let is_determinate = || 2 * hinges <= tree.len() - count(tree, Role::Weld);
    (hinges + welds == closing && hinges <= MOST_CLOSING_HINGES && (hinges == 0 || is_determinate()))
        .then_some([hinges as u8, welds as u8])
}
