//! Gathers the awake trees of one shape and one group into forests, which fill the direct solver's lanes.

use std::ops::Range;

use talux_kernels::d3::joint::JointKernel;
use talux_kernels::d3::joint::direct::{Branch, Forest, TREES, scratch_for};
use talux_kernels::{Floats, Ids, ViewMut};

use super::linkage::{Linkages, Tree};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d3::store::Store;
use crate::graph::rows::RowOrder;
use crate::schedule::Schedule;

/// Fewer trees than this are quicker one at a time than in lanes that are nearly all empty.
const FEWEST: usize = 3;

/// Where a forest's parts are.
#[derive(Clone, Copy)]
struct Entry {
    group: usize,
    len: usize,
    is_slender: bool,
    branches: [usize; 2],
    nodes: [usize; 2],
    scratch: [usize; 2],
}

pub(super) struct Forests {
    /// In the order of their groups.
    entries: Buffer<Entry>,
    branches: Buffer<Branch>,
    joints: Buffer<Ids>,
    /// The slots of the bodies at each node, and their rows.
    nodes: Buffer<Ids>,
    rows: Buffer<Ids>,
    scratch: Buffer<Floats>,
    /// Scratch for the awake trees, each with its group.
    awake: Buffer<(usize, Tree)>,
    /// How many dynamic bodies they have.
    pub bodies: usize,
}

/// The forests, as the workers of a solve share them.
pub(super) struct Views<'a> {
    entries: &'a [Entry],
    branches: &'a [Branch],
    joints: &'a [Ids],
    rows: &'a [Ids],
    scratch: ViewMut<'a, Floats>,
}

impl Forests {
    pub fn new(memory: &Memory) -> Self {
        let [joints, nodes, rows] = std::array::from_fn(|_| Buffer::new(memory));
        let (entries, branches, scratch, awake) =
            (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { entries, branches, joints, nodes, rows, scratch, awake, bodies: 0 }
    }

    /// Which trees share a forest reaches no result, since no lane depends on another.
    pub fn gather(&mut self, store: &Store, linkages: &Linkages, schedule: &Schedule<JointKernel>) -> Result<()> {
        let Self { entries, branches, joints, nodes, rows, scratch, awake, bodies } = self;
        let (order, shape_of) = (&store.bodies.rows.order, |tree: &Tree| &linkages.branches[tree.branches()]);
        entries.clear();
        branches.clear();
        joints.clear();
        nodes.clear();
        awake.clear();
        for tree in linkages.trees.iter() {
            let row = order.row(linkages.nodes[tree.nodes().start]);
            if row < order.awake {
                awake.try_push((schedule.group_of(row), *tree))?;
            }
        }
        *bodies = awake.iter().map(|(_, tree)| tree.bodies as usize).sum();
        awake.sort_unstable_by(|a, b| (a.0, shape_of(&a.1)).cmp(&(b.0, shape_of(&b.1))));
        let alike =
            awake.chunk_by(|a, b| a.0 == b.0 && shape_of(&a.1) == shape_of(&b.1)).flat_map(|alike| alike.chunks(TREES));
        let mut lines = 0;
        let width = |trees: &[(usize, Tree)]| if trees.len() < FEWEST || trees[0].1.has_loops() { 1 } else { TREES };
        for trees in alike.flat_map(|trees| trees.chunks(width(trees))) {
            let ((group, tree), start) = (&trees[0], lines);
            let shape = shape_of(tree);
            lines += scratch_for(trees.len(), shape, tree.nodes().len());
            let span = [branches.len(), branches.len() + shape.len()];
            entries.try_push(Entry {
                group: *group,
                len: trees.len(),
                is_slender: trees.iter().any(|(_, tree)| tree.is_slender),
                branches: span,
                nodes: [nodes.len(), nodes.len() + tree.nodes().len()],
                scratch: [start, lines],
            })?;
            let lanes = |slot_of: &dyn Fn(&Tree) -> u32| {
                Ids(std::array::from_fn(|lane| slot_of(&trees[lane.min(trees.len() - 1)].1)))
            };
            for (index, &branch) in shape.iter().enumerate() {
                branches.try_push(branch)?;
                joints.try_push(lanes(&|tree| linkages.joints[tree.branches().start + index]))?;
            }
            (0..tree.nodes().len())
                .try_for_each(|index| nodes.try_push(lanes(&|tree| linkages.nodes[tree.nodes().start + index])))?;
        }
        rows.extend_to(nodes.len(), Ids::default())?;
        scratch.extend_to(lines, Floats::default())
    }

    /// Looks up the rows. Those of bodies that are not awake may move without notice, so it is done in every step.
    pub fn find_rows(&mut self, order: &RowOrder) {
        for entry in self.entries.iter() {
            let lanes = if entry.len == 1 { 1 } else { TREES };
            for (rows, slots) in self.rows[entry.nodes()].iter_mut().zip(&self.nodes[entry.nodes()]) {
                rows.iter_mut().zip(&slots[..lanes]).for_each(|(row, &slot)| *row = order.of[slot as usize]);
            }
        }
    }

    /// The slots of those of their joints whose branches pass a `test`.
    pub fn joints_where(&self, test: fn(&Branch) -> bool) -> impl Iterator<Item = u32> {
        self.entries.iter().flat_map(move |entry| {
            let places = (entry.branches[0]..entry.branches[1]).filter(move |&place| test(&self.branches[place]));
            places.flat_map(|place| &self.joints[place][..entry.len]).copied()
        })
    }

    #[allow(unsafe_code, reason = "workers solve the forests that are theirs")]
    pub fn views(&mut self) -> Views<'_> {
        // SAFETY: the view is used only in `Views::forest`, through `slice_mut`, which checks its range.
        let scratch = unsafe { ViewMut::new(&mut self.scratch) };
        Views { entries: &self.entries, branches: &self.branches, joints: &self.joints, rows: &self.rows, scratch }
    }
}

impl Entry {
    fn nodes(&self) -> Range<usize> {
        self.nodes[0]..self.nodes[1]
    }
}

impl Views<'_> {
    /// The forests of the group that has this number in the schedule.
    pub fn in_group(&self, group: usize) -> Range<usize> {
        self.entries.partition_point(|entry| entry.group < group)
            ..self.entries.partition_point(|entry| entry.group <= group)
    }

    /// Whether a forest has a slender body, whose spin must be converted around each pass.
    pub fn is_slender(&self, index: usize) -> bool {
        self.entries[index].is_slender
    }

    /// # Safety
    /// While it is in use, nothing else may have the same forest.
    #[allow(unsafe_code, reason = "workers solve the forests that are theirs")]
    pub unsafe fn forest(&self, index: usize) -> Forest<'_> {
        let entry @ Entry { branches: [start, end], len, scratch, .. } = self.entries[index];
        // SAFETY: each forest has a range of its own, and the caller has this forest.
        let scratch = unsafe { self.scratch.slice_mut(scratch[0]..scratch[1]) };
        Forest {
            branches: &self.branches[start..end],
            joints: &self.joints[start..end],
            rows: &self.rows[entry.nodes()],
            len,
            scratch,
        }
    }
}
