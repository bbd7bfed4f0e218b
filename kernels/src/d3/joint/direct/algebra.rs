//! The linear algebra of a tree.
//!
//! A joint is eliminated by folding it, with all that is beyond it, into how its parent answers an impulse: with response W and
//! Jacobian J, the parent's becomes W − W Jᵀ K⁻¹ J W, where K is the joint's matrix. In terms of responses and not of masses,
//! a fixed body is merely a leaf that answers nothing, so a bridge that is held at both ends is still a tree.

use std::ops::Range;

use super::{Branch, Goal, JointKernel, Link, Node, Tree};
use crate::d3::joint::factor::Triangular;
use crate::d3::joint::rows::{AXIAL, Jacobian};
use crate::d3::math::{Twist, Vec3};
use crate::lanes::Lanes;

/// Calls a method of a link that is generic in its number of rows.
macro_rules! by_kernel {
    ($link:ident.$method:ident($branch:ident, $($rest:expr),+)) => {
        match $branch.kernel {
            JointKernel::Ball => $link.$method::<3, 6>($branch, $($rest),+),
            JointKernel::Hinge | JointKernel::General => $link.$method::<6, 21>($branch, $($rest),+),
        }
    };
}

impl<L: Lanes> Tree<'_, L> {
    /// Applies the impulses that the links have.
    #[inline(always)]
    pub(super) fn warm_start(&mut self) {
        self.sum_impulses();
        for node in self.nodes.iter_mut() {
            node.velocity = node.start + node.answer(node.load);
        }
    }

    /// Adds those up as the load on each body.
    #[inline(always)]
    pub(super) fn sum_impulses(&mut self) {
        for node in self.nodes.iter_mut() {
            node.load = Twist::zero();
        }
        for (link, branch) in self.links.iter().zip(self.branches) {
            match branch.kernel {
                JointKernel::Ball => link.add_loads::<3>(branch, self.nodes, first(link.impulses)),
                JointKernel::Hinge | JointKernel::General => link.add_loads(branch, self.nodes, link.impulses),
            }
        }
    }

    /// Eliminates the joints, leaves first.
    #[inline(always)]
    pub(super) fn factor(&mut self) {
        for node in self.nodes.iter_mut() {
            let (mobility, inertia) = (node.mobility.array(), node.inertia().columns());
            for axis in 0..3 {
                let mut linear = [L::zero(); 3];
                linear[axis] = mobility[axis];
                node.response[axis] = Twist { linear: linear.into(), angular: Vec3::zero() };
                node.response[3 + axis] = Twist { linear: Vec3::zero(), angular: inertia[axis] };
            }
        }
        for (link, branch) in self.links.iter_mut().zip(self.branches).skip(self.loops) {
            by_kernel!(link.eliminate(branch, self.nodes, self.whole.compliance));
        }
        self.whole.is_bordered = L::zero();
    }

    /// Finds the change of each of the tree's impulses, and the velocities that follow. The joints that close loops have their
    /// changes already.
    #[inline(always)]
    pub(super) fn substitute(&mut self, goal: Goal) {
        let (loops, is_holding) = (self.loops, goal == Goal::Hold);
        for node in self.nodes.iter_mut() {
            (node.velocity, node.load) = (if is_holding { node.start } else { Twist::zero() }, Twist::zero());
        }
        for (index, (link, branch)) in self.links.iter().zip(self.branches).enumerate() {
            if let Some(loads) = link.known_loads(branch, index < loops, is_holding) {
                for (node, load) in branch.nodes.into_iter().zip(loads) {
                    let node = &mut self.nodes[node as usize];
                    node.velocity = node.velocity + node.answer(load);
                }
            }
        }
        for (link, branch) in self.links[loops..].iter_mut().zip(&self.branches[loops..]) {
            by_kernel!(link.climb(branch, self.nodes, self.whole.compliance, goal));
        }
        for (link, branch) in self.links[loops..].iter_mut().zip(&self.branches[loops..]).rev() {
            by_kernel!(link.descend(branch, self.nodes));
        }
        for (index, (link, branch)) in self.links.iter_mut().zip(self.branches).enumerate() {
            if let Some(loads) = link.known_loads(branch, index < loops, is_holding) {
                for (node, load) in branch.nodes.into_iter().zip(loads) {
                    self.nodes[node as usize].load = self.nodes[node as usize].load + load;
                }
                for row in if index < loops { 0..0 } else { branch.driven_rows() } {
                    link.change[row] = link.change[row] + link.given_change(row);
                }
            }
        }
        for node in self.nodes.iter_mut() {
            node.velocity = if is_holding { node.start + node.answer(node.load) } else { node.answer(node.load) };
        }
    }
}

impl Branch {
    /// The rows that may not be held.
    #[inline(always)]
    fn driven_rows(&self) -> Range<usize> {
        if self.kernel == JointKernel::General { 0..6 } else { AXIAL..6 }
    }
}

#[inline(always)]
fn first<L: Lanes, const N: usize>(all: [L; 6]) -> [L; N] {
    let mut some = [all[0]; N];
    some.copy_from_slice(&all[..N]);
    some
}

impl<L: Lanes> Link<L> {
    #[inline(always)]
    pub(super) fn jacobian<const N: usize>(&self, branch: &Branch) -> Jacobian<'_, L, N> {
        let directions = (N > 3 && branch.kernel == JointKernel::General).then_some(&self.directions);
        Jacobian { arms: self.pivot.arms, directions, axes: self.axle.axes }
    }

    /// The speed of each row. The last three of a ball mean nothing.
    #[inline(always)]
    pub(super) fn speeds(&self, branch: &Branch, nodes: &[Node<L>]) -> [L; 6] {
        self.jacobian(branch).speeds(&branch.nodes.map(|node| nodes[node as usize].velocity))
    }

    /// How much each row yields.
    #[inline(always)]
    fn yielding<const N: usize>(&self, branch: &Branch, [along, about]: [L; 2]) -> [L; N] {
        let mut yielding = first([along, along, along, about, about, about]);
        if N > 3 && branch.kernel == JointKernel::General {
            for row in 0..N {
                yielding[row] = yielding[row] + self.softness[row];
            }
        }
        yielding
    }

    #[inline(always)]
    fn factors<const N: usize, const T: usize>(&mut self) -> &mut Triangular<L, N, T> {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(&mut self.matrix)[..size_of::<Triangular<L, N, T>>()])
    }

    /// What is to be added to the impulse of a row that is not held.
    #[inline(always)]
    fn given_change(&self, row: usize) -> L {
        (self.given[row] - self.impulses[row]).only(self.is_held[row].le(L::zero()))
    }

    #[inline(always)]
    pub(super) fn given_changes(&self) -> [L; 6] {
        let mut changes = [L::zero(); 6];
        for row in 0..6 {
            changes[row] = self.given_change(row);
        }
        changes
    }

    /// The impulse on each body that is known before the tree is solved: all that a closing joint adds, and what the rows
    /// that are not held do.
    #[inline(always)]
    fn known_loads(&self, branch: &Branch, closes: bool, is_holding: bool) -> Option<[Twist<L>; 2]> {
        match branch.kernel {
            JointKernel::Ball if closes => Some(self.loads::<3>(branch, first(self.change))),
            _ if !closes && !is_holding => None,
            JointKernel::Ball => None,
            JointKernel::Hinge if !closes => {
                let torque = Twist { linear: Vec3::zero(), angular: self.axle.axes.z * self.given_change(AXIAL) };
                Some([-torque, torque])
            }
            _ => Some(self.loads(branch, if closes { self.change } else { self.given_changes() })),
        }
    }

    #[inline(always)]
    fn loads<const N: usize>(&self, branch: &Branch, impulses: [L; N]) -> [Twist<L>; 2] {
        let (linear, moments) = self.jacobian(branch).wrenches(impulses);
        [-Twist { linear, angular: moments[0] }, Twist { linear, angular: moments[1] }]
    }

    #[inline(always)]
    fn add_loads<const N: usize>(&self, branch: &Branch, nodes: &mut [Node<L>], impulses: [L; N]) {
        for (node, load) in branch.nodes.into_iter().zip(self.loads(branch, impulses)) {
            nodes[node as usize].load = nodes[node as usize].load + load;
        }
    }

    /// For each row, the velocity that a unit impulse gives the body on one side, if it is B.
    #[inline(always)]
    fn gains_of<const N: usize>(jacobian: &Jacobian<'_, L, N>, side: usize, node: &Node<L>) -> [Twist<L>; N] {
        let mut gains = [[L::zero(); 6]; N];
        for (part, &column) in node.response.iter().enumerate() {
            for (gain, speed) in gains.iter_mut().zip(jacobian.speeds_from(side, column)) {
                gain[part] = speed;
            }
        }
        bytemuck::cast(gains)
    }

    #[inline(always)]
    fn eliminate<const N: usize, const T: usize>(
        &mut self,
        branch: &Branch,
        nodes: &mut [Node<L>],
        compliance: [L; 2],
    ) {
        let (jacobian, parent) = (self.jacobian::<N>(branch), usize::from(branch.parent));
        let mut matrix: Triangular<L, N, T> = bytemuck::Zeroable::zeroed();
        let mut gains = [Twist::zero(); N];
        for side in [1 - parent, parent] {
            gains = Self::gains_of(&jacobian, side, &nodes[branch.nodes[side] as usize]);
            for column in 0..N {
                let speeds = jacobian.speeds_from(side, gains[column]);
                for row in column..N {
                    matrix.set(row, column, matrix.get(row, column) + speeds[row]);
                }
            }
        }
        matrix.factor(self.yielding(branch, compliance), (N > 3).then_some(&self.is_held));
        *self.factors() = matrix;
        self.gains[..N].copy_from_slice(&gains);

        // With the gains made independent of each other, each row takes its own share of the response.
        let response = &mut nodes[branch.nodes[parent] as usize].response;
        for row in 0..N {
            for earlier in 0..row {
                gains[row] = gains[row] - gains[earlier] * matrix.get(row, earlier);
            }
            for (column, share) in response.iter_mut().zip((gains[row] * matrix.get(row, row)).array()) {
                *column = *column - gains[row] * share;
            }
        }
    }

    /// Solves the joint as if nothing were nearer to the root, and moves its parent.
    #[inline(always)]
    fn climb<const N: usize, const T: usize>(
        &mut self,
        branch: &Branch,
        nodes: &mut [Node<L>],
        compliance: [L; 2],
        goal: Goal,
    ) {
        let yielding = self.yielding::<N>(branch, compliance);
        let mut wanted = self
            .jacobian::<N>(branch)
            .speeds(&[nodes[branch.nodes[0] as usize].velocity, nodes[branch.nodes[1] as usize].velocity]);
        for row in 0..N {
            wanted[row] = match goal {
                Goal::Hold => self.targets[row] - wanted[row] - yielding[row] * self.impulses[row],
                Goal::Steer => self.targets[row] - wanted[row],
                Goal::Probe => -wanted[row],
            };
        }
        let (change, mut moved) = (self.factors::<N, T>().solve(wanted), Twist::zero());
        for row in 0..N {
            moved = moved + self.gains[row] * change[row];
        }
        self.change[..N].copy_from_slice(&change);
        let parent = &mut nodes[branch.nodes[usize::from(branch.parent)] as usize];
        parent.velocity = if branch.parent == 1 { parent.velocity + moved } else { parent.velocity - moved };
    }

    /// Corrects that for what the joints nearer to the root have done to its parent.
    #[inline(always)]
    fn descend<const N: usize, const T: usize>(&mut self, branch: &Branch, nodes: &mut [Node<L>]) {
        let load = nodes[branch.nodes[usize::from(branch.parent)] as usize].load;
        let (load, mut speeds) = (if branch.parent == 1 { load } else { -load }, [L::zero(); N]);
        for row in 0..N {
            speeds[row] = self.gains[row].linear.dot(load.linear) + self.gains[row].angular.dot(load.angular);
        }
        let (correction, mut change) = (self.factors::<N, T>().solve(speeds), first::<L, N>(self.change));
        for row in 0..N {
            change[row] = change[row] - correction[row];
        }
        self.change[..N].copy_from_slice(&change);
        self.add_loads(branch, nodes, change);
    }
}
