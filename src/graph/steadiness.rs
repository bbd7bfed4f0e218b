//! The column in which the bodies of [towers](crate::step::towers) have their steadiness.

#![allow(unsafe_code, reason = "all workers raise the needs of any rows")]

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Steadiness {
    /// The least inertia that the sweeps give the body, in units of m r² for its reach, or zero. Only this outlasts a step.
    pub amount: f32,
    /// The most inertia that a face has asked of it in this step.
    pub needed: f32,
}

/// The column, while workers ask for inertia.
pub(crate) struct Needs<'a>(&'a [[AtomicU32; 2]]);

impl<'a> Needs<'a> {
    pub fn new(column: &'a mut [Steadiness]) -> Self {
        let words: &mut [[u32; 2]] = bytemuck::cast_slice_mut(column);
        // SAFETY: an `AtomicU32` has the layout of an aligned `u32`, and nothing else has the column while this borrows it.
        Self(unsafe { &*(std::ptr::from_mut(words) as *const [[AtomicU32; 2]]) })
    }

    /// Asks for `inertia`, which is not negative, for a row. The stage's barrier publishes it.
    #[inline]
    pub fn raise(&self, row: usize, inertia: f32) {
        let needed = &self.0[row][std::mem::offset_of!(Steadiness, needed) / size_of::<u32>()];
        // Floats that are not negative are in the same order as their bits.
        if inertia.to_bits() > needed.load(Relaxed) {
            needed.fetch_max(inertia.to_bits(), Relaxed);
        }
    }
}
