//! What a renderer or a camera refuses.

use talux::limits::MAX_POSITION;

use crate::{Camera, Picture};

/// The result of setting up a renderer or a camera. Drawing cannot fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a setting was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A picture would be empty or too large.
    #[error("a picture cannot be {0} by {1} pixels; each side must be from 1 to {max}", max = Picture::MAX_SIDE)]
    Size(u32, u32),
    /// A 2D camera's middle or width is out of range.
    #[error("a view needs a finite middle, and a finite width of at least {}", Camera::MIN_WIDTH)]
    View,
    /// A 3D camera's eye or target is out of range.
    #[error("each coordinate of a camera's eye and target must be within {MAX_POSITION:e} of zero")]
    Position,
    /// A 3D camera's eye is at its target.
    #[error("the eye and the target are the same point, which gives no direction to look in")]
    NoDirection,
    /// A 3D camera's field of view is out of range.
    #[error("the field of view is {0}, and must be from 1 to 150 degrees")]
    FieldOfView(f32),
    /// No overlay has this name.
    #[error("there is no overlay {0:?}; the overlays are bounds, contacts and joints")]
    Overlay(String),
}
