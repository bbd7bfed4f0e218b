//! Shapes, their masses and their bounds. It is all pure functions, and knows no world.

mod aabb;
mod cast;
mod extent;
mod hull;
mod mass;
mod mesh;
mod precise;
mod quickhull;
mod revolved;
mod rounded_hull;
mod shape;

pub use aabb::Aabb;
pub use mass::MassData;
pub(crate) use mass::{Mass, Principal};
pub use mesh::SurfaceMaterial;
pub(crate) use shape::{Form, check_rotation};
pub use shape::{Geometry, GeometryKind};
pub(crate) use {hull::Polyhedron, mesh::Mesh, precise::Precise};
