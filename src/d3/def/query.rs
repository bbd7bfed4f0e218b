//! What a query asks.

use talux_scheduler::FloatMode;

use super::{check_pose, check_position};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_POSITION;
use crate::d3::geometry::Aabb;
use crate::d3::math::{Pose, Position, Vec3};
use crate::def::check_vector;

/// A line segment with a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub origin: Position,
    /// From its start to its end.
    pub translation: Vec3,
}

impl Ray {
    /// The ray from `origin` to `origin + translation`.
    #[inline]
    pub fn new(origin: impl Into<Position>, translation: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), translation: translation.into() }
    }

    /// The ray from one place to another.
    #[inline]
    pub fn between(from: impl Into<Position>, to: impl Into<Position>) -> Self {
        FloatMode::apply(|| {
            let origin = from.into();
            Self { origin, translation: to.into() - origin }
        })
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        check_position(self.origin)?;
        check_translation(self.translation).map(drop)
    }
}

/// The way of a shape that moves without turning, for [`World::cast_shapes`](crate::d3::World::cast_shapes).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sweep {
    /// Where the shape's frame starts.
    pub start: Pose,
    /// How far it moves.
    pub translation: Vec3,
}

impl Sweep {
    /// The way from `start` along `translation`.
    #[inline]
    pub fn new(start: Pose, translation: impl Into<Vec3>) -> Self {
        Self { start, translation: translation.into() }
    }

    pub(crate) fn checked(&self) -> Result<Self> {
        Ok(Self { start: check_pose(self.start)?, translation: check_translation(self.translation)? })
    }
}

/// Accepts a box within the world whose corners are in order. It may be flat.
pub(crate) fn check_region(region: Aabb) -> Result<Aabb> {
    let (min, max) = (check_position(region.min)?, check_position(region.max)?);
    if min.x <= max.x && min.y <= max.y && min.z <= max.z {
        Ok(region)
    } else {
        Err(Error::Invalid("a box's `min` must not be beyond its `max` along any axis"))
    }
}

/// Accepts a translation that is no longer than the world is wide.
#[inline]
pub(crate) fn check_translation(translation: Vec3) -> Result<Vec3> {
    check_vector("the translation", translation, 2.0 * MAX_POSITION as f32)
}
