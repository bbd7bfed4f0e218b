//! Gives the bodies of [towers](crate::step::towers) their steadiness for the solve. The passes over the bodies do it, which have
//! those rows in the cache anyway.

#![allow(unsafe_code, reason = "a pass writes its own rows")]

use std::ops::Range;

use talux_kernels::ViewMut;
use talux_kernels::d2::body::{Bodies, Motion};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::min;
use crate::d2::store::bodies;
use crate::graph::steadiness::Steadiness;

/// The columns that steadying writes, and kernels do not.
pub(super) struct Steadier<'a> {
    pub steadiness: ViewMut<'a, Steadiness>,
    pub accelerations: ViewMut<'a, Motion>,
}

impl Steadier<'_> {
    /// Raises the inertia of the steadied bodies among some rows, which must have their ballast.
    ///
    /// # Safety
    /// The rows must be this worker's.
    #[inline]
    pub unsafe fn apply(&self, bodies: &Bodies<'_>, rows: Range<usize>) {
        // SAFETY: the caller's promise. Each column is borrowed once.
        let (column, frames, accelerations) = unsafe {
            let (column, frames) = (self.steadiness.slice_mut(rows.clone()), bodies.frames.slice_mut(rows.clone()));
            (column, frames, self.accelerations.slice_mut(rows.clone()))
        };
        let others = frames.iter_mut().zip(accelerations).zip(bodies.extents.slice(rows));
        // Which bodies are steadied could not be predicted, so only the rare torque takes a branch.
        for (it, ((frame, acceleration), extent)) in column.iter_mut().zip(others) {
            let own = frame.inverse_inertia;
            frame.inverse_inertia = min(frame.inverse_mass / (it.amount * extent.reach * extent.reach), own);
            it.replaced = [own, acceleration.angular];
            if acceleration.angular != 0.0 && frame.inverse_inertia < own {
                acceleration.angular *= frame.inverse_inertia / own;
            }
        }
    }

    /// # Safety
    /// As for [`apply`](Self::apply).
    #[inline]
    pub unsafe fn remove(&self, bodies: &Bodies<'_>, rows: Range<usize>) {
        // SAFETY: as in `apply`.
        let (column, frames, accelerations) = unsafe {
            let (column, frames) = (self.steadiness.slice_mut(rows.clone()), bodies.frames.slice_mut(rows.clone()));
            (column, frames, self.accelerations.slice_mut(rows))
        };
        for ((&Steadiness { replaced: [own, angular], .. }, frame), acceleration) in
            column.iter().zip(frames).zip(accelerations)
        {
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
