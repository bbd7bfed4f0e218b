//! Two points of a manifold, solved together.

use crate::lanes::Lanes;

/// Solves a manifold's two points together, so that neither is favoured and a flat hit adds no spin.
///
/// `alone` is the change of impulse that each point wants if the other stays as it is, `coupling` the share of the
/// other's change that it must take back, and `least` the change that takes its impulse to zero. Starting from the
/// unconstrained answer, one projection each way solves the 2×2 complementarity problem exactly.
#[inline(always)]
pub(crate) fn solve_points<L: Lanes>(alone: [L; 2], coupling: [L; 2], least: [L; 2]) -> [L; 2] {
    solve_points_with(gain(coupling), alone, coupling, least)
}

/// How many times more than on its own a point must change, once the other answers it. It needs no velocity.
#[inline(always)]
pub(crate) fn gain<L: Lanes>(coupling: [L; 2]) -> L {
    /// Points that all but coincide make the system singular. This bounds the noise that it then amplifies.
    const LEAST_DETERMINANT: f32 = 0.01;
    L::one() / (L::one() - coupling[0] * coupling[1]).max(L::splat(LEAST_DETERMINANT))
}

/// [`solve_points`] for a caller who has the [`gain`].
#[inline(always)]
pub(crate) fn solve_points_with<L: Lanes>(gain: L, alone: [L; 2], coupling: [L; 2], least: [L; 2]) -> [L; 2] {
    let one = (alone[0] * gain - alone[1] * (coupling[0] * gain)).max(least[0]);
    let two = (alone[1] - coupling[1] * one).max(least[1]);
    [(alone[0] - coupling[0] * two).max(least[0]), two]
}
