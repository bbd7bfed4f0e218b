//! Visits boxes in the order of their distance from a query, for as long as they can still beat what it has found.
//!
//! Boxes only propose, so the order reaches no result, and here a lane may be compared with its neighbours.

use wide::f32x4;

use crate::boxes::{Bounds, Boxes};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Lanes, parts};

/// Enough for as many items as 32 bits can count.
pub const MOST_LEVELS: usize = 8;
/// The share by which a box is reached early and left late. It is well above the rounding of the tests here, so which of
/// two nearly equal answers wins does not depend on the order in which they are met.
const SLACK: f32 = 1e-5;
/// The rate along an axis with no motion, per metre. It is finite so that a zero distance gives no NaN.
const MAX_RATE: f32 = 1e30;
/// The bits of a [`Ranking`]'s key that hold a slot.
const SLOT: u32 = BLOCK as u32 - 1;

/// Measures how far boxes are from a box: along its path, or across the gap between them.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// Along each axis, which side of a box is near: 0 for the low one. Since that is chosen by direction and not by
    /// comparing, an empty box is entered after it is left.
    near_side: [usize; 3],
    /// The coordinates of the sides that meet the near side of a box, and of those that leave its far side.
    from: [[f32; 3]; 2],
    /// The fraction of the path per metre, on the way in and on the way out.
    rates: Option<[[f32; 3]; 2]>,
}

impl Gauge {
    /// Gives the fraction of `translation` at which `start` reaches a box.
    #[inline]
    pub fn along(start: Bounds<3>, translation: [f32; 3]) -> Self {
        let (mut gauge, mut rates, sides) = (Self::around(start), [[0.0; 3]; 2], [start.low, start.high]);
        for axis in 0..3 {
            let rate = Lanes::clamp(1.0 / translation[axis], -MAX_RATE, MAX_RATE);
            let side = usize::from(rate < 0.0);
            (gauge.near_side[axis], gauge.from[0][axis], gauge.from[1][axis]) =
                (side, sides[1 - side][axis], sides[side][axis]);
            (rates[0][axis], rates[1][axis]) = (rate * (1.0 - SLACK), rate * (1.0 + SLACK));
        }
        Self { rates: Some(rates), ..gauge }
    }

    /// Gives the distance from `bounds` to a box.
    #[inline]
    pub fn around(bounds: Bounds<3>) -> Self {
        Self { near_side: [0; 3], from: [bounds.high, bounds.low], rates: None }
    }

    /// The measure of the boxes with these sides. It is not below zero, and is huge for a box that is never reached.
    #[inline(always)]
    fn measure<L: Lanes>(&self, near: [L; 3], far: [L; 3]) -> L {
        let (mut least, mut most) = (L::zero(), L::splat(f32::MAX));
        if let Some([inwards, outwards]) = &self.rates {
            for axis in 0..3 {
                least = ((near[axis] - L::splat(self.from[0][axis])) * L::splat(inwards[axis])).max(least);
                most = ((far[axis] - L::splat(self.from[1][axis])) * L::splat(outwards[axis])).min(most);
            }
            return L::select(least.le(most), least, L::splat(f32::MAX));
        }
        for axis in 0..3 {
            let gap = (near[axis] - L::splat(self.from[0][axis])).max(L::splat(self.from[1][axis]) - far[axis]);
            least = least + gap.max(L::zero()) * gap.max(L::zero());
        }
        least.sqrt() * L::splat(1.0 - SLACK)
    }

    #[inline(always)]
    fn rank_block<L: Lanes>(&self, boxes: &Boxes<3>) -> Ranking<BLOCK> {
        let mut measures = Floats::default();
        for at in parts::<L>() {
            let (mut near, mut far) = ([L::zero(); 3], [L::zero(); 3]);
            for axis in 0..3 {
                near[axis] = L::load(&boxes.0[self.near_side[axis] & 1][axis], at);
                far[axis] = L::load(&boxes.0[!self.near_side[axis] & 1][axis], at);
            }
            self.measure(near, far).store(&mut measures, at);
        }
        Ranking::new(measures.0)
    }

    /// Ranks eight boxes that lie apart in memory. Kernels use their own back end; this is for everyone else.
    #[inline(always)]
    pub fn rank<'a>(&self, bounds: impl Fn(usize) -> &'a Bounds<3>) -> Ranking<8> {
        let mut measures = [f32x4::ZERO; 2];
        for (half, measure) in measures.iter_mut().enumerate() {
            let (mut lows, mut highs) = ([f32x4::ZERO; 4], [f32x4::ZERO; 4]);
            for slot in 0..4 {
                // Two loads that overlap cover a box.
                let Bounds { low, high } = bounds(4 * half + slot);
                lows[slot] = f32x4::from([low[0], low[1], low[2], high[0]]);
                highs[slot] = f32x4::from([low[2], high[0], high[1], high[2]]);
            }
            let ([low_x, low_y, low_z, _], [_, high_x, high_y, high_z]) =
                (f32x4::transpose(lows), f32x4::transpose(highs));
            let sides = [[low_x, low_y, low_z], [high_x, high_y, high_z]];
            let [mut near, mut far] = sides;
            for axis in 0..3 {
                (near[axis], far[axis]) =
                    (sides[self.near_side[axis] & 1][axis], sides[!self.near_side[axis] & 1][axis]);
            }
            *measure = self.measure(near, far);
        }
        Ranking::new(bytemuck::cast(measures))
    }
}

/// The boxes of one node, to be taken nearest first.
///
/// Floats that are not negative are in the same order as their bits. A box's key is its measure with its slot in place of
/// the lowest bits, which only brings it forward. Taking one is then a wide minimum, with no sort and no branch.
#[derive(Clone, Copy)]
pub struct Ranking<const LEN: usize> {
    keys: [u32; LEN],
    /// The keys below this have been taken.
    floor: u32,
}

impl<const LEN: usize> Ranking<LEN> {
    #[inline(always)]
    fn new(measures: [f32; LEN]) -> Self {
        let mut keys = [0; LEN];
        for slot in 0..LEN {
            keys[slot] = measures[slot].to_bits() & !SLOT | slot as u32;
        }
        Self { keys, floor: 0 }
    }

    /// Takes the slot of the nearest box that is left, if that is within `limit`, which must not be negative.
    #[inline(always)]
    pub fn next(&mut self, limit: f32) -> Option<usize> {
        let mut least = u32::MAX;
        for slot in 0..LEN {
            // A key that has been taken wraps round to the top.
            least = least.min(self.keys[slot].wrapping_sub(self.floor));
        }
        let key = least.saturating_add(self.floor);
        self.floor = key.wrapping_add(1);
        if key <= limit.abs().to_bits() | SLOT { Some((key & SLOT) as usize) } else { None }
    }
}

kernel! {
    /// Visits the index of each lowest box that is within `limit`, on the whole near ones first. Box `i` of a level is the
    /// union of block `i` of the one before it.
    ///
    /// `visit` is also given the limit so far, and returns the measure past which it wants no more, or a negative
    /// number to stop. Returns the least limit.
    pub fn nearest_first<L>(
        levels: &'a [&'a [Boxes<3>]],
        gauge: &'a Gauge,
        limit: f32,
        visit: &'a mut dyn FnMut(usize, f32) -> f32,
    ) -> f32 {
        let (top, mut limit) = (levels.len() - 1, limit);
        // For each level above the one that the walk is on, the boxes that it has still to enter.
        let mut path = [Ranking { keys: [0; BLOCK], floor: 0 }; MOST_LEVELS];
        'roots: for root in 0..levels[top].len() {
            let (mut level, mut block) = (top, root);
            loop {
                let mut ranking = gauge.rank_block::<L>(&levels[level][block]);
                loop {
                    match ranking.next(limit) {
                        Some(slot) if level > 0 => {
                            path[level] = ranking;
                            (level, block) = (level - 1, block * BLOCK + slot);
                            break;
                        }
                        Some(slot) => {
                            limit = Lanes::min(visit(block * BLOCK + slot, limit), limit);
                            if limit < 0.0 {
                                return limit;
                            }
                        }
                        None if level == top => continue 'roots,
                        None => (ranking, level, block) = (path[level + 1], level + 1, block / BLOCK),
                    }
                }
            }
        }
        limit
    }
}
