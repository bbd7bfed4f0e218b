//! The direct solver, which solves all the joints of a tree at once, in time linear in their number (Baraff 1996).
//!
//! Each lane has a tree of its own, and all have the same shape, so no lane needs an index. The solver runs after the sweeps
//! in each half of a substep, so to them a tree is one more constraint. The halves are those of RATTLE (Andersen 1983): push
//! so that the joints will hold where the substep ends, and there relax the velocities. That neither makes nor loses energy.

mod tree;

use super::factor::Triangular;
use super::rows::{AXIAL, Axle, Pivot, Placement, store_forces, warm_impulses};
use super::{Joint, JointKernel, Params, Pass};
use crate::d3::body::{Bodies, Motions, inverse_inertia};
use crate::d3::lanewise::{lanewise, lines_of};
use crate::d3::math::{Quat, Sym3, Twist, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, live_parts};
use crate::view::ViewMut;

/// The share of a joint's error that a substep takes out.
const RECOVERY: f32 = 0.5;
/// The most times that a half is solved, if motors and limits keep changing their minds.
const MOST_ROUNDS: usize = 4;
/// A body that turns by more than this in a substep, in radians, is not planned for beyond that.
const MOST_TURN: f32 = 0.5;

/// A joint's place in the shape of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    /// The nodes of bodies A and B. A static or kinematic body has a node for each of its joints.
    pub nodes: [u32; 2],
    /// Which of the two is nearer to the root.
    pub parent: u8,
    /// Which rows it has.
    pub kernel: JointKernel,
}

/// Trees of one shape.
pub struct Forest<'a> {
    /// Each comes after all those that are farther from the root by way of it.
    pub branches: &'a [Branch],
    /// For each branch, the slots of its joints.
    pub joints: &'a [Ids],
    /// For each node, the rows of its bodies. There is one more than there are branches.
    pub rows: &'a [Ids],
    /// How many trees there are, up to a block.
    pub len: usize,
    /// As much as [`scratch_for`] says.
    pub scratch: &'a mut [Floats],
}

lanewise! {
    /// A body of a tree.
    struct Node<L> {
        /// Its inverse mass by axis, and its inverse inertia.
        mobility: Vec3<L>,
        inertia: Sym3<L>,
        /// The inertia that would just let a substep follow the tension in its joints.
        needed: L,
        /// By columns, how it answers an impulse, with the joints that have been eliminated so far.
        response: [Twist<L>; 6],
        /// Its velocity before this half is solved.
        start: Twist<L>,
        /// And while it is.
        velocity: Twist<L>,
        /// The impulse on it from the joints that have been solved so far.
        load: Twist<L>,
        /// What the tree has done to its velocity in this substep.
        kick: Twist<L>,
    }

    /// A joint of a tree. A ball uses the first three of each six.
    struct Link<L> {
        pivot: Pivot<L>,
        axle: Axle<L>,
        matrix: Triangular<L, 6, 21>,
        compliance: [L; 6],
        /// For each row, the velocity that a unit impulse gives the parent.
        gains: [Twist<L>; 6],
        /// The speed that each row is to have.
        targets: [L; 6],
        /// Those of this substep before this half, and what this half adds.
        impulses: [L; 6],
        change: [L; 6],
        /// One if the axial row is to have its target speed, and zero if it is to have the impulse `given`.
        is_held: L,
        given: L,
    }
}

/// The cache lines that `len` trees of so many joints need. A lone tree is solved in one lane, and takes no more room than that.
pub fn scratch_for(len: usize, joints: usize) -> usize {
    ((joints + 1) * lines_of::<Node<f32>>() + joints * lines_of::<Link<f32>>()).div_ceil(if len == 1 {
        BLOCK
    } else {
        1
    })
}

kernel! {
    /// Does one pass over some trees.
    pub fn solve_trees<L>(bodies: &'a Bodies<'a>, joints: ViewMut<'a, Joint>, params: &'a Params, pass: Pass, forest: Forest<'a>) {
        if forest.len == 1 { solve_lone(bodies, joints, params, pass, forest) } else { solve::<L>(bodies, joints, params, pass, forest) }
    }
}

#[inline(never)]
fn solve_lone(bodies: &Bodies<'_>, joints: ViewMut<'_, Joint>, params: &Params, pass: Pass, forest: Forest<'_>) {
    solve::<f32>(bodies, joints, params, pass, forest);
}

#[inline(always)]
fn solve<L: Lanes>(bodies: &Bodies<'_>, joints: ViewMut<'_, Joint>, params: &Params, pass: Pass, forest: Forest<'_>) {
    let Forest { branches, joints: ids, rows, len, scratch } = forest;
    let sizes = [rows.len() * size_of::<Node<L>>(), branches.len() * size_of::<Link<L>>()];
    let parts = bytemuck::cast_slice_mut::<_, u8>(scratch).chunks_exact_mut(sizes[0] + sizes[1]);
    for (at, bytes) in live_parts::<L>(len).zip(parts) {
        let (nodes, links) = bytes.split_at_mut(sizes[0]);
        let (nodes, links) = (bytemuck::cast_slice_mut(nodes), bytemuck::cast_slice_mut(links));
        let mut tree = Tree::<L> { bodies, params, branches, rows, nodes, links, at };
        if pass == Pass::Prepare {
            tree.load(joints, ids);
        }
        if pass != Pass::Push {
            tree.measure();
        }
        tree.begin(pass);
        if pass == Pass::Prepare {
            tree.warm_start();
        }
        // A push goes on with the factors of the pass before it.
        let mut is_stale = tree.choose_rows(pass) || pass != Pass::Push;
        for round in 1..=MOST_ROUNDS {
            if is_stale {
                tree.factor();
            }
            if pass == Pass::Prepare {
                break;
            }
            tree.substitute();
            is_stale = round < MOST_ROUNDS && tree.choose_rows(pass);
            if !is_stale {
                break;
            }
        }
        tree.finish(pass);
        if pass == Pass::Store {
            for ((link, branch), ids) in tree.links.iter().zip(branches).zip(ids) {
                let angle = if branch.kernel == JointKernel::Hinge { link.axle.angle } else { L::zero() };
                store_forces(joints, ids, (link.impulses, angle), params.h, at);
            }
        }
    }
}

/// One vector of a [`Forest`].
struct Tree<'a, L> {
    bodies: &'a Bodies<'a>,
    params: &'a Params,
    branches: &'a [Branch],
    rows: &'a [Ids],
    nodes: &'a mut [Node<L>],
    links: &'a mut [Link<L>],
    at: usize,
}

impl<L: Lanes> Tree<'_, L> {
    #[inline(always)]
    fn load(&mut self, joints: ViewMut<'_, Joint>, ids: &[Ids]) {
        for ((link, branch), ids) in self.links.iter_mut().zip(self.branches).zip(ids) {
            let [a, b] = branch.nodes.map(|node| &self.rows[node as usize]);
            link.pivot.load(self.bodies, [a, b], (joints.read(), ids), self.at);
            link.axle.load(joints.read(), ids, self.at);
            (link.impulses, link.change) =
                (warm_impulses(joints.read(), ids, self.params.warm_start, self.at), [L::zero(); 6]);
            (link.is_held, link.given, link.targets) = (L::zero(), L::zero(), [L::zero(); 6]);
        }
        for node in self.nodes.iter_mut() {
            node.kick = Twist::zero();
        }
    }

    /// Brings the rows and the inertias up to date.
    #[inline(always)]
    fn measure(&mut self) {
        let Self { bodies, at, .. } = *self;
        for node in self.nodes.iter_mut() {
            node.needed = L::zero();
        }
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            let placement = Placement::gather(bodies, branch.nodes.map(|node| &self.rows[node as usize]), at);
            link.pivot.measure(&placement);
            if branch.kernel == JointKernel::Hinge {
                link.axle.measure(&placement);
            }
            let tension = Vec3::new(link.impulses[0], link.impulses[1], link.impulses[2]) * L::splat(self.params.h);
            for (node, arm) in branch.nodes.into_iter().zip(link.pivot.arms) {
                self.nodes[node as usize].needed = self.nodes[node as usize].needed + tension.dot(arm).abs();
            }
        }
        // A taut joint pulls a body back into line like a spring (Tournier and others 2015). A body that is too light for
        // a substep to follow that answers its joints with as much inertia as it needs.
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let (motion, (inverse, _)) = (
                Motions::<L>::gather(bodies.velocities.read(), rows, at),
                Vec3::<L>::split(bodies.masses.gather(rows, at)),
            );
            let rotation = Quat::from(bodies.turned.gather(rows, at)) * bodies.principals.gather(rows, at).into();
            let inverse = inverse * (L::one() / (node.needed * inverse.y).max(L::one()));
            (node.mobility, node.inertia) = (motion.mobility(), inverse_inertia(rotation, inverse, motion.locks));
        }
    }

    /// Takes the velocities, and sets the targets of the rows that always hold.
    #[inline(always)]
    fn begin(&mut self, pass: Pass) {
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            node.velocity = Motions::gather(self.bodies.velocities.read(), rows, self.at).twist;
            // The warm start has repeated the last substep's kick, along rows that have turned since.
            node.start = if pass == Pass::Push { node.velocity - node.kick } else { node.velocity };
        }
        let (h, most) = (L::splat(self.params.h), L::splat(self.params.push_speed));
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            link.targets[..AXIAL].fill(L::zero());
            link.change = [L::zero(); 6];
            if pass != Pass::Push {
                continue;
            }
            (link.change, link.impulses) = (link.impulses, [L::zero(); 6]);
            // The anchors go on curves, from which a straight step along the rows would part them.
            let (a, b) = (
                self.nodes[branch.nodes[0] as usize].velocity.angular,
                self.nodes[branch.nodes[1] as usize].velocity.angular,
            );
            let ([arm_a, arm_b], [a, b]) = (link.pivot.arms, [planned(a, h), planned(b, h)]);
            let curve = (b.cross(b.cross(arm_b)) - a.cross(a.cross(arm_a))) * (h * L::splat(0.5));
            let recovery = link.pivot.error * L::splat(RECOVERY / self.params.h);
            let closing = -(curve + recovery * (most / recovery.length()).min(L::one()));
            link.targets[..3].copy_from_slice(&closing.array());
            if branch.kernel == JointKernel::Hinge {
                let (curve, rate) =
                    (link.axle.axes.unapply(a.cross(b)) * (h * L::splat(0.5)), L::splat(RECOVERY / self.params.h));
                (link.targets[3], link.targets[4]) =
                    (curve.x - link.axle.swing[0] * rate, curve.y - link.axle.swing[1] * rate);
            }
        }
    }

    /// Decides for each hinge whether its motor or a limit holds it, from the impulse and the speed that it has now.
    /// Returns whether any has changed.
    #[inline(always)]
    fn choose_rows(&mut self, pass: Pass) -> bool {
        let (h, mut has_changed) = (self.params.h, false);
        for (link, branch) in
            self.links.iter_mut().zip(self.branches).filter(|(_, branch)| branch.kernel == JointKernel::Hinge)
        {
            let ([a, b], axle) = (branch.nodes.map(|node| &self.nodes[node as usize]), &link.axle);
            let (axis, [least, most]) =
                (axle.axes.z, axle.allowed_speeds(h, if pass == Pass::Push { RECOVERY / h } else { 0.0 }));
            let mass = axis.dot((a.inertia + b.inertia).apply(axis)).inverse_or_zero();
            let speed = axis.dot(b.velocity.angular - a.velocity.angular);
            let (stopping, strength) =
                (link.impulses[AXIAL] + link.change[AXIAL] - speed * mass, axle.motor_torque * L::splat(h));
            let driving = stopping + axle.motor_speed * mass;
            let driven = driving.clamp(-strength, strength);
            let (is_low, is_high) =
                (driven.lt(stopping + least * mass) | most.le(least), driven.gt(stopping + most * mass));
            let is_held = is_low | is_high | driving.abs().lt(strength);
            let target = L::select(is_low, least, L::select(is_high, most, axle.motor_speed)).only(is_held);
            let (is_held, given) = (L::one().only(is_held), driven.only(!is_held));
            let change =
                (is_held - link.is_held).abs() + (given - link.given).abs() + (target - link.targets[AXIAL]).abs();
            has_changed |= change.gt(L::zero()).any();
            (link.is_held, link.given, link.targets[AXIAL]) = (is_held, given, target);
        }
        has_changed
    }

    /// Gives the bodies their new velocities.
    #[inline(always)]
    fn finish(&mut self, pass: Pass) {
        for link in self.links.iter_mut() {
            for (impulse, change) in link.impulses.iter_mut().zip(link.change) {
                *impulse = *impulse + change;
            }
        }
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let kick = node.velocity - node.start;
            node.kick = if pass == Pass::Push { kick } else { node.kick + kick };
            let twist = Twist { linear: node.velocity.linear.settled(), angular: node.velocity.angular.settled() };
            Motions { twist, ..Motions::gather(self.bodies.velocities.read(), rows, self.at) }.scatter_dynamic(
                self.bodies.velocities,
                rows,
                self.at,
            );
        }
    }
}

/// A spin, as far as a substep of `h` can plan for it.
#[inline(always)]
fn planned<L: Lanes>(spin: Vec3<L>, h: L) -> Vec3<L> {
    spin * (L::splat(MOST_TURN) / (spin.length() * h)).min(L::one())
}
