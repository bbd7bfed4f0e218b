//! Dividing one stage: each worker has a home, which it eats from the front and thieves from the back.

use super::Stage;
use crate::sync::atomic::AtomicU64;
use crate::sync::atomic::Ordering::Relaxed;
use std::ops::Range;

/// Bits for each end of a home. That leaves 48 for the stage's number: a year of the shortest stages in a single run.
const END_BITS: u32 = 8;
/// The most units in a home.
const MAX_UNITS: usize = (1 << END_BITS) - 1;

/// A stage cut into units: single blocks, or in a large stage a power of two of them, so that a home fits in a word.
#[derive(Clone, Copy)]
pub(super) struct Division {
    blocks: usize,
    /// A unit is `1 << shift` blocks.
    shift: u32,
    pub units: u32,
    /// In units.
    grain: u32,
    homes: u32,
}

impl Division {
    #[inline]
    pub(super) fn new(stage: Stage, homes: usize) -> Self {
        let in_units = |blocks: usize, shift: u32| (blocks.saturating_sub(1) >> shift) + 1;
        let mut shift = 0;
        while in_units(stage.blocks, shift) > MAX_UNITS * homes {
            shift += 1;
        }
        let [units, grain] = [stage.blocks, stage.grain].map(|blocks| in_units(blocks, shift) as u32);
        Self { blocks: stage.blocks, shift, units, grain, homes: homes as u32 }
    }

    /// The units in a worker's home.
    #[inline]
    pub(super) fn home(&self, worker: usize) -> Range<u32> {
        let edge = |worker: usize| worker as u32 * self.units / self.homes;
        edge(worker)..edge(worker + 1)
    }

    /// The blocks in some units.
    #[inline]
    pub(super) fn blocks(&self, units: Range<u32>) -> Range<usize> {
        let edge = |unit: u32| if unit == self.units { self.blocks } else { (unit as usize) << self.shift };
        edge(units.start)..edge(units.end)
    }

    /// How many of `left` units to claim. Halving makes few claims, and leaves small ones for evening out the finish. No
    /// claim is much over a quarter of a home, since the work may all be in one place, and a claim cannot be stolen.
    #[inline]
    fn bite(&self, left: u32) -> u32 {
        let quarter = (self.units / (4 * self.homes) + 1).max(2 * self.grain);
        if left / 2 < self.grain { left } else { left.div_ceil(2).min(quarter) }
    }
}

/// Which end of a home to claim from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Front,
    Back,
}

/// Units that one worker has the sole right, and the duty, to run.
pub(super) struct Claim {
    pub units: Range<u32>,
    /// Whether this empties the home.
    pub is_last: bool,
    /// Whether nothing has been claimed from the front, so that the owner is probably away.
    pub owner_is_away: bool,
}

/// What has been claimed of one home: the stage's number, and the units taken from each end.
///
/// Nobody resets it between stages. An older number means that the home is untouched, and a newer one that the stage
/// is over. A finished stage has left its number, or a newer one, on every home with units, so a worker that is behind
/// can claim nothing.
#[derive(Default)]
pub(super) struct Home(AtomicU64);

impl Home {
    /// Claims some of `units`, this home's part of the stage numbered `stage`, which counts from 1.
    #[inline]
    pub(super) fn claim(&self, stage: u64, division: &Division, units: &Range<u32>, end: End) -> Option<Claim> {
        let untouched = stage << (2 * END_BITS);
        // Relaxed throughout: a claim only excludes other claims. The barriers order the data.
        let mut word = self.0.load(Relaxed);
        loop {
            let state = word.max(untouched);
            if state >> (2 * END_BITS) != stage {
                return None;
            }
            let front = units.start + (state >> END_BITS) as u32 % (1 << END_BITS);
            let back = units.end - state as u32 % (1 << END_BITS);
            if front == back {
                return None;
            }
            let bite = division.bite(back - front);
            let (next, claimed) = match end {
                End::Front => (state + (u64::from(bite) << END_BITS), front..front + bite),
                End::Back => (state + u64::from(bite), back - bite..back),
            };
            match self.0.compare_exchange(word, next, Relaxed, Relaxed) {
                Ok(_) => {
                    let (is_last, owner_is_away) = (bite == back - front, front == units.start);
                    return Some(Claim { units: claimed, is_last, owner_is_away });
                }
                Err(found) => word = found,
            }
        }
    }
}
