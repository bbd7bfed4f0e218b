//! Where the inner regions begin and end. The cuts follow the load that the last regions were found to have.

use std::ops::Range;

use talux_kernels::BLOCK;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::schedule::batches::Batch;
use crate::schedule::group::gaps;

/// Moving a cut moves bodies to another core, so it waits until a region has this many percent of its share.
const UNEVEN: u64 = 103;

pub(super) struct Cuts {
    /// The work that each block of rows gave its inner region.
    pub weights: Buffer<u16>,
    /// The blocks at which the inner regions after the first start, unless they are to be found again.
    starts: Buffer<usize>,
}

/// The blocks of rows that are wholly outside the batches. A cut before one falls within no batch, and within no cache line.
fn free_blocks(rows: Range<usize>, batches: &[Batch]) -> impl Iterator<Item = usize> {
    gaps(rows, batches).flat_map(|rows| rows.start.div_ceil(BLOCK)..rows.end / BLOCK)
}

impl Cuts {
    pub fn new(memory: &Memory) -> Self {
        Self { weights: Buffer::new(memory), starts: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, rows: usize, regions: usize) -> Result<()> {
        self.weights.extend_to(rows.div_ceil(BLOCK), 1)?;
        self.starts.reserve(regions)
    }

    /// Whether the last review has asked for new cuts.
    pub fn are_due(&self) -> bool {
        self.starts.is_empty()
    }

    /// Calls `add` with up to `count` runs of about equal weight, which make up all the `rows`.
    pub fn divide_rows(&mut self, rows: usize, batches: &[Batch], count: usize, mut add: impl FnMut(Range<usize>)) {
        let is_free = |&block: &usize| gaps(0..rows, batches).any(|gap| gap.contains(&(block * BLOCK)));
        if self.starts.len() + 1 != count || !self.starts.iter().all(is_free) {
            let weight = |block: usize| u64::from(self.weights[block]);
            let (total, mut before) = (free_blocks(0..rows, batches).map(weight).sum::<u64>(), 0);
            self.starts.clear();
            for block in free_blocks(0..rows, batches) {
                let made = self.starts.len() + 1;
                if made < count && before > 0 && (before + weight(block) / 2) * count as u64 >= total * made as u64 {
                    self.starts.push(block);
                }
                before += weight(block);
            }
        }
        let mut start = 0;
        for end in self.starts.iter().map(|block| block * BLOCK).chain([rows]) {
            add(std::mem::replace(&mut start, end)..end);
        }
    }

    /// Has the rows divided again next time, if the `inner` regions have turned out uneven.
    pub fn review(&mut self, inner: &[Batch], batches: &[Batch]) {
        let blocks = |region: &Batch| free_blocks(region.rows(), region.among(batches));
        let weights = inner.iter().map(|region| blocks(region).map(|block| u64::from(self.weights[block])).sum());
        let (total, most) = weights.fold((0, 0), |(total, most), weight: u64| (total + weight, weight.max(most)));
        if 100 * most * inner.len() as u64 > UNEVEN * total {
            self.starts.clear();
        }
    }
}
