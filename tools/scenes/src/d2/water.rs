//! A scene's volumes of water.

use serde::{Deserialize, Serialize};
use talux::{Aabb, WaterDef, World};

use crate::error::{Error, Result};
use crate::file::{Key, blame, keys, keys_of};

/// A box of water, whose top is the surface.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "WaterKeys", into = "WaterKeys")]
#[non_exhaustive]
pub struct Water {
    /// The lower left corner.
    pub min: [f64; 2],
    /// The upper right corner.
    pub max: [f64; 2],
    /// Mass per square metre.
    pub density: f32,
    /// The rate at which a body as dense as the water loses speed.
    pub drag: f32,
    /// The rate at which it loses spin.
    pub angular_drag: f32,
    /// The velocity of the water.
    pub flow: [f32; 2],
    /// The categories of the shapes that feel it.
    pub mask: u64,
}

impl Water {
    /// Still water in which a shape of the default density floats half submerged.
    pub fn new(min: [f64; 2], max: [f64; 2]) -> Self {
        Self { min, max, density: 2.0, drag: 2.0, angular_drag: 2.0, flow: [0.0; 2], mask: u64::MAX }
    }

    pub(crate) fn create(&self, world: &mut World) -> Result<()> {
        let Self { min, max, density, drag, angular_drag, flow, mask } = *self;
        let def = WaterDef::new(Aabb::new(min, max)).density(density).drag(drag).angular_drag(angular_drag);
        world.create_water(def.flow(flow).mask(mask)).map(drop).map_err(|error| match error {
            talux::Error::OutOfRange { what: "the position", value, .. } => {
                Error::new(error).under(if min.contains(&value) { "min" } else { "max" })
            }
            _ => blame(keys_of::<Self>(), error),
        })
    }
}

keys! {
    struct WaterKeys {
        min: [f64; 2],
        max: [f64; 2],
        density: f32,
        drag: f32,
        angular_drag: f32,
        flow: [f32; 2],
        mask: u64,
    }
}

impl TryFrom<WaterKeys> for Water {
    type Error = Error;

    fn try_from(mut keys: WaterKeys) -> Result<Self> {
        let default = Self::new(keys.min.required("min")?, keys.max.required("max")?);
        Ok(Self {
            density: keys.density.or(default.density),
            drag: keys.drag.or(default.drag),
            angular_drag: keys.angular_drag.or(default.angular_drag),
            flow: keys.flow.or(default.flow),
            mask: keys.mask.or(default.mask),
            ..default
        })
    }
}

impl From<Water> for WaterKeys {
    fn from(water: Water) -> Self {
        let default = Water::new(water.min, water.max);
        Self {
            min: Key::Given(water.min),
            max: Key::Given(water.max),
            density: Key::unless(water.density, default.density),
            drag: Key::unless(water.drag, default.drag),
            angular_drag: Key::unless(water.angular_drag, default.angular_drag),
            flow: Key::unless(water.flow, default.flow),
            mask: Key::unless(water.mask, default.mask),
        }
    }
}
