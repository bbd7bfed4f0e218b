//! What a shape is made of, and what it collides with.

use talux_scheduler::FloatMode;

use super::{Filter, check_vector, setters};
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_SPEED};
use crate::d2::geometry::{Geometry, GeometryKind};
use crate::d2::math::Vec2;
use crate::def::{CombineRule, check_substance};

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// In kg/m². Default: 1. A sensor that is given no density has 0.
    pub density: f32,
    /// Coulomb's coefficient. Default: 0.6.
    pub friction: f32,
    /// The share of the approach speed that a bounce returns. Default: 0.
    pub restitution: f32,
    /// The speed at which the surface runs clockwise around the shape, so to the right on top. Default: 0.
    pub conveyor_speed: f32,
    /// The torque against rolling, as a share of normal force times radius. A contact uses the larger. Default: 0.
    pub rolling_resistance: f32,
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
        check_substance(self.density, self.friction, self.restitution)?;
        check("the conveyor speed", self.conveyor_speed, -MAX_SPEED, MAX_SPEED)?;
        check("the rolling resistance", self.rolling_resistance, 0.0, MAX_COEFFICIENT)?;
        Ok(())
    }

    /// Whether the plain contact kernels cannot solve this material.
    pub(crate) fn is_special(&self) -> bool {
        self.conveyor_speed != 0.0 || self.rolling_resistance != 0.0
    }
}

impl Default for Material {
    fn default() -> Self {
        let (friction_combine, restitution_combine) = Default::default();
        Self {
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            conveyor_speed: 0.0,
            rolling_resistance: 0.0,
            friction_combine,
            restitution_combine,
        }
    }
}

/// From where a shape is solid. Directions are unit vectors in its body's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Sides {
    #[default]
    All,
    /// It pushes bodies only in about this direction.
    OneWay(Vec2),
    /// A segment of a chain, solid on its right.
    Link {
        /// The direction in which the chain goes on from its start and from its end, or zero where it stops.
        onward: [Vec2; 2],
    },
}

impl Sides {
    /// The least cosine between a contact's normal and the direction of a one-way shape: 60°.
    pub const ONE_WAY_CONE: f32 = 0.5;

    /// A direction that cannot be normalised is kept for [`check`](Self::check) to refuse.
    pub fn one_way(direction: Vec2) -> Self {
        Self::OneWay(FloatMode::apply(|| direction.normalized()).unwrap_or(direction))
    }

    pub fn check(&self, geometry: &Geometry) -> Result<()> {
        let is_unit = |direction: Vec2| (direction.dot(direction) - 1.0).abs() < 1e-3;
        match *self {
            Self::OneWay(direction) if !is_unit(direction) => {
                check_vector("the one way direction", direction, f32::MAX)?;
                check("the length of the one way direction", direction.length(), 1e-6, 1e18).map(drop)?;
                Err(Error::Invalid("a one-way direction must be a unit vector"))
            }
            Self::Link { onward }
                if geometry.kind() != GeometryKind::Segment
                    || !onward.iter().all(|&way| way == Vec2::ZERO || is_unit(way)) =>
            {
                Err(Error::Invalid("a link of a chain must be a segment, and go on in unit directions"))
            }
            _ => Ok(()),
        }
    }
}

/// Describes a shape for [`World::create_shape`](crate::World::create_shape).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeDef {
    pub(crate) geometry: Geometry,
    pub(crate) material: Material,
    /// Whether the density was given, or follows from whether the shape is a sensor.
    pub(crate) density_given: bool,
    pub(crate) filter: Filter,
    pub(crate) sides: Sides,
    pub(crate) sensor: bool,
    pub(crate) detects_sensors: bool,
    pub(crate) hit_events: bool,
    pub(crate) user_data: u64,
}

impl ShapeDef {
    /// A solid shape of the default [`Material`] that collides with everything.
    pub fn new(geometry: Geometry) -> Self {
        let (material, filter) = Default::default();
        let (sides, density_given) = (Sides::All, false);
        Self {
            geometry,
            material,
            density_given,
            filter,
            sides,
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
        self.material(Material { density, ..self.material })
    }

    /// A sensor pushes nothing, and reports the solid shapes that overlap it. It has no mass unless it is given a
    /// [density](Self::density).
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
        /// Sets [`Material::conveyor_speed`].
        conveyor_speed: f32 => material.conveyor_speed;
        /// Sets [`Material::rolling_resistance`].
        rolling_resistance: f32 => material.rolling_resistance;
        /// Sets what the shape collides with.
        filter: Filter => filter;
        /// Makes a [sensor](Self::sensor) report the other sensors that overlap it too. Default: it does not.
        detects_sensors: bool => detects_sensors;
        /// Reports each hit on this shape that is faster than [`Settings::hit_speed`](crate::Settings::hit_speed).
        hit_events: bool => hit_events;
        /// Any number of your own.
        user_data: u64 => user_data;
    }

    /// Makes the shape solid only for bodies that land on its side that faces `direction`, in its body's frame. With
    /// `[0.0, 1.0]` it is a platform to jump through from below.
    #[must_use]
    pub fn one_way(mut self, direction: impl Into<Vec2>) -> Self {
        self.sides = Sides::one_way(direction.into());
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.material.check()?;
        self.sides.check(&self.geometry)
    }
}

impl From<Geometry> for ShapeDef {
    fn from(geometry: Geometry) -> Self {
        Self::new(geometry)
    }
}
