//! Pairs of shapes as keys, and a hash set of them.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::Mirror;

/// A pair's place in the order in which transitions are applied. It is never zero.
#[inline]
pub(crate) fn key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// The pair that has this [`key`], the lower slot first.
#[inline]
pub(crate) fn pair(key: u64) -> [u32; 2] {
    [(key >> 32) as u32, key as u32]
}

const VACANT: u64 = 0;

/// Open addressing with linear probing, at most half full.
pub(crate) struct PairSet {
    keys: Buffer<u64>,
    memory: Memory,
}

impl PairSet {
    pub fn new(memory: &Memory) -> Self {
        Self { keys: Buffer::new(memory), memory: memory.clone() }
    }

    /// Makes room for `total` pairs.
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        if 2 * total <= self.keys.len() {
            return Ok(());
        }
        let mut keys = Buffer::new(&self.memory);
        keys.extend_to((2 * total).next_power_of_two().max(16), VACANT)?;
        let old = std::mem::replace(&mut self.keys, keys);
        old.iter().filter(|&&key| key != VACANT).for_each(|&key| self.insert(key));
        Ok(())
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (self.keys.len() - 1)
    }

    /// Where `key` is, or where it would go.
    #[inline]
    fn find(&self, key: u64) -> usize {
        let mut index = self.home(key);
        while self.keys[index] != key && self.keys[index] != VACANT {
            index = (index + 1) & (self.keys.len() - 1);
        }
        index
    }

    #[inline]
    pub fn contains(&self, key: u64) -> bool {
        !self.keys.is_empty() && self.keys[self.find(key)] == key
    }

    /// Starts to bring the place of `key`, in a set that has any, into the cache.
    #[inline]
    pub fn expect(&self, key: u64) {
        talux_kernels::prefetch(&self.keys[self.home(key)]);
    }

    #[inline]
    pub fn insert(&mut self, key: u64) {
        let index = self.find(key);
        self.keys[index] = key;
    }

    /// Removes `key`, and moves later keys back so that none is cut off from its home.
    pub fn remove(&mut self, key: u64) {
        let wrap = self.keys.len() - 1;
        let mut hole = self.find(key);
        let mut index = (hole + 1) & wrap;
        while self.keys[index] != VACANT {
            if index.wrapping_sub(self.home(self.keys[index])) & wrap >= index.wrapping_sub(hole) & wrap {
                self.keys[hole] = self.keys[index];
                hole = index;
            }
            index = (index + 1) & wrap;
        }
        self.keys[hole] = VACANT;
    }
}

impl Mirror for PairSet {
    fn reserve_like(&mut self, source: &Self) -> Result<()> {
        self.keys.reserve_exact(source.keys.len())
    }

    /// A larger table stays as large, or going back past the step in which it grew would make it grow again.
    fn copy_from(&mut self, Self { keys, memory: _ }: &Self) {
        if self.keys.len() <= keys.len() {
            self.keys.copy_from(keys);
        } else {
            self.keys.fill(VACANT);
            keys.iter().filter(|&&key| key != VACANT).for_each(|&key| self.insert(key));
        }
    }
}
