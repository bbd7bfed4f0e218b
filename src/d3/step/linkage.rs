//! Linkages: the dynamic bodies that joints connect, and which of them the direct solver takes.
//!
//! It takes a tree of a linkage's joints, with all those to static and kinematic bodies. The few that close loops among the
//! dynamic bodies stay with the sweeps.

use std::ops::Range;

use talux_kernels::d3::joint::direct::Branch;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::{max, min};
use crate::base::id::NONE;
use crate::d3::def::{JointKind, Settings};
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::graph::caches::{Cache, Change};
use crate::graph::colors::UNSOLVED;

/// A linkage with more loops than this is a net, which shares its load out and is left to the sweeps.
const MOST_LOOPS: usize = 32;
/// The fewest bodies of a limp linkage. Fewer, such as a cart on four wheels, cannot fold under a load.
const LIMP_BODIES: usize = 6;
/// The most joints on a body of a limp linkage. The sweeps cannot hold a hub of more steady while it spins.
const LIMP_JOINTS: usize = 4;
/// The greatest ratio of masses in a limp linkage.
const LIMP_RATIO: f32 = 16.0;
/// The farthest that an anchor of a limp linkage is from a body, as a multiple of its reach. A longer arm is a lever.
const LIMP_ARM: f32 = 1.5;
/// A motor that gives the lighter body less than this angular acceleration, in rad/s², leaves a hinge limp.
const LIMP_DRIVE: f32 = 500.0;

/// A linkage that is solved directly.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    first_branch: u32,
    first_node: u32,
    joints: u32,
    /// How many of its bodies are dynamic.
    pub bodies: u32,
}

impl Tree {
    pub fn branches(&self) -> Range<usize> {
        self.first_branch as usize..(self.first_branch + self.joints) as usize
    }

    pub fn nodes(&self) -> Range<usize> {
        self.first_node as usize..(self.first_node + self.joints + 1) as usize
    }
}

pub(super) struct Linkages {
    pub trees: Buffer<Tree>,
    /// Each tree's, leaves first, and the slots of their joints.
    pub branches: Buffer<Branch>,
    pub joints: Buffer<u32>,
    /// The slot of the body at each node. A tree's first is its root, which is dynamic.
    pub nodes: Buffer<u32>,
    /// By body slot, its node once a walk has reached it, and scratch for the joints of one body.
    node_of: Buffer<u32>,
    own: Buffer<u32>,
}

impl Linkages {
    pub fn new(memory: &Memory) -> Self {
        let [joints, nodes, node_of, own] = std::array::from_fn(|_| Buffer::new(memory));
        Self { trees: Buffer::new(memory), branches: Buffer::new(memory), joints, nodes, node_of, own }
    }

    /// Finds the trees again if joints have changed. Their order and their shapes follow from slots alone.
    pub fn refresh(&mut self, store: &mut Store) -> Result<()> {
        if !store.caches.is_stale(Cache::Linkages) {
            return Ok(());
        }
        let joints = store.graph.joints.len();
        self.trees.reserve(joints)?;
        self.branches.reserve(joints)?;
        [&mut self.joints, &mut self.own].into_iter().try_for_each(|slots| slots.reserve(joints))?;
        self.nodes.reserve(2 * joints + 1)?;
        self.node_of.clear();
        self.node_of.extend_to(store.graph.bodies.len(), NONE)?;
        self.trees.clear();
        self.branches.clear();
        self.joints.clear();
        self.nodes.clear();
        store.graph.joints.edges.iter_mut().for_each(|joint| joint.is_direct = false);
        for root in
            (0..store.graph.bodies.len() as u32).take_while(|_| store.settings.joint_hertz >= Settings::RIGID_HERTZ)
        {
            if self.node_of[root as usize] == NONE && store.graph.is_dynamic(root) && store.graph.is_jointed(root) {
                self.add_tree(store, root);
            }
        }
        self.joints.iter().for_each(|&slot| store.graph.joints.edges[slot as usize].is_direct = true);
        store.caches.note_rebuilt(Cache::Linkages);
        store.caches.note(Change::JointSolver);
        Ok(())
    }

    /// Walks a linkage breadth first, and keeps its tree unless the sweeps can hold it.
    fn add_tree(&mut self, store: &Store, root: u32) {
        let (first_branch, first_node, graph) = (self.branches.len(), self.nodes.len(), &store.graph);
        let (mut loops, mut bodies, mut are_joints_limp, mut masses) = (0, 0, true, [f32::MAX, 0.0]);
        self.node_of[root as usize] = 0;
        self.nodes.push(root);
        for node in 0.. {
            let Some(&body) = self.nodes.get(first_node + node as usize) else { break };
            if !graph.is_dynamic(body) {
                continue;
            }
            let inverse_mass = store.bodies.info[body as usize].own.inverse_mass;
            (bodies, masses) = (bodies + 1, [min(masses[0], inverse_mass), max(masses[1], inverse_mass)]);
            self.own.clear();
            graph
                .joints_of(body)
                .filter(|&(slot, _)| graph.joints.edges[slot as usize].color != UNSOLVED)
                .for_each(|(slot, side)| self.own.push(2 * slot + side as u32));
            self.own.sort_unstable();
            let traits = &store.bodies.info[body as usize].traits;
            are_joints_limp &=
                self.own.len() <= LIMP_JOINTS && [traits.locks(), traits.rotation_locks] == [[false; 3]; 2];
            for (slot, side) in self.own.iter().map(|&link| (link / 2, link as usize % 2)) {
                let other = graph.joints.edges[slot as usize].bodies[1 - side];
                are_joints_limp &= graph.is_dynamic(other) && is_limp(store, slot);
                if self.node_of[other as usize] != NONE {
                    loops += usize::from(self.node_of[other as usize] > node);
                    continue;
                }
                let mut nodes = [(self.nodes.len() - first_node) as u32; 2];
                if graph.is_dynamic(other) {
                    self.node_of[other as usize] = nodes[0];
                }
                nodes[side] = node;
                self.nodes.push(other);
                self.branches.push(Branch {
                    nodes,
                    parent: side as u8,
                    kernel: store.joints.info[slot as usize].kind.kernel(),
                });
                self.joints.push(slot);
            }
        }
        // A loose thing of like parts on free joints, such as a ragdoll, cannot pass a load along a lever.
        let is_limp = are_joints_limp && bodies as usize >= LIMP_BODIES && masses[1] <= LIMP_RATIO * masses[0];
        let joints = self.branches.len() - first_branch;
        if is_limp || loops > MOST_LOOPS || joints == 0 {
            self.branches.truncate(first_branch);
            self.joints.truncate(first_branch);
            self.nodes.truncate(first_node);
        } else {
            self.branches[first_branch..].reverse();
            self.joints[first_branch..].reverse();
            self.trees.push(Tree {
                first_branch: first_branch as u32,
                first_node: first_node as u32,
                joints: joints as u32,
                bodies,
            });
        }
    }
}

fn is_limp(store: &Store, slot: u32) -> bool {
    let joint = &store.joints.records[slot as usize];
    let is_weak =
        |&body: &u32| joint.motor_torque * store.bodies.info[body as usize].own.inverse_moments[1] < LIMP_DRIVE;
    let is_near = |(&body, &anchor): (&u32, &[f32; 4])| {
        let extent = store.bodies.rows.extents[store.bodies.rows.row(body)];
        (Vec3::of(anchor) - extent.local_center.into()).length() <= LIMP_ARM * extent.reach
    };
    let is_free = store.joints.info[slot as usize].kind == JointKind::Ball
        || (joint.limits[0] < joint.limits[1] && joint.bodies.iter().all(is_weak));
    is_free && joint.bodies.iter().zip(&joint.anchors).all(is_near)
}
