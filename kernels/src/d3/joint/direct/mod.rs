//! The direct solver, which solves all the joints of a tree at once and in 64 bits, in time linear in their number
//! (Baraff 1996).
//!
//! Each lane has a tree of its own, and all have the same shape, so no lane needs an index. The solver runs after the sweeps
//! in each half of a substep, so to them a tree is one more constraint. The halves are those of RATTLE (Andersen 1983): push
//! so that the joints will hold where the substep ends, and there relax the velocities. That neither makes nor loses energy
//! while the motion is smooth, and [`steering`] sees to it that it makes none when it is not.

mod algebra;
mod drives;
mod steering;
mod tension;

use super::factor::Triangular;
use super::rows::{AXIAL, Axle, Pivot, Placement, store_forces, warm_impulses};
use super::{FORCE, Joint, JointKernel, Params, Pass};
use crate::d3::body::{Bodies, Motions};
use crate::d3::lanewise::{lanewise, lines_of};
use crate::d3::math::{Sym3, Twist, Vec3};
use crate::dispatch::kernel;
use crate::lanes::double::Doubles;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, live_parts};
use crate::view::ViewMut;

/// The trees that are solved side by side, on any back end.
pub const TREES: usize = 8;
/// The most times that a half is solved, if motors, limits or tensions keep changing.
const MOST_ROUNDS: usize = 4;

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
    /// How many trees there are, up to [`TREES`].
    pub len: usize,
    /// As much as [`scratch_for`] says.
    pub scratch: &'a mut [Floats],
}

lanewise! {
    /// A body of a tree.
    struct Node<L> {
        /// Its inverse mass by axis, its inverse inertia, and its inverse mass whatever its locks.
        mobility: Vec3<L>,
        own_inertia: Sym3<L>,
        inverse_mass: L,
        /// The share of that inverse inertia with which it answers its joints.
        agility: L,
        /// How many times its own inertia would let a substep follow the tension in its joints, per second of that substep.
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

    /// What a whole tree has.
    struct Whole<L> {
        /// How much a row yields, along an axis and about one.
        compliance: [L; 2],
        /// The energy that a push may give.
        allowance: L,
    }
}

/// The cache lines that `len` trees of so many joints need. A lone tree is solved in one lane, and takes no more room than that.
pub fn scratch_for(len: usize, joints: usize) -> usize {
    let numbers = lines_of::<Whole<f32>>() + (joints + 1) * lines_of::<Node<f32>>() + joints * lines_of::<Link<f32>>();
    (2 * numbers * if len == 1 { 1 } else { TREES }).div_ceil(BLOCK)
}

kernel! {
    /// Does one pass over some trees.
    pub fn solve_trees<L>(bodies: &'a Bodies<'a>, joints: ViewMut<'a, Joint>, params: &'a Params, pass: Pass, forest: Forest<'a>) {
        match L::WIDTH {
            _ if forest.len == 1 => solve_singly(bodies, joints, params, pass, forest),
            1 => solve_singly(bodies, joints, params, pass, forest),
            _ => solve::<Doubles<TREES>>(bodies, joints, params, pass, forest),
        }
    }
}

#[inline(never)]
fn solve_singly(bodies: &Bodies<'_>, joints: ViewMut<'_, Joint>, params: &Params, pass: Pass, forest: Forest<'_>) {
    solve::<Doubles<1>>(bodies, joints, params, pass, forest);
}

#[inline(always)]
fn solve<L: Lanes>(bodies: &Bodies<'_>, joints: ViewMut<'_, Joint>, params: &Params, pass: Pass, forest: Forest<'_>) {
    let Forest { branches, joints: ids, rows, len, scratch } = forest;
    let sizes = [size_of::<Whole<L>>(), rows.len() * size_of::<Node<L>>(), branches.len() * size_of::<Link<L>>()];
    let parts = bytemuck::cast_slice_mut::<_, u8>(scratch).chunks_exact_mut(sizes.iter().sum());
    for (at, bytes) in live_parts::<L>(len).zip(parts) {
        let (whole, rest) = bytes.split_at_mut(sizes[0]);
        let (nodes, links) = rest.split_at_mut(sizes[1]);
        let (whole, nodes, links) =
            (bytemuck::from_bytes_mut(whole), bytemuck::cast_slice_mut(nodes), bytemuck::cast_slice_mut(links));
        let mut tree = Tree::<L> { bodies, params, branches, rows, whole, nodes, links, at };
        if pass == Pass::Prepare {
            tree.load(joints, ids);
        }
        tree.solve(pass);
        if pass == Pass::Store {
            tree.store(joints, ids);
        }
    }
}

/// One vector of a [`Forest`].
struct Tree<'a, L> {
    bodies: &'a Bodies<'a>,
    params: &'a Params,
    branches: &'a [Branch],
    rows: &'a [Ids],
    whole: &'a mut Whole<L>,
    nodes: &'a mut [Node<L>],
    links: &'a mut [Link<L>],
    at: usize,
}

impl<L: Lanes> Tree<'_, L> {
    #[inline(always)]
    fn solve(&mut self, pass: Pass) {
        if pass != Pass::Push {
            self.measure();
        }
        self.begin(pass);
        if pass == Pass::Prepare {
            self.warm_start();
        }
        // A push goes on with the factors of the pass before it.
        let mut is_stale = self.choose_drives() | self.stiffen(pass != Pass::Push) | (pass != Pass::Push);
        for &is_steering in if pass == Pass::Push { &[false, true][..] } else { &[false] } {
            if is_steering {
                self.aim();
            }
            for round in 1.. {
                if is_stale {
                    self.factor();
                }
                if pass == Pass::Prepare {
                    self.share_inertias();
                    return self.finish();
                }
                self.substitute(is_steering);
                is_stale = !is_steering && round < MOST_ROUNDS && (self.choose_drives() | self.stiffen(false));
                if !is_stale {
                    break;
                }
            }
        }
        if pass == Pass::Push {
            self.steer();
        } else {
            self.whole.allowance = self.whole.allowance + self.energy_of_change();
        }
        self.finish();
    }

    #[inline(always)]
    fn load(&mut self, joints: ViewMut<'_, Joint>, ids: &[Ids]) {
        for ((link, branch), ids) in self.links.iter_mut().zip(self.branches).zip(ids) {
            let [a, b] = branch.nodes.map(|node| node as usize);
            [self.nodes[a].agility, self.nodes[b].agility] =
                link.pivot.load(self.bodies, [&self.rows[a], &self.rows[b]], (joints.read(), ids), self.at);
            link.axle.load(joints.read(), ids, self.at);
            link.impulses = warm_impulses(joints.read(), ids, self.params.warm_start, self.at);
            (link.is_held, link.given, link.targets) = (L::zero(), L::zero(), [L::zero(); 6]);
        }
        self.whole.allowance = joints.read().gather_field::<L>(FORCE, &ids[0], self.at)[3];
        for node in self.nodes.iter_mut() {
            node.kick = Twist::zero();
        }
    }

    #[inline(always)]
    fn store(&mut self, joints: ViewMut<'_, Joint>, ids: &[Ids]) {
        for ((link, branch), ids) in self.links.iter().zip(self.branches).zip(ids) {
            let angle = if branch.kernel == JointKernel::Hinge { link.axle.angle } else { L::zero() };
            store_forces(joints, ids, (link.impulses, [self.whole.allowance, angle]), self.params.h, self.at);
            self.store_agility(joints, ids, branch);
        }
    }

    /// Brings the rows and the inertias up to date.
    #[inline(always)]
    fn measure(&mut self) {
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            let placement = Placement::gather(self.bodies, branch.nodes.map(|node| &self.rows[node as usize]), self.at);
            link.pivot.measure(&placement);
            if branch.kernel == JointKernel::Hinge {
                link.axle.measure(&placement);
            }
        }
        self.weigh();
    }

    /// Takes the velocities. Every row is to stop, and a push starts its impulses afresh.
    #[inline(always)]
    fn begin(&mut self, pass: Pass) {
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            node.velocity = Motions::gather(self.bodies.velocities.read(), rows, self.at).twist;
            // The warm start has repeated the last substep's kick, along rows that have turned since.
            node.start = if pass == Pass::Push { node.velocity - node.kick } else { node.velocity };
            node.kick = if pass == Pass::Push { Twist::zero() } else { node.kick };
        }
        for link in self.links.iter_mut() {
            link.targets[..AXIAL].fill(L::zero());
            (link.change, link.impulses) =
                if pass == Pass::Push { (link.impulses, [L::zero(); 6]) } else { ([L::zero(); 6], link.impulses) };
        }
    }

    /// Gives the bodies their new velocities.
    #[inline(always)]
    fn finish(&mut self) {
        for link in self.links.iter_mut() {
            link.commit(L::one());
        }
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let mut motion = Motions::gather(self.bodies.velocities.read(), rows, self.at);
            node.kick = node.kick + (node.velocity - node.start);
            motion.twist = Twist { linear: node.velocity.linear.settled(), angular: node.velocity.angular.settled() };
            motion.scatter_dynamic(self.bodies.velocities, rows, self.at);
        }
    }
}

impl<L: Lanes> Node<L> {
    /// The inverse inertia with which it answers its joints.
    #[inline(always)]
    fn inertia(&self) -> Sym3<L> {
        self.own_inertia * self.agility
    }

    /// The velocity that an impulse gives the body alone.
    #[inline(always)]
    fn answer(&self, load: Twist<L>) -> Twist<L> {
        Twist { linear: load.linear.scale(self.mobility), angular: self.own_inertia.apply(load.angular) * self.agility }
    }
}

impl<L: Lanes> Link<L> {
    /// Adds a `share` of the change to the impulses, and forgets it.
    #[inline(always)]
    fn commit(&mut self, share: L) {
        for row in 0..6 {
            (self.impulses[row], self.change[row]) = (self.impulses[row] + self.change[row] * share, L::zero());
        }
    }
}
