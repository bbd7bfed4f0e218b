//! Allocators that count, and one that refuses.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// A host's allocator.
#[derive(Default)]
pub struct Ledger {
    pub calls: AtomicUsize,
    pub bytes: AtomicUsize,
    /// The number, from one, of the call to refuse.
    pub refused: AtomicUsize,
}

// SAFETY: every call that is not refused goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Ledger {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if self.calls.fetch_add(1, Relaxed) + 1 == self.refused.load(Relaxed) {
            return std::ptr::null_mut();
        }
        self.bytes.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.bytes.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

thread_local! {
    /// The calls and the bytes of this thread at the global allocator. Tests run side by side.
    pub static GLOBAL: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Global;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Global {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (calls, bytes) = GLOBAL.get();
        GLOBAL.set((calls + 1, bytes.wrapping_add(layout.size())));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let (calls, bytes) = GLOBAL.get();
        GLOBAL.set((calls, bytes.wrapping_sub(layout.size())));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Global = Global;
