//! [Talux](talux) for Bevy: rigid bodies in two and three dimensions.
//!
//! Import [`d2`], or `d3` with the feature of that name, whole: `use bevy_talux::d2::*;`. Both have the same names. Add
//! its [`PhysicsPlugin`](d2::PhysicsPlugin), and spawn entities with a [`RigidBody`](d2::RigidBody) and a
//! [`Collider`](d2::Collider).

// `base` knows no dimension. `plugin` is compiled once inside each of `d2` and `d3`, against the module `dim` there.
mod base;
pub mod d2;
#[cfg(feature = "d3")]
pub mod d3;

pub use talux;

#[cfg(doctest)]
#[doc = include_str!("../guide.md")]
mod guide {}
