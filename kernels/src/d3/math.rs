//! Vectors, rotations and matrices, with one in each lane.

use std::ops::{Add, Mul, Neg, Sub};

use super::lanewise::lanewise;
use crate::lanes::Lanes;
use crate::trig::cos_sin;

/// The square of a length that is too short to have a direction.
const VANISHING: f32 = 1e-30;

lanewise! {
    pub(crate) struct Vec3<L> {
        pub x: L,
        pub y: L,
        pub z: L,
    }

    /// A unit quaternion.
    pub(crate) struct Quat<L> {
        pub v: Vec3<L>,
        pub w: L,
    }

    /// A matrix by its columns. Those of a rotation are the axes of the turned frame.
    pub(crate) struct Mat3<L> {
        pub x: Vec3<L>,
        pub y: Vec3<L>,
        pub z: Vec3<L>,
    }

    /// A symmetric matrix.
    pub(crate) struct Sym3<L> {
        pub diagonal: Vec3<L>,
        /// Each is the element that is in neither its row nor its column: yz, zx and xy.
        pub opposite: Vec3<L>,
    }

    /// A velocity or a displacement, or else an impulse with its moment.
    pub(crate) struct Twist<L> {
        pub linear: Vec3<L>,
        pub angular: Vec3<L>,
    }
}

/// The same number, with a zero made positive.
#[inline(always)]
pub(crate) fn settle<L: Lanes>(value: L) -> L {
    value + L::zero()
}

/// `size` if `sign` is above zero, and otherwise its negative.
#[inline(always)]
pub(crate) fn with_sign<L: Lanes>(size: L, sign: L) -> L {
    L::select(sign.gt(L::zero()), size, -size)
}

/// Defines methods that act on each component alike.
macro_rules! by_component {
    ($($name:ident($($argument:ident: $type:ty),*) => |$own:ident, $axis:ident| $value:expr;)+) => {$(
        #[inline(always)]
        pub fn $name(self $(, $argument: $type)*) -> Self {
            let mut all = self.array();
            for $axis in 0..3 {
                let $own = all[$axis];
                all[$axis] = $value;
            }
            all.into()
        }
    )+};
}

impl<L: Lanes> Vec3<L> {
    #[inline(always)]
    pub fn new(x: L, y: L, z: L) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn all(value: L) -> Self {
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::all(L::zero())
    }

    /// The first three of a quad, and the last.
    #[inline(always)]
    pub fn split([x, y, z, w]: [L; 4]) -> (Self, L) {
        (Self::new(x, y, z), w)
    }

    #[inline(always)]
    pub fn quad(self, last: L) -> [L; 4] {
        [self.x, self.y, self.z, last]
    }

    #[inline(always)]
    pub fn array(self) -> [L; 3] {
        [self.x, self.y, self.z]
    }

    by_component! {
        abs() => |own, axis| own.abs();
        settled() => |own, axis| settle(own);
        scale(other: Self) => |own, axis| own * other.array()[axis];
        min(other: Self) => |own, axis| own.min(other.array()[axis]);
        max(other: Self) => |own, axis| own.max(other.array()[axis]);
        with_signs(signs: Self) => |own, axis| with_sign(own, signs.array()[axis]);
        only(mask: L::Mask) => |own, axis| own.only(mask);
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self::new(L::select(mask, yes.x, no.x), L::select(mask, yes.y, no.y), L::select(mask, yes.z, no.z))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn square(self) -> L {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.square().sqrt()
    }

    #[inline(always)]
    pub fn sum(self) -> L {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn least(self) -> L {
        self.x.min(self.y).min(self.z)
    }

    #[inline(always)]
    pub fn greatest(self) -> L {
        self.x.max(self.y).max(self.z)
    }

    /// Each component takes the place of the one before it.
    #[inline(always)]
    pub fn rolled(self) -> Self {
        Self::new(self.y, self.z, self.x)
    }

    /// The unit vector along it, or `fallback` if it is too short to have one.
    #[inline(always)]
    pub fn direction_or(self, fallback: Self) -> Self {
        let square = self.square();
        Self::select(square.gt(L::splat(VANISHING)), self * (L::one() / square.sqrt()), fallback)
    }

    /// The unit vector along the axis of its greatest component.
    #[inline(always)]
    pub fn major_axis(self) -> Self {
        let is_x = self.y.max(self.z).le(self.x);
        let is_y = !is_x & self.z.le(self.y);
        Self::new(L::one().only(is_x), L::one().only(is_y), L::one().only(!(is_x | is_y)))
    }

    /// A unit vector at right angles to this one, which has unit length (Duff and others 2017).
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        let sign = with_sign(L::one(), self.z);
        let share = -self.x / (sign + self.z);
        Self::new(L::one() + sign * self.x * share, sign * self.y * share, -(sign * self.x))
    }
}

impl<L> From<[L; 3]> for Vec3<L> {
    #[inline(always)]
    fn from([x, y, z]: [L; 3]) -> Self {
        Self { x, y, z }
    }
}

/// Implements the operators of a vector space, field by field.
macro_rules! vector_space {
    ($($type:ident { $($field:ident),+ })+) => {$(
        impl<L: Lanes> Add for $type<L> {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field),+ }
            }
        }

        impl<L: Lanes> Sub for $type<L> {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field),+ }
            }
        }

        impl<L: Lanes> Neg for $type<L> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),+ }
            }
        }

        impl<L: Lanes> Mul<L> for $type<L> {
            type Output = Self;
            #[inline(always)]
            fn mul(self, scale: L) -> Self {
                Self { $($field: self.$field * scale),+ }
            }
        }
    )+};
}
vector_space! {
    Vec3 { x, y, z }
    Sym3 { diagonal, opposite }
    Twist { linear, angular }
}

impl<L: Lanes> From<[L; 4]> for Quat<L> {
    #[inline(always)]
    fn from(quad: [L; 4]) -> Self {
        let (v, w) = Vec3::split(quad);
        Self { v, w }
    }
}

impl<L: Lanes> Mul for Quat<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self {
            v: other.v * self.w + self.v * other.w + self.v.cross(other.v),
            w: self.w * other.w - self.v.dot(other.v),
        }
    }
}

impl<L: Lanes> Quat<L> {
    /// The rotation about `turn` by its length.
    #[inline(always)]
    pub fn exp(turn: Vec3<L>) -> Self {
        let angle = turn.square().max(L::splat(VANISHING)).sqrt();
        let [cos, sin] = cos_sin(angle * L::splat(0.5));
        Self { v: turn * (sin / angle), w: cos }
    }

    #[inline(always)]
    pub fn quad(self) -> [L; 4] {
        self.v.quad(self.w)
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { v: Vec3::select(mask, yes.v, no.v), w: L::select(mask, yes.w, no.w) }
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { v: -self.v, w: self.w }
    }

    #[inline(always)]
    pub fn rotate(self, vector: Vec3<L>) -> Vec3<L> {
        let across = self.v.cross(vector);
        let twice = across + across;
        vector + (twice * self.w + self.v.cross(twice))
    }

    #[inline(always)]
    pub fn unrotate(self, vector: Vec3<L>) -> Vec3<L> {
        Self { v: self.v, w: -self.w }.rotate(vector)
    }

    #[inline(always)]
    pub fn axes(self) -> Mat3<L> {
        let Self { v, w } = self;
        let twice = v + v;
        let (square, turn) = (v.scale(twice), twice * w);
        let (xy, yz, zx) = (v.x * twice.y, v.y * twice.z, v.z * twice.x);
        Mat3 {
            x: Vec3::new(L::one() - (square.y + square.z), xy + turn.z, zx - turn.y),
            y: Vec3::new(xy - turn.z, L::one() - (square.z + square.x), yz + turn.x),
            z: Vec3::new(zx + turn.y, yz - turn.x, L::one() - (square.x + square.y)),
        }
    }
}

impl<L: Lanes> Mat3<L> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { x: Vec3::zero(), y: Vec3::zero(), z: Vec3::zero() }
    }

    #[inline(always)]
    pub fn apply(&self, vector: Vec3<L>) -> Vec3<L> {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// Applies its transpose, which undoes a rotation.
    #[inline(always)]
    pub fn unapply(&self, vector: Vec3<L>) -> Vec3<L> {
        Vec3::new(self.x.dot(vector), self.y.dot(vector), self.z.dot(vector))
    }

    #[inline(always)]
    pub fn abs(&self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs(), z: self.z.abs() }
    }

    #[inline(always)]
    pub fn columns(&self) -> [Vec3<L>; 3] {
        [self.x, self.y, self.z]
    }
}

impl<L: Lanes> Sym3<L> {
    /// `scale · v vᵀ`
    #[inline(always)]
    pub fn outer(v: Vec3<L>, scale: L) -> Self {
        let scaled = v * scale;
        Self { diagonal: scaled.scale(v), opposite: scaled.scale(Vec3::new(v.y, v.z, v.x)).rolled() }
    }

    /// The matrix that has these eigenvectors and eigenvalues.
    #[inline(always)]
    pub fn along(axes: &Mat3<L>, values: Vec3<L>) -> Self {
        Self::outer(axes.x, values.x) + Self::outer(axes.y, values.y) + Self::outer(axes.z, values.z)
    }

    #[inline(always)]
    pub fn columns(&self) -> [Vec3<L>; 3] {
        let Self { diagonal: d, opposite: o } = *self;
        [Vec3::new(d.x, o.z, o.y), Vec3::new(o.z, d.y, o.x), Vec3::new(o.y, o.x, d.z)]
    }

    #[inline(always)]
    pub fn apply(&self, vector: Vec3<L>) -> Vec3<L> {
        let [x, y, z] = self.columns();
        Mat3 { x, y, z }.apply(vector)
    }
}

impl<L: Lanes> Twist<L> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { linear: Vec3::zero(), angular: Vec3::zero() }
    }

    /// The velocity of the point at the end of `arm`.
    #[inline(always)]
    pub fn at(&self, arm: Vec3<L>) -> Vec3<L> {
        self.linear + self.angular.cross(arm)
    }

    #[inline(always)]
    pub fn array(self) -> [L; 6] {
        bytemuck::cast(self)
    }
}
