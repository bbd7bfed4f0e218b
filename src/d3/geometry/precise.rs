//! Vectors in 64 bits, for building shapes, summing masses and answering queries.

use std::ops::{Add, Mul, Sub};

use crate::d3::math::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Precise(pub [f64; 3]);

impl Precise {
    #[inline]
    pub fn dot(self, Self([x, y, z]): Self) -> f64 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline]
    pub fn cross(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[1] * z - self.0[2] * y, self.0[2] * x - self.0[0] * z, self.0[0] * y - self.0[1] * x])
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The unit vector along it, or zero.
    #[inline]
    pub fn direction(self) -> Self {
        if self.length() > 0.0 { self * (1.0 / self.length()) } else { self }
    }

    #[inline]
    pub fn rounded(self) -> Vec3 {
        Vec3::narrow(self.0)
    }
}

/// Twice the area of a triangle, along its normal.
pub(crate) fn area([a, b, c]: [Precise; 3]) -> Precise {
    (b - a).cross(c - a)
}

impl From<Vec3> for Precise {
    #[inline]
    fn from(vector: Vec3) -> Self {
        Self(vector.wide())
    }
}

impl Add for Precise {
    type Output = Self;
    #[inline]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Precise {
    type Output = Self;
    #[inline]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl Mul<f64> for Precise {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f64) -> Self {
        Self([self.0[0] * scale, self.0[1] * scale, self.0[2] * scale])
    }
}
