//! Disjoint sets of indices.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;

pub(super) struct Sets {
    /// For each index, one that is in its set and is no greater.
    parents: Buffer<u32>,
}

impl Sets {
    pub fn new(memory: &Memory) -> Self {
        Self { parents: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, len: usize) -> Result<()> {
        self.parents.reserve(len)
    }

    /// Puts each of `len` indices in a set of its own, in room that was reserved.
    pub fn reset(&mut self, len: usize) {
        self.parents.clear();
        (0..len as u32).for_each(|index| self.parents.push(index));
    }

    /// The least index in the same set, which does not depend on the order of the joins.
    pub fn first(&mut self, mut index: u32) -> u32 {
        while self.parents[index as usize] != index {
            let grandparent = self.parents[self.parents[index as usize] as usize];
            self.parents[index as usize] = grandparent;
            index = grandparent;
        }
        index
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.first(one), self.first(other));
        self.parents[one.max(other) as usize] = one.min(other);
    }
}
