//! A bounding-box tree for the shapes that do not move: static and sleeping ones.
//!
//! It is a Hilbert R-tree (Kamel and Faloutsos, 1994): a B+ tree whose leaves are sorted by a [`key`] made of their
//! size and their place along a space-filling curve, and whose entries carry the box around all below them. So
//! neighbours in the tree are neighbours in the world, whatever the order in which they came. All leaves are at one
//! depth, and an edit is a search by integer and a few moves, with no heuristic to degrade.

mod key;
#[cfg(feature = "d3")]
mod nearest;
mod node;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use search::Twig;
use talux_kernels::boxes::Bounds;

use self::node::{Entry, FANOUT, MIN_FILL, NONE, Node};
use super::Region;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;

/// A set of boxes, each with an item of the caller's. The order in which a search meets them is not specified.
pub(crate) struct Tree<const N: usize> {
    nodes: Buffer<Node<N>>,
    /// For each leaf, the node that holds it. For a free leaf, the next free one.
    homes: Buffer<u32>,
    root: u32,
    free_node: u32,
    free_leaf: u32,
    len: usize,
    /// See [`Broad::origin`](super::Broad::origin).
    pub(super) origin: [f64; N],
}

mirror!([const N: usize] Tree<N> {
    parts: nodes, homes;
    values: root, free_node, free_leaf, len, origin;
});

impl<const N: usize> Tree<N> {
    pub fn new(memory: &Memory) -> Self {
        let (nodes, homes) = (Buffer::new(memory), Buffer::new(memory));
        Self { nodes, homes, root: NONE, free_node: NONE, free_leaf: NONE, len: 0, origin: [0.0; N] }
    }

    /// Makes room for `leaves` in all. While there are no more, no edit allocates.
    pub fn reserve(&mut self, leaves: usize) -> Result<()> {
        // With at least f entries in every node but the root, the levels under that hold at most n/f + n/f² + … nodes.
        let levels = std::iter::successors(Some(leaves / MIN_FILL), |nodes| Some(nodes / MIN_FILL));
        self.nodes.reserve(leaves.min(1) + levels.take_while(|&nodes| nodes > 1).sum::<usize>())?;
        self.homes.reserve(leaves)
    }

    /// The number of leaves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds a box, in room that was reserved, and returns the leaf by which to remove it.
    pub fn insert(&mut self, bounds: impl Region<N>, item: u32) -> u32 {
        let bounds = bounds.seen_from(self.origin);
        let (key, leaf) = (key::of(bounds), self.new_leaf());
        if self.root == NONE {
            self.root = self.new_node(0);
        }
        let mut at = self.root;
        loop {
            let node = &mut self.nodes[at as usize];
            let rank = node.rank(key);
            if node.height == 0 {
                self.place(at, rank, Entry { bounds, key, child: leaf, item });
                return leaf;
            }
            let branch = &mut node.entries[rank.saturating_sub(1)];
            branch.bounds = branch.bounds.union(bounds);
            branch.key = branch.key.min(key);
            at = branch.child;
        }
    }

    /// Removes a leaf that [`insert`](Self::insert) returned.
    pub fn remove(&mut self, leaf: u32) {
        let mut at = std::mem::replace(&mut self.homes[leaf as usize], self.free_leaf);
        self.free_leaf = leaf;
        self.len -= 1;
        let node = &mut self.nodes[at as usize];
        node.remove(node.slot_of(leaf));
        while at != self.root {
            let Node { parent, len, .. } = self.nodes[at as usize];
            let slot = self.nodes[parent as usize].slot_of(at);
            if usize::from(len) < MIN_FILL {
                self.refill(parent, slot.saturating_sub(1));
            } else if !self.refit(parent, slot) {
                return;
            }
            at = parent;
        }
        let root = &self.nodes[at as usize];
        if root.height > 0 && root.len == 1 {
            self.root = root.entries[0].child;
            self.release(at);
        }
    }

    /// Puts `entry` at `slot` of a node whose ancestors already cover it, splitting full nodes on the way up.
    fn place(&mut self, mut at: u32, mut slot: usize, mut entry: Entry<N>) {
        const HALF: usize = FANOUT / 2;
        while usize::from(self.nodes[at as usize].len) == FANOUT {
            if self.shed(at, slot, entry) {
                return;
            }
            let height = self.nodes[at as usize].height;
            let sibling = self.new_node(height);
            for from in HALF..FANOUT {
                self.attach(sibling, from - HALF, self.nodes[at as usize].entries[from]);
            }
            self.nodes[at as usize].truncate(HALF);
            if slot <= HALF {
                self.attach(at, slot, entry);
            } else {
                self.attach(sibling, slot - HALF, entry);
            }
            if at == self.root {
                self.root = self.new_node(height + 1);
                self.attach(self.root, 0, self.summary(at));
            }
            let parent = self.nodes[at as usize].parent;
            let own_slot = self.nodes[parent as usize].slot_of(at);
            self.refit(parent, own_slot);
            (at, slot, entry) = (parent, own_slot + 1, self.summary(sibling));
        }
        self.attach(at, slot, entry);
    }

    /// Puts `entry` at `slot` of a full node, if a neighbour has room for the entry at its end. Splits alone would leave the
    /// nodes of a chain half empty, since its links come in order.
    fn shed(&mut self, at: u32, slot: usize, entry: Entry<N>) -> bool {
        if at == self.root {
            return false;
        }
        let parent = self.nodes[at as usize].parent;
        let (own, siblings) = (self.nodes[parent as usize].slot_of(at), self.nodes[parent as usize].used());
        let len_of = |side: usize| siblings.get(side).map_or(FANOUT, |it| self.nodes[it.child as usize].len.into());
        let Some(side) = [own.wrapping_sub(1), own + 1].into_iter().find(|&side| len_of(side) < FANOUT) else {
            return false;
        };
        let (neighbor, place) = (siblings[side].child, if side < own { len_of(side) } else { 0 });
        let shed = match (side < own, slot) {
            (true, 0) | (false, FANOUT) => entry,
            (is_before, _) => {
                let shed = self.nodes[at as usize].remove(if is_before { 0 } else { FANOUT - 1 });
                self.attach(at, slot - usize::from(is_before), entry);
                shed
            }
        };
        self.attach(neighbor, place, shed);
        self.refit(parent, own);
        self.refit(parent, side);
        true
    }

    /// The box around all the leaves.
    pub fn bounds(&self) -> Bounds<N> {
        if self.len == 0 { Bounds::EMPTY } else { self.nodes[self.root as usize].bounds() }
    }

    /// Merges the children of `parent` at `slot` and the slot after, or passes an entry to the one that is short.
    fn refill(&mut self, parent: u32, slot: usize) {
        let [left, right] = [slot, slot + 1].map(|slot| self.nodes[parent as usize].entries[slot].child);
        let [left_len, right_len] = [left, right].map(|node| usize::from(self.nodes[node as usize].len));
        if left_len + right_len <= FANOUT {
            for from in 0..right_len {
                self.attach(left, left_len + from, self.nodes[right as usize].entries[from]);
            }
            self.nodes[parent as usize].remove(slot + 1);
            self.release(right);
        } else {
            let (donor, from, taker, to) =
                if left_len < right_len { (right, 0, left, left_len) } else { (left, left_len - 1, right, 0) };
            let entry = self.nodes[donor as usize].remove(from);
            self.attach(taker, to, entry);
            self.refit(parent, slot + 1);
        }
        self.refit(parent, slot);
    }

    /// Puts `entry` in a node that has room, and tells its child where it now lives.
    #[inline]
    fn attach(&mut self, at: u32, slot: usize, entry: Entry<N>) {
        let node = &mut self.nodes[at as usize];
        node.insert(slot, entry);
        if node.height == 0 {
            self.homes[entry.child as usize] = at;
        } else {
            self.nodes[entry.child as usize].parent = at;
        }
    }

    /// Brings an entry of an inner node up to date with its child, and says whether its box changed.
    #[inline]
    fn refit(&mut self, at: u32, slot: usize) -> bool {
        let fresh = self.summary(self.nodes[at as usize].entries[slot].child);
        std::mem::replace(&mut self.nodes[at as usize].entries[slot], fresh).bounds != fresh.bounds
    }

    /// The entry that stands for a node in its parent.
    #[inline]
    fn summary(&self, at: u32) -> Entry<N> {
        let node = &self.nodes[at as usize];
        Entry { bounds: node.bounds(), key: node.entries[0].key, child: at, item: NONE }
    }

    fn new_leaf(&mut self) -> u32 {
        self.len += 1;
        let leaf = self.free_leaf;
        if leaf == NONE {
            self.homes.push(NONE);
            return self.homes.len() as u32 - 1;
        }
        self.free_leaf = self.homes[leaf as usize];
        leaf
    }

    fn new_node(&mut self, height: u8) -> u32 {
        let at = self.free_node;
        if at == NONE {
            self.nodes.push(Node::new(height));
            return self.nodes.len() as u32 - 1;
        }
        self.free_node = self.nodes[at as usize].parent;
        self.nodes[at as usize] = Node::new(height);
        at
    }

    fn release(&mut self, at: u32) {
        self.nodes[at as usize].parent = std::mem::replace(&mut self.free_node, at);
    }
}
