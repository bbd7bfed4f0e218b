//! The changes that keep several parts of the store consistent. Those that no dimension changes are in [`crate::edit`].
//!
//! Each reserves all that it needs before it changes anything, and counts on room for its events.

pub(crate) mod bodies;
mod compound;
mod editable;
pub(crate) mod explosion;
pub(crate) mod joints;
pub(crate) mod lifecycle;
pub(crate) mod placement;
pub(crate) mod shapes;
