//! Eight lanes of AVX2.

#![allow(clippy::undocumented_unsafe_blocks, reason = "one argument covers the file")]
// SAFETY: the CPU has these instructions (see the parent module). Pointers come from bounds-checked slices, or from
// the caller of an `unsafe fn`, who vouches for them.

use std::arch::x86_64::*;
use std::ops::{Neg, Not};

use super::paired::Paired;
use super::{BLOCK, Floats, Index, Lanes, Locate, Mask, operators};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Avx2(__m256);

operators!(Avx2: Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);
operators!(Avx2: BitAnd bitand _mm256_and_ps, BitOr bitor _mm256_or_ps);

impl Neg for Avx2 {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        unsafe { Self(_mm256_xor_ps(self.0, _mm256_set1_ps(-0.0))) }
    }
}

impl Not for Avx2 {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        unsafe { Self(_mm256_xor_ps(self.0, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))) }
    }
}

impl Mask for Avx2 {
    #[inline(always)]
    fn bits(self) -> u32 {
        unsafe { _mm256_movemask_ps(self.0) as u32 }
    }
}

/// For each 8-bit mask, the positions of its set bits, a byte each.
static SET_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut mask = 1;
    while mask < 256 {
        table[mask] = (table[mask & (mask - 1)] << 8) | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

/// Transposes the 4×4 matrix in each 128-bit half.
#[inline(always)]
fn transpose([a, b, c, d]: [__m256; 4]) -> [__m256; 4] {
    unsafe {
        let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            _mm256_shuffle_ps::<0x44>(ab_low, cd_low),
            _mm256_shuffle_ps::<0xee>(ab_low, cd_low),
            _mm256_shuffle_ps::<0x44>(ab_high, cd_high),
            _mm256_shuffle_ps::<0xee>(ab_high, cd_high),
        ]
    }
}

/// Hides a value's origin, or the compiler would split each shuffle before it into two narrow ones.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut value: __m256) -> __m256 {
    unsafe { std::arch::asm!("/* {0} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags)) };
    value
}

/// The 16 bytes that slot `low` names, and those that slot `high` does.
#[inline(always)]
unsafe fn read(base: *const u8, stride: usize, ids: &impl Locate, low: usize, high: usize) -> __m256 {
    unsafe { _mm256_loadu2_m128(ids.address(base, high, stride).cast(), ids.address(base, low, stride).cast()) }
}

/// The x and the y of four offsets.
#[inline(always)]
unsafe fn four_offsets<I: Index>(points: *const u8, from: Option<&I>, to: &I, at: usize) -> [__m128; 2] {
    unsafe {
        let mut even = _mm256_castps_pd(read(points, 16, to, at, at + 2));
        let mut odd = _mm256_castps_pd(read(points, 16, to, at + 1, at + 3));
        if let Some(from) = from {
            even = _mm256_sub_pd(even, _mm256_castps_pd(read(points, 16, from, at, at + 2)));
            odd = _mm256_sub_pd(odd, _mm256_castps_pd(read(points, 16, from, at + 1, at + 3)));
        }
        [_mm256_cvtpd_ps(_mm256_unpacklo_pd(even, odd)), _mm256_cvtpd_ps(_mm256_unpackhi_pd(even, odd))]
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Mask = Self;
    type Paired = Paired<Self, 8>;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        unsafe { Self(_mm256_set1_ps(value)) }
    }

    #[inline(always)]
    fn load(row: &Floats, at: usize) -> Self {
        unsafe { Self(_mm256_loadu_ps(row[at..at + 8].as_ptr())) }
    }

    #[inline(always)]
    fn store(self, row: &mut Floats, at: usize) {
        unsafe { _mm256_storeu_ps(row[at..at + 8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        unsafe { Self(_mm256_sqrt_ps(self.0)) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        unsafe { Self(_mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0)) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        unsafe { Self(_mm256_max_ps(self.0, other.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        unsafe { Self(_mm256_min_ps(self.0, other.0)) }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        unsafe { Self(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)) }
    }

    #[inline(always)]
    fn le(self, other: Self) -> Self {
        unsafe { Self(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)) }
    }

    #[inline(always)]
    fn has(self, bits: u32) -> Self {
        unsafe {
            let found = _mm256_and_si256(_mm256_castps_si256(self.0), _mm256_set1_epi32(bits as i32));
            !Self(_mm256_castsi256_ps(_mm256_cmpeq_epi32(found, _mm256_setzero_si256())))
        }
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        unsafe { Self(_mm256_blendv_ps(no.0, yes.0, mask.0)) }
    }

    #[inline(always)]
    fn only(self, mask: Self) -> Self {
        self & mask
    }

    #[inline(always)]
    unsafe fn gather(base: *const u8, stride: usize, ids: &impl Locate, at: usize) -> [Self; 4] {
        let [x, y, z, w] = transpose(unsafe {
            [
                read(base, stride, ids, at, at + 4),
                read(base, stride, ids, at + 1, at + 5),
                read(base, stride, ids, at + 2, at + 6),
                read(base, stride, ids, at + 3, at + 7),
            ]
        });
        [Self(x), Self(y), Self(z), Self(w)]
    }

    #[inline(always)]
    unsafe fn scatter(base: *mut u8, stride: usize, ids: &impl Index, at: usize, [x, y, z, w]: [Self; 4]) {
        let quads = transpose([x.0, y.0, z.0, w.0]);
        for (lane, quads) in (at..).zip(quads) {
            unsafe {
                let (low, high) = (base.add(ids.offset(lane, stride)), base.add(ids.offset(lane + 4, stride)));
                _mm256_storeu2_m128(high.cast(), low.cast(), opaque(quads));
            }
        }
    }

    #[inline(always)]
    unsafe fn offsets<I: Index>(points: *const [f64; 2], from: Option<&I>, to: &I, at: usize) -> [Self; 2] {
        unsafe {
            let (low, high) =
                (four_offsets(points.cast(), from, to, at), four_offsets(points.cast(), from, to, at + 4));
            [Self(_mm256_set_m128(high[0], low[0])), Self(_mm256_set_m128(high[1], low[1]))]
        }
    }

    #[inline(always)]
    fn compress(values: &[u32; BLOCK], mask: u32, out: &mut [u32; BLOCK]) -> usize {
        let mut count = 0;
        for half in [0, 8] {
            let mask = (mask >> half) as u8;
            unsafe {
                let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(SET_BITS[usize::from(mask)] as i64));
                let packed = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(values[half..].as_ptr().cast()), order);
                _mm256_storeu_si256(out[count..count + 8].as_mut_ptr().cast(), packed);
            }
            count += mask.count_ones() as usize;
        }
        count
    }
}
