//! The list of joint kernels. A new one is a file in [`kinds`](super::kinds) and a line here.

use bytemuck::{Pod, Zeroable};

use super::Sweeps;
use super::coupled::Coupled;
use super::gauge::Measures;
use super::hinge::Hinge;
use super::kinds::{distance, gear, motor, prismatic, pulley, revolute, wheel};

macro_rules! registry {
    ($($(#[$doc:meta])* $name:ident => $solver:ty,)+) => {
        /// The code that solves a joint. Saved worlds know each by its place in this list, so new ones go last.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum JointKernel {
            $($(#[$doc])* $name,)+
        }

        impl JointKernel {
            /// Every kernel, in order.
            pub const ALL: &'static [Self] = &[$(Self::$name),+];
        }

        static SWEEPS: &[Sweeps] = &[$(Sweeps::of::<$solver>()),+];
        static MEASURES: &[Measures] = &[$(Measures::of::<$solver>()),+];
    };
}

registry! {
    /// Holds two anchors together, and does nothing else. It never breaks.
    #[default]
    Hinge => Hinge,
    /// Holds two anchors together. Its axis is the angle.
    Revolute => Coupled<revolute::Revolute>,
    /// Holds the angle, and B's anchor on a line of A. Its axis is the travel along the line.
    Prismatic => Coupled<prismatic::Prismatic>,
    /// Holds B's anchor on a line of A. Its axes are the travel along the line and the angle.
    Wheel => Coupled<wheel::Wheel>,
    /// Its axis is the distance between the anchors.
    Distance => Coupled<distance::Distance>,
    /// Its axis is the length of a rope from each anchor to a fixed point, B's side counted
    /// [`ratio`](super::Joint::ratio) times.
    Pulley => Coupled<pulley::Pulley>,
    /// Its axis is B's angle less [`ratio`](super::Joint::ratio) times A's.
    Gear => Coupled<gear::Gear>,
    /// Its axes are the angle, and the two coordinates of B's anchor in A's frame. Those two have no limits, and share
    /// the first one's spring and greatest forces.
    Motor => Coupled<motor::Motor>,
}

impl JointKernel {
    /// How many [`Floats`](crate::Floats) of scratch a block of its joints needs.
    #[inline]
    pub fn scratch_per_block(self) -> usize {
        self.sweeps().scratch
    }

    #[inline]
    pub(super) fn sweeps(self) -> &'static Sweeps {
        &SWEEPS[self as usize]
    }

    #[inline]
    pub(super) fn measures(self) -> &'static Measures {
        &MEASURES[self as usize]
    }
}

/// A [`JointKernel`] or none, as plain data for a joint's record and for files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct KernelCode(pub u32);

impl KernelCode {
    /// The kernel, unless the joint holds nothing.
    #[inline]
    pub fn get(self) -> Option<JointKernel> {
        JointKernel::ALL.get(self.0 as usize).copied()
    }

    /// Whether it is this kernel.
    #[inline]
    pub fn is(self, kernel: JointKernel) -> bool {
        self.0 == kernel as u32
    }

    /// The code of a kernel, or of none.
    pub fn of(kernel: impl Into<Option<JointKernel>>) -> Self {
        Self(kernel.into().map_or(u32::MAX, |kernel| kernel as u32))
    }
}
