//! The direct solver, which solves all the joints of a tree at once and in 64 bits, in time linear in their number
//! (Baraff 1996), together with those that close [`loops`] in it.
//!
//! Each lane has a tree of its own, and all have the same shape, so no lane needs an index. The solver runs after the sweeps
//! in each half of a substep, so to them a tree is one more constraint. The halves are those of RATTLE (Andersen 1983): push
//! so that the joints will hold where the substep ends, and there relax the velocities. That neither makes nor loses energy
//! while the motion is smooth, and [`steering`] sees to it that it makes none when it is not. What it loses then, it may get as a
//! [`refund`].

mod algebra;
mod drives;
mod loops;
mod members;
mod mending;
mod parts;
mod pass;
mod records;
mod refund;
mod steering;
mod tension;

use bytemuck::cast_slice_mut;

use super::general::General;
use super::{JointKernel, Params, Pass, Records};
use crate::d3::body::Bodies;
use crate::dispatch::{Backend, Isa};
use crate::lanes::double::Doubles;
use crate::lanes::{Floats, Ids, Lanes, live_parts};
use members::{Link, Node, Whole};
use parts::part;

/// The trees that are solved side by side, on any back end.
pub const TREES: usize = 8;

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
            tree.reconcile();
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
