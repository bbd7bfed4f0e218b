//! What a query asks, and which shapes may answer.

use bytemuck::{Pod, Zeroable};

use super::{Filter, check_pose, check_vector, setters};
use crate::base::error::{Error, Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_EXCLUDED_BODIES, MAX_POSITION};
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
        let origin = from.into();
        Self { origin, translation: to.into() - origin }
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

/// Decides which shapes a query finds. By default that is every shape but the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    pub(crate) filter: Filter,
    pub(crate) sensors: bool,
    pub(crate) solids: bool,
    pub(crate) fixed: bool,
    pub(crate) kinematic: bool,
    pub(crate) dynamic: bool,
    pub(crate) initial_overlaps: bool,
    excluded: [BodyId; MAX_EXCLUDED_BODIES],
    /// How many bodies it was told to leave out, which may be more than it holds.
    exclusions: u32,
    /// Whether the shapes' masks are asked too.
    pub(crate) mutual: bool,
}

impl QueryFilter {
    /// Every shape but the sensors.
    pub const fn new() -> Self {
        Self {
            filter: Filter { category: 1, mask: u64::MAX, group: 0 },
            sensors: false,
            solids: true,
            fixed: true,
            kinematic: true,
            dynamic: true,
            initial_overlaps: true,
            excluded: [BodyId::NULL; MAX_EXCLUDED_BODIES],
            exclusions: 0,
            mutual: false,
        }
    }

    /// Finds only the shapes that one with this [`Filter`] would collide with. It replaces the [`mask`](Self::mask).
    #[must_use]
    pub fn colliding_with(self, filter: Filter) -> Self {
        Self { filter, mutual: true, ..self }
    }

    setters! {
        /// Finds only the shapes with a category bit in this mask. Default: all bits, which finds any category, even 0.
        mask: u64 => filter.mask;
        /// Whether to find sensors. Default: no.
        sensors: bool => sensors;
        /// Whether to find shapes that are not sensors. Default: yes.
        solids: bool => solids;
        /// Whether to find the shapes of static bodies. Default: yes.
        fixed: bool => fixed;
        /// Whether to find the shapes of kinematic bodies. Default: yes.
        kinematic: bool => kinematic;
        /// Whether to find the shapes of dynamic bodies. Default: yes.
        dynamic: bool => dynamic;
        /// Whether a cast finds the shapes that it starts in or on. Default: yes, at fraction 0.
        initial_overlaps: bool => initial_overlaps;
    }

    /// Leaves out the shapes of a body, besides those that are left out already. An id that names no body leaves out
    /// nothing. A query refuses a filter that leaves out more than [`MAX_EXCLUDED_BODIES`].
    #[must_use]
    pub fn exclude(mut self, body: BodyId) -> Self {
        if body != BodyId::NULL && !self.excluded().contains(&body) {
            if let Some(place) = self.excluded.get_mut(self.exclusions as usize) {
                *place = body;
            }
            self.exclusions = self.exclusions.saturating_add(1);
        }
        self
    }

    #[inline]
    pub(crate) fn excluded(&self) -> &[BodyId] {
        &self.excluded[..MAX_EXCLUDED_BODIES.min(self.exclusions as usize)]
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        check("the number of excluded bodies", self.exclusions, 0, MAX_EXCLUDED_BODIES as u32).map(drop)
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}
