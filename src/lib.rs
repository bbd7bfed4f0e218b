//! A 2D rigid-body physics engine that gives the same bits on every CPU and worker count.

#[expect(dead_code, reason = "the world is not built on these yet")]
mod buffer;
#[expect(dead_code, reason = "the world is not built on these yet")]
mod error;
pub mod limits;
#[expect(dead_code, reason = "the world is not built on these yet")]
mod math;

pub use error::{Error, Result};
pub use math::{Pose, Position, Rotation, Vec2};
