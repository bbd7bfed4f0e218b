//! A 64-bit vector, for sums in which nearly equal terms cancel.

use std::ops::{Add, Mul, Neg, Sub};

use crate::d2::math::{Position, Rotation, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Precise {
    pub x: f64,
    pub y: f64,
}

impl Precise {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0 };

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// This vector turned a quarter turn clockwise: outwards, for an edge of a counter-clockwise outline.
    pub fn right(self) -> Self {
        Self { x: self.y, y: -self.x }
    }

    /// This vector turned by the angle whose cosine and sine are `turn`.
    pub fn turned(self, turn: Self) -> Self {
        Self { x: turn.x * self.x - turn.y * self.y, y: turn.y * self.x + turn.x * self.y }
    }

    /// The unit vector in this direction. The vector must not be null.
    pub fn unit(self) -> Self {
        let length = self.length();
        Self { x: self.x / length, y: self.y / length }
    }

    /// How far this point is to the right of the line from `from` to `to`, which must differ.
    pub fn right_of(self, from: Self, to: Self) -> f64 {
        (self - from).cross(to - from) / (to - from).length()
    }

    /// The nearest point of the box from `low` to `high`.
    pub fn clamped(self, low: Self, high: Self) -> Self {
        Self { x: min(max(self.x, low.x), high.x), y: min(max(self.y, low.y), high.y) }
    }

    /// The nearest 32-bit vector, with no negative zero.
    pub fn narrow(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }
}

impl From<Vec2> for Precise {
    fn from(v: Vec2) -> Self {
        Self { x: v.x.into(), y: v.y.into() }
    }
}

impl From<Rotation> for Precise {
    fn from(rotation: Rotation) -> Self {
        Self { x: rotation.cos.into(), y: rotation.sin.into() }
    }
}

impl From<Position> for Precise {
    fn from(Position { x, y }: Position) -> Self {
        Self { x, y }
    }
}

impl From<Precise> for Position {
    fn from(Precise { x, y }: Precise) -> Self {
        Self { x, y }
    }
}

impl Neg for Precise {
    type Output = Self;
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl Add for Precise {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Precise {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Precise {
    type Output = Self;
    fn mul(self, scale: f64) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}

/// The greater value, or `b` on a tie.
pub(super) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The lesser value, or `b` on a tie.
pub(super) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
