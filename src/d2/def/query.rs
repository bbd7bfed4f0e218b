//! What a query asks.

use bytemuck::{Pod, Zeroable};
use talux_scheduler::FloatMode;

use super::{check_pose, check_vector};
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_POSITION;
use crate::d2::geometry::Aabb;
use crate::d2::math::{Pose, Position, Rotation, Vec2};

/// A line segment with a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub origin: Position,
    /// From its start to its end.
    pub translation: Vec2,
}

impl Ray {
    /// The ray from `origin` to `origin + translation`.
    #[inline]
    pub fn new(origin: impl Into<Position>, translation: impl Into<Vec2>) -> Self {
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

/// Accepts a place within the world.
#[inline]
pub(crate) fn check_position(position: Position) -> Result<Position> {
    check_pose(Pose { position, rotation: Rotation::IDENTITY }).map(|pose| pose.position)
}

/// Accepts a box within the world whose corners are in order. It may be flat.
pub(crate) fn check_region(region: Aabb) -> Result<Aabb> {
    let (min, max) = (check_position(region.min)?, check_position(region.max)?);
    if min.x <= max.x && min.y <= max.y {
        Ok(region)
    } else {
        Err(Error::Invalid("a box's `min` must not be above or to the right of its `max`"))
    }
}

/// Accepts a translation that is no longer than the world is wide.
#[inline]
pub(crate) fn check_translation(translation: Vec2) -> Result<Vec2> {
    check_vector("the translation", translation, 2.0 * MAX_POSITION as f32)
}
