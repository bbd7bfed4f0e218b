//! Physics in three dimensions. This module needs the crate's `d3` feature.

mod dim;
mod joint_kind;
mod outline;
#[expect(clippy::duplicate_mod, reason = "the plugin is written once, and compiled for each dimension")]
#[path = "../plugin/mod.rs"]
mod plugin;
mod shapes;

pub use joint_kind::JointKind;
pub use plugin::prelude::*;
pub use talux::d3::Steering;

pub use crate::base::prelude::*;
