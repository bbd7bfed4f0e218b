//! Axis-aligned boxes in the world.

use super::precise::{max, min};
use crate::d2::math::Position;

/// An axis-aligned box in the world. Its edges belong to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The lower left corner.
    pub min: Position,
    /// The upper right corner.
    pub max: Position,
}

impl Aabb {
    /// A box from its lower left and upper right corners.
    #[inline]
    pub fn new(min: impl Into<Position>, max: impl Into<Position>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// Whether the boxes have a point in common.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x && other.min.x <= self.max.x && self.min.y <= other.max.y && other.min.y <= self.max.y
    }

    /// Whether all of `other` lies in this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.min.x <= other.min.x && other.max.x <= self.max.x && self.min.y <= other.min.y && other.max.y <= self.max.y
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            [min(self.min.x, other.min.x), min(self.min.y, other.min.y)],
            [max(self.max.x, other.max.x), max(self.max.y, other.max.y)],
        )
    }

    /// This box with each side moved outwards by `margin`.
    #[inline]
    #[must_use]
    pub fn inflated(self, margin: f32) -> Self {
        let margin = f64::from(margin);
        Self::new([self.min.x - margin, self.min.y - margin], [self.max.x + margin, self.max.y + margin])
    }

    /// This box with both corners moved to the nearest points of `limits`.
    pub(crate) fn clamped_to(self, limits: Self) -> Self {
        let (low, high) = (limits.min, limits.max);
        let clamp = |point: Position| [min(max(point.x, low.x), high.x), min(max(point.y, low.y), high.y)];
        Self::new(clamp(self.min), clamp(self.max))
    }

    /// The smallest 32-bit box that holds this one, as `[min_x, min_y, max_x, max_y]`.
    #[inline]
    pub(crate) fn rounded_out(self) -> [f32; 4] {
        [-round_up(-self.min.x), -round_up(-self.min.y), round_up(self.max.x), round_up(self.max.y)]
    }
}

/// The least 32-bit float that is not below `value`. Unlike [`f32::next_up`] it has no branch to mispredict.
#[inline]
fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    let bits = nearest.to_bits() as i32;
    let upwards = (bits >> 31) | 1;
    f32::from_bits(bits.wrapping_add(upwards * i32::from(f64::from(nearest) < value)) as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn rounding_up_gives_the_least_float_not_below(value in prop::num::f64::ANY, near in -1e9..1e9) {
            for value in [value, near, 0.0, -0.0, 1e-60, -1e-60].into_iter().filter(|value| value.is_finite()) {
                let rounded = round_up(value);
                prop_assert!(f64::from(rounded) >= value && f64::from(rounded.next_down()) < value);
            }
        }
    }

    #[test]
    fn edges_belong_to_a_box() {
        let (left, right) = (Aabb::new([0.0, 0.0], [1.0, 1.0]), Aabb::new([1.0, -1.0], [2.0, 0.0]));
        assert!(left.overlaps(right) && left.contains(left) && !left.contains(right));
        assert!(!left.inflated(-0.125).overlaps(right));
        assert_eq!(left.union(right), Aabb::new([0.0, -1.0], [2.0, 1.0]));
    }
}
