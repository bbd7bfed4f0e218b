//! Measures how far boxes are from a query, so that a search can take the near ones first.

use wide::f32x4;

use crate::boxes::{Bounds, Boxes};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Lanes, Mask, parts};

/// The share by which a box is reached early and left late. It is well above the rounding of the tests here, so which of
/// two nearly equal answers wins does not depend on the order in which they are met.
const SLACK: f32 = 1e-5;
/// The rate along an axis with no motion, per metre. It is finite so that a zero distance gives no NaN.
const MAX_RATE: f32 = 1e30;

/// The measures of the boxes of a few nodes, one node after another. There are as many as a mask has bits.
pub type Measures = [Floats; u64::BITS as usize / BLOCK];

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

    /// Whether it measures along a path.
    #[inline]
    pub fn has_path(&self) -> bool {
        self.rates.is_some()
    }

    /// The measures of the boxes with these sides, which are not below zero, and a bit for each that is within `limit`.
    #[inline(always)]
    fn measure<L: Lanes>(&self, near: [L; 3], far: [L; 3], limit: f32) -> (L, u32) {
        let (mut least, mut most) = (L::zero(), L::splat(limit));
        if let Some([inwards, outwards]) = &self.rates {
            for axis in 0..3 {
                least = ((near[axis] - L::splat(self.from[0][axis])) * L::splat(inwards[axis])).max(least);
                most = ((far[axis] - L::splat(self.from[1][axis])) * L::splat(outwards[axis])).min(most);
            }
        } else {
            for axis in 0..3 {
                let gap = (near[axis] - L::splat(self.from[0][axis])).max(L::splat(self.from[1][axis]) - far[axis]);
                least = least + gap.max(L::zero()) * gap.max(L::zero());
            }
            least = least.sqrt() * L::splat(1.0 - SLACK);
        }
        (least, least.le(most).bits())
    }

    /// The measures of four boxes that lie apart in memory, and a bit for each that is within `limit`.
    #[inline(always)]
    pub fn measure_four(&self, boxes: [&Bounds<3>; 4], limit: f32) -> ([f32; 4], u32) {
        let (mut lows, mut highs) = ([f32x4::ZERO; 4], [f32x4::ZERO; 4]);
        for (slot, Bounds { low, high }) in boxes.into_iter().enumerate() {
            // Two loads that overlap cover a box.
            lows[slot] = f32x4::from([low[0], low[1], low[2], high[0]]);
            highs[slot] = f32x4::from([low[2], high[0], high[1], high[2]]);
        }
        let ([low_x, low_y, low_z, _], [_, high_x, high_y, high_z]) = (f32x4::transpose(lows), f32x4::transpose(highs));
        let sides = [[low_x, low_y, low_z], [high_x, high_y, high_z]];
        let [mut near, mut far] = sides;
        for axis in 0..3 {
            (near[axis], far[axis]) = (sides[self.near_side[axis] & 1][axis], sides[!self.near_side[axis] & 1][axis]);
        }
        let (measures, within) = self.measure(near, far, limit);
        (measures.to_array(), within)
    }
}

kernel! {
    /// Measures the boxes of the `chosen` blocks, and returns a bit for each that is within `limit`.
    pub fn measure_blocks<L>(
        blocks: &'a [Boxes<3>],
        chosen: &'a [u32],
        gauge: &'a Gauge,
        limit: f32,
        measures: &'a mut Measures,
    ) -> u64 {
        let mut within = 0;
        for (index, &block) in chosen.iter().enumerate() {
            let Boxes(sides) = &blocks[block as usize];
            for at in parts::<L>() {
                let (mut near, mut far) = ([L::zero(); 3], [L::zero(); 3]);
                for axis in 0..3 {
                    near[axis] = L::load(&sides[gauge.near_side[axis] & 1][axis], at);
                    far[axis] = L::load(&sides[!gauge.near_side[axis] & 1][axis], at);
                }
                let (measure, bits) = gauge.measure(near, far, limit);
                measure.store(&mut measures[index], at);
                within |= u64::from(bits) << (index * BLOCK + at);
            }
        }
        within
    }
}
