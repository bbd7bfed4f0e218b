//! The CPUs that the calling thread's helpers may have, and how many of them at once.

#[cfg(any(target_os = "linux", target_os = "android"))]
use super::affinity::{allow, beyond_pin};
use std::thread;

/// What the process may use, as seen from one of its threads.
#[derive(Clone)]
pub(crate) struct Allowance {
    /// The process's CPUs, if a thread that is started from here would inherit a pin to fewer.
    pub(super) beyond_pin: Option<Vec<usize>>,
    /// How many threads can run at once. A container's CPU quota can make that fewer than the CPUs.
    pub concurrency: usize,
}

impl Allowance {
    pub(crate) fn of_this_thread() -> Self {
        let mut allowance = Self { beyond_pin: beyond_pin(), concurrency: parallelism() };
        if allowance.beyond_pin.is_some() {
            // The standard library gives only the lesser of the quota and the asking thread's CPUs, so another must ask.
            let unpinned = thread::scope(|scope| {
                let asking = thread::Builder::new().spawn_scoped(scope, || {
                    allowance.adopt();
                    parallelism()
                });
                asking.ok()?.join().ok()
            });
            allowance.concurrency = unpinned.unwrap_or(allowance.concurrency);
        }
        allowance
    }

    /// Frees the calling thread from the pin that it has inherited, if any.
    pub(crate) fn adopt(&self) {
        if let Some(cpus) = &self.beyond_pin {
            allow(cpus);
        }
    }
}

fn parallelism() -> usize {
    thread::available_parallelism().map_or(usize::MAX, usize::from)
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
fn beyond_pin() -> Option<Vec<usize>> {
    None
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
fn allow(_: &[usize]) {}
