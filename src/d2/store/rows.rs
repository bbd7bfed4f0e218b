//! The body columns that kernels read.

use talux_kernels::d2::body::{Extent, Frame, Mobility, Motion, Rest};

use crate::graph::rows::rows;
use crate::graph::steadiness::Steadiness;

rows! {
    /// See [`talux_kernels::d2::body::Bodies`] for what the columns hold, and `docs/architecture.md` for who writes them.
    Rows {
        centers: [f64; 2],
        frames: Frame,
        extents: Extent,
        mobility: Mobility,
        velocities: Motion,
        coasting: Motion,
        displacements: Motion,
        accelerations: Motion,
        damping: Motion,
        rest: Rest,
        steadiness: Steadiness,
    }
}

impl Rows {
    /// Moves a row that is not awake among those that are, and restarts its sleep timer.
    pub fn wake(&mut self, slot: u32) {
        let row = self.move_to_awake(slot);
        self.rest[row].time = 0.0;
    }

    /// Moves an awake row among the others, and stops it.
    pub fn halt(&mut self, slot: u32) {
        let row = self.move_from_awake(slot);
        (self.velocities[row].linear, self.velocities[row].angular) = ([0.0; 2], 0.0);
        self.coasting[row] = Motion::default();
    }
}
