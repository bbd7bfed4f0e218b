//! Boxes along the world's axes.

use crate::broad::Region;
use crate::d3::math::{Position, Vec3};

/// A box along the world's axes. Its faces belong to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: Position,
    /// The corner with the greatest.
    pub max: Position,
}

impl Aabb {
    /// The box between two corners.
    pub fn new(min: impl Into<Position>, max: impl Into<Position>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// Whether the boxes have a point in common.
    pub fn overlaps(self, other: Self) -> bool {
        let ([low, high], [other_low, other_high]) = (self.corners(), other.corners());
        (0..3).all(|axis| low[axis] <= other_high[axis] && other_low[axis] <= high[axis])
    }

    /// Whether it holds all of the other.
    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The least box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.corners(), other.corners());
        Self::new(
            [0, 1, 2].map(|axis| low[axis].min(other_low[axis])),
            [0, 1, 2].map(|axis| high[axis].max(other_high[axis])),
        )
    }

    /// The box grown by `margin` on every side.
    #[must_use]
    pub fn inflated(self, margin: f32) -> Self {
        Self::new(self.min - Vec3::all(margin), self.max + Vec3::all(margin))
    }

    /// The box that holds a ball.
    pub(crate) fn around(center: Position, radius: f32) -> Self {
        Self::new(center, center).inflated(radius)
    }

    /// The box that holds it all along a move.
    pub(crate) fn swept(self, by: Vec3) -> Self {
        Self::new(self.min + by.min(Vec3::ZERO), self.max + by.max(Vec3::ZERO))
    }
}

impl Region<3> for Aabb {
    #[inline]
    fn corners(self) -> [[f64; 3]; 2] {
        [self.min.into(), self.max.into()]
    }
}
