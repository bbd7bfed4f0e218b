//! The `tlx3_` calls and `TLX3_` keys: those that have a third coordinate. All others serve a 3D world as they are.
//!
//! A `TLX3_` key is a thousand more than the hundreds of its noun, so that each dimension has room to grow.

// In the order of the header.
pub mod world;

pub mod body;

pub mod body_edit;

pub mod bulk;

pub mod drives;

pub mod geometry;

pub mod mesh;

pub mod shape;

pub mod joint_key;

pub mod joint;

pub mod joint_edit;

pub mod character;

pub mod planes;

pub mod event;

pub mod cast;

pub mod overlap;

pub mod shape_query;

mod joint_drive;
mod parts;
mod property;
