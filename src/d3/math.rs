//! Vectors, rotations and world positions.
//!
//! A [`Position`] is a place in the world, in 64 bits. A [`Vec3`] is anything relative, in 32 bits.

mod convert;

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use talux_scheduler::FloatMode;

use crate::base::float::{max, min};

/// An offset, a velocity, a force, or a point in a body's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vec3 {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
    /// Towards whoever sees x to the right and y upwards.
    pub z: f32,
}

impl Vec3 {
    /// The null vector.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// The unit vector along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector along y.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The scalar product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The vector product, by the right hand.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The Euclidean length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The unit vector in this direction, or `None` if the vector is too short to have one, or is not finite.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let [x, y, z] = self.wide();
        let length = (x * x + y * y + z * z).sqrt();
        (length > 0.0 && length.is_finite()).then(|| Self::narrow([x / length, y / length, z / length]))
    }

    #[inline]
    pub(crate) fn all(value: f32) -> Self {
        Self::new(value, value, value)
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(min(self.x, other.x), min(self.y, other.y), min(self.z, other.z))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(max(self.x, other.x), max(self.y, other.y), max(self.z, other.z))
    }

    /// The first three of a quad.
    #[inline]
    pub(crate) fn of([x, y, z, _]: [f32; 4]) -> Self {
        Self::new(x, y, z)
    }

    #[inline]
    pub(crate) fn quad(self, last: f32) -> [f32; 4] {
        [self.x, self.y, self.z, last]
    }

    #[inline]
    pub(crate) fn wide(self) -> [f64; 3] {
        [self.x, self.y, self.z].map(f64::from)
    }

    #[inline]
    pub(crate) fn narrow([x, y, z]: [f64; 3]) -> Self {
        Self::new(x as f32, y as f32, z as f32)
    }

    /// The same, with nothing along the axes that are `locked`.
    #[inline]
    pub(crate) fn without(self, locked: [bool; 3]) -> Self {
        let unless = |axis: usize, value: f32| if locked[axis] { 0.0 } else { value };
        Self::new(unless(0, self.x), unless(1, self.y), unless(2, self.z))
    }
}

/// Implements an operator whose result is made component by component.
macro_rules! operators {
    ($($trait:ident $method:ident($own:ident: $left:ty $(, $other:ident: $right:ty)?) -> $output:ident = $x:expr, $y:expr, $z:expr;)+) => {$(
        impl $trait$(<$right>)? for $left {
            type Output = $output;
            #[inline]
            fn $method(self $(, $other: $right)?) -> $output {
                let $own = self;
                $output::new($x, $y, $z)
            }
        }
    )+};
}
operators! {
    Add add(a: Vec3, b: Vec3) -> Vec3 = a.x + b.x, a.y + b.y, a.z + b.z;
    Sub sub(a: Vec3, b: Vec3) -> Vec3 = a.x - b.x, a.y - b.y, a.z - b.z;
    Mul mul(a: Vec3, scale: f32) -> Vec3 = a.x * scale, a.y * scale, a.z * scale;
    Neg neg(a: Vec3) -> Vec3 = -a.x, -a.y, -a.z;
    Add add(a: Position, b: Vec3) -> Position = a.x + f64::from(b.x), a.y + f64::from(b.y), a.z + f64::from(b.z);
    Sub sub(a: Position, b: Vec3) -> Position = a.x - f64::from(b.x), a.y - f64::from(b.y), a.z - f64::from(b.z);
    Sub sub(a: Position, b: Position) -> Vec3 = (a.x - b.x) as f32, (a.y - b.y) as f32, (a.z - b.z) as f32;
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A place in the world, in metres. Subtracting two gives a [`Vec3`], so precision depends on how far apart two things are
/// and not on where they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Position {
    /// To the right.
    pub x: f64,
    /// Upwards.
    pub y: f64,
    /// Towards whoever sees x to the right and y upwards.
    pub z: f64,
}

impl Position {
    /// The world's origin.
    pub const ORIGIN: Self = Self::new(0.0, 0.0, 0.0);

    /// A position from its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }
}

/// A unit quaternion. It and its negative are the same rotation.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Rotation {
    /// The axis's x, times the sine of half the angle.
    pub x: f32,
    /// The same for y.
    pub y: f32,
    /// The same for z.
    pub z: f32,
    /// The cosine of half the angle.
    pub w: f32,
}

impl Rotation {
    /// No turn at all.
    pub const IDENTITY: Self = Self { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

    /// The turn by `radians` about `axis`, by the right hand. The axis may have any length. If it has none, the result is
    /// a quaternion of zeros, which a world refuses.
    pub fn from_axis_angle(axis: impl Into<Vec3>, radians: f32) -> Self {
        FloatMode::apply(|| {
            let (sin, cos) = libm::sincosf(0.5 * radians);
            axis.into().normalized().map_or(Self::zeroed(), |axis| (axis * sin).quad(cos).into())
        })
    }

    /// The shortest turn that takes one unit vector to another.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        FloatMode::apply(|| {
            let halfway = (from + to).normalized().filter(|_| from.dot(to) > -0.5);
            match halfway {
                Some(halfway) => Self::from(from.cross(halfway).quad(from.dot(halfway))),
                // The sum of nearly opposite vectors has no precision, so this goes by way of half a turn.
                None => {
                    let aside = if from.x.abs() < 0.6 { Vec3::X } else { Vec3::Y };
                    let across = from.cross(from + to).normalized().or(from.cross(aside).normalized()).unwrap_or(aside);
                    let half = 0.5 * libm::atan2f(from.cross(from + to).length(), from.dot(to));
                    (across * libm::sinf(half)).quad(libm::cosf(half)).into()
                }
            }
        })
    }

    /// The same rotation with unit length, or `None` if it has no length or is not finite.
    pub fn normalized(self) -> Option<Self> {
        FloatMode::apply(|| {
            let parts = <[f32; 4]>::from(self).map(f64::from);
            let length = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
            (length > 0.0 && length.is_finite()).then(|| parts.map(|part| (part / length) as f32).into())
        })
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        (-self.vector()).quad(self.w).into()
    }

    /// Its axis, as long as its angle in radians, which is at most π.
    pub fn to_scaled_axis(self) -> Vec3 {
        FloatMode::apply(|| {
            let (sin, sign) = (self.vector().length(), if self.w < 0.0 { -2.0 } else { 2.0 });
            self.vector() * if sin > 0.0 { sign * libm::atan2f(sin, self.w.abs()) / sin } else { 0.0 }
        })
    }

    #[inline]
    fn vector(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    /// The half extents, along the axes that it turns into, of a box that has these.
    #[inline]
    pub(crate) fn spread(self, half: Vec3) -> Vec3 {
        (self * (Vec3::X * half.x)).abs() + (self * (Vec3::Y * half.y)).abs() + (self * (Vec3::Z * half.z)).abs()
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rotation {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let (own, its) = (self.vector(), other.vector());
        (its * self.w + own * other.w + own.cross(its)).quad(self.w * other.w - own.dot(its)).into()
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;
    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        let twice = self.vector().cross(vector) * 2.0;
        vector + (twice * self.w + self.vector().cross(twice))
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
    /// A pose from a position and a rotation.
    pub fn new(position: impl Into<Position>, rotation: impl Into<Rotation>) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }

    /// Where a point of this frame is in the world.
    #[inline]
    pub fn to_world(self, local: impl Into<Vec3>) -> Position {
        self.position + self.rotation * local.into()
    }

    /// Where a point of the world is in this frame.
    #[inline]
    pub fn to_local(self, world: impl Into<Position>) -> Vec3 {
        self.rotation.inverse() * (world.into() - self.position)
    }

    /// The pose of a body's origin, if this is that of its centre of mass. It is for callers in any float mode.
    #[inline(always)]
    pub(crate) fn origin(self, local_center: Vec3) -> Self {
        // Most bodies have their centre of mass on their origin, and need no arithmetic and so no look at the mode.
        if local_center.x.to_bits() | local_center.y.to_bits() | local_center.z.to_bits() == 0 {
            return self;
        }
        FloatMode::apply(move || Self { position: self.to_world(-local_center), ..self })
    }
}
