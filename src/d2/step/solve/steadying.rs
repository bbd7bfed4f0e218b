//! Gives the bodies of [towers](crate::step::towers) their steadiness for the solve. The passes over the bodies do it, which have
//! those rows in the cache anyway.

#![allow(unsafe_code, reason = "a pass writes its own rows")]

use std::ops::Range;

use talux_kernels::ViewMut;
use talux_kernels::d2::body::{Bodies, Frame, Motion};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::min;
use crate::d2::store::bodies;
use crate::graph::steadiness::Steadiness;

/// What steadying needs beside the kernels' columns.
pub(in crate::d2::step) struct Steadier<'a> {
    pub steadiness: &'a [Steadiness],
    /// The kernels only read these.
    pub accelerations: ViewMut<'a, Motion>,
    /// By row, the inverse inertia and the angular acceleration that a body has without its steadiness.
    pub originals: ViewMut<'a, [f32; 2]>,
}

impl Steadier<'_> {
    /// Some rows of the columns that it writes.
    ///
    /// # Safety
    /// The rows must be this worker's, and it may hold no other borrow of them.
    #[inline(always)]
    unsafe fn rows<'a>(
        &'a self,
        bodies: &Bodies<'a>,
        rows: Range<usize>,
    ) -> impl Iterator<Item = ((&'a mut Frame, &'a mut Motion), &'a mut [f32; 2])> {
        // SAFETY: the caller's promise.
        let (frames, accelerations, originals) = unsafe {
            (
                bodies.frames.slice_mut(rows.clone()),
                self.accelerations.slice_mut(rows.clone()),
                self.originals.slice_mut(rows),
            )
        };
        frames.iter_mut().zip(accelerations).zip(originals)
    }

    /// Raises the inertia of the steadied bodies among some rows, which must have their ballast.
    ///
    /// # Safety
    /// The rows must be this worker's.
    #[inline]
    pub unsafe fn apply(&self, bodies: &Bodies<'_>, rows: Range<usize>) {
        let sizes = self.steadiness[rows.clone()].iter().zip(bodies.extents.slice(rows.clone()));
        // SAFETY: the caller's promise.
        let written = unsafe { self.rows(bodies, rows) };
        // Which bodies are steadied could not be predicted, so only the rare torque takes a branch.
        for (((frame, acceleration), original), (steadiness, extent)) in written.zip(sizes) {
            let own = frame.inverse_inertia;
            frame.inverse_inertia = min(frame.inverse_mass / (steadiness.amount * extent.reach * extent.reach), own);
            *original = [own, acceleration.angular];
            if acceleration.angular != 0.0 && frame.inverse_inertia < own {
                acceleration.angular *= frame.inverse_inertia / own;
            }
        }
    }

    /// # Safety
    /// As for [`apply`](Self::apply).
    #[inline]
    pub unsafe fn remove(&self, bodies: &Bodies<'_>, rows: Range<usize>) {
        // SAFETY: the caller's promise.
        for ((frame, acceleration), &mut [own, angular]) in unsafe { self.rows(bodies, rows) } {
            frame.inverse_inertia = own;
            if angular != 0.0 {
                acceleration.angular = angular;
            }
        }
    }
}

/// The bodies that do without their steadiness in this solve, since they are solved directly.
pub(super) struct Exempt {
    /// The row of each, and its steadiness.
    rows: Buffer<(u32, f32)>,
}

impl Exempt {
    pub fn new(memory: &Memory) -> Self {
        Self { rows: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, refined: usize) -> Result<()> {
        self.rows.reserve(refined)
    }

    pub fn set_aside(&mut self, bodies::Bodies { refined, rows, info, .. }: &mut bodies::Bodies) {
        for &body in if rows.has_steadied { &refined[..] } else { &[] } {
            let row = rows.row(body);
            if rows.steadiness[row].amount > 0.0 && info[body as usize].refined > 0 {
                self.rows.push((row as u32, std::mem::take(&mut rows.steadiness[row].amount)));
            }
        }
    }

    pub fn put_back(&mut self, bodies: &mut bodies::Bodies) {
        while let Some((row, amount)) = self.rows.pop() {
            bodies.rows.steadiness[row as usize].amount = amount;
        }
    }
}
