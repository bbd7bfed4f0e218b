//! The kernels of a two-dimensional world.

pub mod aim;
mod angles;
pub mod body;
pub mod collide;
pub mod contact;
pub mod course;
mod fit;
pub mod joint;
pub mod manifold;
pub(crate) mod math;
pub mod particle;
