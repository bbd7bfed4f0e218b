//! Packs the constraints of one colour and kernel into blocks, group after group.

use std::ops::Range;

use talux_kernels::{BLOCK, Ids, Isa};

use super::group::Run;
use super::regions::{Class, MOST_PER_TIER, Regions, TIERS};
use crate::graph::rows::Owned;

/// One for the common group, and one for each region of the border.
const BUCKETS: usize = 1 + (TIERS - 1) * MOST_PER_TIER;

/// Fills a room among the ids.
pub(super) struct Packer<'a> {
    blocks: &'a mut [Ids],
    /// Where the room starts among all the ids.
    first: usize,
    /// How many of its blocks are taken.
    used: usize,
}

impl<'a> Packer<'a> {
    pub fn new(blocks: &'a mut [Ids], first: usize) -> Self {
        Self { blocks, first, used: 0 }
    }

    fn rest(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.blocks[self.used..])
    }

    /// Takes the blocks for the next `len` ids, which have been written, and repeats the last to the end of its block.
    fn close(&mut self, len: usize) -> Run {
        let (run, ids) = (Run { first: self.first + self.used, len }, self.rest());
        if let Some(&last) = ids[..len].last() {
            ids[len..run.blocks() * BLOCK].fill(last);
        }
        self.used += run.blocks();
        run
    }

    /// Adds a run of these slots.
    pub fn add(&mut self, slots: impl Iterator<Item = u32>) -> Run {
        let ids = self.rest();
        let len = slots.enumerate().map(|(index, slot)| ids[index] = slot).count();
        self.close(len)
    }

    /// Adds a run of the contacts of a colour that some rows own. It needs a block to spare.
    pub fn add_owned(
        &mut self,
        isa: Isa,
        (owned, color): (&[Owned], usize),
        rows: &mut dyn Iterator<Item = Range<usize>>,
    ) -> Run {
        let ids = self.rest();
        let len = rows.fold(0, |len, rows| len + isa.pack_ids(owned, color, rows, &mut ids[len..]));
        self.close(len)
    }

    /// Adds the common group's run of a class, which it returns, and those of the regions, which it gives to `put` with
    /// their indices.
    pub fn add_sifted(&mut self, regions: &Regions, class: Class, mut put: impl FnMut(usize, Run)) -> Run {
        // A counting sort of what the inner regions have left. The common group has the first bucket.
        let (border, mut lens) = (regions.of_tier(0).end..regions.len(), [0_usize; BUCKETS]);
        regions.sieve.for_each_deferred(class, |bucket, _| lens[bucket] += 1);
        let (lens, mut next, mut start) = (&lens[..=border.len()], [0; BUCKETS], 0);
        for (next, len) in next.iter_mut().zip(lens) {
            (*next, start) = (start, start + len.next_multiple_of(BLOCK));
        }
        let ids = self.rest();
        regions.sieve.for_each_deferred(class, |bucket, slot| {
            ids[next[bucket]] = slot;
            next[bucket] += 1;
        });
        let common = self.close(lens[0]);
        border.zip(&lens[1..]).for_each(|(index, &len)| put(index, self.close(len)));
        regions.sieve.inner(class).enumerate().for_each(|(index, slots)| put(index, self.add(slots.iter().copied())));
        common
    }
}
