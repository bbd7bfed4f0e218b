//! Which pairs of shapes are in contact. It is only ever asked, never walked, so its order reaches no result.
//!
//! The search for pairs asks about every overlap of boxes, and half the answers are yes. A hash table makes that a
//! cache miss and a mispredicted branch. Here a pair is listed in half a cache line beside its lower shape, and only
//! the pairs of a shape that touches very many others spill into a table.

use bytemuck::{Pod, Zeroable};
use wide::i32x4;

use super::pair_set::{PairSet, pair};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;

/// Marks a free place: slot zero is never the higher of a pair.
const FREE: u32 = 0;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
struct Listed {
    higher: [u32; 7],
    /// How many more are in the table.
    spilled: u32,
}

impl Listed {
    /// A bit for each place that holds `shape`.
    #[inline]
    fn places_of(&self, shape: u32) -> u32 {
        let [low, high] = bytemuck::cast::<_, [i32x4; 2]>(*self);
        let places = |half: i32x4| half.simd_eq(i32x4::splat(shape as i32)).to_bitmask();
        (places(low) | places(high) << 4) & ((1 << self.higher.len()) - 1)
    }
}

pub(crate) struct Partners {
    /// By shape slot.
    listed: Buffer<Listed>,
    table: PairSet,
    spilled: usize,
}

mirror!(Partners {
    parts: listed, table;
    values: spilled;
});

impl Partners {
    pub fn new(memory: &Memory) -> Self {
        Self { listed: Buffer::new(memory), table: PairSet::new(memory), spilled: 0 }
    }

    /// Makes a place for each shape. Left to the first contact, that would be a spike in a step of a large map.
    pub fn reserve_shapes(&mut self, slots: usize) -> Result<()> {
        self.listed.extend_to(slots, Listed::default())
    }

    /// Makes room for the pairs with these keys, which are in order.
    pub fn reserve(&mut self, keys: &[u64]) -> Result<()> {
        let mut spilling = 0;
        for keys in keys.chunk_by(|&a, &b| pair(a)[0] == pair(b)[0]) {
            let free = self.listed[pair(keys[0])[0] as usize].places_of(FREE).count_ones();
            spilling += keys.len().saturating_sub(free as usize);
        }
        self.table.reserve(self.spilled + spilling)
    }

    /// Makes room for any so many pairs.
    pub fn take_memory(&mut self, pairs: usize) -> Result<()> {
        self.table.reserve(pairs)
    }

    #[inline(always)]
    pub fn contains(&self, key: u64) -> bool {
        let [lower, higher] = pair(key);
        let listed = &self.listed[lower as usize];
        (listed.places_of(higher) != 0) | (listed.spilled > 0 && self.table.contains(key))
    }

    /// Starts to take the place of a pair that is to be inserted or removed from other cores.
    #[inline]
    pub fn expect_change(&self, key: u64) {
        talux_kernels::prefetch_to_write(self.listed.as_ptr().wrapping_add(pair(key)[0] as usize));
        if self.spilled > self.listed.len() {
            self.table.expect(key);
        }
    }

    #[inline]
    pub fn insert(&mut self, key: u64) {
        let [lower, higher] = pair(key);
        let listed = &mut self.listed[lower as usize];
        let first = listed.places_of(FREE).trailing_zeros();
        if let Some(place) = listed.higher.get_mut(first as usize) {
            *place = higher;
        } else {
            listed.spilled += 1;
            self.spilled += 1;
            self.table.insert(key);
        }
    }

    #[inline]
    pub fn remove(&mut self, key: u64) {
        let [lower, higher] = pair(key);
        let listed = &mut self.listed[lower as usize];
        let first = listed.places_of(higher).trailing_zeros();
        if let Some(place) = listed.higher.get_mut(first as usize) {
            *place = FREE;
        } else {
            listed.spilled -= 1;
            self.spilled -= 1;
            self.table.remove(key);
        }
    }
}
