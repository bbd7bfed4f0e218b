//! Waiting: spin, then yield, then park.
//!
//! # Why no wake-up is lost
//!
//! A sleeper raises `armed`, fences, and looks at its condition once more. A waker makes the condition true, fences,
//! and looks at `armed`. Both fences are sequentially consistent, so whichever comes second sees the other's write:
//! either the sleeper does not sleep, or the waker notifies. The sleeper holds the mutex from raising the flag until
//! it is inside the condition variable, and the waker takes that mutex, so the notification cannot fall in between.

use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::sync::atomic::{AtomicBool, fence};
use crate::sync::{Condvar, Mutex, lock, thread};
use std::sync::PoisonError;

/// Pauses before a waiter first yields: some 20 µs, longer than a short stage and far shorter than a time slice.
const SPINS: u32 = 1024;
/// Yields before a waiter parks: some hundreds of µs on an idle core, which spans the serial code between two loops.
const YIELDS: u32 = 1024;

/// Polls `ready` with one pause between looks, and says whether it came true.
///
/// There is no back-off: polling a line that nobody is writing costs no traffic, and every pause skipped is latency.
#[inline]
pub(crate) fn spin(pauses: u32, mut ready: impl FnMut() -> bool) -> bool {
    // In a model, polling adds states and no behaviour.
    for _ in 0..if cfg!(loom) { 0 } else { pauses } {
        if ready() {
            return true;
        }
        std::hint::spin_loop();
    }
    false
}

/// Polls `ready` for as long as is worth it before parking, and says whether it came true.
#[inline]
pub(crate) fn linger(mut ready: impl FnMut() -> bool) -> bool {
    if spin(SPINS, &mut ready) {
        return true;
    }
    for _ in 0..if cfg!(loom) { 0 } else { YIELDS } {
        thread::yield_now();
        if ready() {
            return true;
        }
    }
    false
}

/// Where threads wait for conditions on other atomics. Waking costs a fence and a load unless somebody is parked.
#[derive(Debug, Default)]
pub(crate) struct Signal {
    armed: AtomicBool,
    mutex: Mutex<()>,
    condvar: Condvar,
}

impl Signal {
    /// Returns once `ready` is true. Whoever makes it true must then wake this signal.
    #[inline]
    pub(crate) fn wait(&self, mut ready: impl FnMut() -> bool) {
        if !linger(&mut ready) {
            self.park(&mut ready);
        }
    }

    #[cold]
    fn park(&self, ready: &mut dyn FnMut() -> bool) {
        let mut guard = lock(&self.mutex);
        loop {
            self.armed.store(true, Relaxed);
            fence(SeqCst);
            if ready() {
                return;
            }
            guard = self.condvar.wait(guard).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Makes every parked thread look at its condition again.
    #[inline]
    pub(crate) fn wake(&self) {
        self.wake_if(|| true);
    }

    /// Wakes only if `ready`, for a condition that several threads make true together. The last of them to fence sees
    /// what all the others wrote.
    #[inline]
    pub(crate) fn wake_if(&self, ready: impl FnOnce() -> bool) {
        fence(SeqCst);
        if self.armed.load(Relaxed) && ready() {
            self.notify();
        }
    }

    #[cold]
    fn notify(&self) {
        let guard = lock(&self.mutex);
        // Disarming spares later wakers the system call while the sleepers are still getting up.
        self.armed.store(false, Relaxed);
        drop(guard);
        self.condvar.notify_all();
    }
}
