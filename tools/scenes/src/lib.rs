//! Scenes for the Talux physics engine: a plain description of a world, the file that holds one, and a built-in set.
//!
//! ```
//! use talux_scenes::Scene;
//!
//! let scene: Scene = r#"{"bodies": [{"position": [0, 4], "shapes": [{"type": "circle", "radius": 0.5}]}]}"#.parse()?;
//! assert_eq!(scene.bodies[0].position, [0.0, 4.0]);
//! # Ok::<(), talux_scenes::Error>(())
//! ```

mod body_ref;
mod d2;
mod error;
mod file;

pub use body_ref::BodyRef;
pub use d2::*;
pub use error::Error;
pub use file::{MAX_FILE_BYTES, MAX_FILE_ITEMS};
