//! Where stages meet kernels: the store as the workers of one stage see it.
//!
//! The constructors here are safe to call only because they are private to the step, whose stages all keep these rules:
//!
//! - Every index that a kernel follows comes from the store, which keeps its slots, rows and links consistent.
//! - In a stage, an item is written by one worker and read by no other. Body passes and contact lists are split into
//!   disjoint ranges; the constraints of a colour share no dynamic body, and never write to any other kind. Debug
//!   builds check the colours before each solve.
//! - A column that a stage writes through a view is not borrowed through [`Shared::store`] in that stage.

#![allow(unsafe_code, reason = "the one place where stages meet kernels")]

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::d2::body::Bodies;
use talux_kernels::d2::collide::Shapes;
use talux_kernels::d2::joint::Joint;
use talux_kernels::d2::manifold::{Contact, Impulses};
use talux_kernels::{View, ViewMut};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::store::Store;

/// The store, and views through which workers write parts of it.
pub(super) struct Shared<'a> {
    pub store: &'a Store,
    pub bodies: Bodies<'a>,
    pub shapes: Shapes<'a>,
    pub contacts: ViewMut<'a, Contact>,
    pub impulses: ViewMut<'a, Impulses>,
    pub joints: ViewMut<'a, Joint>,
}

impl<'a> Shared<'a> {
    pub fn new(store: &'a mut Store) -> Self {
        // SAFETY: the store stays borrowed for `'a`, so no column moves. The module's rules cover the rest.
        unsafe {
            let rows = &mut store.bodies.rows;
            let (centers, frames) = (ViewMut::from_raw(rows.centers.as_raw()), ViewMut::from_raw(rows.frames.as_raw()));
            let (velocities, rest) =
                (ViewMut::from_raw(rows.velocities.as_raw()), ViewMut::from_raw(rows.rest.as_raw()));
            let coasting = ViewMut::from_raw(rows.coasting.as_raw());
            let displacements = ViewMut::from_raw(rows.displacements.as_raw());
            let contacts = ViewMut::from_raw(store.contacts.records.as_raw());
            let impulses = ViewMut::from_raw(store.contacts.impulses.as_raw());
            let joints = ViewMut::from_raw(store.joints.records.as_raw());
            let store = &*store;
            let rows = &store.bodies.rows;
            let bodies = Bodies {
                rows: View::new(&rows.of),
                extents: View::new(&rows.extents),
                mobility: View::new(&rows.mobility),
                accelerations: View::new(&rows.accelerations),
                damping: View::new(&rows.damping),
                centers,
                frames,
                velocities,
                coasting,
                displacements,
                rest,
            };
            let shapes =
                Shapes { cores: View::new(&store.shapes.cores), hulls: View::new(&store.shapes.hulls.outlines) };
            Self { store, bodies, shapes, contacts, impulses, joints }
        }
    }
}

/// An array of which each worker of a stage takes its own ranges.
pub(super) fn divided<T: Copy>(items: &mut [T]) -> ViewMut<'_, T> {
    // SAFETY: see the module's rules.
    unsafe { ViewMut::new(items) }
}

/// An array that kernels read by index.
pub(super) fn indexed<T: Copy>(items: &[T]) -> View<'_, T> {
    // SAFETY: see the module's rules.
    unsafe { View::new(items) }
}

/// A list that all workers append to, in no particular order.
///
/// One list needs no more memory than the most that it ever held, whereas lists per worker would each grow with the
/// luck of the stealing.
pub(super) struct Spool<T> {
    room: Buffer<T>,
    len: usize,
}

impl<T: Copy + Default> Spool<T> {
    pub fn new(memory: &Memory) -> Self {
        Self { room: Buffer::new(memory), len: 0 }
    }

    /// Makes room for `total` items.
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        self.room.reserve_amply(total)?;
        self.room.extend_to(total, T::default())
    }

    /// Empties the list, and lends it to the workers of a stage.
    pub fn open(&mut self) -> Inlet<'_, T> {
        Inlet { room: self.room.len(), items: divided(&mut self.room), len: &mut self.len, next: AtomicUsize::new(0) }
    }

    /// How many items were offered, which is more than are held if room ran out.
    pub fn offered(&self) -> usize {
        self.len
    }

    pub fn overflowed(&self) -> bool {
        self.len > self.room.len()
    }

    pub fn items(&self) -> &[T] {
        &self.room[..self.len]
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Appends if there is room.
    pub fn offer(&mut self, item: T) -> bool {
        let place = self.room.get_mut(self.len).map(|place| *place = item);
        self.len += usize::from(place.is_some());
        place.is_some()
    }
}

/// An open [`Spool`].
pub(super) struct Inlet<'a, T> {
    items: ViewMut<'a, T>,
    room: usize,
    len: &'a mut usize,
    next: AtomicUsize,
}

impl<T: Copy + Default> Inlet<'_, T> {
    /// One worker's way in.
    pub fn writer(&self) -> Writer<'_, T> {
        Writer { items: self.items, room: self.room, next: &self.next, held: [T::default(); HELD], len: 0 }
    }
}

impl<T> Drop for Inlet<'_, T> {
    fn drop(&mut self) {
        *self.len = *self.next.get_mut();
    }
}

/// Items that a writer collects before it touches the shared counter.
const HELD: usize = 128;

pub(super) struct Writer<'a, T: Copy> {
    items: ViewMut<'a, T>,
    room: usize,
    next: &'a AtomicUsize,
    held: [T; HELD],
    len: usize,
}

impl<T: Copy> Writer<'_, T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        self.held[self.len % HELD] = item;
        self.len += 1;
        if self.len == HELD {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let len = std::mem::take(&mut self.len);
        // The counter only has to hand out distinct ranges. The stage's barrier publishes what is in them.
        let start = self.next.fetch_add(len, Relaxed);
        if start + len <= self.room {
            self.items.slice_mut(start..start + len).copy_from_slice(&self.held[..len]);
        }
    }
}

impl<T: Copy> Drop for Writer<'_, T> {
    fn drop(&mut self) {
        if self.len > 0 {
            self.flush();
        }
    }
}
