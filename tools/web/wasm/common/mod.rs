//! The exports that both modules have. Each compiles this folder against its own `space`, since the engine's two worlds
//! have the same methods but no trait in common.
//!
//! Numbers and ids come in as arguments, vectors through [`call::vectors`], and text or a file through [`call::input`].
//! Every other export returns a [`call::Reply`]. A world or a checkpoint is a `Box` whose address the wrapper holds until
//! it frees it.

pub mod bodies;
pub mod call;
mod characters;
mod joints;
pub mod parts;
pub mod queries;
pub mod simulation;
pub mod worlds;
