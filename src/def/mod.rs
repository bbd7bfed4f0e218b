//! The descriptions that are the same in any number of dimensions.

mod body_traits;
pub(crate) mod character;
mod combine;
mod explosion;
mod filter;
mod identity;
mod motor;
mod query_filter;
mod settings;
mod spring;

use std::ops::Mul;

use crate::base::error::{Result, check};
use crate::base::limits::{MAX_COEFFICIENT, MAX_DENSITY, MAX_SPEED};
pub(crate) use body_traits::{body_def_methods, trait_getters, trait_setters};
pub use combine::CombineRule;
pub(crate) use combine::{combine_friction, combine_restitution};
pub use explosion::Explosion;
pub use filter::Filter;
pub use identity::Identity;
pub use motor::Motor;
pub(crate) use query_filter::AnyFilter;
pub use query_filter::{Predicate, QueryFilter};
pub use settings::Settings;
pub use spring::Spring;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum BodyType {
    /// Nothing: it stays where it is put.
    Static,
    /// Its velocity alone. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    #[default]
    Dynamic,
}

/// A dimension's vector.
pub trait Vector: Copy + Mul<f32, Output = Self> {
    /// The unit vector against y.
    const DOWN: Self;

    /// Its part along each axis.
    fn components(self) -> impl IntoIterator<Item = f32>;
}

/// Accepts a vector whose components are at most `limit` in size.
#[inline]
pub(crate) fn check_vector<V: Vector>(what: &'static str, vector: V, limit: f32) -> Result<V> {
    for component in vector.components() {
        check(what, component, -limit, limit)?;
    }
    Ok(vector)
}

/// Accepts the rates that every body has.
pub(crate) fn check_body_rates(
    [linear_damping, angular_damping]: [f32; 2],
    gravity_scale: f32,
    sleep_speed: f32,
) -> Result<()> {
    check("the linear damping", linear_damping, 0.0, MAX_COEFFICIENT)?;
    check("the angular damping", angular_damping, 0.0, MAX_COEFFICIENT)?;
    check("the gravity scale", gravity_scale, -MAX_COEFFICIENT, MAX_COEFFICIENT)?;
    check("the sleep speed", sleep_speed, 0.0, MAX_SPEED)?;
    Ok(())
}

/// Accepts what every material has.
pub(crate) fn check_substance(density: f32, friction: f32, restitution: f32) -> Result<()> {
    check("the density", density, 0.0, MAX_DENSITY)?;
    check("the friction", friction, 0.0, MAX_COEFFICIENT)?;
    check("the restitution", restitution, 0.0, 1.0)?;
    Ok(())
}

/// Defines a builder method for each field.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty => $($field:ident).+;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.$($field).+ = $name.into();
            self
        }
    )+};
}
pub(crate) use setters;
