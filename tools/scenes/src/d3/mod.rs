//! Scenes in three dimensions. This module needs the crate's `d3` feature.
//!
//! ```
//! use talux::d3::World;
//! use talux_scenes::d3::Scene;
//!
//! let scene: Scene = r#"{"dimensions": 3, "bodies": [{"position": [0, 4, 0], "shapes": [{"radius": 1}]}]}"#.parse()?;
//! let (world, bodies) = scene.build(World::builder())?;
//! assert_eq!(world.body(bodies[0])?.position().y, 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod add;
mod body;
mod build;
mod build_joint;
mod built_in;
mod character;
mod drives;
mod geometries;
mod joint;
mod joint_keys;
mod material;
#[cfg(feature = "models")]
mod model;
mod scene;
mod shape;
mod shape_keys;

pub use body::{Body, MassData};
pub use built_in::BuiltIn;
pub use character::Character;
pub use drives::{Freedom, Steering, VectorMotor};
pub use joint::{Joint, JointKind};
pub use material::SurfaceMaterial;
pub use scene::Scene;
pub use shape::{Shape, ShapeKind};

#[doc(no_inline)]
pub use crate::{BodyKind, BodyRef, CombineRule, Motor, Settings, Spring};
