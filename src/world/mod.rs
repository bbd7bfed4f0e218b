//! The parts of a world's public API that no dimension changes.

#![allow(private_bounds, reason = "only this crate's worlds have these")]

pub(crate) mod bodies;
pub(crate) mod bulk;
pub(crate) mod columns;
pub(crate) mod drives;
pub(crate) mod events;
pub(crate) mod fixed_step;
