//! Sixteen lanes of AVX-512: a whole block in one register, so `at` is always zero.

#![allow(clippy::undocumented_unsafe_blocks, reason = "one argument covers the file")]
// SAFETY: the CPU has these instructions (see the parent module). Pointers come from references to whole blocks, or
// from the caller of an `unsafe fn`, who vouches for them.

use std::arch::x86_64::*;
use std::ops::Neg;

use super::{BLOCK, Floats, Index, Lanes, Locate, Mask, operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Avx512(__m512);

// Any 64 bytes are sixteen floats.
unsafe impl bytemuck::Zeroable for Avx512 {}
unsafe impl bytemuck::Pod for Avx512 {}

operators!(Avx512: Add add _mm512_add_ps, Sub sub _mm512_sub_ps, Mul mul _mm512_mul_ps, Div div _mm512_div_ps);

impl Neg for Avx512 {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        unsafe { Self(_mm512_xor_ps(self.0, _mm512_set1_ps(-0.0))) }
    }
}

impl Mask for __mmask16 {
    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(self)
    }
}

/// Transposes the 4×4 matrix in each 128-bit quarter.
#[inline(always)]
fn transpose([a, b, c, d]: [__m512; 4]) -> [__m512; 4] {
    unsafe {
        let (ab_low, ab_high) = (_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm512_unpacklo_ps(c, d), _mm512_unpackhi_ps(c, d));
        [
            _mm512_shuffle_ps::<0x44>(ab_low, cd_low),
            _mm512_shuffle_ps::<0xee>(ab_low, cd_low),
            _mm512_shuffle_ps::<0x44>(ab_high, cd_high),
            _mm512_shuffle_ps::<0xee>(ab_high, cd_high),
        ]
    }
}

/// Hides a value's origin, or the compiler would split each shuffle before it into four narrow ones.
#[inline]
#[target_feature(enable = "avx512f")]
fn opaque(mut value: __m512) -> __m512 {
    unsafe { std::arch::asm!("/* {0} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags)) };
    value
}

/// The 16 bytes at each of four indices, taken from every `step`th slot of `ids`.
#[inline(always)]
unsafe fn read(base: *const u8, stride: usize, ids: &impl Locate, first: usize, step: usize) -> __m512 {
    let address = |quarter: usize| unsafe { ids.address(base, first + quarter * step, stride).cast::<f32>() };
    unsafe {
        let all = _mm512_castps128_ps512(_mm_loadu_ps(address(0)));
        let all = _mm512_insertf32x4::<1>(all, _mm_loadu_ps(address(1)));
        let all = _mm512_insertf32x4::<2>(all, _mm_loadu_ps(address(2)));
        _mm512_insertf32x4::<3>(all, _mm_loadu_ps(address(3)))
    }
}

/// The x and the y of eight offsets.
#[inline(always)]
unsafe fn eight_offsets<I: Index>(points: *const u8, from: Option<&I>, to: &I, at: usize) -> [__m256; 2] {
    unsafe {
        let mut even = _mm512_castps_pd(read(points, 16, to, at, 2));
        let mut odd = _mm512_castps_pd(read(points, 16, to, at + 1, 2));
        if let Some(from) = from {
            even = _mm512_sub_pd(even, _mm512_castps_pd(read(points, 16, from, at, 2)));
            odd = _mm512_sub_pd(odd, _mm512_castps_pd(read(points, 16, from, at + 1, 2)));
        }
        [_mm512_cvtpd_ps(_mm512_unpacklo_pd(even, odd)), _mm512_cvtpd_ps(_mm512_unpackhi_pd(even, odd))]
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    type Mask = __mmask16;
    type Paired = Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        unsafe { Self(_mm512_set1_ps(value)) }
    }

    #[inline(always)]
    fn load(row: &Floats, _: usize) -> Self {
        unsafe { Self(_mm512_load_ps(row.as_ptr())) }
    }

    #[inline(always)]
    fn store(self, row: &mut Floats, _: usize) {
        unsafe { _mm512_store_ps(row.as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        unsafe { Self(_mm512_sqrt_ps(self.0)) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        unsafe { Self(_mm512_abs_ps(self.0)) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        unsafe { Self(_mm512_max_ps(self.0, other.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        unsafe { Self(_mm512_min_ps(self.0, other.0)) }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> __mmask16 {
        unsafe { _mm512_cmp_ps_mask::<_CMP_LT_OQ>(self.0, other.0) }
    }

    #[inline(always)]
    fn le(self, other: Self) -> __mmask16 {
        unsafe { _mm512_cmp_ps_mask::<_CMP_LE_OQ>(self.0, other.0) }
    }

    #[inline(always)]
    fn has(self, bits: u32) -> __mmask16 {
        unsafe { _mm512_test_epi32_mask(_mm512_castps_si512(self.0), _mm512_set1_epi32(bits as i32)) }
    }

    #[inline(always)]
    fn select(mask: __mmask16, yes: Self, no: Self) -> Self {
        unsafe { Self(_mm512_mask_blend_ps(mask, no.0, yes.0)) }
    }

    #[inline(always)]
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, _: usize) -> [Self; 4] {
        let [x, y, z, w] = transpose(unsafe {
            [
                read(base, stride, ids, 0, 4),
                read(base, stride, ids, 1, 4),
                read(base, stride, ids, 2, 4),
                read(base, stride, ids, 3, 4),
            ]
        });
        [Self(x), Self(y), Self(z), Self(w)]
    }

    #[inline(always)]
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, _: usize, [x, y, z, w]: [Self; 4]) {
        let address = |lane: usize| unsafe { base.add(ids.offset(lane, stride)).cast::<f32>() };
        let quads = transpose([x.0, y.0, z.0, w.0]);
        for (lane, &quads) in quads.iter().enumerate() {
            unsafe {
                let quads = opaque(quads);
                _mm_storeu_ps(address(lane), _mm512_castps512_ps128(quads));
                _mm_storeu_ps(address(lane + 4), _mm512_extractf32x4_ps::<1>(quads));
                _mm_storeu_ps(address(lane + 8), _mm512_extractf32x4_ps::<2>(quads));
                _mm_storeu_ps(address(lane + 12), _mm512_extractf32x4_ps::<3>(quads));
            }
        }
    }

    #[inline(always)]
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, _: usize) -> [Self; 2] {
        unsafe {
            let (low, high) = (eight_offsets(points.cast(), from, to, 0), eight_offsets(points.cast(), from, to, 8));
            [
                Self(_mm512_insertf32x8::<1>(_mm512_castps256_ps512(low[0]), high[0])),
                Self(_mm512_insertf32x8::<1>(_mm512_castps256_ps512(low[1]), high[1])),
            ]
        }
    }

    #[inline(always)]
    fn compress(values: &[u32; BLOCK], mask: u32, out: &mut [u32; BLOCK]) -> usize {
        unsafe {
            let values = _mm512_loadu_si512(values.as_ptr().cast());
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_mask_compress_epi32(values, mask as u16, values));
        }
        mask.count_ones() as usize
    }
}
