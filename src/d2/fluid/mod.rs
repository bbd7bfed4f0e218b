//! Fluids.

pub(crate) mod volume;
