//! Joints as the user describes them, and their translation to and from the records that the kernels solve.

mod change;
mod def;
mod drive;
mod kinds;
mod opening;
mod read;

pub use crate::def::{Motor, Spring};
pub(crate) use change::JointChange;
pub use def::JointDef;
pub use drive::LinearMotor;
pub use kinds::JointKind;
pub(crate) use read::Reading;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/joints.md")]
struct Guide;
