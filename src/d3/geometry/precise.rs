//! Vectors in 64 bits, for building shapes and summing masses.

use std::ops::{Add, Mul, Sub};

use crate::d3::math::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Precise(pub [f64; 3]);

impl Precise {
    pub fn dot(self, Self([x, y, z]): Self) -> f64 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[1] * z - self.0[2] * y, self.0[2] * x - self.0[0] * z, self.0[0] * y - self.0[1] * x])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The unit vector along it, or zero.
    pub fn direction(self) -> Self {
        if self.length() > 0.0 { self * (1.0 / self.length()) } else { self }
    }

    pub fn rounded(self) -> Vec3 {
        Vec3::narrow(self.0)
    }
}

/// Twice the area of a triangle, along its normal.
pub(crate) fn area([a, b, c]: [Precise; 3]) -> Precise {
    (b - a).cross(c - a)
}

impl From<Vec3> for Precise {
    fn from(vector: Vec3) -> Self {
        Self(vector.wide())
    }
}

impl Add for Precise {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Precise {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] - other.0[axis]))
    }
}

impl Mul<f64> for Precise {
    type Output = Self;
    fn mul(self, scale: f64) -> Self {
        Self(self.0.map(|part| part * scale))
    }
}
