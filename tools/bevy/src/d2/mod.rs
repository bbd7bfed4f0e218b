//! Physics in the xy plane. A `Transform`'s z, and its tilt out of the plane, are left as they are.

mod dim;
mod joint_kind;
#[path = "../plugin/mod.rs"]
mod plugin;
mod shapes;

pub use joint_kind::JointKind;
pub use plugin::prelude::*;

pub use crate::base::prelude::*;
