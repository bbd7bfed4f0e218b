//! Scenes for the Talux physics engine: a plain description of a world, the file that holds one, and a built-in set.
//!
//! ```
//! use talux_scenes::Scene;
//!
//! let scene: Scene = r#"{"bodies": [{"position": [0, 4], "shapes": [{"type": "circle", "radius": 0.5}]}]}"#.parse()?;
//! assert_eq!(scene.bodies[0].position, [0.0, 4.0]);
//! # Ok::<(), talux_scenes::Error>(())
//! ```

mod add;
mod build;
mod build_joint;
mod built_in;
mod character;
mod drive;
mod error;
mod file;
mod joint;
mod map;
mod particles;
mod scene;
mod settings;
mod shape;
mod water;

pub use built_in::BuiltIn;
pub use character::Character;
pub use drive::{LinearMotor, Motor, Spring};
pub use error::Error;
pub use file::MAX_FILE_BYTES;
pub use joint::{BodyRef, Joint, JointKind};
pub use map::Map;
pub use particles::{ParticleSettings, Particles};
pub use scene::{Body, BodyKind, MassData, Scene};
pub use settings::Settings;
pub use shape::{Shape, ShapeKind};
pub use water::Water;
