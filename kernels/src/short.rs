//! A list on the stack whose room is not cleared first, which for a few items would cost more than the work on them.

#![allow(unsafe_code, reason = "only the items that were written are read")]

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// At most `N` items, which are never dropped.
pub struct Short<T, const N: usize> {
    items: [MaybeUninit<T>; N],
    len: usize,
}

impl<T, const N: usize> Short<T, N> {
    /// An empty list.
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self { items: [const { MaybeUninit::uninit() }; N], len: 0 }
    }

    /// Appends an item. It panics if there is no room.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items[self.len].write(item);
        self.len += 1;
    }

    /// Makes it `len` items of zeros. It panics if there is no room.
    #[inline(always)]
    pub fn fill_with_zeros(&mut self, len: usize)
    where
        T: Zeroable,
    {
        self.items[..len].fill_with(MaybeUninit::zeroed);
        self.len = len;
    }
}

impl<T, const N: usize> Deref for Short<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` have been written.
        unsafe { std::slice::from_raw_parts(self.items.as_ptr().cast(), self.len) }
    }
}

impl<T, const N: usize> DerefMut for Short<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), self.len) }
    }
}
