//! A list on the stack whose room is not cleared first, which for a few items would cost more than the work on them.

#![allow(unsafe_code, reason = "only the items that were written are read")]

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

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

    /// Makes it `len` items that may have any value, for scratch. It panics if there is no room.
    #[inline(always)]
    pub fn fill_with_anything(&mut self, len: usize)
    where
        T: Pod,
    {
        let items = &mut self.items[..len];
        #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
        // SAFETY: it does nothing. The compiler must take it to have written the items, and any bytes will do for them.
        unsafe {
            std::arch::asm!("/* {0} */", in(reg) items.as_mut_ptr(), options(nostack, preserves_flags));
        }
        #[cfg(not(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri))))]
        items.fill_with(MaybeUninit::zeroed);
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
