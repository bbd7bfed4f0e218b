//! The SIMD lanes and wide kernels of the Talux physics engine.
//!
//! This crate is Talux's private toolbox and promises no stable API. It knows no world and no thread.
//!
//! Each kernel is written once against the `Lanes` trait and works on blocks of [`BLOCK`] slots, whatever the width
//! of the back end. An [`Isa`] runs it on the instruction set of the caller's choice. Lanes use only operations that
//! IEEE 754 rounds exactly and never look at their neighbours, so every back end gives the same bits.

pub mod boxes;
pub mod d2;
#[cfg(feature = "d3")]
pub mod d3;
mod dispatch;
mod lanes;
mod motion;
mod pack;
mod pass;
mod points;
mod sharing;
mod short;
mod softness;
pub mod steadying;
mod trig;
mod view;

pub use dispatch::{Backend, Isa};
pub use lanes::{BLOCK, BodyRows, Floats, Ids, Quad};
pub use motion::{Advance, Advanced};
pub use pass::Pass;
pub use short::Short;
pub use softness::Softness;
pub use view::{View, ViewMut, prefetch, prefetch_all_to_write, prefetch_to_write};
