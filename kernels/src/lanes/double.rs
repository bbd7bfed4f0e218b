//! Lanes of 64 bits, for the direct solvers, whose matrices span more ratios of mass than 32 bits can.
//!
//! They are plain arrays, which the compiler turns into the vectors of whichever back end runs them. What they read and write
//! is still in 32 bits.

#![allow(unconditional_panic, reason = "`each` names lanes that are never reached")]

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Floats, Index, Lanes, Locate, Mask};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Doubles<const N: usize>([f64; N]);

/// All ones or all zeros in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Flags<const N: usize>([u64; N]);

/// An array of the `$value` of each `$lane`. A closure would lose the back end's features, and the time that the compiler takes to
/// unroll loops grows with the square of their number in a kernel.
macro_rules! each {
    ($lane:ident => $value:expr) => {
        each!($lane => $value, for 0 1 2 3 4 5 6 7)
    };
    ($lane:ident => $value:expr, for $($index:literal)+) => {{
        const { assert!(N <= [$($index),+].len()) };
        let mut all = [Default::default(); N];
        $(if const { $index < N } {
            let $lane: usize = $index;
            all[$lane] = $value;
        })+
        all
    }};
}

macro_rules! operators {
    ($($type:ident: $($trait:ident $method:ident $(($other:ident))?),+;)+) => {$($(
        impl<const N: usize> $trait for $type<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(each!(lane => self.0[lane].$method($($other.0[lane])?)))
            }
        }
    )+)+};
}
operators! {
    Doubles: Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg;
    Flags: BitAnd bitand(other), BitOr bitor(other), Not not;
}

#[inline(always)]
fn flag(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}

impl<const N: usize> Mask for Flags<N> {
    #[inline(always)]
    fn bits(self) -> u32 {
        let mut bits = 0;
        let _: [(); N] = each!(lane => bits |= (self.0[lane] as u32 & 1) << lane);
        bits
    }
}

impl<const N: usize> Doubles<N> {
    /// The float of this `index` in each lane's item.
    #[inline(always)]
    fn part<const LEN: usize>(items: &[[f32; LEN]; N], index: usize) -> Self {
        Self(each!(lane => f64::from(items[lane][index])))
    }
}

impl<const N: usize> Lanes for Doubles<N> {
    const WIDTH: usize = N;
    const WHOLE: f32 = 1.5 * (1_u64 << 52) as f32;
    type Mask = Flags<N>;
    type Paired = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([value.into(); N])
    }

    #[inline(always)]
    fn load(row: &Floats, at: usize) -> Self {
        Self(each!(lane => f64::from(row[at + lane])))
    }

    #[inline(always)]
    fn store(self, row: &mut Floats, at: usize) {
        row[at..at + N].copy_from_slice(&each!(lane => self.0[lane] as f32));
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(each!(lane => self.0[lane].sqrt()))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(each!(lane => self.0[lane].abs()))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each!(lane => if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] }))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(each!(lane => if self.0[lane] < other.0[lane] { self.0[lane] } else { other.0[lane] }))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Flags<N> {
        Flags(each!(lane => flag(self.0[lane] < other.0[lane])))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Flags<N> {
        Flags(each!(lane => flag(self.0[lane] <= other.0[lane])))
    }

    #[inline(always)]
    fn has(self, bits: u32) -> Flags<N> {
        Flags(each!(lane => flag((self.0[lane] as f32).to_bits() & bits != 0)))
    }

    #[inline(always)]
    fn select(mask: Flags<N>, yes: Self, no: Self) -> Self {
        Self(each!(lane => f64::from_bits(yes.0[lane].to_bits() & mask.0[lane] | no.0[lane].to_bits() & !mask.0[lane])))
    }

    #[inline(always)]
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, at: usize) -> [Self; 4] {
        // SAFETY: the caller vouches for the indices.
        let quads: [[f32; 4]; N] = each!(lane => unsafe { f32::gather(base, stride, ids, at + lane) });
        [Self::part(&quads, 0), Self::part(&quads, 1), Self::part(&quads, 2), Self::part(&quads, 3)]
    }

    #[inline(always)]
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, at: usize, [x, y, z, w]: [Self; 4]) {
        for lane in 0..N {
            // SAFETY: the caller vouches for the indices.
            unsafe {
                f32::scatter(
                    base,
                    stride,
                    ids,
                    at + lane,
                    [x.0[lane] as f32, y.0[lane] as f32, z.0[lane] as f32, w.0[lane] as f32],
                )
            }
        }
    }

    #[inline(always)]
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, at: usize) -> [Self; 2] {
        // SAFETY: the caller vouches for the indices.
        let pairs: [[f32; 2]; N] = each!(lane => unsafe { f32::offsets(points, from, to, at + lane) });
        [Self::part(&pairs, 0), Self::part(&pairs, 1)]
    }
}
