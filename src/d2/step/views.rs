//! The store's columns as kernels see them, without checks of their indices.

#![allow(unsafe_code, reason = "the one place where columns become views")]

use talux_kernels::d2::body::{Bodies, Poses};
use talux_kernels::d2::collide;
use talux_kernels::{View, ViewMut};

use super::solve::Steadier;
use crate::d2::store::rows::Rows;
use crate::d2::store::shapes::Shapes;
use crate::graph::members::Members;

/// The bodies, for kernels that only read them.
///
/// # Safety
/// Kernels must be given only slots and rows that are in use in the same store.
pub(super) unsafe fn poses(rows: &Rows) -> Poses<'_> {
    // SAFETY: the caller vouches for the indices, and the store keeps the row of each slot in range.
    unsafe {
        Poses {
            rows: View::new(&rows.order.of),
            centers: View::new(&rows.centers),
            frames: View::new(&rows.frames),
            extents: View::new(&rows.extents),
            velocities: View::new(&rows.velocities),
            displacements: View::new(&rows.displacements),
        }
    }
}

/// The same for kernels that make boxes.
///
/// # Safety
/// As for [`poses`].
pub(super) unsafe fn box_poses<'a>(rows: &'a Rows, members: &'a Members) -> Poses<'a> {
    // SAFETY: as in `poses`, and there is a lifted centre for each row.
    unsafe { Poses { centers: View::new(members.lifted_centers(&rows.centers)), ..poses(rows) } }
}

/// The bodies, for kernels that change them.
///
/// # Safety
/// As for [`poses`]. Also, while one kernel may write a row, no other may touch it.
pub(super) unsafe fn bodies(rows: &mut Rows) -> Bodies<'_> {
    // SAFETY: the caller's promise.
    unsafe { bodies_to_steady(rows) }.0
}

/// The same, with what steadies them.
///
/// # Safety
/// As for [`bodies`].
pub(super) unsafe fn bodies_to_steady(rows: &mut Rows) -> (Bodies<'_>, Steadier<'_>) {
    // SAFETY: as in `poses`, and the caller rules out races.
    unsafe {
        let accelerations = ViewMut::new(&mut rows.accelerations);
        let bodies = Bodies {
            rows: View::new(&rows.order.of),
            extents: View::new(&rows.extents),
            mobility: View::new(&rows.mobility),
            accelerations: accelerations.read(),
            damping: View::new(&rows.damping),
            centers: ViewMut::new(&mut rows.centers),
            frames: ViewMut::new(&mut rows.frames),
            velocities: ViewMut::new(&mut rows.velocities),
            coasting: ViewMut::new(&mut rows.coasting),
            displacements: ViewMut::new(&mut rows.displacements),
            rest: ViewMut::new(&mut rows.rest),
        };
        let originals = ViewMut::new(bytemuck::cast_slice_mut(&mut rows.spare));
        (bodies, Steadier { steadiness: &rows.steadiness, accelerations, originals })
    }
}

/// The shapes.
///
/// # Safety
/// Kernels must be given only slots that are in use in the same store.
pub(super) unsafe fn shapes(shapes: &Shapes) -> collide::Shapes<'_> {
    // SAFETY: the caller vouches for the slots, and the store keeps the hull of each in range.
    unsafe { collide::Shapes { cores: View::new(&shapes.cores), hulls: View::new(&shapes.hulls.outlines) } }
}
