//! The body columns that kernels read, and the views of them that kernels get.

use talux_kernels::d3::body::{Bodies, Extent, Mass, Motion, Poses, Rest, Thresholds};
use talux_kernels::{Quad, View, ViewMut};

use crate::graph::members::Members;
use crate::graph::rows::rows;
use crate::graph::steadiness::Steadiness;

rows! {
    /// See [`Bodies`] for what the columns hold.
    Rows {
        centers: [f64; 4],
        rotations: Quad,
        turned: Quad,
        principals: Quad,
        masses: Mass,
        inertias: [Quad; 2],
        extents: Extent,
        thresholds: Thresholds,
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
        (self.velocities[row].linear, self.velocities[row].angular) = Default::default();
        (self.coasting[row], self.inertias[row]) = Default::default();
    }
}

#[allow(unsafe_code, reason = "the one place where columns become views")]
impl Rows {
    /// The bodies, for kernels that only read them.
    ///
    /// # Safety
    /// Kernels must be given only slots and rows that are in use in the same store.
    pub unsafe fn poses(&self) -> Poses<'_> {
        // SAFETY: the caller vouches for the indices, and the store keeps the row of each slot in range.
        unsafe {
            Poses {
                rows: View::new(&self.order.of),
                centers: View::new(&self.centers),
                rotations: View::new(&self.rotations),
                extents: View::new(&self.extents),
                thresholds: View::new(&self.thresholds),
                velocities: View::new(&self.velocities),
                displacements: View::new(&self.displacements),
            }
        }
    }

    /// The same for kernels that make boxes.
    ///
    /// # Safety
    /// As for [`poses`](Self::poses).
    pub unsafe fn box_poses<'a>(&'a self, members: &'a Members) -> Poses<'a> {
        // SAFETY: as in `poses`, and there is a lifted centre for each row.
        unsafe { Poses { centers: View::new(members.lifted_centers(&self.centers)), ..self.poses() } }
    }

    /// The bodies, for kernels that change them.
    ///
    /// # Safety
    /// As for [`poses`](Self::poses). Also, while one kernel may write a row, no other may touch it.
    pub unsafe fn views(&mut self) -> Bodies<'_> {
        // SAFETY: as in `poses`, and the caller rules out races.
        unsafe {
            Bodies {
                rows: View::new(&self.order.of),
                principals: View::new(&self.principals),
                masses: View::new(&self.masses),
                extents: View::new(&self.extents),
                thresholds: View::new(&self.thresholds),
                accelerations: View::new(&self.accelerations),
                damping: View::new(&self.damping),
                centers: ViewMut::new(&mut self.centers),
                rotations: ViewMut::new(&mut self.rotations),
                turned: ViewMut::new(&mut self.turned),
                inertias: ViewMut::new(&mut self.inertias),
                velocities: ViewMut::new(&mut self.velocities),
                coasting: ViewMut::new(&mut self.coasting),
                displacements: ViewMut::new(&mut self.displacements),
                rest: ViewMut::new(&mut self.rest),
            }
        }
    }
}
