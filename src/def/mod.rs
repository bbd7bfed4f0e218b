//! The descriptions that are the same in any number of dimensions.

mod filter;
mod motor;
mod settings;

use std::ops::Mul;

use crate::base::error::{Result, check};
pub use filter::Filter;
pub use motor::Motor;
pub use settings::Settings;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
