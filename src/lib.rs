//! A 2D rigid-body physics engine that gives the same bits on every CPU and worker count.

#[allow(dead_code)]
mod broad;
#[allow(dead_code)]
mod buffer;
#[allow(dead_code)]
mod error;
#[allow(dead_code)]
mod geometry;
pub mod limits;
#[allow(dead_code)]
mod math;

pub use error::{Error, Result};
pub use geometry::{Aabb, Geometry, GeometryKind, MassData, split_concave};
pub use math::{Pose, Position, Rotation, Vec2};
