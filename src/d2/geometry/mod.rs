//! Shapes and the pure functions on them. Nothing here knows of a world.
//!
//! Distances, casts and times of impact all reduce to a point against the Minkowski difference of two cores, which in
//! the plane is small enough to build outright. They work in 64 bits relative to the shapes, which costs scalar code
//! nothing and keeps a pebble exact against a floor kilometres long.

mod aabb;
#[cfg(test)]
pub(crate) mod arbitrary;
mod boxed;
pub(crate) mod cast;
mod concave;
pub(crate) mod distance;
mod hull;
pub(crate) mod impact;
mod mass;
mod minkowski;
mod outline;
mod precise;
pub(crate) mod seam;
mod shape;
pub(crate) mod submerged;

pub use aabb::Aabb;
pub use concave::split_concave;
pub use mass::MassData;
pub use shape::{Geometry, GeometryKind};
