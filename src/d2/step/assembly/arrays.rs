//! The arrays in which a step's assemblies lie, and each worker's share of them.

#![allow(unsafe_code, reason = "each worker takes whole assemblies")]

use std::ops::Range;

use talux_kernels::d2::joint::articulation::{Grade, Place, Site};
use talux_kernels::{Floats, Ids, Isa, ViewMut};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::step::direct::contact::Touch;
use crate::d2::step::direct::joint::Link;
use crate::d2::step::direct::{Block, Body, Column, JacobianRow, Kink, Progress};

macro_rules! arrays {
    ($($name:ident: $type:ty,)+) => {
        /// The parts of all assemblies, end to end.
        pub(super) struct Arrays { $(pub $name: Buffer<$type>,)+ }

        /// A place in each of the [`Arrays`].
        #[derive(Clone, Copy, Default)]
        pub(super) struct Marks { $(pub $name: usize,)+ }

        /// The [`Arrays`], as the workers of a stage see them.
        pub(in crate::d2::step) struct Views<'a> {
            entries: &'a [Entry],
            $($name: ViewMut<'a, $type>,)+
        }

        /// The parts of one assembly. Indices in them count from its first.
        pub(in crate::d2::step) struct Parts<'a> {
            $(pub $name: &'a mut [$type],)+
        }

        impl Arrays {
            pub fn new(memory: &Memory) -> Self {
                Self { $($name: Buffer::new(memory),)+ }
            }

            pub fn reserve(&mut self, room: &Marks) -> Result<()> {
                $(self.$name.reserve(room.$name)?;)+
                Ok(())
            }

            /// Has at least these lengths. What is beyond the last assembly means nothing.
            pub fn extend_to(&mut self, ends: &Marks) -> Result<()> {
                $(if self.$name.len() < ends.$name {
                    self.$name.reserve_amply(ends.$name)?;
                    self.$name.extend_to(ends.$name, Default::default())?;
                })+
                Ok(())
            }

            pub fn views<'a>(&'a mut self, entries: &'a [Entry]) -> Views<'a> {
                // SAFETY: the views are used only in `parts`, through `slice_mut`, which checks its range.
                unsafe { Views { entries, $($name: ViewMut::new(&mut self.$name),)+ } }
            }
        }

        impl<'a> Views<'a> {
            /// # Safety
            /// Nobody else may hold the parts of this assembly until these are dropped.
            #[inline(always)]
            pub unsafe fn parts(&self, index: usize) -> Parts<'a> {
                let Entry { start, end, .. } = &self.entries[index];
                // SAFETY: assemblies lie end to end, and the caller has this one to itself.
                unsafe { Parts { $($name: self.$name.slice_mut(start.$name..end.$name),)+ } }
            }
        }
    };
}

arrays! {
    progress: Progress,
    bodies: Body,
    columns: Column,
    partners: u32,
    blocks: Block,
    rows: JacobianRow,
    kinks: Kink,
    links: Link,
    touches: Touch,
    places: Place,
    contacts: Ids,
    sites: Site,
    lines: Floats,
    tears: u32,
}

/// What is to be done with some [`Parts`].
#[derive(Clone, Copy)]
pub(in crate::d2::step) enum Job {
    /// The direct solver takes them.
    Assembly,
    /// They are a linkage whose open joints are only to be closed, before the sweeps take it.
    Mending,
    /// They are a bundle of so many articulations, for this back end.
    Bundle { len: usize, isa: Isa, grade: Grade },
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The number of the schedule's group that its bodies are in.
    pub group: usize,
    pub job: Job,
    pub start: Marks,
    pub end: Marks,
}

impl Views<'_> {
    pub fn job(&self, index: usize) -> Job {
        self.entries[index].job
    }

    /// The assemblies in the schedule's group of this number.
    pub fn in_group(&self, group: usize) -> Range<usize> {
        let before = |group: usize| self.entries.partition_point(|entry| entry.group < group);
        before(group)..before(group + 1)
    }
}
