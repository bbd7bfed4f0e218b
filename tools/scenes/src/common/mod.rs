//! The parts of a scene that no dimension changes.

mod add;
mod body;
mod body_ref;
mod built_in;
mod character;
mod combine;
mod motor;
mod pattern;
mod scene;
mod settings;
mod spring;

pub(crate) use add::adding_methods;
pub use body::BodyKind;
pub(crate) use body::{declare_body, is_one, is_true};
pub use body_ref::BodyRef;
pub(crate) use body_ref::resolve;
pub use built_in::BuiltInOf;
#[cfg(feature = "d3")]
pub(crate) use built_in::Make;
pub(crate) use built_in::{Catalog, Maker, entry};
pub(crate) use character::declare_character;
pub use combine::CombineRule;
pub use motor::Motor;
pub(crate) use pattern::{Random, cell, side_of_square};
pub(crate) use scene::{check_step, scene_methods};
pub use settings::Settings;
pub use spring::Spring;
