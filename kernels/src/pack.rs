//! Packs a sparse column of ids into a dense list.

use std::ops::Range;

use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Mask, parts};

/// The columns that a block of rows has in the table that [`pack_ids`](crate::Isa::pack_ids) reads.
const COLUMNS: usize = 16;

kernel! {
    /// Writes the ids that `rows` have in `column` to the front of `out`, and returns how many there are. An id with its
    /// top bit set stands for none.
    ///
    /// # Panics
    /// If `out` has no room for them and a block to spare.
    pub fn pack_ids<L>(table: &'a [[Ids; COLUMNS]], column: usize, rows: Range<usize>, out: &'a mut [u32]) -> usize {
        let mut len = 0;
        for (index, block) in table.iter().enumerate().take(rows.end.div_ceil(BLOCK)).skip(rows.start / BLOCK) {
            let mut absent = 0;
            for at in parts::<L>() {
                absent |= L::load(bytemuck::cast_ref::<Ids, Floats>(&block[column]), at).has(1 << 31).bits() << at;
            }
            let (start, end) = (rows.start.saturating_sub(index * BLOCK), BLOCK.min(rows.end - index * BLOCK));
            let out = out[len..].first_chunk_mut().expect("a list has room for all its ids");
            len += L::compress(&block[column], !absent & ((1 << end) - (1 << start)), out);
        }
        len
    }
}
