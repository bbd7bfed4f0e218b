//! Articulations: linkages that are trees on hinges, perhaps with a few [loops](super::spanning), which a [wide kernel](talux_kernels::d2::joint::articulation) solves exactly.

use std::cmp::Reverse;

use talux_kernels::d2::joint::articulation::Grade;
use talux_kernels::d2::joint::{Joint, JointKernel};

use super::AssemblyScope;
use super::linkage::{LIMP_BODIES, LIMP_RATIO};
use super::spanning;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::d2::math::{Vec2, max, min};
use crate::graph::colors::UNSOLVED;

/// The greatest ratios of a tree's whole mass to the least that any of its anchors has, for solves in 32 and in 64 bits. Each
/// solve then leaves less than a hundredth of its error to the next.
const MOST_SPREADS: [f32; 2] = [2e4, 1e10];
/// The same with loops, which make the response of a heavy body the difference of two light ones'.
const MOST_LOOPED_SPREADS: [f32; 2] = [3e3, 1e5];
/// A drive passes the lever of the whole tree on to a single body. That spread rounds only the warm start, so 32 bits take this much.
const MOST_LEVERAGE: f32 = 1e6;
/// Between fixed ends, more motors than this slip and stick in ways that only a line search sorts out quickly.
const MOST_TAUT_MOTORS: usize = 4;
/// A motor that could give a link this angular acceleration, in rad/s², throws it if a walk leaves even a hundredth of its impulse unmet.
/// A loop holds its links at both ends, and takes the second figure.
const VIOLENT: [f32; 2] = [2e4, 2e5];

/// A joint of a tree, as a walk from the root meets it.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub joint: u32,
    /// The slot of the body that it leads to.
    pub body: u32,
    /// The place of the body that it leads from. The root's is zero, and that of each branch's body is one more than its index.
    pub parent: u32,
    /// The place of the body that it leads to, which is an earlier branch's too if it closes a loop.
    pub place: u32,
}

/// What an articulation's masses and ends make of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fiber {
    pub grade: Grade,
    /// Whether it is a row of many links of like masses on free hinges. It then gives way to a contact, and levers nothing on to it.
    pub is_rope: bool,
    /// Whether a motor of it is [`VIOLENT`].
    pub is_violent: bool,
}

impl Fiber {
    /// That of these `bodies` and `branches`, of which the last so many are `closing`, unless the kernel cannot solve it.
    pub fn of(
        store: &AssemblyScope<'_>,
        bodies: &[u32],
        branches: &[Branch],
        closing: usize,
        is_row: bool,
    ) -> Option<Self> {
        let [loops, braces] = spanning::count_closers(store, branches, closing)?;
        let (rows, mut fixed_ends, mut is_driven, mut motors) = (&store.bodies.rows, 0, false, 0);
        let (mut length, mut response, mut strongest) = (0.0, 0.0, 0.0);
        for joint in branches.iter().map(|branch| &store.joints.records[branch.joint as usize]) {
            if !joint.kernel.is(JointKernel::Hinge) {
                let (axis, may_break) = (&joint.axes[0], min(joint.break_force, joint.break_torque) < f32::MAX);
                if !joint.kernel.is(JointKernel::Revolute) || axis.spring.hertz > 0.0 || may_break {
                    return None;
                }
                (is_driven, motors) = (true, motors + usize::from(axis.motor_force > 0.0));
                strongest = max(strongest, axis.motor_force);
            }
            for (body, arm) in joint.bodies.into_iter().zip(arms(store, joint)) {
                let frame = rows.frames[rows.row(body)];
                if frame.inverse_mass == 0.0 {
                    fixed_ends += 1;
                    continue;
                }
                (length, response) =
                    (length + arm, max(response, frame.inverse_mass + frame.inverse_inertia * arm * arm));
            }
        }
        let (mut heaviest, mut lightest, mut mass, mut stolidest, mut nimblest) = (f32::MAX, 0.0, 0.0, f32::MAX, 0.0);
        for row in bodies.iter().map(|&body| rows.row(body)) {
            if rows.mobility[row].free != [1.0; 2] {
                return None;
            }
            let frame = rows.frames[row];
            (heaviest, lightest) = (min(heaviest, frame.inverse_mass), max(lightest, frame.inverse_mass));
            (stolidest, nimblest) = (min(stolidest, frame.inverse_inertia), max(nimblest, frame.inverse_inertia));
            mass += 1.0 / frame.inverse_mass;
        }
        let leverage_of = |length: f32| if is_driven { mass * nimblest * length * length } else { 0.0 };
        if leverage_of(length) > MOST_LEVERAGE {
            length = min(length, 2.0 * depth(store, &branches[..branches.len() - closing]));
        }
        let (spread, leverage) = (mass * response, leverage_of(length));
        let most_spreads = if loops > 0 { MOST_LOOPED_SPREADS } else { MOST_SPREADS };
        let is_precise =
            fixed_ends > 1 || spread > most_spreads[0] || leverage > MOST_LEVERAGE || (is_driven && stolidest == 0.0);
        let is_rope = is_row && !is_driven && branches.len() >= LIMP_BODIES && lightest <= LIMP_RATIO * heaviest;
        let is_in_range = spread <= most_spreads[1] && leverage <= MOST_SPREADS[1];
        (is_in_range && (fixed_ends < 2 || motors <= MOST_TAUT_MOTORS)).then_some(Self {
            grade: Grade { is_precise, is_driven, loops, braces },
            is_rope,
            is_violent: strongest * nimblest > VIOLENT[usize::from(loops > 0)],
        })
    }
}

/// How far a `joint` is from the centre of mass of each of its bodies, if that is dynamic.
fn arms(store: &AssemblyScope<'_>, joint: &Joint) -> [f32; 2] {
    let rows = &store.bodies.rows;
    [0, 1].map(|side| {
        let row = rows.row(joint.bodies[side]);
        let arm = Vec2::from(joint.anchors[side]) - rows.extents[row].local_center.into();
        if rows.frames[row].inverse_mass == 0.0 { 0.0 } else { arm.length() }
    })
}

/// The length of the longest way from a tree's root along its `branches`.
fn depth(store: &AssemblyScope<'_>, branches: &[Branch]) -> f32 {
    let length = |branch: &Branch| arms(store, &store.joints.records[branch.joint as usize]).iter().sum::<f32>();
    let (mut place, mut way, mut longest) = (0, 0.0, 0.0);
    for branch in branches {
        while place != branch.parent {
            let back = &branches[place as usize - 1];
            (place, way) = (back.parent, way - length(back));
        }
        (place, way) = (branch.place, way + length(branch));
        longest = max(longest, way);
    }
    longest
}

/// Lists the `joints` of a tree as `branches`, depth first, and its `bodies` in the same order. It starts at a fixed leaf if
/// there is any. Otherwise it starts at the body with the most joints, to which all ways are short, or at an end of a row. Ties go by
/// slots, since its sums depend on the order. The last so many of the joints are `closing`, and keep their order.
///
/// Returns a hash of its shape, which is zero for a row.
pub(super) fn branch_out(
    store: &AssemblyScope<'_>,
    joints: &mut [u32],
    bodies: &mut [u32],
    branches: &mut [Branch],
    closing: usize,
) -> u32 {
    let len = joints.len() - closing;
    let ((joints, closers), (branches, closures)) = (joints.split_at_mut(len), branches.split_at_mut(len));
    let closers = &*closers;
    let (graph, edges) = (&store.graph, &store.graph.joints.edges);
    // The other joints of one of a joint's bodies, if that is dynamic.
    let beyond = |slot: u32, body: u32| {
        let others = graph.joints_of(body).take_while(move |_| store.bodies.is_dynamic(body));
        others.filter(move |&(other, _)| {
            other != slot && edges[other as usize].color != UNSOLVED && !closers.contains(&other)
        })
    };
    let sides = joints.iter().flat_map(|&slot| [(slot, 0), (slot, 1)]);
    let body_of = |(slot, side): (u32, usize)| edges[slot as usize].bodies[side];
    let leaves = sides.filter(|&end| beyond(end.0, body_of(end)).next().is_none());
    let Some(leaf) = leaves.min_by_key(|&end| (store.bodies.is_dynamic(body_of(end)), end.0)) else { return 0 };
    let forks = bodies.iter().map(|&body| (beyond(NONE, body).count(), Reverse(body))).filter(|&(ways, _)| ways > 2);
    let hub = forks.max().filter(|_| store.bodies.is_dynamic(body_of(leaf))).map(|(_, Reverse(body))| body);

    // The branches that are still to be followed are a stack at the far end.
    let (mut top, mut shape) = (branches.len(), 0_u32);
    let fork = |branches: &mut [Branch], end: usize, (from, body): (u32, u32), parent: usize| {
        let mut top = end;
        for (joint, side) in beyond(from, body) {
            top -= 1;
            branches[top] = Branch { joint, body: body_of((joint, 1 - side)), parent: parent as u32, place: 0 };
        }
        branches[top..end].sort_short_by_key(|branch| branch.joint);
        top
    };
    if let Some(hub) = hub {
        top = fork(branches, top, (NONE, hub), 0);
    } else {
        top -= 1;
        branches[top] = Branch { joint: leaf.0, body: body_of((leaf.0, 1 - leaf.1)), parent: 0, place: 0 };
    }
    for index in 0..branches.len() {
        let branch = Branch { place: index as u32 + 1, ..branches[top] };
        (branches[index], joints[index]) = (branch, branch.joint);
        top = fork(branches, top + 1, (branch.joint, branch.body), index + 1);
        shape = shape.wrapping_mul(31).wrapping_add(index as u32 - branch.parent);
    }
    for (branch, &joint) in closures.iter_mut().zip(closers) {
        let [a, b] = edges[joint as usize].bodies;
        *branch = Branch { joint, body: b, parent: place_of(branches, a), place: place_of(branches, b) };
        shape = shape.wrapping_mul(31).wrapping_add(branch.parent << 16 | branch.place) | 1;
    }
    let all = std::iter::once(hub.unwrap_or(body_of(leaf))).chain(branches.iter().map(|branch| branch.body));
    bodies.iter_mut().zip(all.filter(|&body| store.bodies.is_dynamic(body))).for_each(|(own, body)| *own = body);
    shape
}

/// The slot of a tree's root.
pub(super) fn root_of(store: &AssemblyScope<'_>, branches: &[Branch]) -> u32 {
    let [a, b] = store.graph.joints.edges[branches[0].joint as usize].bodies;
    a ^ b ^ branches[0].body
}

/// The place of a `body` that is in a tree.
pub(super) fn place_of(branches: &[Branch], body: u32) -> u32 {
    branches.iter().position(|branch| branch.body == body).map_or(0, |index| index as u32 + 1)
}
