//! Comparisons of floats that give the same bits on every platform.

/// The greater value, or `b` on a tie. Unlike [`f32::max`], it treats signed zeros alike on every platform.
#[inline]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The lesser value, or `b` on a tie.
#[inline]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
