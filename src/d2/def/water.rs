//! What a volume of water is.

use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY};
use crate::d2::def::{Settings, check_region, check_vector, setters};
use crate::d2::geometry::Aabb;
use crate::d2::math::Vec2;

/// Describes a volume of water for [`World::create_water`](crate::World::create_water).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterDef {
    pub(crate) region: Aabb,
    pub(crate) density: f32,
    pub(crate) drag: f32,
    pub(crate) angular_drag: f32,
    pub(crate) flow: Vec2,
    pub(crate) mask: u64,
    pub(crate) user_data: u64,
}

impl WaterDef {
    /// Still water that fills `region`, whose top is the surface.
    pub fn new(region: Aabb) -> Self {
        Self { region, density: 2.0, drag: 2.0, angular_drag: 2.0, flow: Vec2::ZERO, mask: u64::MAX, user_data: 0 }
    }

    setters! {
        /// In kg/m². Default: 2, in which a shape of the default density floats half submerged.
        density: f32 => density;
        /// The force on each kilogram of displaced water's worth of a body, per m/s of its speed through the water. A
        /// body as dense as the water loses speed at this rate. Default: 2 per second.
        drag: f32 => drag;
        /// The same, against turning. Default: 2 per second.
        angular_drag: f32 => angular_drag;
        /// The velocity of the water, towards which drag brings a body. Default: none.
        flow: impl Into<Vec2> => flow;
        /// Only shapes with a category bit in this mask feel the water. Default: all bits.
        mask: u64 => mask;
        /// Any number of your own.
        user_data: u64 => user_data;
    }

    pub(crate) fn check(&self, world: &Settings) -> Result<()> {
        check_region(self.region)?;
        check("the density", self.density, 0.0, MAX_DENSITY)?;
        check("the drag", self.drag, 0.0, MAX_COEFFICIENT)?;
        check("the angular drag", self.angular_drag, 0.0, MAX_COEFFICIENT)?;
        check_vector("the flow", self.flow, world.speed_limit()).map(drop)
    }
}
