//! Wide vectors and rotations, so that kernels read like the maths.

use std::ops::{Add, Mul, Neg, Sub};

use crate::lanes::{Floats, Lanes};
use crate::trig::{atan2, cos_sin};

/// A vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vec2<L> {
    pub x: L,
    pub y: L,
}

impl<L> From<[L; 2]> for Vec2<L> {
    #[inline(always)]
    fn from([x, y]: [L; 2]) -> Self {
        Self { x, y }
    }
}

impl<L: Lanes> Vec2<L> {
    #[inline(always)]
    pub fn new(x: L, y: L) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::new(L::zero(), L::zero())
    }

    #[inline(always)]
    pub fn load(rows: &[Floats; 2], at: usize) -> Self {
        Self::new(L::load(&rows[0], at), L::load(&rows[1], at))
    }

    #[inline(always)]
    pub fn store(self, rows: &mut [Floats; 2], at: usize) {
        self.x.store(&mut rows[0], at);
        self.y.store(&mut rows[1], at);
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self::new(L::select(mask, yes.x, no.x), L::select(mask, yes.y, no.y))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn counter-clockwise.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The product of like components.
    #[inline(always)]
    pub fn scale(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).sqrt()
    }

    /// The direction, or `fallback` where the vector is too short to have one, and the length.
    #[inline(always)]
    pub fn direction_or(self, fallback: Self) -> (Self, L) {
        /// Shorter than this, in metres, a difference of positions is rounding noise.
        const NOISE: f32 = 1e-6;
        let length = self.length();
        (Self::select(length.gt(L::splat(NOISE)), self * (L::one() / length), fallback), length)
    }
}

impl<L: Lanes> Add for Vec2<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<L: Lanes> Sub for Vec2<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<L: Lanes> Mul<L> for Vec2<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: L) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

impl<L: Lanes> Neg for Vec2<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// A rotation in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Rotation<L> {
    pub cos: L,
    pub sin: L,
}

impl<L: Lanes> Rotation<L> {
    /// The rotation by `angle`, to within 2e-7 for angles up to ten thousand radians.
    #[inline(always)]
    pub fn from_angle(angle: L) -> Self {
        let [cos, sin] = cos_sin(angle);
        Self { cos, sin }
    }

    /// The angle, from −π to π, to within 3e-7.
    #[inline(always)]
    pub fn angle(self) -> L {
        atan2(self.sin, self.cos)
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { cos: L::select(mask, yes.cos, no.cos), sin: L::select(mask, yes.sin, no.sin) }
    }

    #[inline(always)]
    pub fn rotate(self, v: Vec2<L>) -> Vec2<L> {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline(always)]
    pub fn unrotate(self, v: Vec2<L>) -> Vec2<L> {
        Vec2::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }

    /// Both rotations, one after the other.
    #[inline(always)]
    pub fn then(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self.rotate(Vec2::new(other.cos, other.sin));
        Self { cos, sin }
    }

    /// The rotation that takes this one to `other`.
    #[inline(always)]
    pub fn to(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self.unrotate(Vec2::new(other.cos, other.sin));
        Self { cos, sin }
    }
}
