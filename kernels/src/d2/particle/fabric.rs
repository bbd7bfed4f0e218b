//! Takes the strength out of the particles' own arrangement.
//!
//! Pressure pushes neighbours apart, so it makes a soft crystal of them, which bears a shear stress of some hundredths
//! of the pressure. That is enough to hold up a stone. The stress is the pressure times the deviator of the *fabric*,
//! `Σ offset ⊗ gradient`, which each particle can sum for itself. A liquid is given the opposite stress, its *relief*.
//! To first order this is the corrected gradient of Bonet and Lok (1999), and its forces are equal and opposite too.
//!
//! The two parts of the relief, as shares of the pressure, travel in one float, so plain water needs no second gather.

use super::{Params, whole_periods};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;

/// The share of the crystal's stress that is cancelled. With none left, the particles would never find a rest.
const CANCELLED: f32 = 0.9;
/// The greatest part of a relief. Only a heap reaches it.
const MAX_RELIEF: f32 = 0.9;
/// The xx part is packed as a multiple of the period, with this many periods to 1, and the xy part as the remainder.
const STEPS: f32 = 2048.0;
const PERIOD: f32 = 4.0;

/// The relief for the deviator of a fabric that was summed over the slope.
#[inline(always)]
pub(super) fn relief<L: Lanes>(params: &Params, fabric: Vec2<L>) -> Vec2<L> {
    let (share, most) = (fabric * L::splat(0.5 * CANCELLED * params.slope()), L::splat(MAX_RELIEF));
    Vec2::new(share.x.clamp(-most, most), share.y.clamp(-most, most))
}

#[inline(always)]
pub(super) fn pack<L: Lanes>(relief: Vec2<L>) -> L {
    whole_periods(relief.x * L::splat(STEPS * PERIOD), PERIOD) + relief.y
}

#[inline(always)]
pub(super) fn unpack<L: Lanes>(packed: L) -> Vec2<L> {
    let whole = whole_periods(packed, PERIOD);
    Vec2::new(whole * L::splat(1.0 / (STEPS * PERIOD)), packed - whole)
}
