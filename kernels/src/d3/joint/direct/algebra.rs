//! The linear algebra of a tree.
//!
//! A joint is eliminated by folding it, with all that is beyond it, into how its parent answers an impulse: with response W and
//! Jacobian J, the parent's becomes W − W Jᵀ K⁻¹ J W, where K is the joint's matrix. In terms of responses and not of masses,
//! a fixed body is merely a leaf that answers nothing, so a bridge that is held at both ends is still a tree.

use super::{AXIAL, Branch, JointKernel, Link, Node, Tree};
use crate::d3::joint::factor::Triangular;
use crate::d3::joint::rows::Jacobian;
use crate::d3::math::{Twist, Vec3};
use crate::lanes::Lanes;

/// Calls a method of a link that is generic in its number of rows.
macro_rules! by_kernel {
    ($link:ident.$method:ident($branch:ident, $($rest:expr),+)) => {
        match $branch.kernel {
            JointKernel::Ball => $link.$method::<3, 6>($branch, $($rest),+),
            JointKernel::Hinge => $link.$method::<6, 21>($branch, $($rest),+),
        }
    };
}

impl<L: Lanes> Tree<'_, L> {
    /// Applies the impulses that the links have.
    #[inline(always)]
    pub(super) fn warm_start(&mut self) {
        for node in self.nodes.iter_mut() {
            node.load = Twist::zero();
        }
        for (link, branch) in self.links.iter().zip(self.branches) {
            match branch.kernel {
                JointKernel::Ball => link.add_loads::<3>(branch, self.nodes, first(link.impulses)),
                JointKernel::Hinge => link.add_loads(branch, self.nodes, link.impulses),
            }
        }
        for node in self.nodes.iter_mut() {
            node.velocity = node.start + node.answer(node.load);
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
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            by_kernel!(link.eliminate(branch, self.nodes, self.whole.compliance));
        }
    }

    /// Finds the change of each impulse, and the velocities that follow. While `steering`, it is for bodies at rest and
    /// with no drives, so those are only what the targets add.
    #[inline(always)]
    pub(super) fn substitute(&mut self, steering: bool) {
        let yielding = if steering { [L::zero(); 2] } else { self.whole.compliance };
        let is_driven = |branch: &Branch| branch.kernel == JointKernel::Hinge && !steering;
        for node in self.nodes.iter_mut() {
            (node.velocity, node.load) = (if steering { Twist::zero() } else { node.start }, Twist::zero());
        }
        for (link, branch) in self.links.iter().zip(self.branches).filter(|(_, branch)| is_driven(branch)) {
            let torque = link.axle.axes.z * link.given_change();
            for (node, torque) in branch.nodes.into_iter().zip([-torque, torque]) {
                let node = &mut self.nodes[node as usize];
                node.velocity.angular = node.velocity.angular + node.inertia().apply(torque);
            }
        }
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            by_kernel!(link.climb(branch, self.nodes, yielding));
        }
        for (link, branch) in self.links.iter_mut().zip(self.branches).rev() {
            by_kernel!(link.descend(branch, self.nodes));
        }
        for (link, branch) in self.links.iter_mut().zip(self.branches).filter(|(_, branch)| is_driven(branch)) {
            let torque = link.axle.axes.z * link.given_change();
            link.change[AXIAL] = link.change[AXIAL] + link.given_change();
            for (node, torque) in branch.nodes.into_iter().zip([-torque, torque]) {
                self.nodes[node as usize].load.angular = self.nodes[node as usize].load.angular + torque;
            }
        }
        for node in self.nodes.iter_mut() {
            node.velocity = if steering { node.answer(node.load) } else { node.start + node.answer(node.load) };
        }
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
    fn jacobian<const N: usize>(&self) -> Jacobian<L, N> {
        Jacobian { arms: self.pivot.arms, axes: self.axle.axes }
    }

    #[inline(always)]
    fn factors<const N: usize, const T: usize>(&mut self) -> &mut Triangular<L, N, T> {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(&mut self.matrix)[..size_of::<Triangular<L, N, T>>()])
    }

    /// What is to be added to the impulse of an axial row that is not held.
    #[inline(always)]
    fn given_change(&self) -> L {
        (self.given - self.impulses[AXIAL]).only(self.is_held.le(L::zero()))
    }

    #[inline(always)]
    fn add_loads<const N: usize>(&self, branch: &Branch, nodes: &mut [Node<L>], impulses: [L; N]) {
        let ((linear, moments), [a, b]) = (self.jacobian().wrenches(impulses), branch.nodes.map(|node| node as usize));
        nodes[a].load = nodes[a].load - Twist { linear, angular: moments[0] };
        nodes[b].load = nodes[b].load + Twist { linear, angular: moments[1] };
    }

    /// For each row, the velocity that a unit impulse gives the body on one side, if it is B.
    #[inline(always)]
    fn gains_of<const N: usize>(&self, side: usize, node: &Node<L>) -> [Twist<L>; N] {
        let mut gains = [[L::zero(); 6]; N];
        for (part, &column) in node.response.iter().enumerate() {
            for (gain, speed) in gains.iter_mut().zip(self.jacobian::<N>().speeds_from(side, column)) {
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
        [along, about]: [L; 2],
    ) {
        let (jacobian, parent) = (self.jacobian::<N>(), usize::from(branch.parent));
        let mut matrix: Triangular<L, N, T> = bytemuck::Zeroable::zeroed();
        let mut gains = [Twist::zero(); N];
        for side in [1 - parent, parent] {
            gains = self.gains_of(side, &nodes[branch.nodes[side] as usize]);
            for column in 0..N {
                let speeds = jacobian.speeds_from(side, gains[column]);
                for row in column..N {
                    matrix.set(row, column, matrix.get(row, column) + speeds[row]);
                }
            }
        }
        matrix.factor(first([along, along, along, about, about, about]));
        if N > AXIAL {
            matrix.set(N - 1, N - 1, matrix.last_mass() * self.is_held);
        }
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
    fn climb<const N: usize, const T: usize>(&mut self, branch: &Branch, nodes: &mut [Node<L>], yielding: [L; 2]) {
        let mut wanted = self
            .jacobian::<N>()
            .speeds(&[nodes[branch.nodes[0] as usize].velocity, nodes[branch.nodes[1] as usize].velocity]);
        for row in 0..N {
            wanted[row] = self.targets[row] - wanted[row] - yielding[row / 3] * self.impulses[row];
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
