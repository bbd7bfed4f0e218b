//! The vector operations that kernels are written in, with one file per instruction set.
//!
//! The x86 types execute instructions that a CPU may lack. That is sound because they are private to this crate and
//! named only by `dispatch`, behind a check of the CPU.

#![allow(unsafe_code, reason = "intrinsics, gather and scatter")]

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
pub(crate) mod double;
mod index;
#[cfg(not(target_family = "wasm"))]
mod paired;
pub(crate) mod portable;
pub(crate) mod scalar;

use std::ops::{Add, BitAnd, BitOr, Deref, DerefMut, Div, Mul, Neg, Not, Sub};

use bytemuck::{Pod, Zeroable};

pub use index::BodyRows;
pub(crate) use index::{Consecutive, Held, Index, Locate};

/// The slots in a block. Every back end's width divides it, so all share one memory layout.
pub const BLOCK: usize = 16;

/// Four floats that are read and written together: the unit of gather and scatter.
pub type Quad = [f32; 4];

macro_rules! block_of {
    ($(#[$doc:meta])* $name:ident, $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
        #[repr(C, align(64))]
        pub struct $name(pub [$item; BLOCK]);

        impl Deref for $name {
            type Target = [$item; BLOCK];
            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl DerefMut for $name {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut Self::Target {
                &mut self.0
            }
        }
    };
}

block_of!(
    /// One float for each slot of a block: a cache line.
    Floats,
    f32
);
block_of!(
    /// One index for each slot of a block. A block that is not full repeats its last slot: the copies in one vector
    /// compute and write the same values, so kernels need no masks.
    Ids,
    u32
);

impl Floats {
    /// Its least and its greatest number.
    #[inline]
    pub fn range(&self) -> [f32; 2] {
        let [a, b, c, d] = bytemuck::cast::<Self, [wide::f32x4; 4]>(*self);
        let (low, high) = (a.fast_min(b).fast_min(c.fast_min(d)), a.fast_max(b).fast_max(c.fast_max(d)));
        [low.to_array().into_iter().fold(f32::MAX, Lanes::min), high.to_array().into_iter().fold(f32::MIN, Lanes::max)]
    }
}

impl Ids {
    /// The indices from `start`, repeating the last one before `end`.
    #[inline(always)]
    pub fn run(start: usize, end: usize) -> Self {
        let mut ids = Self::default();
        for (slot, id) in ids.iter_mut().enumerate() {
            *id = (start as u32 + slot as u32).min(end as u32 - 1);
        }
        ids
    }
}

/// The first slot of each vector in a block.
#[inline(always)]
pub(crate) fn parts<L: Lanes>() -> impl Iterator<Item = usize> {
    (0..BLOCK / L::WIDTH).map(|part| part * L::WIDTH)
}

/// Like [`parts`], without the vectors past the first `len` slots. A kernel that updates in place must skip those: they
/// hold only repeats, which would see the first copy's result and apply the update twice.
#[inline(always)]
pub(crate) fn live_parts<L: Lanes>(len: usize) -> impl Iterator<Item = usize> {
    let count = if L::WIDTH == BLOCK { 1 } else { len.min(BLOCK).div_ceil(L::WIDTH) };
    (0..count).map(|part| part * L::WIDTH % BLOCK)
}

/// Clears the lowest bit of a block's mask, and returns its place.
#[inline(always)]
pub(crate) fn take_lowest(bits: &mut u32) -> usize {
    let place = bits.trailing_zeros() as usize % BLOCK;
    *bits &= *bits - 1;
    place
}

/// The outcome of a comparison in each lane.
pub(crate) trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Lane `i` as bit `i`.
    fn bits(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

/// A vector of [`WIDTH`](Self::WIDTH) floats. `at` is always the block slot of lane 0.
pub(crate) trait Lanes:
    Pod + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    const WIDTH: usize;
    /// A number so great that it has no bits left for a fraction.
    const WHOLE: f32 = 1.5 * (1 << 23) as f32;
    type Mask: Mask;
    /// Twice as many lanes where that is faster for the solver's sweeps, and otherwise the same.
    type Paired: Lanes;

    fn splat(value: f32) -> Self;
    fn load(row: &Floats, at: usize) -> Self;
    fn store(self, row: &mut Floats, at: usize);

    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// `if self > other { self } else { other }`
    fn max(self, other: Self) -> Self;
    /// `if self < other { self } else { other }`
    fn min(self, other: Self) -> Self;

    fn lt(self, other: Self) -> Self::Mask;
    fn le(self, other: Self) -> Self::Mask;
    /// Whether each lane, read as an integer, has any of `bits` set.
    fn has(self, bits: u32) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// Reads one quad per lane, `stride` bytes apart per index, and transposes them.
    ///
    /// This is 128-bit loads and shuffles. Hardware gather measured 2.5 times slower on the whole contact solver.
    ///
    /// # Safety
    /// Each indexed quad must be readable, and written by no other thread.
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, at: usize) -> [Self; 4];

    /// The reverse of [`gather`](Self::gather).
    ///
    /// # Safety
    /// Each indexed quad must be writable, and touched by no other thread.
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, at: usize, values: [Self; 4]);

    /// `points[to] - points[from]`, or `points[to]` alone, subtracted in 64 bits and then rounded.
    ///
    /// # Safety
    /// Each indexed point must be readable, and written by no other thread.
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, at: usize) -> [Self; 2];

    /// Writes the values whose bit is set in `mask` to the front of `out`, and returns how many there are.
    #[inline(always)]
    fn compress(values: &[u32; BLOCK], mut mask: u32, out: &mut [u32; BLOCK]) -> usize {
        let mut count = 0;
        while mask != 0 {
            out[count % BLOCK] = values[take_lowest(&mut mask)];
            count += 1;
        }
        count
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    #[inline(always)]
    fn one() -> Self {
        Self::splat(1.0)
    }

    #[inline(always)]
    fn gt(self, other: Self) -> Self::Mask {
        other.lt(self)
    }

    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    /// This value where `mask` is set, and zero elsewhere.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    /// The lanes whose slots have a bit in `slots`.
    #[inline(always)]
    fn marked(slots: u32, at: usize) -> Self::Mask {
        const BITS: Ids = Ids([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768]);
        Self::load(bytemuck::cast_ref(&BITS), at).has(slots)
    }

    /// The reciprocal of a positive value, and zero for any other.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        (Self::one() / self).only(self.gt(Self::splat(f32::MIN_POSITIVE)))
    }
}

/// Implements binary operators for a newtype over an x86 register.
#[cfg(target_arch = "x86_64")]
macro_rules! operators {
    ($type:ident: $($trait:ident $method:ident $intrinsic:ident),+) => {$(
        impl std::ops::$trait for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the CPU has this instruction; see the module's documentation.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )+};
}
#[cfg(target_arch = "x86_64")]
use operators;
