//! Telling a process from its children. `fork` copies a pool's memory and none of its threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Greater in a child than in its parent. Unlike a process id, it is read without a system call and never repeats.
static FORKS: AtomicUsize = AtomicUsize::new(0);

/// The process in which something was made.
#[derive(Clone, Copy)]
pub(crate) struct Process(usize);

impl Process {
    pub(crate) fn current() -> Self {
        #[cfg(all(unix, not(target_family = "wasm"), not(miri)))]
        count_forks();
        Self(FORKS.load(Relaxed))
    }

    /// Whether the calling thread is in a copy of that process.
    #[inline]
    pub(crate) fn is_ancestor(self) -> bool {
        self.0 != FORKS.load(Relaxed)
    }
}

#[cfg(all(unix, not(target_family = "wasm"), not(miri)))]
#[allow(unsafe_code)]
fn count_forks() {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::{Acquire, Release};

    extern "C" fn in_child() {
        FORKS.fetch_add(1, Relaxed);
    }

    // Not a `Once`, which a child could inherit half run. Two threads may both register, and counting twice is harmless.
    static IS_COUNTING: AtomicBool = AtomicBool::new(false);
    // SAFETY: the handler only adds to an atomic, which a child may do whatever its parent's threads were doing.
    if !IS_COUNTING.load(Acquire) && unsafe { libc::pthread_atfork(None, None, Some(in_child)) } == 0 {
        IS_COUNTING.store(true, Release);
    }
}
