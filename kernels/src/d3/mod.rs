//! The kernels of a three-dimensional world.
//!
//! A vector whose lanes need nothing of some part of a kernel skips it, where a wider one masks it. The two can differ in
//! the sign of a zero, so what such a kernel writes to the state is [settled](math::settle) first.

#![allow(
    clippy::needless_range_loop,
    reason = "indices read like the maths, and an iterator's closure would lose the back end's features"
)]

mod advance;
pub mod apparent;
pub mod body;
pub mod collide;
pub mod contact;
mod fit;
mod integrate;
pub mod joint;
mod lanewise;
pub mod manifold;
mod math;
pub mod nearest;
mod pair;

pub use fit::SLENDER;
