//! Vectors, rotations and world positions.
//!
//! A [`Position`] is a place in the world, in 64 bits. A [`Vec2`] is anything relative (an offset, a velocity, a
//! point in a body's frame), in 32 bits. Subtracting two positions gives a vector, so precision depends on how far
//! apart two things are and not on where they are.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use talux_kernels::{Backend, Isa};
use talux_scheduler::FloatMode;

use crate::base::error::{Error, Result};
pub(crate) use crate::base::float::{max, min};

/// An offset, a velocity, a force, or a point in a body's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

impl Vec2 {
    /// The null vector.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The scalar product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The signed area spanned with `other`: positive when `other` points to the left.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn counter-clockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The Euclidean length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The unit vector in this direction, or `None` if the vector is too short to have one.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-12 && length.is_finite()).then(|| Self::new(self.x / length, self.y / length))
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f32) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A place in the world, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Position {
    /// To the right.
    pub x: f64,
    /// Upwards.
    pub y: f64,
}

impl Position {
    /// The world's origin.
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    /// A position from its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

impl Add<Vec2> for Position {
    type Output = Self;
    #[inline]
    fn add(self, offset: Vec2) -> Self {
        Self::new(self.x + f64::from(offset.x), self.y + f64::from(offset.y))
    }
}

impl Sub<Vec2> for Position {
    type Output = Self;
    #[inline]
    fn sub(self, offset: Vec2) -> Self {
        self + -offset
    }
}

impl Sub for Position {
    type Output = Vec2;
    #[inline]
    fn sub(self, other: Self) -> Vec2 {
        Vec2::new((self.x - other.x) as f32, (self.y - other.y) as f32)
    }
}

macro_rules! convert_pairs {
    ($type:ty, $scalar:ty, $mint:ident, $glam:ident) => {
        impl From<[$scalar; 2]> for $type {
            #[inline]
            fn from([x, y]: [$scalar; 2]) -> Self {
                Self { x, y }
            }
        }

        impl From<$type> for [$scalar; 2] {
            #[inline]
            fn from(value: $type) -> Self {
                [value.x, value.y]
            }
        }

        #[cfg(feature = "glam")]
        convert_pairs!($type, glam::$glam);
        #[cfg(feature = "mint")]
        convert_pairs!($type, mint::$mint<$scalar>);
    };
    ($type:ty, $other:ty) => {
        impl From<$other> for $type {
            fn from(value: $other) -> Self {
                Self { x: value.x, y: value.y }
            }
        }

        impl From<$type> for $other {
            fn from(value: $type) -> Self {
                Self { x: value.x, y: value.y }
            }
        }
    };
}

convert_pairs!(Vec2, f32, Vector2, Vec2);
convert_pairs!(Position, f64, Point2, DVec2);

/// A rotation, held as the cosine and sine of its counter-clockwise angle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Rotation {
    /// The cosine of the angle.
    pub cos: f32,
    /// The sine of the angle.
    pub sin: f32,
}

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The rotation by `radians`, with the same bits on every platform.
    pub fn from_angle(radians: f32) -> Self {
        FloatMode::apply(|| {
            let (sin, cos) = libm::sincosf(radians);
            Self { cos, sin }
        })
    }

    /// Writes [`from_angle`](Self::from_angle) of each of `radians` to the same place in `rotations`, several times as fast.
    ///
    /// # Errors
    /// If the slices differ in length.
    pub fn from_angles(radians: &[f32], rotations: &mut [Self]) -> Result<()> {
        if radians.len() != rotations.len() {
            return Err(Error::Invalid("a bulk call needs exactly one rotation for each angle"));
        }
        let _mode = FloatMode::standard();
        Isa::new(Backend::Auto).unwrap_or(Isa::PORTABLE).likely_rotations(radians, bytemuck::cast_slice_mut(rotations));
        for (rotation, &radians) in rotations.iter_mut().zip(radians).filter(|(rotation, _)| rotation.cos.is_nan()) {
            (rotation.sin, rotation.cos) = libm::sincosf(radians);
        }
        Ok(())
    }

    /// The angle in radians, from −π to π.
    pub fn angle(self) -> f32 {
        FloatMode::apply(|| libm::atan2f(self.sin, self.cos))
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: -self.sin }
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<f32> for Rotation {
    fn from(radians: f32) -> Self {
        Self::from_angle(radians)
    }
}

impl Mul for Rotation {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self { cos: self.cos * other.cos - self.sin * other.sin, sin: self.sin * other.cos + self.cos * other.sin }
    }
}

impl Mul<Vec2> for Rotation {
    type Output = Vec2;
    #[inline]
    fn mul(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }
}

/// Where a frame is in the world, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    /// The frame's origin.
    pub position: Position,
    /// The frame's rotation.
    pub rotation: Rotation,
}

impl Pose {
    /// A pose from a position and a rotation or an angle in radians.
    pub fn new(position: impl Into<Position>, rotation: impl Into<Rotation>) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }

    /// Where a point of this frame is in the world.
    #[inline]
    pub fn to_world(self, local: impl Into<Vec2>) -> Position {
        // In 64 bits, so that a point far from the frame's origin keeps its precision.
        let local = local.into();
        let (x, y) = (f64::from(local.x), f64::from(local.y));
        let (cos, sin) = (f64::from(self.rotation.cos), f64::from(self.rotation.sin));
        Position::new(self.position.x + (cos * x - sin * y), self.position.y + (sin * x + cos * y))
    }

    /// Where a point of the world is in this frame.
    #[inline]
    pub fn to_local(self, world: impl Into<Position>) -> Vec2 {
        self.rotation.inverse() * (world.into() - self.position)
    }

    /// The pose of a body's origin, if this is that of its centre of mass. It is for callers in any float mode.
    #[inline(always)]
    pub(crate) fn origin(self, local_center: Vec2) -> Self {
        // Most bodies have their centre of mass on their origin, and need no arithmetic and so no look at the mode.
        if local_center.x.to_bits() | local_center.y.to_bits() == 0 {
            return self;
        }
        FloatMode::apply(move || Self { position: self.to_world(-local_center), ..self })
    }
}
