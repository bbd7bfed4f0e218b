//! The cosines and sines of many angles, rounded as `libm` rounds them.
//!
//! Both come within a known error of the true values before they round to 32 bits. So wherever all numbers that near round
//! alike, they agree. The lanes have no 64-bit floats, but nothing here branches, so the compiler makes its own.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use crate::dispatch::kernel;

/// The two results differ by less than this many units in the last place of 64 bits, which is at least 2⁻³² of them.
const ERROR: u32 = 1 << 21;
/// What is left of an angle, after its quarter turns are taken off, is exact enough if it is this share of their number.
const LEAST_LEFT: f64 = 1e-5;

/// So many angles go through each of three short loops, whose chains the CPU can overlap as it could not those of one long one.
const CHUNK: usize = 64;

kernel! {
    /// Writes the cosine and sine of each angle. One in sixty is in doubt, and gets NaN for its cosine.
    pub fn likely_rotations<L>(angles: &'a [f32], rotations: &'a mut [[f32; 2]]) {
        let (mut quadrants, mut cos, mut sin) = ([0; CHUNK], [0.0; CHUNK], [0.0; CHUNK]);
        for (angles, rotations) in angles.chunks(CHUNK).zip(rotations.chunks_mut(CHUNK)) {
            let len = angles.len().min(rotations.len()).min(CHUNK);
            for index in 0..len {
                (quadrants[index], sin[index]) = reduce(angles[index]);
            }
            for index in 0..len {
                let x = sin[index];
                cos[index] = series(x * x, [2.0, 24.0, 720.0, 40_320.0, 3_628_800.0, 479_001_600.0]);
                sin[index] = x * series(x * x, [6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0, 6_227_020_800.0]);
            }
            for index in 0..len {
                rotations[index] = round_and_turn([cos[index], sin[index]], quadrants[index]);
            }
        }
    }
}

/// The number of quarter turns in an angle, and what is left of it, which is NaN if that is not exact enough.
#[inline(always)]
fn reduce(angle: f32) -> (u32, f64) {
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const WHOLE: f64 = 1.5 * (1_u64 << 52) as f64;
    let shifted = f64::from(angle) * FRAC_2_PI + WHOLE;
    let quarters = shifted - WHOLE;
    let left = f64::from(angle) - quarters * FRAC_PI_2;
    (shifted.to_bits() as u32, if quarters.abs() * LEAST_LEFT <= left.abs() { left } else { f64::NAN })
}

#[inline(always)]
fn round_and_turn([cos, sin]: [f64; 2], quadrant: u32) -> [f32; 2] {
    let is_sure = is_far_from_a_tie(cos) & is_far_from_a_tie(sin);
    let (cos, sin) = if quadrant & 1 != 0 { (-(sin as f32), cos as f32) } else { (cos as f32, sin as f32) };
    let (cos, sin) = if quadrant & 2 != 0 { (-cos, -sin) } else { (cos, sin) };
    [if is_sure { cos } else { f32::NAN }, sin]
}

/// 1 − s/a + s²/b − s³/c and so on.
#[inline(always)]
fn series(square: f64, [a, b, c, d, e, f]: [f64; 6]) -> f64 {
    let pair = |low: f64, high: f64| 1.0 / low - square * (1.0 / high);
    1.0 - square * (pair(a, b) + square * square * (pair(c, d) + square * square * pair(e, f)))
}

/// Whether the 29 bits that rounding takes away are more than the error from a half.
#[inline(always)]
fn is_far_from_a_tie(value: f64) -> bool {
    (value.to_bits() as u32).wrapping_add(ERROR).wrapping_sub(1 << 28) % (1 << 29) > 2 * ERROR
}
