//! The angles of many rotations at once, and the rotations of many angles.
//!
//! The engine's own `Rotation::angle` branches, and takes several times as long as all the rest of pulling a pose. This
//! one has no branch, so the compiler runs a loop over it on lanes. It uses only exactly rounded operations, so it has
//! the same bits on every platform.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use talux::Rotation;

/// The angle from −π to π, to within 3e-7.
#[inline(always)]
pub(crate) fn angle(Rotation { cos, sin }: Rotation) -> f32 {
    let pick = |condition: bool, yes: f32, no: f32| if condition { yes } else { no };
    let (x, y) = (cos.abs(), sin.abs());
    let (small, large) = (pick(y > x, x, y), pick(y > x, y, x));
    // Measured from the nearest multiple of π/4, the tangent is under tan(π/8), where Taylor's series is short.
    let diagonal = small > large * (SQRT_2 - 1.0);
    let t = pick(diagonal, small - large, small) / pick(diagonal, small + large, large);
    let series = [-1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0];
    let tail = series.into_iter().rev().fold(-1.0 / 15.0, |sum: f32, term| sum * (t * t) + term);
    let angle = t + t * t * t * tail + pick(diagonal, FRAC_PI_4, 0.0);
    let angle = pick(y > x, FRAC_PI_2 - angle, angle);
    pick(cos < 0.0, PI - angle, angle).copysign(sin)
}

/// What `Rotation::from_angle` gives, or NaN for the one angle in a hundred where that is in doubt.
///
/// That function and this one both come within a known error of the true values before they round to 32 bits. So wherever all
/// numbers that near round alike, they agree.
#[inline(always)]
pub(crate) fn likely_rotation(angle: f32) -> Rotation {
    use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};
    /// As a share of the value, and for each quarter turn that is taken off the angle.
    const ERROR: [f64; 2] = [2.5e-10, 1e-15];
    /// Beyond this, in radians, too little is left of an angle once its quarter turns are taken off.
    const MOST: f32 = 1e6;
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const WHOLE: f64 = 1.5 * (1_u64 << 52) as f64;

    let shifted = f64::from(angle) * FRAC_2_PI + WHOLE;
    let (quarters, quadrant) = (shifted - WHOLE, shifted.to_bits() as u32);
    let x = f64::from(angle) - quarters * FRAC_PI_2;
    let (square, fourth) = (x * x, (x * x) * (x * x));
    // Taylor's series, to the sixth power of the square, with its factorials in pairs.
    let series = |[a, b, c, d, e, f]: [f64; 6]| {
        let pair = |low: f64, high: f64| 1.0 / low - square * (1.0 / high);
        1.0 - square * (pair(a, b) + fourth * (pair(c, d) + fourth * pair(e, f)))
    };
    let round = |value: f64| {
        let error = value.abs() * ERROR[0] + quarters.abs() * ERROR[1];
        if ((value + error) as f32 == (value - error) as f32) & (angle.abs() < MOST) {
            (value - error) as f32
        } else {
            f32::NAN
        }
    };
    let cos = round(series([2.0, 24.0, 720.0, 40_320.0, 3_628_800.0, 479_001_600.0]));
    let sin = round(x * series([6.0, 120.0, 5040.0, 362_880.0, 39_916_800.0, 6_227_020_800.0]));
    let (cos, sin) = if quadrant & 1 != 0 { (-sin, cos) } else { (cos, sin) };
    if quadrant & 2 != 0 { Rotation { cos: -cos, sin: -sin } } else { Rotation { cos, sin } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_likely_rotation_has_the_bits_of_the_engines() {
        let any = (0..=u32::MAX).step_by(10_007).map(f32::from_bits);
        let quarters = (-40..40).flat_map(|k| [k as f32 * FRAC_PI_2, (k as f32 * FRAC_PI_2).next_up()]);
        let usual = (-50_000..50_000).map(|step| step as f32 * 1.37e-4);
        let bits = |rotation: Rotation| [rotation.cos, rotation.sin].map(f32::to_bits);
        let is_sure = |angle: &f32| !(likely_rotation(*angle).cos + likely_rotation(*angle).sin).is_nan();
        assert!(usual.clone().filter(is_sure).count() > 98_000);
        for angle in any.chain(quarters).chain(usual).chain([-0.0]).filter(is_sure) {
            assert_eq!(bits(likely_rotation(angle)), bits(Rotation::from_angle(angle)), "{angle}");
        }
    }
}
