//! The one growable array that a world is made of.

use std::ops::{Deref, DerefMut};

use allocator_api2::vec::Vec;

use crate::base::error::{Error, Result};
pub(crate) use crate::base::memory::Memory;

/// A growable array of plain data in a world's [`Memory`].
///
/// Only [`reserve`](Self::reserve) and the methods that return a `Result` allocate. An edit reserves all that it
/// needs before it changes anything, so an allocator that refuses leaves the world as it was.
pub(crate) struct Buffer<T>(Vec<T, Memory>);

impl<T: Copy> Buffer<T> {
    pub fn new(memory: &Memory) -> Self {
        Self(Vec::new_in(memory.clone()))
    }

    pub fn memory(&self) -> &Memory {
        self.0.allocator()
    }

    /// Moves the items out, and leaves an empty buffer.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.memory()))
    }

    /// Makes room for `total` items in all. Growth is by a sixteenth, which wastes little and is still amortised.
    #[inline]
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        if total <= self.0.capacity() { Ok(()) } else { self.grow(total, 16) }
    }

    /// Like [`reserve`](Self::reserve), but grows by a half. It is for large buffers that grow during steps, where
    /// each move to fresh pages is a spike in a frame.
    #[inline]
    pub fn reserve_amply(&mut self, total: usize) -> Result<()> {
        if total <= self.0.capacity() { Ok(()) } else { self.grow(total, 2) }
    }

    #[cold]
    fn grow(&mut self, total: usize, divisor: usize) -> Result<()> {
        /// Up to this many items it takes no more than it needs, since programs keep thousands of tiny worlds.
        const FEW: usize = 16;
        let old = self.0.capacity();
        let capacity = if total <= FEW { total } else { total.max(old + old / divisor) };
        self.0.try_reserve_exact(capacity - self.0.len()).map_err(|_| Error::OutOfMemory)
    }

    /// Makes room for `total` items in all, and for no more.
    pub fn reserve_exact(&mut self, total: usize) -> Result<()> {
        self.0.try_reserve_exact(total.saturating_sub(self.0.len())).map_err(|_| Error::OutOfMemory)
    }

    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// Appends copies into room that was reserved before.
    #[allow(unsafe_code, reason = "the vector's own method clones item by item")]
    pub fn extend_from_slice(&mut self, items: &[T]) {
        let room = &mut self.0.spare_capacity_mut()[..items.len()];
        // SAFETY: `room` is as long as `items`, which are plain data, and it comes right after the old length.
        unsafe {
            std::ptr::copy_nonoverlapping(items.as_ptr(), room.as_mut_ptr().cast(), items.len());
            self.0.set_len(self.0.len() + items.len());
        }
    }

    /// Appends into room that was reserved before.
    #[inline]
    pub fn push(&mut self, item: T) {
        debug_assert!(self.0.len() < self.0.capacity(), "push without reserve");
        self.0.push(item);
    }

    /// Appends, growing if need be.
    #[inline]
    pub fn try_push(&mut self, item: T) -> Result<()> {
        self.reserve(self.0.len() + 1)?;
        self.0.push(item);
        Ok(())
    }

    /// Sets the length within room that was reserved before. New items are `fill`.
    #[inline]
    pub fn resize(&mut self, len: usize, fill: T) {
        debug_assert!(len <= self.0.capacity(), "resize without reserve");
        self.0.resize(len, fill);
    }

    /// Makes the length at least `len`, growing if need be. New items are `fill`.
    #[inline]
    pub fn extend_to(&mut self, len: usize, fill: T) -> Result<()> {
        if len > self.0.len() {
            self.reserve(len)?;
            self.0.resize(len, fill);
        }
        Ok(())
    }

    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Removes the first `count` items.
    pub fn drop_front(&mut self, count: usize) {
        self.0.drain(..count);
    }

    /// Removes each item that equals the one before it.
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.0.dedup();
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
