//! Scenes for the Talux physics engine: a plain description of a world, the file that holds one, and a built-in set.
//!
//! ```
//! use talux_scenes::Scene;
//!
//! let scene: Scene = r#"{"bodies": [{"position": [0, 4], "shapes": [{"type": "circle", "radius": 0.5}]}]}"#.parse()?;
//! assert_eq!(scene.bodies[0].position, [0.0, 4.0]);
//! # Ok::<(), talux_scenes::Error>(())
//! ```
//!
//! The names at the root are those of two dimensions. The `d3` feature adds the module of that name, and `AnyScene`,
//! which reads a file of either kind. The `models` feature lets a 3D shape name an OBJ or a glTF file.

#[cfg(feature = "d3")]
mod any;
mod common;
mod d2;
#[cfg(feature = "d3")]
pub mod d3;
mod error;
mod file;

#[cfg(feature = "d3")]
pub use any::{AnyBuiltIn, AnyScene};
pub use common::{BodyKind, BodyRef, BuiltInOf, CombineRule, Motor, Settings, Spring};
pub use d2::*;
pub use error::Error;
#[cfg(feature = "models")]
pub use file::MAX_MODEL_BYTES;
pub use file::{MAX_FILE_BYTES, MAX_FILE_ITEMS, MAX_FILE_OBJECTS_3D};
