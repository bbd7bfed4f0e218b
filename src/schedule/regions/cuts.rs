//! Where the inner regions begin and end. The cuts follow the load that the last regions were found to have.

use std::ops::Range;

use talux_kernels::BLOCK;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::schedule::batches::Batch;
use crate::schedule::group::gaps;

/// Moving a cut moves bodies to another core, so it waits until a region has this much more than its share, for each
/// doubling of their number. It also changes the border, and so the weights, by about as much.
const UNEVEN: f32 = 0.03;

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

    /// Has the rows divided again next time.
    pub fn forget(&mut self) {
        self.starts.clear();
    }

    /// Calls `add` with runs that make up all the `rows`, and weigh about as `shares` do. Too few rows give fewer.
    pub fn divide_rows(&mut self, rows: usize, batches: &[Batch], shares: &[f32], mut add: impl FnMut(Range<usize>)) {
        let is_free = |&block: &usize| gaps(0..rows, batches).any(|gap| gap.contains(&(block * BLOCK)));
        if self.starts.len() + 1 != shares.len() || !self.starts.iter().all(is_free) {
            let weight = |block: usize| f64::from(self.weights[block]);
            let unit = free_blocks(0..rows, batches).map(weight).sum::<f64>() / f64::from(shares.iter().sum::<f32>());
            let (mut before, mut due) = (0.0, unit * f64::from(shares[0]));
            self.starts.clear();
            for block in free_blocks(0..rows, batches) {
                if let Some(&next) =
                    shares.get(self.starts.len() + 1).filter(|_| before > 0.0 && before + 0.5 * weight(block) >= due)
                {
                    self.starts.push(block);
                    due += unit * f64::from(next);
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
    pub fn review(&mut self, inner: &[Batch], batches: &[Batch], shares: &[f32]) {
        let blocks = |region: &Batch| free_blocks(region.rows(), region.among(batches));
        let weigh = |region: &Batch| blocks(region).map(|block| u64::from(self.weights[block])).sum::<u64>() as f32;
        let unit = inner.iter().map(weigh).sum::<f32>() / shares.iter().sum::<f32>();
        let most = (1.0 + UNEVEN * inner.len().ilog2() as f32) * unit;
        if inner.iter().zip(shares).any(|(region, share)| weigh(region) > share * most) {
            self.forget();
        }
    }
}
