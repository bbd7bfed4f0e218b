//! Two vectors that go through a kernel side by side.
//!
//! A solver sweep is one long chain of dependent operations, too long for the CPU to overlap with the next vector's.
//! Interleaving two chains makes a sweep up to a sixth faster on Zen 3, although it spills more registers.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Floats, Index, Lanes, Locate, Mask};

/// The low lanes and the high ones, each `WIDTH` wide.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Paired<T, const WIDTH: usize>(T, T);

// SAFETY: both fields are plain data.
unsafe impl<T: Pod, const WIDTH: usize> Zeroable for Paired<T, WIDTH> {}
// SAFETY: as above, and two fields of one type leave no padding.
unsafe impl<T: Pod, const WIDTH: usize> Pod for Paired<T, WIDTH> {}

macro_rules! operators {
    ($($trait:ident $method:ident $(($other:ident))?),+) => {$(
        impl<T: $trait<Output = T>, const WIDTH: usize> $trait for Paired<T, WIDTH> {
            type Output = Self;
            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
            }
        }
    )+};
}
operators!(Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg);
operators!(BitAnd bitand(other), BitOr bitor(other), Not not);

impl<M: Mask, const WIDTH: usize> Mask for Paired<M, WIDTH> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.bits() | self.1.bits() << WIDTH
    }
}

macro_rules! on_both {
    ($($method:ident($($other:ident)?) -> $output:ty;)+) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)?) -> $output {
            Paired(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
        }
    )+};
}

impl<L: Lanes, const WIDTH: usize> Lanes for Paired<L, WIDTH> {
    const WIDTH: usize = {
        assert!(WIDTH == L::WIDTH);
        2 * WIDTH
    };
    type Mask = Paired<L::Mask, WIDTH>;
    type Paired = Self;

    on_both! {
        sqrt() -> Self;
        abs() -> Self;
        max(other) -> Self;
        min(other) -> Self;
        lt(other) -> Self::Mask;
        le(other) -> Self::Mask;
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(L::splat(value), L::splat(value))
    }

    #[inline(always)]
    fn load(row: &Floats, at: usize) -> Self {
        Self(L::load(row, at), L::load(row, at + WIDTH))
    }

    #[inline(always)]
    fn store(self, row: &mut Floats, at: usize) {
        self.0.store(row, at);
        self.1.store(row, at + WIDTH);
    }

    #[inline(always)]
    fn has(self, bits: u32) -> Self::Mask {
        Paired(self.0.has(bits), self.1.has(bits))
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(L::select(mask.0, yes.0, no.0), L::select(mask.1, yes.1, no.1))
    }

    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self(self.0.only(mask.0), self.1.only(mask.1))
    }

    #[inline(always)]
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, at: usize) -> [Self; 4] {
        // SAFETY: the caller vouches for the indices of both halves.
        let (low, high) = unsafe { (L::gather(base, stride, ids, at), L::gather(base, stride, ids, at + WIDTH)) };
        [Self(low[0], high[0]), Self(low[1], high[1]), Self(low[2], high[2]), Self(low[3], high[3])]
    }

    #[inline(always)]
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, at: usize, [x, y, z, w]: [Self; 4]) {
        // SAFETY: the caller vouches for the indices of both halves.
        unsafe {
            L::scatter(base, stride, ids, at, [x.0, y.0, z.0, w.0]);
            L::scatter(base, stride, ids, at + WIDTH, [x.1, y.1, z.1, w.1]);
        }
    }

    #[inline(always)]
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, at: usize) -> [Self; 2] {
        // SAFETY: the caller vouches for the indices of both halves.
        let (low, high) = unsafe { (L::offsets(points, from, to, at), L::offsets(points, from, to, at + WIDTH)) };
        [Self(low[0], high[0]), Self(low[1], high[1])]
    }
}
