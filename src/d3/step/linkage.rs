//! Linkages: the dynamic bodies that joints connect, and which of them the direct solver takes.
//!
//! It takes all of a linkage's joints or none: a tree of them, with those to static and kinematic bodies as its leaves, and
//! the few that close loops among the dynamic bodies. It also takes what the sweeps would have, for as long as an edit has left a
//! joint of it [torn](talux_kernels::d3::joint::Joint::tear). To them that is a stretched spring, which throws its bodies.

use std::ops::Range;

use talux_kernels::d3::joint::direct::Branch;

use super::limp::is_limp;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::d3::def::Settings;
use crate::d3::store::Store;
use crate::graph::caches::{Cache, Change};
use crate::graph::colors::UNSOLVED;

/// A linkage whose loops are closed by more rows than this is a net, which shares its load out and is left to the sweeps. The
/// direct solver goes over the whole tree for each such row, and factors them as one dense matrix.
const MOST_CLOSING_ROWS: u32 = 96;
/// It takes a net of up to this many for the few steps in which that is torn.
const MOST_TORN_ROWS: u32 = 192;

/// A linkage that is solved directly.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    branches: [u32; 2],
    nodes: [u32; 2],
    /// How many of its bodies are dynamic.
    pub bodies: u32,
    /// Whether any of those is slender, and so may have an apparent spin.
    pub is_slender: bool,
}

impl Tree {
    pub fn branches(&self) -> Range<usize> {
        self.branches[0] as usize..self.branches[1] as usize
    }

    pub fn nodes(&self) -> Range<usize> {
        self.nodes[0] as usize..self.nodes[1] as usize
    }

    pub fn has_loops(&self) -> bool {
        self.branches().len() >= self.nodes().len()
    }
}

pub(super) struct Linkages {
    pub trees: Buffer<Tree>,
    /// Each tree's, those that close loops and then the rest leaves first, and the slots of their joints.
    pub branches: Buffer<Branch>,
    pub joints: Buffer<u32>,
    /// The slot of the body at each node. A tree's first is its root, which is dynamic.
    pub nodes: Buffer<u32>,
    /// The trees that are solved directly only while they are torn.
    torn: Buffer<Tree>,
    /// By body slot, its node once a walk has reached it.
    node_of: Buffer<u32>,
    /// Scratch for the joints of one body, and for those that close the loops of one linkage.
    own: Buffer<u32>,
    closing: Buffer<u32>,
}

impl Linkages {
    pub fn new(memory: &Memory) -> Self {
        let [joints, nodes, node_of, own, closing] = std::array::from_fn(|_| Buffer::new(memory));
        let [trees, torn] = std::array::from_fn(|_| Buffer::new(memory));
        Self { trees, torn, branches: Buffer::new(memory), joints, nodes, node_of, own, closing }
    }

    /// Finds the trees again if joints have changed, or a torn one is whole. Their order and their shapes follow from slots alone.
    pub fn refresh(&mut self, store: &mut Store) -> Result<()> {
        if !store.caches.is_stale(Cache::Linkages)
            && self.torn.iter().all(|tree| is_torn(store, &self.joints[tree.branches()]))
        {
            return Ok(());
        }
        let joints = store.graph.joints.len();
        store.caches.note(Change::Joints);
        self.trees.reserve(joints)?;
        self.torn.reserve(joints)?;
        self.branches.reserve(joints)?;
        [&mut self.joints, &mut self.own, &mut self.closing].into_iter().try_for_each(|slots| slots.reserve(joints))?;
        self.nodes.reserve(2 * joints + 1)?;
        self.node_of.clear();
        self.node_of.extend_to(store.graph.bodies.len(), NONE)?;
        self.trees.clear();
        self.torn.clear();
        self.branches.clear();
        self.joints.clear();
        self.nodes.clear();
        store.graph.joints.edges.iter_mut().for_each(|joint| joint.is_direct = false);
        for root in 0..store.graph.bodies.len() as u32 {
            if self.node_of[root as usize] == NONE && store.graph.is_dynamic(root) && store.graph.is_jointed(root) {
                self.add_tree(store, root);
            }
        }
        self.joints.iter().for_each(|&slot| store.graph.joints.edges[slot as usize].is_direct = true);
        mark_true_spins(store);
        store.caches.note_rebuilt(Cache::Linkages);
        store.caches.note(Change::JointSolver);
        Ok(())
    }

    /// Keeps the linkage of a body, unless the sweeps are to have it.
    fn add_tree(&mut self, store: &Store, root: u32) {
        let (first_branch, first_node) = (self.branches.len(), self.nodes.len());
        self.walk(store, root);
        for index in 0..self.closing.len() {
            let slot = self.closing[index];
            let nodes = store.graph.joints.edges[slot as usize].bodies.map(|body| self.node_of[body as usize]);
            self.add_branch(store, slot, nodes, 0);
        }
        let closing_rows: u32 =
            self.closing.iter().map(|&slot| store.joints.info[slot as usize].rows.count_ones()).sum();
        let (joints, bodies) = (&self.joints[first_branch..], &self.nodes[first_node..]);
        let is_soft = store.settings.joint_hertz < Settings::RIGID_HERTZ;
        let is_swept = is_soft || closing_rows > MOST_CLOSING_ROWS || is_limp(store, bodies, joints);
        if joints.is_empty() || (is_swept && (closing_rows > MOST_TORN_ROWS || !is_torn(store, joints))) {
            self.branches.truncate(first_branch);
            self.joints.truncate(first_branch);
            self.nodes.truncate(first_node);
        } else {
            let tree = Tree {
                branches: [first_branch as u32, self.branches.len() as u32],
                nodes: [first_node as u32, self.nodes.len() as u32],
                bodies: bodies.iter().filter(|&&body| store.graph.is_dynamic(body)).count() as u32,
                is_slender: bodies.iter().any(|&body| store.bodies.info[body as usize].is_slender()),
            };
            self.trees.push(tree);
            if is_swept {
                self.torn.push(tree);
            }
            self.branches[first_branch..].reverse();
            self.joints[first_branch..].reverse();
        }
    }

    /// Adds a linkage's nodes and the branches of its tree, breadth first, and lists the joints that are left over.
    fn walk(&mut self, store: &Store, root: u32) {
        let (first_node, graph) = (self.nodes.len(), &store.graph);
        self.node_of[root as usize] = 0;
        self.nodes.push(root);
        self.closing.clear();
        for node in 0.. {
            let Some(&body) = self.nodes.get(first_node + node as usize) else { break };
            if !graph.is_dynamic(body) {
                continue;
            }
            self.own.clear();
            graph
                .joints_of(body)
                .filter(|&(slot, _)| graph.joints.edges[slot as usize].color != UNSOLVED)
                .for_each(|(slot, side)| self.own.push(2 * slot + side as u32));
            self.own.sort_unstable();
            for index in 0..self.own.len() {
                let (slot, side) = (self.own[index] / 2, self.own[index] as usize % 2);
                let other = graph.joints.edges[slot as usize].bodies[1 - side];
                if self.node_of[other as usize] == NONE {
                    let mut nodes = [(self.nodes.len() - first_node) as u32; 2];
                    if graph.is_dynamic(other) {
                        self.node_of[other as usize] = nodes[0];
                    }
                    nodes[side] = node;
                    self.nodes.push(other);
                    self.add_branch(store, slot, nodes, side as u8);
                } else if self.node_of[other as usize] > node {
                    self.closing.push(slot);
                }
            }
        }
    }

    fn add_branch(&mut self, store: &Store, slot: u32, nodes: [u32; 2], parent: u8) {
        let info = &store.joints.info[slot as usize];
        self.branches.push(Branch { nodes, parent, kernel: info.kernel, rows: info.rows });
        self.joints.push(slot);
    }
}

fn is_torn(store: &Store, joints: &[u32]) -> bool {
    joints.iter().any(|&slot| store.joints.records[slot as usize].tear > 0.0)
}

/// Tells the kernels which bodies must keep their true spin: all that are jointed, but for the slender ones of a tree.
fn mark_true_spins(Store { graph, bodies, .. }: &mut Store) {
    for (thresholds, &body) in bodies.rows.thresholds.iter_mut().zip(bodies.rows.order.slots.iter()) {
        let mut edges = graph.joints_of(body).map(|(slot, _)| &graph.joints.edges[slot as usize]);
        let is_slender = bodies.info[body as usize].is_slender();
        thresholds.keeps_spin = f32::from(edges.any(|edge| edge.color != UNSOLVED && !(edge.is_direct && is_slender)));
    }
}
