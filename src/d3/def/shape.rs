//! What a shape is made of, and what it collides with.

use crate::base::error::Result;
use crate::d3::geometry::Geometry;
use crate::def::{CombineRule, Filter, check_substance, setters};

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// In kg/m³. Default: 1. A sensor that is given no density has 0.
    pub density: f32,
    /// Coulomb's coefficient. Default: 0.6.
    pub friction: f32,
    /// The share of the approach speed that a bounce returns. Default: 0.
    pub restitution: f32,
    /// How a contact's friction follows from the two. By default it is their geometric mean.
    pub friction_combine: CombineRule,
    /// How a contact's restitution follows from the two. By default it is the greater.
    pub restitution_combine: CombineRule,
}

impl Material {
    /// The density of a shape that has not been given one.
    pub(crate) fn usual_density(sensor: bool) -> f32 {
        if sensor { 0.0 } else { Self::default().density }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_substance(self.density, self.friction, self.restitution)
    }
}

impl Default for Material {
    fn default() -> Self {
        let (friction_combine, restitution_combine) = Default::default();
        Self { density: 1.0, friction: 0.6, restitution: 0.0, friction_combine, restitution_combine }
    }
}

/// Describes a shape for [`World::create_shape`](crate::d3::World::create_shape).
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeDef {
    pub(crate) geometry: Geometry,
    pub(crate) material: Material,
    /// Whether the density was given, or follows from whether the shape is a sensor.
    pub(crate) density_given: bool,
    pub(crate) filter: Filter,
    pub(crate) sensor: bool,
    pub(crate) detects_sensors: bool,
    pub(crate) hit_events: bool,
    pub(crate) user_data: u64,
}

impl ShapeDef {
    /// A solid shape of the default [`Material`] that collides with everything.
    pub fn new(geometry: Geometry) -> Self {
        let (material, filter) = Default::default();
        Self {
            geometry,
            material,
            density_given: false,
            filter,
            sensor: false,
            detects_sensors: false,
            hit_events: false,
            user_data: 0,
        }
    }

    /// Sets the whole material, and so gives the shape a density.
    #[must_use]
    pub fn material(self, material: Material) -> Self {
        Self { material, density_given: true, ..self }
    }

    /// Sets [`Material::density`].
    #[must_use]
    pub fn density(self, density: f32) -> Self {
        let material = Material { density, ..self.material };
        self.material(material)
    }

    /// A sensor pushes nothing, and reports the solid shapes that overlap it. It has no mass unless it is given a
    /// [density](Self::density). A mesh has no inside, so it cannot be one.
    #[must_use]
    pub fn sensor(mut self, sensor: bool) -> Self {
        if !self.density_given {
            self.material.density = Material::usual_density(sensor);
        }
        Self { sensor, ..self }
    }

    setters! {
        /// Sets [`Material::friction`].
        friction: f32 => material.friction;
        /// Sets [`Material::restitution`].
        restitution: f32 => material.restitution;
        /// Sets [`Material::friction_combine`].
        friction_combine: CombineRule => material.friction_combine;
        /// Sets [`Material::restitution_combine`].
        restitution_combine: CombineRule => material.restitution_combine;
        /// Sets what the shape collides with.
        filter: Filter => filter;
        /// Makes a [sensor](Self::sensor) report the other sensors that overlap it too. Default: it does not.
        detects_sensors: bool => detects_sensors;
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
