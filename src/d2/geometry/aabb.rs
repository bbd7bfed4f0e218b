//! Axis-aligned boxes in the world.

use super::precise::{max, min};
use crate::broad::Region;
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
}

impl Region<2> for Aabb {
    #[inline]
    fn corners(self) -> [[f64; 2]; 2] {
        [self.min.into(), self.max.into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_belong_to_a_box() {
        let (left, right) = (Aabb::new([0.0, 0.0], [1.0, 1.0]), Aabb::new([1.0, -1.0], [2.0, 0.0]));
        assert!(left.overlaps(right) && left.contains(left) && !left.contains(right));
        assert!(!left.inflated(-0.125).overlaps(right));
        assert_eq!(left.union(right), Aabb::new([0.0, -1.0], [2.0, 1.0]));
    }
}
