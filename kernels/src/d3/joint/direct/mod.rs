//! The direct solver, which solves all the joints of a tree at once and in 64 bits, in time linear in their number
//! (Baraff 1996), together with those that close [`loops`] in it.
//!
//! Each lane has a tree of its own, and all have the same shape, so no lane needs an index. The solver runs after the sweeps
//! in each half of a substep, so to them a tree is one more constraint. The halves are those of RATTLE (Andersen 1983): push
//! so that the joints will hold where the substep ends, and there relax the velocities. That neither makes nor loses energy
//! while the motion is smooth, and [`steering`] sees to it that it makes none when it is not.

mod algebra;
mod drives;
mod loops;
mod parts;
mod records;
mod steering;
mod tension;

use bytemuck::{Zeroable, cast_slice_mut};

use super::factor::Triangular;
use super::general::{General, Response};
use super::rows::{AXIAL, Axle, Pivot, Placement};
use super::{JointKernel, Params, Pass, Records};
use crate::d3::body::{Bodies, Motions};
use crate::d3::lanewise::lanewise;
use crate::d3::math::{Mat3, Sym3, Twist, Vec3};
use crate::dispatch::{Backend, Isa};
use crate::lanes::double::Doubles;
use crate::lanes::{Floats, Ids, Lanes, live_parts};
use parts::part;

/// The trees that are solved side by side, on any back end.
pub const TREES: usize = 8;
/// The most times that a half is solved, if motors, limits or tensions keep changing.
const MOST_ROUNDS: usize = 4;

/// A joint's place in the shape of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    /// The nodes of bodies A and B. A static or kinematic body has a node for each of its joints.
    pub nodes: [u32; 2],
    /// Which of the two is nearer to the root. It means nothing if the joint closes a loop.
    pub parent: u8,
    /// Which rows it has.
    pub kernel: JointKernel,
    /// A bit for each of those that can carry a force.
    pub rows: u8,
}

impl Branch {
    #[inline(always)]
    fn live_rows(&self) -> impl Iterator<Item = usize> + use<> {
        let rows = self.rows;
        (0..6).filter(move |row| rows >> row & 1 != 0)
    }
}

/// Trees of one shape.
pub struct Forest<'a> {
    /// Those that close loops come first. Each of the others comes after all those that are farther from the root by way of it.
    pub branches: &'a [Branch],
    /// For each branch, the slots of its joints.
    pub joints: &'a [Ids],
    /// For each node, the rows of its bodies. There is one more than there are branches that close no loop.
    pub rows: &'a [Ids],
    /// How many trees there are, up to [`TREES`]. One that has loops is alone.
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
        /// Of a general joint, only the axes.
        axle: Axle<L>,
        matrix: Triangular<L, 6, 21>,
        /// For each row, the velocity that a unit impulse gives the parent.
        gains: [Twist<L>; 6],
        /// The speed that each row is to have.
        targets: [L; 6],
        /// Those of this substep before this half, and what this half adds.
        impulses: [L; 6],
        change: [L; 6],
        /// One if a row is to have its target speed, and zero if it is to have the impulse `given`.
        is_held: [L; 6],
        given: [L; 6],
        /// How much a row yields because it is a spring.
        softness: [L; 6],
        /// Of the first three rows of a general joint.
        directions: Mat3<L>,
    }

    /// What a whole tree has.
    struct Whole<L> {
        /// How much a row yields, along an axis and about one.
        compliance: [L; 2],
        /// The energy that a push may give.
        allowance: L,
        /// One if the factors of the rows that close loops are up to date.
        is_bordered: L,
    }
}

/// What a solve is to find.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// The velocities at which the rows have their targets, under their drives.
    Hold,
    /// What the targets alone add, for bodies at rest.
    Steer,
    /// What the impulses of the closing joints alone do to bodies at rest.
    Probe,
}

/// The bytes that a vector of trees needs for its whole, its nodes, its links, its general joints and its border.
#[inline(always)]
fn sizes<L: Lanes>(branches: &[Branch], nodes: usize) -> [usize; 5] {
    let generals = branches.iter().filter(|branch| branch.kernel == JointKernel::General).count();
    [
        size_of::<Whole<L>>(),
        nodes * size_of::<Node<L>>(),
        branches.len() * size_of::<Link<L>>(),
        generals * size_of::<General<L>>(),
        loops::numbers_for(&branches[..branches.len() + 1 - nodes]) * size_of::<L>(),
    ]
}

/// The cache lines that `len` trees of this shape need. A lone tree is solved in one lane, and takes no more room than that.
pub fn scratch_for(len: usize, branches: &[Branch], nodes: usize) -> usize {
    let bytes: usize = sizes::<Doubles<1>>(branches, nodes).iter().sum();
    (bytes * if len == 1 { 1 } else { TREES }).div_ceil(size_of::<Floats>())
}

impl Isa {
    /// Does one pass over some trees.
    pub fn solve_trees(
        self,
        bodies: &Bodies<'_>,
        records: Records<'_>,
        params: &Params,
        pass: Pass,
        forest: Forest<'_>,
    ) {
        if forest.len == 1 || self.backend() == Backend::Scalar {
            solve::<Doubles<1>>(self, bodies, records, params, pass, forest);
        } else {
            solve::<Doubles<TREES>>(self, bodies, records, params, pass, forest);
        }
    }
}

fn solve<L: Lanes>(
    isa: Isa,
    bodies: &Bodies<'_>,
    records: Records<'_>,
    params: &Params,
    pass: Pass,
    forest: Forest<'_>,
) {
    let Forest { branches, joints: ids, rows, len, scratch } = forest;
    let (sizes, loops) = (sizes::<L>(branches, rows.len()), branches.len() + 1 - rows.len());
    debug_assert!(loops == 0 || len == 1);
    let parts = cast_slice_mut::<_, u8>(scratch).chunks_exact_mut(sizes.iter().sum());
    for (at, mut bytes) in live_parts::<L>(len).zip(parts) {
        let [whole, nodes, links, generals, border] = sizes.map(|size| bytes.split_off_mut(..size).unwrap_or_default());
        let mut tree = Tree::<L> {
            isa,
            bodies,
            params,
            branches,
            loops,
            rows,
            whole: bytemuck::from_bytes_mut(whole),
            nodes: cast_slice_mut(nodes),
            links: cast_slice_mut(links),
            generals: cast_slice_mut(generals),
            border: cast_slice_mut(border),
            // A push goes on with the factors of the pass before it.
            is_stale: pass != Pass::Push,
            at,
        };
        if pass == Pass::Prepare {
            part!(tree.load(records, ids));
        }
        tree.solve(pass);
        if pass == Pass::Store {
            part!(tree.store(records, ids));
        }
    }
}

/// One vector of a [`Forest`].
struct Tree<'a, L> {
    isa: Isa,
    bodies: &'a Bodies<'a>,
    params: &'a Params,
    branches: &'a [Branch],
    /// How many of those close loops.
    loops: usize,
    rows: &'a [Ids],
    whole: &'a mut Whole<L>,
    nodes: &'a mut [Node<L>],
    links: &'a mut [Link<L>],
    /// One for each link that is a general joint, in the same order.
    generals: &'a mut [General<L>],
    border: &'a mut [L],
    /// Whether the factors are out of date.
    is_stale: bool,
    at: usize,
}

/// Runs `$body` for each general joint of a tree.
macro_rules! for_each_general {
    ($tree:ident, |$link:ident, $branch:pat_param, $joint:ident| $body:expr) => {
        let links =
            $tree.links.iter_mut().zip($tree.branches).filter(|(_, branch)| branch.kernel == JointKernel::General);
        for ($joint, ($link, $branch)) in $tree.generals.iter_mut().zip(links) {
            $body
        }
    };
}
use for_each_general;

impl<L: Lanes> Tree<'_, L> {
    fn solve(&mut self, pass: Pass) {
        if pass != Pass::Push {
            part!(self.weigh());
            part!(self.measure());
            part!(self.measure_generals(pass == Pass::Prepare));
        }
        part!(self.begin(pass));
        if pass == Pass::Prepare {
            part!(self.warm_start());
        }
        for round in 0..MOST_ROUNDS {
            let has_chosen = part!(self.choose_drives(round == 0));
            let has_stiffened = part!(self.stiffen(round == 0 && pass != Pass::Push));
            if round > 0 && !has_chosen && !has_stiffened {
                break;
            }
            if std::mem::take(&mut self.is_stale) {
                part!(self.factor());
            }
            if pass == Pass::Prepare {
                part!(self.share_inertias());
                break;
            }
            self.reach(Goal::Hold);
        }
        if pass == Pass::Push {
            part!(self.aim());
            self.reach(Goal::Steer);
            part!(self.steer());
        } else if pass != Pass::Prepare {
            part!(self.take_stock());
        }
        part!(self.finish());
    }

    /// Finds the change of every impulse, and the velocities that follow.
    fn reach(&mut self, goal: Goal) {
        if const { L::WIDTH == 1 } && self.loops > 0 { self.close_loops(goal) } else { self.solve_tree(goal) }
    }

    /// The same, where the joints that close loops have their changes already.
    fn solve_tree(&mut self, goal: Goal) {
        part!(self.substitute(goal));
    }

    /// Brings the anchors, and the axes of the hinges, up to date.
    #[inline(always)]
    fn measure(&mut self) {
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            let placement = Placement::gather(self.bodies, branch.nodes.map(|node| &self.rows[node as usize]), self.at);
            link.pivot.measure(&placement);
            if branch.kernel == JointKernel::Hinge {
                link.axle.measure(&placement);
            }
        }
    }

    /// Then does the same for the rows of the general joints. Their masses are taken once in a step.
    #[inline(always)]
    fn measure_generals(&mut self, is_first: bool) {
        for_each_general!(self, |link, branch, joint| {
            let placement = Placement::gather(self.bodies, branch.nodes.map(|node| &self.rows[node as usize]), self.at);
            joint.measure(&mut link.pivot, &placement, self.params.h);
            if is_first {
                let ([a, b], mut response) = (branch.nodes.map(|node| &self.nodes[node as usize]), Response::zeroed());
                response.measure(joint, &link.pivot, a.mobility + b.mobility, &[a.own_inertia, b.own_inertia]);
                joint.weigh(&response);
            } else {
                joint.carry_over(&link.axle.axes, &mut link.impulses);
            }
            (link.directions, link.axle.axes) = (joint.directions, joint.axes);
        });
    }

    /// Ends a substep: notes the energy that relaxing has taken out, and the joints that break.
    #[inline(always)]
    fn take_stock(&mut self) {
        self.whole.allowance = self.whole.allowance + self.energy_of_change();
        for_each_general!(self, |link, _, joint| joint.bear(link.totals(), self.params.h));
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
        for joint in self.generals.iter_mut().filter(|_| pass != Pass::Relax && pass != Pass::Store) {
            joint.wind_springs();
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
    /// The impulses with their change.
    #[inline(always)]
    fn totals(&self) -> [L; 6] {
        let mut totals = self.impulses;
        for row in 0..6 {
            totals[row] = totals[row] + self.change[row];
        }
        totals
    }

    /// Adds a `share` of the change to the impulses, and forgets it.
    #[inline(always)]
    fn commit(&mut self, share: L) {
        for row in 0..6 {
            (self.impulses[row], self.change[row]) = (self.impulses[row] + self.change[row] * share, L::zero());
        }
    }
}
