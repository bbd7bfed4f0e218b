//! Searches of all three indexes at once, and the near-first sweep through the awake boxes.

use talux_kernels::BLOCK;
use talux_kernels::boxes::Boxes;
use wide::f32x4;

use super::Broad;
use super::awake::{Awake, set_bits};
use crate::d2::geometry::Aabb;
use crate::d2::math::{Vec2, min};

/// The share by which a slab is entered early and left late. It is well above the rounding of a slab test, so which of
/// two nearly equal hits wins does not depend on the order in which they are met.
const SLACK: f32 = 1e-5;
/// The rate along an axis with no motion, per metre. It is finite so that a zero distance gives no NaN.
const MAX_RATE: f32 = 1e30;
/// What a visitor returns to end a sweep.
pub(crate) const STOP: f32 = -1.0;

/// Which of the indexes a search looks in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Among {
    pub fixed: bool,
    pub moving: bool,
}

impl Broad {
    /// Visits, in no fixed order, every shape that might overlap `bounds`.
    #[inline]
    pub fn within(&self, among: Among, bounds: Aabb, mut visit: impl FnMut(u32)) {
        for (wanted, tree) in [(among.fixed, &self.statics), (among.moving, &self.sleepers)] {
            if wanted && tree.len() > 0 {
                tree.query(bounds, |shape| {
                    visit(shape);
                    true
                });
            }
        }
        if among.moving {
            let bounds = bounds.rounded_out();
            self.awake.search(|boxes| boxes.overlapping(bounds), visit);
        }
    }

    /// Sweeps `start` along `translation`, and visits the shapes that might be in its way, on the whole near ones first.
    ///
    /// `visit` returns the fraction of the translation past which nothing more is wanted, or [`STOP`]. The least
    /// fraction so far holds, and shapes that are reached at exactly that fraction are still visited.
    #[inline]
    pub fn along(&self, among: Among, start: Aabb, translation: Vec2, mut visit: impl FnMut(u32) -> f32) {
        let (mut limit, half) = (1.0, (start.max - start.min) * 0.5);
        for (wanted, tree) in [(among.fixed, &self.statics), (among.moving, &self.sleepers)] {
            if wanted && limit >= 0.0 {
                tree.cast(start.min + half, translation, half, |shape| {
                    limit = min(visit(shape), limit);
                    limit
                });
            }
        }
        if among.moving && limit >= 0.0 {
            let mut sweep = Sweep::new(start, translation, limit);
            self.awake.sweep(&mut sweep, &mut visit);
        }
    }
}

impl Awake {
    #[inline]
    fn sweep(&self, sweep: &mut Sweep, visit: &mut impl FnMut(u32) -> f32) {
        let [low, middle, top] = &self.levels;
        for block in 0..top.len() {
            sweep.each(top, block, |sweep, block| {
                sweep.each(middle, block, |sweep, block| {
                    sweep.each(low, block, |sweep, block| {
                        sweep.each(&self.boxes, block, |sweep, index| {
                            sweep.limit = min(visit(self.proxies[block].shapes[index % BLOCK]), sweep.limit);
                        });
                    });
                });
            });
        }
    }
}

/// Where a moving box meets one side of each of sixteen boxes.
#[derive(Clone, Copy)]
struct Side {
    /// The row of [`Boxes`] that holds the side.
    row: usize,
    /// The coordinate of the moving box's side that meets it.
    from: f32x4,
    /// The fraction of the translation per metre.
    rate: f32x4,
}

/// A moving box, made ready for slab tests.
struct Sweep {
    /// The sides by which it enters along x and y. Since these are chosen by direction and not by comparing, an empty
    /// box is entered after it is left.
    near: [Side; 2],
    far: [Side; 2],
    limit: f32,
}

impl Sweep {
    #[inline]
    fn new(start: Aabb, translation: Vec2, limit: f32) -> Self {
        let start = start.rounded_out();
        let rates = [translation.x, translation.y].map(|distance| (1.0 / distance).clamp(-MAX_RATE, MAX_RATE));
        let side = |axis: usize, far: bool, scale: f32| {
            let row = if (rates[axis] > 0.0) == far { axis + 2 } else { axis };
            Side { row, from: f32x4::splat(start[row ^ 2]), rate: f32x4::splat(rates[axis] * scale) }
        };
        let (near, far) = (|axis| side(axis, false, 1.0 - SLACK), |axis| side(axis, true, 1.0 + SLACK));
        Self { near: [near(0), near(1)], far: [far(0), far(1)], limit }
    }

    /// Calls `visit` with the index in `level` of each box of `block` that is reached within the limit, nearest first.
    #[inline(always)]
    fn each(&mut self, level: &[Boxes], block: usize, mut visit: impl FnMut(&mut Self, usize)) {
        let (entries, mut reached) = self.test(&level[block]);
        while reached != 0 {
            // Floats that are not negative are in the same order as their bits. The slot replaces the lowest bits,
            // which only brings the entry forward.
            let key = |slot: usize| entries[slot % BLOCK].to_bits() & !(BLOCK as u32 - 1) | slot as u32;
            let nearest = set_bits(reached).map(key).fold(u32::MAX, u32::min);
            let slot = nearest as usize % BLOCK;
            if f32::from_bits(nearest - slot as u32) > self.limit {
                return;
            }
            reached &= !(1 << slot);
            visit(self, block * BLOCK + slot);
        }
    }

    /// The fraction at which each box is entered, and a bit for each that is.
    #[inline(always)]
    fn test(&self, boxes: &Boxes) -> ([f32; BLOCK], u32) {
        let rows: &[[f32x4; 4]; 4] = bytemuck::cast_ref(boxes);
        let (mut entries, mut reached) = ([f32x4::ZERO; 4], 0);
        for (part, entry) in entries.iter_mut().enumerate() {
            let meets = |side: &Side| (rows[side.row % 4][part] - side.from) * side.rate;
            *entry = meets(&self.near[0]).fast_max(meets(&self.near[1])).fast_max(f32x4::ZERO).abs();
            let exit = meets(&self.far[0]).fast_min(meets(&self.far[1])).fast_min(f32x4::splat(self.limit));
            reached |= entry.simd_le(exit).to_bitmask() << (4 * part);
        }
        (bytemuck::cast(entries), reached)
    }
}
