//! Lists each particle's neighbours.
//!
//! Particles are sorted by cell, row by row, so a particle's candidates are three runs of the same array, and the runs
//! of the next particle start a little further on. There is no table, so distance between particles costs nothing.

#![allow(unsafe_code, reason = "a pass borrows its own blocks")]

use std::ops::Range;

use super::{MAX_NEIGHBORS, MIN_PERIOD, Params, Particles, SUPPORT, offset};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, parts};

/// Nearer particles are neighbours, in spacings. Beyond it, forces are under a thousandth of those at one spacing.
const RADIUS: f32 = 0.95 * SUPPORT;
/// The difference between the keys of a cell and of the one above it.
const ROW: u64 = 1 << 32;
/// A cell is one spacing wide, so neighbours are at most this many columns away.
const COLUMNS: u64 = SUPPORT as u64;
/// The most candidates of a run that are looked at: six times as many as it has at rest. It bounds the work on a heap.
const MAX_RUN: usize = 4 * BLOCK;

/// The key of the cell at a position given in spacings, each under two billion: its row, then its column.
#[inline(always)]
pub fn cell(x: f64, y: f64) -> u64 {
    // Adding 1.5 × 2⁵² leaves the nearest whole number in the low bits.
    const SHIFT: f64 = 6_755_399_441_055_744.0 + (1_u64 << 31) as f64;
    (y * (1.0 / f64::from(SUPPORT)) + SHIFT).to_bits() << 32 | (x + SHIFT).to_bits() & (ROW - 1)
}

/// Particles in the order of their cells. Each column goes on for two blocks after the last particle.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// How many particles there are.
    pub len: usize,
    /// The key of each one's [`cell`], and then the greatest number.
    pub cells: &'a [u64],
    /// Each one's x and y, modulo the period.
    pub seen: [&'a [f32]; 2],
}

impl Grid<'_> {
    /// The first particle from `start` on whose cell is not before `cell`.
    #[inline(always)]
    fn seek(&self, start: usize, cell: u64) -> usize {
        // It is nearly always one of the next few, and counting has no branch to mispredict.
        const NEAR: usize = 8;
        let mut passed = 0;
        for &other in &self.cells[start..start + NEAR] {
            passed += usize::from(other < cell);
        }
        if passed < NEAR { start + passed } else { self.seek_far(start, cell) }
    }

    #[inline(never)]
    fn seek_far(&self, start: usize, cell: u64) -> usize {
        let (rest, mut bound) = (&self.cells[start..self.len], 2 * BLOCK);
        while bound < rest.len() && rest[bound] < cell {
            bound *= 4;
        }
        start + rest[..bound.min(rest.len())].partition_point(|&other| other < cell)
    }

    /// A bit for each of the sixteen particles from `start` that is near `position`, modulo the period.
    #[inline(always)]
    fn near<L: Lanes>(&self, params: &Params, position: Vec2<L>, start: usize) -> u32 {
        let (mut x, mut y, mut near) = (Floats::default(), Floats::default(), 0);
        x.copy_from_slice(&self.seen[0][start..start + BLOCK]);
        y.copy_from_slice(&self.seen[1][start..start + BLOCK]);
        let radius = RADIUS * params.spacing;
        for at in parts::<L>() {
            let apart = offset(position, L::load(&x, at), L::load(&y, at), params.period);
            near |= apart.dot(apart).lt(L::splat(radius * radius)).bits() << at;
        }
        near
    }
}

/// One particle's neighbours, with room for the overhang of the last write.
struct Found {
    list: [u32; MAX_NEIGHBORS + BLOCK],
    len: usize,
}

impl Found {
    /// Adds the neighbours of particle `own` from `start` up to the cell `last`.
    #[inline(always)]
    fn scan<L: Lanes>(&mut self, grid: &Grid<'_>, params: &Params, own: usize, mut start: usize, last: u64) {
        let (position, end) = (Vec2::new(L::splat(grid.seen[0][own]), L::splat(grid.seen[1][own])), start + MAX_RUN);
        loop {
            let mut near = grid.near(params, position, start) & !(1 << own.wrapping_sub(start).min(BLOCK));
            // Particles past the run fail the test of distance, unless they are a period or a row away.
            if grid.cells[start + BLOCK - 1] > last + MIN_PERIOD as u64 / 2 {
                near &= (1 << (grid.seek(start, last + 1) - start)) - 1;
            }
            let mut ids = Ids::run(0, BLOCK);
            for id in ids.iter_mut() {
                *id = id.wrapping_add(start as u32);
            }
            if let Some(out) = self.list[self.len..].first_chunk_mut() {
                self.len = MAX_NEIGHBORS.min(self.len + L::compress(&ids, near, out));
            }
            start += BLOCK;
            if grid.cells[start] > last || start == end {
                return;
            }
        }
    }
}

kernel! {
    /// Lists the neighbours of the particles in some blocks.
    pub fn find_neighbors<L>(all: &'a Particles<'a>, params: &'a Params, grid: &'a Grid<'a>, blocks: Range<usize>) {
        let (params, grid) = (&{ *params }, &{ *grid });
        let (mut found, mut starts) = (Found { list: [0; MAX_NEIGHBORS + BLOCK], len: 0 }, [0; 3]);
        for index in blocks {
            // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
            let (lists, first) = (unsafe { all.neighbors.get_mut(index as u32) }, index * BLOCK);
            let (len, mut longest, mut counts) = (BLOCK.min(grid.len - first), 0, Floats::default());
            for own in first..first + len {
                found.len = 0;
                // Its own row comes first, and from near itself: in a heap, those whom it lists then list it too.
                for row in [1, 0, 2] {
                    let middle = grid.cells[own] + row as u64 * ROW - ROW;
                    starts[row] = grid.seek(starts[row], middle - COLUMNS);
                    let start = if row == 1 { starts[1].max(own.saturating_sub(MAX_NEIGHBORS / 2)) } else { starts[row] };
                    found.scan::<L>(grid, params, own, start, middle + COLUMNS);
                }
                while longest < found.len {
                    lists[longest] = Ids::run(first, first + BLOCK);
                    longest += 1;
                }
                // Up to the longest so far, which varies less than the count and so is easier to predict.
                found.list[found.len..found.len + BLOCK].fill(own as u32);
                for (list, &other) in lists.iter_mut().zip(&found.list[..longest.min(found.len + BLOCK)]) {
                    list[own % BLOCK] = other;
                }
                counts[own % BLOCK] = found.len as f32;
            }
            // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
            let (block, reach) = unsafe { (all.blocks.get_mut(index as u32), all.reach.get_mut(index as u32)) };
            for at in parts::<L>() {
                (L::load(&counts, at) + L::splat(1.0 - longest as f32)).store(&mut block.solitude, at);
            }
            (reach.len, reach.neighbors) = (len as u32, longest as u32);
        }
    }
}
