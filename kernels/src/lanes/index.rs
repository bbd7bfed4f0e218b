//! The ways in which the slots of a block can name items of a column.

use bytemuck::{Pod, Zeroable};

use super::{BLOCK, Ids, Lanes};

/// An index for each slot of a block.
pub(crate) trait Index {
    /// The byte offset of the item that `slot` names, in a column of items of `stride` bytes, which is even.
    fn offset(&self, slot: usize, stride: usize) -> usize;

    #[inline(always)]
    fn index(&self, slot: usize) -> u32 {
        (self.offset(slot, 2) / 2) as u32
    }
}

/// Where each slot of a block is to be read. Unlike an [`Index`], it need not stay within one column.
pub(crate) trait Locate {
    /// # Safety
    /// If it names items of a column, that must start at `base` and have the item.
    unsafe fn address(&self, base: *const u8, slot: usize, stride: usize) -> *const u8;
}

impl<I: Index> Locate for I {
    #[inline(always)]
    unsafe fn address(&self, base: *const u8, slot: usize, stride: usize) -> *const u8 {
        // SAFETY: promised by the caller.
        unsafe { base.add(self.offset(slot, stride)) }
    }
}

impl Index for Ids {
    /// The read is volatile so that it stays a plain load. Left alone, the compiler multiplies all the indices in a
    /// vector and then extracts them one by one, which can make a sweep a third slower.
    #[inline(always)]
    fn offset(&self, slot: usize, stride: usize) -> usize {
        // SAFETY: the pointer comes from a reference.
        unsafe { std::ptr::read_volatile(&self[slot % BLOCK]) as usize * stride }
    }
}

/// A whole block of items, from this one on.
pub(crate) struct Consecutive(pub usize);

impl Index for Consecutive {
    #[inline(always)]
    fn offset(&self, slot: usize, stride: usize) -> usize {
        (self.0 + slot) * stride
    }
}

/// The rows of a block's bodies, for the sweeps, which use them many times.
///
/// They are kept doubled. A body column has 16 bytes a row, and an address can scale its index by 8 for free.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct BodyRows(Ids);

impl BodyRows {
    /// The row of the body in `slot`.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> u32 {
        self.0[slot] / 2
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: usize, row: u32) {
        // SAFETY: the pointer comes from a reference. The write is volatile, or the compiler would build a vector of rows
        // lane by lane, which takes longer.
        unsafe { std::ptr::write_volatile(&mut self.0[slot], 2 * row) };
    }
}

impl Index for BodyRows {
    #[inline(always)]
    fn offset(&self, slot: usize, stride: usize) -> usize {
        self.0.offset(slot, stride / 2)
    }
}

/// The indices of one vector, read once for several gathers. Their first slot is 0, wherever they came from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held([usize; BLOCK]);

impl Held {
    #[inline(always)]
    pub fn new<L: Lanes>(ids: &Ids, at: usize) -> Self {
        Self::scaled::<L>(ids, at, 2)
    }

    #[inline(always)]
    pub fn rows<L: Lanes>(rows: &BodyRows, at: usize) -> Self {
        Self::scaled::<L>(&rows.0, at, 1)
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, index: u32) {
        self.0[lane] = 2 * index as usize;
    }

    /// Copies them to the vector that starts at slot `at` of a block.
    #[inline(always)]
    pub fn store<L: Lanes>(&self, rows: &mut BodyRows, at: usize) {
        for (row, &held) in rows.0[at..at + L::WIDTH].iter_mut().zip(&self.0) {
            // SAFETY: the pointer comes from a reference. The write is volatile as that of `BodyRows` is.
            unsafe { std::ptr::write_volatile(row, held as u32) };
        }
    }

    /// Like [`BodyRows`], it keeps them doubled.
    #[inline(always)]
    fn scaled<L: Lanes>(ids: &Ids, at: usize, scale: usize) -> Self {
        let mut held = [0; BLOCK];
        for (held, id) in held.iter_mut().zip(&ids[at..at + L::WIDTH]) {
            // SAFETY: the pointer comes from a reference. The read is volatile as that of `Ids` is.
            *held = unsafe { std::ptr::read_volatile(id) } as usize * scale;
        }
        Self(held)
    }
}

impl Index for Held {
    #[inline(always)]
    fn offset(&self, slot: usize, stride: usize) -> usize {
        self.0[slot % BLOCK] * (stride / 2)
    }
}
