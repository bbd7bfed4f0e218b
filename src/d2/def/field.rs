//! Explosions and wind, which act on every dynamic body in a region.

use super::{check_region, check_vector, setters};
use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY, MAX_SPEED};
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Vec2};

/// A blast, for [`World::explode`](crate::World::explode).
pub type Explosion = crate::def::Explosion<Position>;

/// Moving air, for [`World::apply_wind`](crate::World::apply_wind).
///
/// With u the air's velocity relative to a solid shape, the drag is ½ · density · drag · |u| · u times the width that
/// the shape shows to it. Lift is the part across u of the pressure ½ · density · lift · (u · n)² on each flat face
/// that the air strikes. Nothing gives shelter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    pub(crate) velocity: Vec2,
    pub(crate) density: f32,
    pub(crate) drag: f32,
    pub(crate) lift: f32,
    pub(crate) region: Option<Aabb>,
    pub(crate) mask: u64,
    pub(crate) wakes: bool,
}

impl Wind {
    /// Air that moves at `velocity`. Still air slows whatever moves through it.
    pub fn new(velocity: impl Into<Vec2>) -> Self {
        Self {
            velocity: velocity.into(),
            density: 0.01,
            drag: 1.0,
            lift: 0.0,
            region: None,
            mask: u64::MAX,
            wakes: true,
        }
    }

    setters! {
        /// The air's density in kg/m². Default: 0.01, a hundredth of a default shape's.
        density: f32 => density;
        /// The drag coefficient. Default: 1.
        drag: f32 => drag;
        /// The lift coefficient. Default: 0.
        lift: f32 => lift;
        /// Only shapes whose centres lie in this box feel it. Default: everywhere.
        region: impl Into<Option<Aabb>> => region;
        /// The [categories](crate::Filter::category) of shape that feel it. Default: all.
        mask: u64 => mask;
        /// Whether it wakes the bodies that it pushes and keeps them awake, or passes sleepers by. Default: it wakes.
        wakes: bool => wakes;
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_vector("the wind's velocity", self.velocity, MAX_SPEED)?;
        check("the wind's density", self.density, 0.0, MAX_DENSITY)?;
        check("the wind's drag", self.drag, 0.0, MAX_COEFFICIENT)?;
        check("the wind's lift", self.lift, 0.0, MAX_COEFFICIENT)?;
        self.region.map(check_region).transpose().map(drop)
    }
}
