//! What a shape is made of, and what it collides with.

use crate::base::error::Result;
use crate::d3::geometry::Geometry;
use crate::def::{Filter, check_substance, setters};

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// In kg/m³. Default: 1.
    pub density: f32,
    /// Coulomb's coefficient. A contact uses the geometric mean of the two. Default: 0.6.
    pub friction: f32,
    /// The share of the approach speed that a bounce returns. A contact uses the larger. Default: 0.
    pub restitution: f32,
}

impl Material {
    pub(crate) fn check(&self) -> Result<()> {
        check_substance(self.density, self.friction, self.restitution)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self { density: 1.0, friction: 0.6, restitution: 0.0 }
    }
}

/// Describes a shape for [`World::create_shape`](crate::d3::World::create_shape).
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeDef {
    pub(crate) geometry: Geometry,
    pub(crate) material: Material,
    pub(crate) filter: Filter,
    pub(crate) hit_events: bool,
    pub(crate) user_data: u64,
}

impl ShapeDef {
    /// A shape of the default [`Material`] that collides with everything.
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, material: Material::default(), filter: Filter::default(), hit_events: false, user_data: 0 }
    }

    setters! {
        /// Sets the whole material.
        material: Material => material;
        /// Sets [`Material::density`].
        density: f32 => material.density;
        /// Sets [`Material::friction`].
        friction: f32 => material.friction;
        /// Sets [`Material::restitution`].
        restitution: f32 => material.restitution;
        /// Sets what the shape collides with.
        filter: Filter => filter;
        /// Reports each hit on this shape that is faster than [`Settings::hit_speed`](crate::d3::Settings::hit_speed).
        hit_events: bool => hit_events;
        /// Any number of your own.
        user_data: u64 => user_data;
    }
}

impl From<Geometry> for ShapeDef {
    fn from(geometry: Geometry) -> Self {
        Self::new(geometry)
    }
}
