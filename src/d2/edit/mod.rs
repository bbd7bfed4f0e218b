//! The changes that reach across several parts of the store, and keep those consistent with each other.
//!
//! They are what the public API and the serial phases of a step are made of. Nothing here checks a user's input, and
//! nothing allocates unless it returns a `Result`.

pub(crate) mod bodies;
pub(crate) mod capacity;
pub(crate) mod contacts;
pub(crate) mod disturb;
mod editable;
pub(crate) mod fields;
pub(crate) mod forces;
pub(crate) mod joints;
pub(crate) mod lifecycle;
pub(crate) mod placement;
pub(crate) mod seams;
pub(crate) mod shapes;
pub(crate) mod targets;
