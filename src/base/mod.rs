//! What every part of the engine is made of. It knows no physics.

pub(crate) mod buffer;
pub(crate) mod error;
pub(crate) mod file_error;
pub(crate) mod float;
pub(crate) mod id;
pub mod limits;
pub(crate) mod memory;
pub(crate) mod mirror;
pub(crate) mod slots;
