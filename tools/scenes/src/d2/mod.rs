//! Scenes in two dimensions: what they hold, their keys in a file, and the worlds that are built from them.

mod add;
mod body;
mod build;
mod build_joint;
mod built_in;
mod character;
mod drive;
mod joint;
mod joint_keys;
mod map;
mod particles;
mod scene;
mod shape;
mod shape_keys;
mod water;

pub use body::{Body, MassData};
pub use built_in::BuiltIn;
pub use character::Character;
pub use drive::LinearMotor;
pub use joint::{Joint, JointKind};
pub use map::Map;
pub use particles::{ParticleSettings, Particles};
pub use scene::Scene;
pub use shape::{Shape, ShapeKind};
pub use water::Water;
