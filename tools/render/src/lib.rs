//! Draws worlds of the Talux physics engine as pictures, with no window and no GPU.
//!
//! Start at [`Renderer`]. The `d3` feature lets it draw three-dimensional worlds too, through the camera in the module of
//! that name.

mod d2;
#[cfg(feature = "d3")]
pub mod d3;
mod error;
mod framing;
mod look;
mod palette;
mod picture;
mod renderer;

pub use d2::{Camera, Projection};
pub use error::{Error, Result};
pub use look::{Overlay, Quality};
pub use palette::Rgb;
pub use picture::Picture;
pub use renderer::{Drawable, Renderer};
