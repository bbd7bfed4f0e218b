//! Explosions and wind, which act on every dynamic body in a region.

use super::{check_position, check_region, check_vector, setters};
use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY, MAX_FORCE, MAX_LENGTH, MAX_SPEED};
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Vec2};

/// A blast, for [`World::explode`](crate::World::explode).
///
/// It pushes each solid shape away from the centre, at the shape's nearest point and in proportion to the width that
/// the shape shows to it. Nothing gives shelter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Explosion {
    pub(crate) center: Position,
    pub(crate) radius: f32,
    pub(crate) impulse: f32,
    pub(crate) falloff: f32,
    pub(crate) mask: u64,
}

impl Explosion {
    /// Gives `impulse` newton-seconds, per metre of width, to each shape within `radius`. A negative one pulls.
    pub fn new(center: impl Into<Position>, radius: f32, impulse: f32) -> Self {
        Self { center: center.into(), radius, impulse, falloff: 0.0, mask: u64::MAX }
    }

    setters! {
        /// The distance past the radius over which the impulse fades evenly to nothing. Default: 0.
        falloff: f32 => falloff;
        /// The [categories](crate::Filter::category) of shape that feel it. Default: all.
        mask: u64 => mask;
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_position(self.center)?;
        check("the explosion's radius", self.radius, 0.0, MAX_LENGTH)?;
        check("the explosion's impulse", self.impulse, -MAX_FORCE, MAX_FORCE)?;
        check("the explosion's falloff", self.falloff, 0.0, MAX_LENGTH)?;
        Ok(())
    }
}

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
