//! Hands out slots and generations.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::{Error, Result};
use crate::base::mirror::mirror;

/// Lists keep a side in a link's lowest bit, so a slot has 31.
const MAX_SLOTS: usize = 1 << 31;

/// A slot's generation is odd while it is in use, so no id is zero. The most recently freed slot is used first.
pub(crate) struct Slots {
    pub generations: Buffer<u32>,
    pub free: Buffer<u32>,
    pub live: usize,
    /// The most slots that there may be and what they are for, if that is fixed.
    pub limit: Option<(usize, &'static str)>,
    /// The bits of a slot that count within its own world, which are all unless the store is a pack of several.
    pub own_bits: u32,
}

mirror!(Slots {
    parts: generations, free;
    values: live, limit, own_bits;
});

impl Slots {
    /// The generation of a slot that is never used again.
    pub const RETIRED: u32 = u32::MAX - 1;

    pub fn new(memory: &Memory) -> Self {
        Self { generations: Buffer::new(memory), free: Buffer::new(memory), live: 0, limit: None, own_bits: u32::MAX }
    }

    /// Makes room for `more` to be taken, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let total = self.generations.len().saturating_add(more.saturating_sub(self.free.len()));
        if let Some((_, what)) = self.limit.filter(|&(most, _)| total > most) {
            return Err(Error::Full(what));
        }
        if total >= MAX_SLOTS {
            return Err(Error::OutOfMemory);
        }
        self.generations.reserve(total)?;
        self.free.reserve(total)?;
        Ok(total)
    }

    /// Refuses to have more than `most` slots from now on.
    pub fn limit(&mut self, most: usize, what: &'static str) -> Result<()> {
        self.limit = Some((most, what));
        self.reserve(0).map(drop)
    }

    /// How many more can be taken within the limit, or zero without one.
    pub fn room(&self) -> usize {
        self.limit.map_or(0, |(most, _)| most - self.generations.len() + self.free.len())
    }

    pub fn take(&mut self) -> u32 {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.generations.push(0);
            self.generations.len() as u32 - 1
        });
        self.generations[slot as usize] += 1;
        self.live += 1;
        slot
    }

    /// Frees a slot, or retires it if its generation would soon wrap.
    pub fn release(&mut self, slot: u32) {
        let generation = &mut self.generations[slot as usize];
        *generation += 1;
        if *generation < Self::RETIRED {
            self.free.push(slot);
        }
        self.live -= 1;
    }

    /// Has the free slots be used lowest first, as those of a new world are.
    pub fn start_over(&mut self) {
        self.free.sort_unstable();
        self.free.reverse();
    }

    /// The bits of the id of what is in `slot`.
    #[inline]
    pub fn id(&self, slot: u32) -> u64 {
        u64::from(self.generations[slot as usize]) << 32 | u64::from(slot)
    }

    /// The same as its own world knows it.
    #[inline]
    pub fn own_id(&self, slot: u32) -> u64 {
        self.as_own(self.id(slot))
    }

    /// An id, which may be stale, as its own world knows it.
    #[inline]
    pub fn as_own(&self, id: u64) -> u64 {
        id & !u64::from(!self.own_bits)
    }

    /// The slot that an id names, if it is still alive.
    #[inline]
    pub fn find(&self, id: u64) -> Option<u32> {
        let (slot, generation) = (id as u32, (id >> 32) as u32);
        (generation % 2 == 1 && self.generations.get(slot as usize) == Some(&generation)).then_some(slot)
    }

    pub fn is_live(&self, slot: u32) -> bool {
        self.generations[slot as usize] % 2 == 1
    }

    /// The slots in use, in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.generations.iter()).filter(|(_, generation)| *generation % 2 == 1).map(|(slot, _)| slot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_retires_before_its_generation_wraps() {
        let mut slots = Slots::new(&Memory::default());
        slots.reserve(2).unwrap();
        let slot = slots.take();
        slots.generations[slot as usize] = u32::MAX - 2;
        let old = slots.id(slot);
        slots.release(slot);
        assert_ne!(slots.take(), slot);
        assert_eq!(slots.find(old), None);
    }
}
