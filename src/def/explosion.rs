//! A blast, which acts on every dynamic body near it.

use super::setters;
use crate::base::error::{Result, check};
use crate::base::limits::{MAX_FORCE, MAX_LENGTH};

/// A blast, with `P` as its position. Each dimension has an alias of it, such as [`Explosion`](crate::Explosion).
///
/// It pushes each solid shape away from the centre, at the shape's nearest point and in proportion to the width, or in 3D
/// the area, that the shape shows to it. Nothing gives shelter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explosion<P> {
    pub(crate) center: P,
    pub(crate) radius: f32,
    pub(crate) impulse: f32,
    pub(crate) falloff: f32,
    pub(crate) mask: u64,
}

impl<P> Explosion<P> {
    /// Gives `impulse` newton-seconds, per metre of width or square metre of area, to each shape within `radius`. A negative
    /// one pulls.
    pub fn new(center: impl Into<P>, radius: f32, impulse: f32) -> Self {
        Self { center: center.into(), radius, impulse, falloff: 0.0, mask: u64::MAX }
    }

    setters! {
        /// The distance past the radius over which the impulse fades evenly to nothing. Default: 0.
        falloff: f32 => falloff;
        /// The [categories](crate::Filter::category) of shape that feel it. Default: all.
        mask: u64 => mask;
    }

    /// Checks all but the centre.
    pub(crate) fn check(&self) -> Result<()> {
        check("the explosion's radius", self.radius, 0.0, MAX_LENGTH)?;
        check("the explosion's impulse", self.impulse, -MAX_FORCE, MAX_FORCE)?;
        check("the explosion's falloff", self.falloff, 0.0, MAX_LENGTH)?;
        Ok(())
    }

    /// Nothing feels it beyond this distance.
    pub(crate) fn reach(&self) -> f32 {
        self.radius + self.falloff
    }

    /// The share of its impulse that is felt at a distance, if any is.
    pub(crate) fn share_at(&self, distance: f32) -> Option<f32> {
        let share = || if distance <= self.radius { 1.0 } else { (self.reach() - distance) / self.falloff };
        (distance <= self.reach()).then(share)
    }
}
