//! The one growable array that a world is made of.

#![allow(unsafe_code, reason = "it owns memory of which only a part is initialised")]

mod room;
mod spread;

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::slice;

use crate::base::error::{Error, Result};
pub(crate) use crate::base::memory::Memory;
use room::Room;

/// A growable array of plain data in a world's [`Memory`].
///
/// Only [`reserve`](Self::reserve) and the methods that return a `Result` allocate. An edit reserves all that it
/// needs before it changes anything, so an allocator that refuses leaves the world as it was.
pub(crate) struct Buffer<T> {
    /// It was made for `T`, and its first `len` items are initialised.
    room: Room,
    len: usize,
    items: PhantomData<T>,
}

// SAFETY: it owns its items as a vector does, and its allocator may be used from any thread.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: as above, and a shared buffer lends only shared items.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T: Copy> Buffer<T> {
    pub fn new(memory: &Memory) -> Self {
        Self { room: Room::new::<T>(memory), len: 0, items: PhantomData }
    }

    pub fn memory(&self) -> &Memory {
        self.room.memory()
    }

    /// Moves the items out, and leaves an empty buffer.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.memory()))
    }

    /// Makes room for `total` items in all. Growth is by a sixteenth, which wastes little and is still amortised.
    #[inline(always)]
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        outcome(self.make_room(total, 16))
    }

    /// Like [`reserve`](Self::reserve), but grows by a half. It is for large buffers that grow during steps, where
    /// each move to fresh pages is a spike in a frame.
    #[inline(always)]
    pub fn reserve_amply(&mut self, total: usize) -> Result<()> {
        outcome(self.make_room(total, 2))
    }

    /// Makes room for `total` items in all, and for no more.
    #[inline(always)]
    pub fn reserve_exact(&mut self, total: usize) -> Result<()> {
        outcome(self.make_room(total, usize::MAX))
    }

    #[inline]
    fn make_room(&mut self, total: usize, divisor: usize) -> bool {
        // SAFETY: the room was made for `T`.
        unsafe { self.room.reserve(total, divisor, Layout::new::<T>()) }
    }

    /// For the methods that count on room that was reserved before. Should there be none, it is taken as a vector would.
    #[inline]
    fn insist_on(&mut self, total: usize) {
        debug_assert!(total <= self.capacity(), "room has not been reserved");
        if !self.make_room(total, 1) {
            handle_alloc_error(Layout::new::<T>());
        }
    }

    pub fn capacity(&self) -> usize {
        self.room.capacity()
    }

    /// Appends copies into room that was reserved before.
    pub fn extend_from_slice(&mut self, items: &[T]) {
        assert!(items.len() <= self.capacity() - self.len, "room has not been reserved");
        // SAFETY: there is room for `items` right after the old length, and they are plain data.
        unsafe { std::ptr::copy_nonoverlapping(items.as_ptr(), self.room.start::<T>().add(self.len), items.len()) };
        self.len += items.len();
    }

    /// Appends into room that was reserved before.
    #[inline]
    pub fn push(&mut self, item: T) {
        let len = self.len;
        self.insist_on(len + 1);
        // SAFETY: there is room for it.
        unsafe { self.room.start::<T>().add(len).write(item) };
        self.len = len + 1;
    }

    /// Appends, growing if need be.
    #[inline]
    pub fn try_push(&mut self, item: T) -> Result<()> {
        self.reserve(self.len + 1)?;
        self.push(item);
        Ok(())
    }

    /// Sets the length within room that was reserved before. New items are `fill`.
    #[inline]
    pub fn resize(&mut self, len: usize, fill: T) {
        self.insist_on(len);
        let start = self.room.start::<T>();
        for index in self.len..len {
            // SAFETY: there is room for `len` items.
            unsafe { start.add(index).write(fill) };
        }
        self.len = len;
    }

    /// Makes the length at least `len`, growing if need be. New items are `fill`.
    #[inline]
    pub fn extend_to(&mut self, len: usize, fill: T) -> Result<()> {
        if len > self.len {
            self.reserve(len)?;
            self.resize(len, fill);
        }
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let (items, mut kept) = (&mut **self, 0);
        for index in 0..items.len() {
            if keep(&items[index]) {
                items[kept] = items[index];
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// Removes the first `count` items.
    pub fn drop_front(&mut self, count: usize) {
        self.copy_within(count.., 0);
        self.len -= count;
    }

    /// Removes each item that equals the one before it.
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        let mut last = None;
        self.retain(|&item| last.replace(item) != Some(item));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// It is inlined so that a caller's `?` sees the one error that there can be, and copies no other.
#[inline(always)]
fn outcome(has_room: bool) -> Result<()> {
    if has_room { Ok(()) } else { Err(Error::OutOfMemory) }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        // SAFETY: the room was made for `T`, and this is its last use. Only plain data can have been put in it.
        unsafe { self.room.release(Layout::new::<T>()) }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the room is aligned, and that many items are initialised.
        unsafe { slice::from_raw_parts(self.room.start(), self.len) }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and the buffer is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.room.start(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Buffer, Memory};

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(align(64))]
    struct Line(usize);

    proptest! {
        #![proptest_config(crate::base::seeded(32))]

        #[test]
        fn a_buffer_does_what_a_vector_does_and_gives_all_its_memory_back(
            edits in prop::collection::vec((0..8, 0..40usize), 0..60),
        ) {
            let memory = Memory::default();
            let (mut buffer, mut vector) = (Buffer::new(&memory), Vec::new());
            for (edit, n) in edits {
                match edit {
                    0 => _ = (buffer.try_push(Line(n)).unwrap(), vector.push(Line(n))),
                    1 => _ = (buffer.extend_to(n, Line(n)).unwrap(), vector.resize(n.max(vector.len()), Line(n))),
                    2 => prop_assert_eq!(buffer.pop(), vector.pop()),
                    3 => _ = (buffer.retain(|it| it.0 > n), vector.retain(|it| it.0 > n)),
                    4 => _ = (buffer.drop_front(n.min(vector.len())), vector.drain(..n.min(vector.len())).count()),
                    5 => _ = (buffer.dedup(), vector.dedup()),
                    6 => _ = (buffer.truncate(n), vector.truncate(n)),
                    _ => {
                        buffer.reserve_exact(vector.len() + 2).unwrap();
                        buffer.extend_from_slice(&[Line(n), Line(0)]);
                        vector.extend([Line(n), Line(0)]);
                    }
                }
                prop_assert_eq!(&*buffer, &*vector);
                prop_assert!(buffer.as_ptr().is_aligned());
                prop_assert_eq!(memory.bytes(), size_of::<Line>() * buffer.capacity());
            }
            prop_assert!(buffer.reserve(usize::MAX / 2).is_err());
            drop(buffer);
            prop_assert_eq!(memory.bytes(), 0);
        }
    }
}
