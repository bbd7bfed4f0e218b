//! Where the shapes are, for pair finding and queries.
//!
//! Awake shapes are in a flat hierarchy that is refitted in parallel. Static and sleeping ones are in trees that a
//! step only reads, so its cost follows the awake bodies. All of it only proposes: no result depends on its layout.

pub(crate) mod awake;
pub(crate) mod cast;
mod order;
pub(crate) mod tree;

use crate::base::buffer::Memory;
use crate::base::mirror::mirror;
use awake::Awake;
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
pub(crate) struct Broad {
    pub statics: Tree,
    pub sleepers: Tree,
    pub awake: Awake,
}

mirror!(Broad {
    parts: statics, sleepers, awake;
});

impl Broad {
    pub fn new(memory: &Memory) -> Self {
        Self { statics: Tree::new(memory), sleepers: Tree::new(memory), awake: Awake::new(memory) }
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
