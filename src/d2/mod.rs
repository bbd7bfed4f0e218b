//! The two-dimensional world. Its names are exported at the root of the crate.
//!
//! Imports run one way, from each line of this list to those below it:
//!
//! - [`world`] is the public API.
//! - [`step`] advances the store, and [`state`] lists what is saved of it.
//! - [`character`] and [`fluid`] move characters, and float bodies in water.
//! - [`edit`] makes the changes that reach across several parts of the store.
//! - [`store`] holds the columns.
//! - [`joint`] and [`def`] describe things before they exist.
//! - [`geometry`] and [`math`] are pure functions.

pub(crate) mod character;
pub(crate) mod def;
mod edit;
pub(crate) mod fluid;
pub(crate) mod geometry;
pub(crate) mod joint;
pub(crate) mod math;
mod state;
pub(crate) mod step;
pub(crate) mod store;
pub(crate) mod world;
