//! The flat C ABI. `include/talux.h` is generated from this crate, and opens with the rules that all calls share.
//!
//! An exported function hands its pointers straight to `args`, and does its work inside `world::read` or
//! `world::write`, which take the lock, catch panics and count misuse. Those two are for a 2D world, and `d3` has
//! their like for a 3D one. A call in which no coordinate appears serves both, through `read_any!` or `write_any!`.
//!
//! A released key, status, index or signature never changes. Additions raise the minor version in `version`.

#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(
    unsafe_op_in_unsafe_fn,
    clippy::missing_safety_doc,
    reason = "every unsafe function here has the same contract, the header's, and only passes it on"
)]
#![allow(non_camel_case_types, clippy::too_many_arguments, reason = "the names and signatures are C's")]

mod args;
mod joint_drive;
mod pose_format;
mod session;
mod transfer;
mod trig;
mod value;

// In the order of the header.
pub mod status;

pub mod version;

pub mod world;

pub mod host;

pub mod pool;

pub mod property;

pub mod settings;

pub mod body;

pub mod body_edit;

pub mod bulk;

pub mod drives;

pub mod geometry;

pub mod shape;

pub mod joint_key;

pub mod joint;

pub mod field;

pub mod water;

pub mod character;

pub mod planes;

pub mod particle;

pub mod event;

pub mod query_filter;

pub mod query;

pub mod shape_query;

pub mod snapshot;

pub mod checkpoint;

pub mod copy;

pub mod journal;

pub mod clock;

pub mod stats;

pub mod draw;

pub mod d3;

#[cfg(test)]
mod tests;
