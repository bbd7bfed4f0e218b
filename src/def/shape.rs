//! What a shape is made of, and what it collides with.

use super::setters;
use crate::error::{Result, check};
use crate::geometry::Geometry;
use crate::limits::{MAX_COEFFICIENT, MAX_DENSITY, MAX_SPEED};

/// Decides which shapes collide.
///
/// Two shapes collide when each one's category is in the other's mask, unless they share a group other than zero:
/// then they always collide if it is positive, and never if it is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// What this shape is. Default: 1.
    pub category: u64,
    /// What it collides with. Default: everything.
    pub mask: u64,
    /// Overrides the masks among shapes that share it. Default: 0, which is no group.
    pub group: i32,
}

impl Filter {
    setters! {
        /// Sets the category bits.
        category: u64 => category;
        /// Sets the mask bits.
        mask: u64 => mask;
        /// Sets the group.
        group: i32 => group;
    }

    /// Whether shapes with these two filters collide.
    #[inline]
    pub fn accepts(&self, other: &Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self { category: 1, mask: u64::MAX, group: 0 }
    }
}

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// In kg/m². Default: 1.
    pub density: f32,
    /// Coulomb's coefficient. A contact uses the geometric mean of the two. Default: 0.6.
    pub friction: f32,
    /// The share of the approach speed that a bounce returns. A contact uses the larger. Default: 0.
    pub restitution: f32,
    /// The speed at which the surface runs clockwise around the shape, so to the right on top. Default: 0.
    pub conveyor_speed: f32,
    /// The torque against rolling, as a share of normal force times radius. A contact uses the larger. Default: 0.
    pub rolling_resistance: f32,
}

impl Material {
    pub(crate) fn check(&self) -> Result<()> {
        check("the density", self.density, 0.0, MAX_DENSITY)?;
        check("the friction", self.friction, 0.0, MAX_COEFFICIENT)?;
        check("the restitution", self.restitution, 0.0, 1.0)?;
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
        Self { density: 1.0, friction: 0.6, restitution: 0.0, conveyor_speed: 0.0, rolling_resistance: 0.0 }
    }
}

/// Describes a shape for [`World::create_shape`](crate::World::create_shape).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeDef {
    pub(crate) geometry: Geometry,
    pub(crate) material: Material,
    pub(crate) filter: Filter,
    pub(crate) sensor: bool,
    pub(crate) hit_events: bool,
    pub(crate) user_data: u64,
}

impl ShapeDef {
    /// A solid shape of the default [`Material`] that collides with everything.
    pub fn new(geometry: Geometry) -> Self {
        let (material, filter) = Default::default();
        Self { geometry, material, filter, sensor: false, hit_events: false, user_data: 0 }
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
        /// Sets [`Material::conveyor_speed`].
        conveyor_speed: f32 => material.conveyor_speed;
        /// Sets [`Material::rolling_resistance`].
        rolling_resistance: f32 => material.rolling_resistance;
        /// Sets what the shape collides with.
        filter: Filter => filter;
        /// A sensor pushes nothing, and reports the solid shapes that overlap it. It still has mass.
        sensor: bool => sensor;
        /// Reports each hit on this shape that is faster than [`Settings::hit_speed`](crate::Settings::hit_speed).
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
