//! The angles of many rotations at once.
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
