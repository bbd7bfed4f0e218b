//! Where the shapes are, for pair finding and queries, with any number of axes `N`.
//!
//! Awake shapes are in a flat hierarchy that is refitted in parallel. Static and sleeping ones are in trees that a
//! step only reads, so its cost follows the awake bodies. All of it only proposes: no result depends on its layout.

pub(crate) mod awake;
pub(crate) mod cast;
mod order;
mod region;
pub(crate) mod tree;

use crate::base::buffer::Memory;
use crate::base::mirror::mirror;
use awake::Awake;
pub(crate) use region::Region;
use tree::Tree;

/// Where a shape's box is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Its body is disabled.
    Nowhere,
    /// A leaf of [`Broad::statics`].
    Static(u32),
    /// A leaf of [`Broad::sleepers`].
    Sleeping(u32),
    /// An index in [`Broad::awake`].
    Awake(u32),
}

/// Every enabled shape's box, grown by at least half the contact margin.
pub(crate) struct Broad<const N: usize> {
    pub statics: Tree<N>,
    pub sleepers: Tree<N>,
    pub awake: Awake<N>,
    /// How much wider than needed the awake boxes were made, so that they stay valid while bodies move that far.
    pub skin: f32,
}

mirror!([const N: usize] Broad<N> {
    parts: statics, sleepers, awake;
    values: skin;
});

impl<const N: usize> Broad<N> {
    pub fn new(memory: &Memory) -> Self {
        Self { statics: Tree::new(memory), sleepers: Tree::new(memory), awake: Awake::new(memory), skin: 0.0 }
    }

    pub fn remove(&mut self, place: Place) {
        match place {
            Place::Nowhere => {}
            Place::Static(leaf) => self.statics.remove(leaf),
            Place::Sleeping(leaf) => self.sleepers.remove(leaf),
            Place::Awake(index) => self.awake.remove(index),
        }
    }
}
