//! Bounding boxes with any number of axes, sixteen at a time, and the search for those that overlap.
//!
//! Boxes only propose. They are conservative, but their exact bits never reach a result.

mod overlaps;

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, parts};
pub use overlaps::{Balls, Bounded, Leaves, Overlaps};

/// A coordinate loses at most this share of its size on the way to a 32-bit box.
pub(crate) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A box with `N` axes. Its edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<const N: usize> {
    /// The least coordinate along each axis.
    pub low: [f32; N],
    /// The greatest.
    pub high: [f32; N],
}

impl<const N: usize> Bounds<N> {
    /// Overlaps nothing, and changes no union.
    pub const EMPTY: Self = Self { low: [f32::MAX; N], high: [f32::MIN; N] };

    /// Whether the boxes have a point in common. It does not branch.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        // Two axes at a time, in one comparison. The compiler would make a branch of each of four.
        (0..N.div_ceil(2)).map(|pair| [2 * pair, (N - 1).min(2 * pair + 1)]).fold(true, |all, [x, y]| {
            let low = f32x4::from_array([self.low[x], self.low[y], other.low[x], other.low[y]]);
            all & low.simd_le(f32x4::from_array([other.high[x], other.high[y], self.high[x], self.high[y]])).all()
        })
    }

    /// The least box that holds both.
    #[inline(always)]
    #[must_use]
    pub fn union(mut self, other: Self) -> Self {
        for axis in 0..N {
            self.low[axis] = Lanes::min(self.low[axis], other.low[axis]);
            self.high[axis] = Lanes::max(self.high[axis], other.high[axis]);
        }
        self
    }

    /// Its middle.
    #[inline(always)]
    pub fn center(&self) -> [f32; N] {
        std::array::from_fn(|axis| 0.5 * self.low[axis] + 0.5 * self.high[axis])
    }
}

/// Sixteen boxes: their least coordinates by axis, and then their greatest.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Boxes<const N: usize>(pub [[Floats; N]; 2]);

impl<const N: usize> Boxes<N> {
    /// Every box is [empty](Bounds::EMPTY).
    pub const EMPTY: Self = Self([[Floats([f32::MAX; BLOCK]); N], [Floats([f32::MIN; BLOCK]); N]]);

    /// The box in `slot`.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Bounds<N> {
        let mut bounds = Bounds::EMPTY;
        for axis in 0..N {
            (bounds.low[axis], bounds.high[axis]) = (self.0[0][axis][slot % BLOCK], self.0[1][axis][slot % BLOCK]);
        }
        bounds
    }

    /// Replaces the box in `slot`.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, bounds: Bounds<N>) {
        for axis in 0..N {
            (self.0[0][axis][slot], self.0[1][axis][slot]) = (bounds.low[axis], bounds.high[axis]);
        }
    }

    /// The box around all sixteen.
    #[inline(always)]
    pub fn union(&self) -> Bounds<N> {
        #[inline(always)]
        fn fold(side: &Floats, pick: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
            let [a, b, c, d] = bytemuck::cast::<Floats, [f32x4; 4]>(*side);
            pick(pick(a, b), pick(c, d))
        }
        let ([low, high], mut bounds) = (&self.0, Bounds::EMPTY);
        // Two axes at a time, since one transposition then serves four sides.
        for [x, y] in (0..N.div_ceil(2)).map(|pair| [2 * pair, (N - 1).min(2 * pair + 1)]) {
            let (least, most) = (f32x4::fast_min, f32x4::fast_max);
            let [a, b, c, d] = f32x4::transpose([
                fold(&low[x], least),
                fold(&low[y], least),
                fold(&high[x], most),
                fold(&high[y], most),
            ]);
            [bounds.low[x], bounds.low[y], _, _] = least(least(a, b), least(c, d)).to_array();
            [_, _, bounds.high[x], bounds.high[y]] = most(most(a, b), most(c, d)).to_array();
        }
        bounds
    }

    /// A bit for each box that overlaps `bounds`. Kernels use their own back end; this is for everyone else.
    #[inline(always)]
    pub fn overlapping(&self, bounds: Bounds<N>) -> u32 {
        self.test::<f32x4>(bounds)
    }

    #[inline(always)]
    pub(crate) fn test<L: Lanes>(&self, bounds: Bounds<N>) -> u32 {
        let mut bits = 0;
        for at in parts::<L>() {
            let mut meets = self.meets::<L>(bounds, 0, at);
            for axis in 1..N {
                meets = meets & self.meets::<L>(bounds, axis, at);
            }
            bits |= meets.bits() << at;
        }
        bits
    }

    #[inline(always)]
    fn meets<L: Lanes>(&self, Bounds { low, high }: Bounds<N>, axis: usize, at: usize) -> L::Mask {
        L::load(&self.0[0][axis], at).le(L::splat(high[axis])) & L::splat(low[axis]).le(L::load(&self.0[1][axis], at))
    }

    /// Writes boxes from their centres and half extents, with room for rounding. Those that are not `live` are empty.
    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, live: L::Mask, center: [L; N], half: [L; N], at: usize) {
        for axis in 0..N {
            let half = half[axis] + (center[axis].abs() + half[axis]) * L::splat(ROUNDING);
            L::select(live, center[axis] - half, L::splat(f32::MAX)).store(&mut self.0[0][axis], at);
            L::select(live, center[axis] + half, L::splat(f32::MIN)).store(&mut self.0[1][axis], at);
        }
    }
}

/// Sixteen shapes, each seen as a rounded box in its body's frame.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct Proxies<const N: usize> {
    /// The shapes' slots.
    pub shapes: Ids,
    /// Their bodies' slots.
    pub bodies: Ids,
    /// The middle of each box.
    pub middle: [Floats; N],
    /// Its half extents.
    pub half: [Floats; N],
    /// Its rounding. Negative in an empty slot, which must still name some body.
    pub radius: Floats,
}

// SAFETY: every field is plain data made of whole cache lines, so there is no padding, whatever `N` is.
#[allow(unsafe_code, reason = "the derive refuses generic structs")]
unsafe impl<const N: usize> Pod for Proxies<N> {}
