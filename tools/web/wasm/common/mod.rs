//! The exports that both modules have. Each compiles this folder against its own `space` and `own`, since the engine's two
//! worlds have the same methods but no trait in common.
//!
//! A world, a checkpoint or a replay is a `Box` whose address the wrapper holds until it frees it, and passes as a
//! parameter. All else crosses as tagged values: in through [`input`], and back through [`output`]. Their keys are spelt as
//! JavaScript has them.

pub mod bodies;
mod bulk;
pub mod call;
mod characters;
mod events;
pub mod input;
mod joints;
pub mod output;
pub mod queries;
pub mod rows;
mod saving;
mod shapes;
pub mod simulation;
pub mod values;
pub mod worlds;
