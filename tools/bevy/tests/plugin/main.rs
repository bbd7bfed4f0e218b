//! Headless apps. The tests in `both` run once for each dimension, against the helpers of that dimension's module.

mod app;
mod d2;
#[cfg(feature = "d3")]
mod d3;
