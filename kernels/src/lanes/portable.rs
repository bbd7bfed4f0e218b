//! Four lanes through `wide`: SSE2, NEON or WebAssembly SIMD, as the target has.

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::{Floats, Index, Lanes, Locate, Mask, Quad};

impl Mask for f32x4 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bitmask()
    }
}

impl Lanes for f32x4 {
    const WIDTH: usize = 4;
    type Mask = Self;
    #[cfg(not(target_family = "wasm"))]
    type Paired = super::paired::Paired<Self, 4>;
    // A pair doubles a kernel's code, and a module has to be downloaded.
    #[cfg(target_family = "wasm")]
    type Paired = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        f32x4::splat(value)
    }

    #[inline(always)]
    fn load(row: &Floats, at: usize) -> Self {
        bytemuck::cast_ref::<Floats, [f32x4; 4]>(row)[at / 4]
    }

    #[inline(always)]
    fn store(self, row: &mut Floats, at: usize) {
        bytemuck::cast_mut::<Floats, [f32x4; 4]>(row)[at / 4] = self;
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f32x4::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f32x4::abs(self)
    }

    // On x86, `fast_max` and `fast_min` are exactly the comparisons that we need. Elsewhere they break ties differently.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if cfg!(target_feature = "sse2") { self.fast_max(other) } else { self.simd_gt(other).bitselect(self, other) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if cfg!(target_feature = "sse2") { self.fast_min(other) } else { self.simd_lt(other).bitselect(self, other) }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn le(self, other: Self) -> Self {
        self.simd_le(other)
    }

    #[inline(always)]
    fn has(self, bits: u32) -> Self {
        cast(!(self.to_bits() & u32x4::splat(bits)).simd_eq(u32x4::splat(0)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        mask.bitselect(yes, no)
    }

    #[inline(always)]
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, at: usize) -> [Self; 4] {
        // SAFETY: the caller vouches for the indices.
        let read = |lane: usize| f32x4::from_array(unsafe { f32::gather(base, stride, ids, at + lane) });
        f32x4::transpose([read(0), read(1), read(2), read(3)])
    }

    #[inline(always)]
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, at: usize, values: [Self; 4]) {
        for (lane, quad) in f32x4::transpose(values).into_iter().enumerate() {
            // SAFETY: the caller vouches for the indices.
            unsafe { f32::scatter(base, stride, ids, at + lane, cast::<_, Quad>(quad)) }
        }
    }

    #[inline(always)]
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, at: usize) -> [Self; 2] {
        // SAFETY: the caller vouches for the indices.
        let read = |lane: usize| unsafe { f32::offsets(points, from, to, at + lane) };
        let (p, q, r, s) = (read(0), read(1), read(2), read(3));
        [f32x4::from_array([p[0], q[0], r[0], s[0]]), f32x4::from_array([p[1], q[1], r[1], s[1]])]
    }
}
