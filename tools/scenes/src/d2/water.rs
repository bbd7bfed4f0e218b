//! A scene's volumes of water.

use talux::{Aabb, WaterDef, World};

use crate::error::{Error, Result};
use crate::file::{Keys, Record, blame};

/// A box of water, whose top is the surface.
#[derive(Clone, Debug, PartialEq)]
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
            _ => blame(self, error),
        })
    }
}

impl Record for Water {
    fn blank() -> Self {
        Self::new([0.0; 2], [0.0; 2])
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let default = Self::blank();
        keys.required("min", &mut self.min)?;
        keys.required("max", &mut self.max)?;
        keys.optional("density", &mut self.density, default.density)?;
        keys.optional("drag", &mut self.drag, default.drag)?;
        keys.optional("angular_drag", &mut self.angular_drag, default.angular_drag)?;
        keys.optional("flow", &mut self.flow, default.flow)?;
        keys.optional("mask", &mut self.mask, default.mask)
    }
}
