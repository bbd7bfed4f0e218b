//! One worker's access to the columns of one assembly.

#![allow(unsafe_code, reason = "workers write the same columns, and each has whole assemblies to itself")]

use talux_kernels::d2::body::{Bodies, Frame, Motion};
use talux_kernels::d2::joint::Joint;
use talux_kernels::d2::manifold::Contact;

use crate::d2::step::solve::Columns;

/// Each write borrows the whole of this, so no two borrows of one item can be held at once.
pub(super) struct Access<'a>(&'a Columns<'a>);

macro_rules! writers {
    ($($name:ident: $type:ty = $($column:ident).+;)+) => {$(
        #[inline]
        pub fn $name(&mut self, index: u32) -> &mut $type {
            // SAFETY: whoever made this has promised that the item is its own, and `self` stays borrowed.
            unsafe { self.0.$($column).+.get_mut(index) }
        }
    )+};
}

impl<'a> Access<'a> {
    /// # Safety
    /// It must be used to write only the dynamic bodies, the contacts and the joints of one assembly, which nothing else
    /// may touch meanwhile.
    pub unsafe fn new(columns: &'a Columns<'a>) -> Self {
        Self(columns)
    }

    #[inline]
    pub fn bodies(&self) -> &Bodies<'_> {
        &self.0.bodies
    }

    #[inline]
    pub fn joints(&self) -> talux_kernels::View<'_, Joint> {
        self.0.joints.read()
    }

    writers! {
        center_mut: [f64; 2] = bodies.centers;
        frame_mut: Frame = bodies.frames;
        velocity_mut: Motion = bodies.velocities;
        coasting_mut: Motion = bodies.coasting;
        displacement_mut: Motion = bodies.displacements;
        contact_mut: Contact = contacts;
        joint_mut: Joint = joints;
    }
}
