//! Where a world's memory comes from.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::GlobalAlloc;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use allocator_api2::alloc::{AllocError, Allocator, Global, Layout};

/// A world's allocator, and how much of its memory the world holds.
#[derive(Clone, Default)]
pub(crate) struct Memory(Arc<Source>);

#[derive(Default)]
struct Source {
    /// The host's allocator, or none for the global one.
    host: Option<Arc<dyn GlobalAlloc + Send + Sync>>,
    bytes: AtomicUsize,
}

impl Memory {
    pub fn new(host: Option<Arc<dyn GlobalAlloc + Send + Sync>>) -> Self {
        Self(Arc::new(Source { host, bytes: AtomicUsize::new(0) }))
    }

    /// The same allocator, with a count of its own.
    pub fn for_another_world(&self) -> Self {
        Self::new(self.0.host.clone())
    }

    /// Whether it comes from the global allocator.
    pub fn is_global(&self) -> bool {
        self.0.host.is_none()
    }

    /// The bytes that are allocated now.
    pub fn bytes(&self) -> usize {
        self.0.bytes.load(Relaxed)
    }

    /// The host's allocator, if it serves this layout. It need not take an empty one, which is no memory at all.
    fn host_for(&self, layout: Layout) -> Option<&(dyn GlobalAlloc + Send + Sync)> {
        self.0.host.as_deref().filter(|_| layout.size() > 0)
    }
}

// SAFETY: a layout always goes to the same allocator, which all clones share and keep alive.
unsafe impl Allocator for Memory {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let block = match self.host_for(layout) {
            // SAFETY: the layout is not empty.
            Some(host) => NonNull::new(unsafe { host.alloc(layout) }).ok_or(AllocError)?,
            None => Global.allocate(layout)?.cast(),
        };
        self.0.bytes.fetch_add(layout.size(), Relaxed);
        Ok(NonNull::slice_from_raw_parts(block, layout.size()))
    }

    /// The system can often grow a large block where it is, without a copy.
    unsafe fn grow(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Result<NonNull<[u8]>, AllocError> {
        if old.size() == 0 {
            return self.allocate(new);
        }
        // SAFETY: the caller's promise about `block` holds for the allocator that gave it. A buffer's alignment is that
        // of its items, and so never changes.
        let block = unsafe {
            match self.host_for(old) {
                Some(host) => NonNull::new(host.realloc(block.as_ptr(), old, new.size())).ok_or(AllocError)?,
                None => Global.grow(block, old, new)?.cast(),
            }
        };
        self.0.bytes.fetch_add(new.size() - old.size(), Relaxed);
        Ok(NonNull::slice_from_raw_parts(block, new.size()))
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        self.0.bytes.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise about `block` holds for the allocator that gave it.
        unsafe {
            match self.host_for(layout) {
                Some(host) => host.dealloc(block.as_ptr(), layout),
                None => Global.deallocate(block, layout),
            }
        }
    }
}
