//! Shapes and the pure functions on them. Nothing here knows of a world.

mod aabb;
#[cfg(test)]
mod arbitrary;
mod hull;
mod mass;
mod precise;
mod shape;

pub use aabb::Aabb;
pub use mass::MassData;
pub use shape::{Geometry, GeometryKind};
