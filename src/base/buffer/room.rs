//! The allocation behind a [`Buffer`](super::Buffer).
//!
//! It knows only the layout of the items. A world has buffers of over a hundred types, and `allocator_api2`'s vector would
//! compile all of this once for each, which a page that uses the WebAssembly module has to download.

use std::ptr::NonNull;

use allocator_api2::alloc::{Allocator, Layout};

use super::Memory;

/// Up to this many items it takes no more than it needs, since programs keep thousands of tiny worlds.
const FEW: usize = 16;

/// Uninitialised room for `capacity` items. It is allocated in `memory` unless that is zero, and is aligned in either case.
pub(super) struct Room {
    start: NonNull<u8>,
    capacity: usize,
    memory: Memory,
}

impl Room {
    #[inline]
    pub fn new<T>(memory: &Memory) -> Self {
        Self { start: NonNull::<T>::dangling().cast(), capacity: 0, memory: memory.clone() }
    }

    #[inline(always)]
    pub fn start<T>(&self) -> *mut T {
        self.start.as_ptr().cast()
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Makes room for `total` items, and returns whether there is. If it must grow, it does by at least one part in `divisor`.
    ///
    /// # Safety
    /// `item` must be the layout of the type that it was made for.
    #[inline]
    pub unsafe fn reserve(&mut self, total: usize, divisor: usize, item: Layout) -> bool {
        // SAFETY: the caller's promise.
        total <= self.capacity || unsafe { self.grow(total, divisor, item) }
    }

    /// # Safety
    /// As for [`reserve`](Self::reserve), and `total` must be more than the capacity.
    #[cold]
    #[inline(never)]
    unsafe fn grow(&mut self, total: usize, divisor: usize, item: Layout) -> bool {
        let capacity =
            if total <= FEW { total } else { total.max(self.capacity.saturating_add(self.capacity / divisor)) };
        let (Some(old), Some(new)) = (array(item, self.capacity), array(item, capacity)) else { return false };
        let block = if self.capacity == 0 {
            self.memory.allocate(new)
        } else {
            // SAFETY: the block is from this allocator and has the `old` layout, which is no larger than the `new`.
            unsafe { self.memory.grow(self.start, old, new) }
        };
        let Ok(block) = block else { return false };
        (self.start, self.capacity) = (block.cast(), capacity);
        true
    }

    /// Gives the memory back.
    ///
    /// # Safety
    /// As for [`reserve`](Self::reserve), and it must not be used again.
    pub unsafe fn release(&mut self, item: Layout) {
        if let Some(layout) = array(item, self.capacity).filter(|_| self.capacity > 0) {
            // SAFETY: the block is from this allocator and has this layout.
            unsafe { self.memory.deallocate(self.start, layout) }
        }
    }
}

fn array(item: Layout, count: usize) -> Option<Layout> {
    Layout::from_size_align(item.size().checked_mul(count)?, item.align()).ok()
}
