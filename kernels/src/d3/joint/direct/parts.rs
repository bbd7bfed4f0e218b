//! Compiles each part of a solve as a function of its own.
//!
//! A whole solve of eight trees, inlined into one function for each back end, takes the compiler minutes. Its lanes are plain
//! arrays that any back end can run, so the order of the parts can be ordinary code, and only the parts need a back end.

use crate::dispatch::{Isa, Kernel};
use crate::lanes::Lanes;

/// Does some work on a tree, with the features of its back end if it has several lanes.
macro_rules! part {
    ($tree:ident $($work:tt)+) => {
        $crate::d3::joint::direct::parts::run::<L, _>($tree.isa, #[inline(always)] || $tree $($work)+)
    };
}
pub(super) use part;

#[inline(always)]
pub(super) fn run<L: Lanes, T>(isa: Isa, work: impl FnOnce() -> T) -> T {
    if const { L::WIDTH == 1 } { alone(work) } else { isa.run(Part(work)) }
}

#[inline(never)]
fn alone<T>(work: impl FnOnce() -> T) -> T {
    work()
}

struct Part<F>(F);

impl<T, F: FnOnce() -> T> Kernel for Part<F> {
    type Output = T;

    #[inline(always)]
    fn run<L: Lanes>(self) -> T {
        if const { L::WIDTH == 1 } { unreachable!("the scalar back end takes one tree at a time") } else { self.0() }
    }
}
