//! Sorts particles by cell.
//!
//! It is a radix sort over the columns and rows that are in use: two passes for a pool, and never more than six.

#![allow(unsafe_code, reason = "workers mark the cells that are theirs")]

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::d2::particle::{Record, SUPPORT, cell};
use talux_kernels::{BLOCK, ViewMut};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::geometry::Aabb;
use crate::d2::math::Position;

const DIGIT_BITS: u32 = 11;
/// The difference between the keys of a cell and of the one above it.
const ROW: u64 = 1 << 32;
/// Particles that feel each other are at most this many columns apart, and one row.
const COLUMNS: u64 = SUPPORT as u64;
/// No particle is as many spacings from the origin, and a key has room for them.
const MAX_CELL: f64 = 2e9;
/// How far past the last particle the search reads.
pub(super) const OVERHANG: usize = 2 * BLOCK;

/// Where a record is in the world.
#[inline]
pub(super) fn position(record: &Record) -> Position {
    [0, 1].map(|axis| f64::from(record.coarse[axis]) + f64::from(record.fine[axis])).into()
}

pub(super) struct Order {
    /// The key of each particle's cell: by record before a sort, and in order after it.
    pub cells: Buffer<u64>,
    /// The records, in order.
    pub records: Buffer<u32>,
    spare_cells: Buffer<u64>,
    spare_records: Buffer<u32>,
    /// The least column and row in use, and the greatest.
    range: [AtomicU32; 4],
}

/// Through which the workers of a stage say which cell each record is in.
pub(super) struct Marker<'a> {
    cells: ViewMut<'a, u64>,
    range: &'a [AtomicU32; 4],
    scale: f64,
}

impl Marker<'_> {
    /// # Safety
    /// No other thread may mark any of these indices at the same time.
    pub unsafe fn mark(&self, indices: Range<usize>, records: &[Record]) {
        let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
        // SAFETY: promised by the caller.
        for (key, record) in unsafe { self.cells.slice_mut(indices) }.iter_mut().zip(records) {
            let Position { x, y } = position(record);
            *key = cell(x * self.scale, y * self.scale);
            for (axis, index) in [*key as u32, (*key >> 32) as u32].into_iter().enumerate() {
                (low[axis], high[axis]) = (low[axis].min(index), high[axis].max(index));
            }
        }
        for axis in 0..2 {
            self.range[axis].fetch_min(low[axis], Relaxed);
            self.range[axis + 2].fetch_max(high[axis], Relaxed);
        }
    }
}

impl Order {
    pub fn new(memory: &Memory) -> Self {
        let (cells, spare_cells) = (Buffer::new(memory), Buffer::new(memory));
        let (records, spare_records) = (Buffer::new(memory), Buffer::new(memory));
        Self { cells, records, spare_cells, spare_records, range: Default::default() }
    }

    pub fn resize(&mut self, len: usize) -> Result<()> {
        for (cells, records) in [(&mut self.cells, &mut self.records), (&mut self.spare_cells, &mut self.spare_records)]
        {
            cells.extend_to(len + OVERHANG, 0)?;
            cells[len..len + OVERHANG].fill(u64::MAX);
            records.extend_to(len, 0)?;
            records.truncate(len);
        }
        Ok(())
    }

    pub fn marker(&mut self, spacing: f32) -> Marker<'_> {
        self.range = [u32::MAX, u32::MAX, 0, 0].map(AtomicU32::new);
        // SAFETY: the view is used only in `mark`, through `slice_mut`, which checks its range.
        Marker { cells: unsafe { ViewMut::new(&mut self.cells) }, range: &self.range, scale: 1.0 / f64::from(spacing) }
    }

    /// A box around all the particles that were marked.
    pub fn bounds(&self, spacing: f32) -> Aabb {
        let middle =
            |side: usize| (f64::from(self.range[side].load(Relaxed)) - f64::from(1_u32 << 31)) * f64::from(spacing);
        let corner = |side: usize| [middle(side), middle(side + 1) * f64::from(SUPPORT)];
        Aabb::new(corner(0), corner(2)).inflated(SUPPORT * spacing)
    }

    /// After a sort: the records in the cells that a box reaches into.
    pub fn around(&self, bounds: Aabb, spacing: f32) -> impl Iterator<Item = usize> {
        let key = |corner: Position| {
            let [x, y] = [corner.x, corner.y].map(|at| (at / f64::from(spacing)).clamp(-MAX_CELL, MAX_CELL));
            cell(x, y)
        };
        let (cells, first, last) = (&self.cells[..self.records.len()], key(bounds.min), key(bounds.max));
        let mut next = cells.partition_point(|&key| key < first);
        std::iter::from_fn(move || {
            loop {
                let (row, column) = cells.get(next).filter(|&&key| key <= last).map(|key| (key / ROW, key % ROW))?;
                if (first % ROW..=last % ROW).contains(&column) {
                    next += 1;
                    return Some(self.records[next - 1] as usize);
                }
                let resume = (row + u64::from(column > last % ROW)) * ROW + first % ROW;
                next += cells[next..].partition_point(|&key| key < resume);
            }
        })
    }

    /// After a sort: calls `visit` with enough pairs of near records to connect all that feel each other.
    pub fn for_each_touch(&self, mut visit: impl FnMut(u32, u32)) {
        let mut above = 0;
        for (rank, (&key, &record)) in self.cells.iter().zip(self.records.iter()).enumerate() {
            // All that a particle feels in the row above are then connected along that row, so the first will do.
            if self.cells[rank + 1] <= key + 2 * COLUMNS {
                visit(record, self.records[rank + 1]);
            }
            while self.cells[above] < key + ROW - COLUMNS {
                above += 1;
            }
            if self.cells[above] <= key + ROW + COLUMNS {
                visit(record, self.records[above]);
            }
        }
    }

    /// Particles in one cell keep the order of their records.
    pub fn sort(&mut self) {
        self.records.iter_mut().zip(0..).for_each(|(record, index)| *record = index);
        for axis in 0..2 {
            let low = self.range[axis].load(Relaxed);
            let span = self.range[axis + 2].load(Relaxed) - low;
            for shift in (0..u32::BITS - span.leading_zeros()).step_by(DIGIT_BITS as usize) {
                self.pass(span >> shift, |key| ((key >> (32 * axis)) as u32).wrapping_sub(low) >> shift);
            }
        }
    }

    /// A stable sort by the lowest digit of `number`, which is never above `greatest`.
    #[inline]
    fn pass(&mut self, greatest: u32, number: impl Fn(u64) -> u32) {
        const DIGITS: usize = 1 << DIGIT_BITS;
        let (cells, mut starts) = (&self.cells[..self.records.len()], [0_u32; DIGITS]);
        cells.iter().for_each(|&key| starts[number(key) as usize % DIGITS] += 1);
        starts.iter_mut().take(greatest as usize + 1).fold(0, |start, count| start + std::mem::replace(count, start));
        let (sorted_cells, sorted_records) = (&mut self.spare_cells[..], &mut self.spare_records[..]);
        for (&key, &record) in cells.iter().zip(self.records.iter()) {
            let next = &mut starts[number(key) as usize % DIGITS];
            let index = std::mem::replace(next, *next + 1) as usize;
            (sorted_cells[index], sorted_records[index]) = (key, record);
        }
        std::mem::swap(&mut self.cells, &mut self.spare_cells);
        std::mem::swap(&mut self.records, &mut self.spare_records);
    }
}
