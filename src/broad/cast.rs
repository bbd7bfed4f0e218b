//! Searches of all three indexes at once, and the near-first sweep through the awake boxes.

use talux_kernels::BLOCK;
use talux_kernels::boxes::{Bounds, Boxes};
use wide::f32x4;

use super::awake::Awake;
use super::{Broad, Region};
use crate::base::bits::set_bits;
use crate::base::float::min;
use crate::def::QueryFilter;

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

impl<P: ?Sized> From<&QueryFilter<P>> for Among {
    #[inline]
    fn from(filter: &QueryFilter<P>) -> Self {
        Self { fixed: filter.fixed, moving: filter.kinematic || filter.dynamic }
    }
}

impl<const N: usize> Broad<N> {
    /// Visits, in no fixed order, every shape that might overlap `bounds`.
    #[inline]
    pub fn within(&self, among: Among, bounds: impl Region<N>, mut visit: impl FnMut(u32)) {
        for (wanted, tree) in [(among.fixed, &self.statics), (among.moving, &self.sleepers)] {
            if wanted && tree.len() > 0 {
                tree.query(bounds, |shape| {
                    visit(shape);
                    true
                });
            }
        }
        if among.moving {
            let bounds = bounds.seen_from(self.origin());
            self.awake.search(|boxes| boxes.overlapping(bounds), visit);
        }
    }

    /// Sweeps `start` along `translation`, and visits the shapes that might be in its way, on the whole near ones first.
    ///
    /// `visit` returns the fraction of the translation past which nothing more is wanted, or [`STOP`]. The least
    /// fraction so far holds, and shapes that are reached at exactly that fraction are still visited.
    #[inline]
    pub fn along(&self, among: Among, start: impl Region<N>, translation: [f32; N], mut visit: impl FnMut(u32) -> f32) {
        let (mut limit, [low, high]) = (1.0, start.corners());
        let half: [f32; N] = std::array::from_fn(|axis| (high[axis] - low[axis]) as f32 * 0.5);
        let middle = std::array::from_fn(|axis| low[axis] + f64::from(half[axis]));
        for (wanted, tree) in [(among.fixed, &self.statics), (among.moving, &self.sleepers)] {
            if wanted && limit >= 0.0 {
                tree.cast(middle, translation, half, |shape| {
                    limit = min(visit(shape), limit);
                    limit
                });
            }
        }
        if among.moving && limit >= 0.0 {
            let mut sweep = Sweep::new(start.seen_from(self.origin()), translation, limit);
            self.awake.sweep(&mut sweep, &mut visit);
        }
    }
}

impl<const N: usize> Awake<N> {
    #[inline]
    fn sweep(&self, sweep: &mut Sweep<N>, visit: &mut impl FnMut(u32) -> f32) {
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
    /// Whether it is the boxes' high side, and not their low one.
    is_high: bool,
    /// The coordinate of the moving box's side that meets it.
    from: f32x4,
    /// The fraction of the translation per metre.
    rate: f32x4,
}

/// A moving box, made ready for slab tests.
struct Sweep<const N: usize> {
    /// The sides by which it enters along each axis. Since these are chosen by direction and not by comparing, an empty
    /// box is entered after it is left.
    near: [Side; N],
    far: [Side; N],
    limit: f32,
}

impl<const N: usize> Sweep<N> {
    #[inline]
    fn new(start: Bounds<N>, translation: [f32; N], limit: f32) -> Self {
        let sides = |far: bool, scale: f32| {
            std::array::from_fn(|axis| {
                let rate = (1.0 / translation[axis]).clamp(-MAX_RATE, MAX_RATE);
                let is_high = (rate > 0.0) == far;
                let from = if is_high { start.low[axis] } else { start.high[axis] };
                Side { is_high, from: f32x4::splat(from), rate: f32x4::splat(rate * scale) }
            })
        };
        Self { near: sides(false, 1.0 - SLACK), far: sides(true, 1.0 + SLACK), limit }
    }

    /// Calls `visit` with the index in `level` of each box of `block` that is reached within the limit, nearest first.
    #[inline(always)]
    fn each(&mut self, level: &[Boxes<N>], block: usize, mut visit: impl FnMut(&mut Self, usize)) {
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
    fn test(&self, boxes: &Boxes<N>) -> ([f32; BLOCK], u32) {
        let (mut entries, mut reached) = ([f32x4::ZERO; 4], 0);
        for (part, entry) in entries.iter_mut().enumerate() {
            let meets = |sides: &[Side; N], axis: usize| {
                let Side { is_high, from, rate } = sides[axis];
                (bytemuck::cast_ref::<_, [f32x4; 4]>(&boxes.0[usize::from(is_high)][axis])[part] - from) * rate
            };
            *entry = (0..N).fold(f32x4::ZERO, |latest, axis| meets(&self.near, axis).fast_max(latest)).abs();
            let exit =
                (0..N).fold(f32x4::splat(self.limit), |earliest, axis| meets(&self.far, axis).fast_min(earliest));
            reached |= entry.simd_le(exit).to_bitmask() << (4 * part);
        }
        (bytemuck::cast(entries), reached)
    }
}
