//! Wide vectors and rotations, so that kernels read like the maths.

use std::ops::{Add, Mul, Neg, Sub};

use crate::lanes::{Floats, Lanes, Mask};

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
        // The usual case, in which the reduction below would change no bit.
        if !angle.abs().gt(L::splat(0.75)).any() {
            return Self::from_small_angle(angle);
        }
        // Adding 1.5 × 2²³ rounds to a whole number of quarter turns and leaves it in the low bits.
        let shift = L::splat(12_582_912.0);
        let quadrant = angle * L::splat(std::f32::consts::FRAC_2_PI) + shift;
        let turns = quadrant - shift;
        // π/2 in three parts, the first two so short that their products are exact (Cody and Waite).
        let x = angle - turns * L::splat(1.570_312_5) - turns * L::splat(4.837_513e-4) - turns * L::splat(7.549_79e-8);
        let Self { cos, sin } = Self::from_small_angle(x);
        let (odd, opposite) = (quadrant.has(1), quadrant.has(2));
        let (cos, sin) = (L::select(odd, -sin, cos), L::select(odd, cos, sin));
        Self { cos: L::select(opposite, -cos, cos), sin: L::select(opposite, -sin, sin) }
    }

    /// Taylor series, which on ±π/4 are good to the last bit or two.
    #[inline(always)]
    fn from_small_angle(x: L) -> Self {
        let xx = x * x;
        let sin = x + x * xx * polynomial(xx, [-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
        Self { cos: L::one() + xx * polynomial(xx, [-0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]), sin }
    }

    /// The angle, from −π to π, to within 3e-7.
    #[inline(always)]
    pub fn angle(self) -> L {
        use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};
        let (x, y) = (self.cos.abs(), self.sin.abs());
        let (small, large) = (x.min(y), x.max(y));
        // Measured from the nearest multiple of π/4, the tangent is under tan(π/8), where Taylor's series is short.
        let diagonal = small.gt(large * L::splat(SQRT_2 - 1.0));
        let t = L::select(diagonal, small - large, small) / L::select(diagonal, small + large, large);
        let series = [-1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0, -1.0 / 15.0];
        let angle = t + t * t * t * polynomial(t * t, series) + L::splat(FRAC_PI_4).only(diagonal);
        let angle = L::select(y.gt(x), L::splat(FRAC_PI_2) - angle, angle);
        let angle = L::select(self.cos.lt(L::zero()), L::splat(PI) - angle, angle);
        L::select(self.sin.lt(L::zero()), -angle, angle)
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

/// The nearest whole number, for magnitudes under 2²².
#[inline(always)]
pub(crate) fn round<L: Lanes>(x: L) -> L {
    // A float of 1.5 × 2²³ has no bits left for a fraction.
    let shift = L::splat(12_582_912.0);
    x + shift - shift
}

/// The polynomial with these coefficients, the constant first, by Horner's rule.
#[inline(always)]
pub(crate) fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: [f32; N]) -> L {
    let mut sum = L::splat(coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = sum * x + L::splat(coefficients[power]);
    }
    sum
}
