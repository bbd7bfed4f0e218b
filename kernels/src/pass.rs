//! The parts of a solve, for kernels that have one entry for them all.

/// What a call is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Before the substeps: measures the constraints, and applies the forces of the last step.
    Prepare,
    /// In each substep, before positions move.
    Push,
    /// And after.
    Relax,
    /// The last relax, which also keeps the forces for the next step.
    Store,
}
