//! Trigonometry from exactly rounded operations alone, so that it has the same bits everywhere.

use crate::lanes::{Lanes, Mask};

/// The cosine and the sine, to within 2e-7 for angles up to ten thousand radians.
#[inline(always)]
pub(crate) fn cos_sin<L: Lanes>(angle: L) -> [L; 2] {
    // The usual case, in which the reduction below would change no bit.
    if !angle.abs().gt(L::splat(0.75)).any() {
        return cos_sin_of_small(angle);
    }
    let turns = round(angle * L::splat(std::f32::consts::FRAC_2_PI));
    // This leaves that number of quarter turns in the low bits of 32.
    let quadrant = turns + L::splat(f32::WHOLE);
    // π/2 in three parts, the first two so short that their products are exact (Cody and Waite).
    let x = angle - turns * L::splat(1.570_312_5) - turns * L::splat(4.837_513e-4) - turns * L::splat(7.549_79e-8);
    let [cos, sin] = cos_sin_of_small(x);
    let (odd, opposite) = (quadrant.has(1), quadrant.has(2));
    let (cos, sin) = (L::select(odd, -sin, cos), L::select(odd, cos, sin));
    [L::select(opposite, -cos, cos), L::select(opposite, -sin, sin)]
}

/// Taylor series, which on ±π/4 are good to the last bit or two.
#[inline(always)]
fn cos_sin_of_small<L: Lanes>(x: L) -> [L; 2] {
    let xx = x * x;
    let sin = x + x * xx * polynomial(xx, [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
    [L::one() + xx * polynomial(xx, [-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]), sin]
}

/// The angle of the direction `(cos, sin)`, from −π to π. It need not have unit length.
#[inline(always)]
pub(crate) fn atan2<L: Lanes>(sin: L, cos: L) -> L {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};
    let (x, y) = (cos.abs(), sin.abs());
    let (small, large) = (x.min(y), x.max(y));
    // Measured from the nearest multiple of π/4, the tangent is under tan(π/8), where Taylor's series is short.
    let diagonal = small.gt(large * L::splat(SQRT_2 - 1.0));
    let t = L::select(diagonal, small - large, small) / L::select(diagonal, small + large, large);
    let series = [-1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0];
    let angle = t + t * t * t * polynomial(t * t, series) + L::splat(FRAC_PI_4).only(diagonal);
    let angle = L::select(y.gt(x), L::splat(FRAC_PI_2) - angle, angle);
    let angle = L::select(cos.lt(L::zero()), L::splat(PI) - angle, angle);
    L::select(sin.lt(L::zero()), -angle, angle)
}

/// The nearest whole number, for magnitudes under 2²².
#[inline(always)]
pub(crate) fn round<L: Lanes>(x: L) -> L {
    let shift = L::splat(L::WHOLE);
    x + shift - shift
}

/// The polynomial with these coefficients, the constant first, by Horner's rule.
#[inline(always)]
pub(crate) fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: [f32; N]) -> L {
    let mut sum = L::splat(coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = sum * x + L::splat(coefficients[power]);
    }
    sum
}
