//! A fixed set of threads, lent to crews through `mailbox` and given plain tasks through `queue`.

mod mailbox;
mod queue;
mod scope;
mod worker;

pub use queue::Ticket;
pub use scope::{Pending, Scope};

use crate::fork::Process;
use crate::sync::{PanicSlot, Parker, thread};
use crate::topology::{self, Allowance, Topology};
use crate::{Error, Executor, HAS_THREADS, MAX_WORKERS};
use std::sync::Arc;
use worker::{Inside, Shared};

/// What a pool's threads do when they have no work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Idle {
    /// Look for more for a fraction of a millisecond, then sleep. An idle pool uses no CPU.
    #[default]
    Park,
    /// Keep looking, which saves the time to wake and occupies a core per thread.
    Spin,
}

/// The settings of a [`Pool`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PoolBuilder {
    threads: Option<usize>,
    idle: Idle,
    pin: bool,
    oversubscribe: bool,
}

impl PoolBuilder {
    /// Sets the number of threads, from 1 to [`MAX_WORKERS`]. The default is one per physical core.
    ///
    /// A crew of N workers uses N − 1 of them, since its caller works too.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets what threads do when they have no work.
    pub fn idle(self, idle: Idle) -> Self {
        Self { idle, ..self }
    }

    /// Binds thread `i` to place `i + 1` of [`Topology::pin_order`], where the system allows. Off by default.
    ///
    /// Place 0 is left for the caller: see [`topology::pin_current_thread`].
    pub fn pin(self, pin: bool) -> Self {
        Self { pin, ..self }
    }

    /// Lets a crew use more threads at once than the process has CPUs. Off by default, because the extra threads only
    /// take turns; it is for testing many workers on a small machine.
    pub fn oversubscribe(self, oversubscribe: bool) -> Self {
        Self { oversubscribe, ..self }
    }

    /// Starts the threads.
    ///
    /// # Errors
    /// [`Error::ThreadCount`] for a count out of range, and [`Error::Spawn`] if a thread cannot be started.
    pub fn build(self) -> Result<Pool, Error> {
        if !HAS_THREADS {
            return Err(Error::Spawn(std::io::ErrorKind::Unsupported));
        }
        let threads = self.threads.unwrap_or_else(|| Topology::get().physical_cores.min(MAX_WORKERS));
        if !(1..=MAX_WORKERS).contains(&threads) {
            return Err(Error::ThreadCount(threads));
        }
        let allowance = Allowance::of_this_thread();
        let cpus = match (self.oversubscribe, self.pin) {
            (true, _) => usize::MAX,
            (false, true) => Topology::get().logical_cores,
            (false, false) => allowance.concurrency,
        };

        let parkers: Vec<_> = (0..threads).map(|_| Parker::default()).collect();
        let shared = Arc::new(Shared::new(&parkers, self.idle));
        // On an error, dropping the pool stops the threads that did start.
        let (handles, concurrency) = (Vec::with_capacity(threads), cpus.min(threads + 1));
        let mut pool = Pool { shared, handles, concurrency, process: Process::current() };
        for (index, parker) in parkers.into_iter().enumerate() {
            let (shared, allowance) = (Arc::clone(&pool.shared), allowance.clone());
            let handle = thread::Builder::new().name(format!("talux-{index}")).spawn(move || {
                allowance.adopt();
                if self.pin {
                    // Pinning is a hint, and a thread that the system will not pin works just as correctly.
                    let _ = topology::pin_current_thread(index + 1);
                }
                shared.serve(index, &parker);
            });
            pool.handles.push(handle.map_err(|error| Error::Spawn(error.kind()))?);
        }
        Ok(pool)
    }
}

/// A fixed set of threads, which any number of crews and callers may share.
///
/// Dropping it finishes the queued tasks and joins the threads. A child of `fork` has [none of them](Self::is_inherited).
pub struct Pool {
    shared: Arc<Shared>,
    handles: Vec<thread::JoinHandle<()>>,
    concurrency: usize,
    process: Process,
}

impl Pool {
    /// A pool of `threads` unpinned threads that park when idle.
    ///
    /// # Errors
    /// As for [`PoolBuilder::build`].
    pub fn new(threads: usize) -> Result<Self, Error> {
        Self::builder().threads(threads).build()
    }

    /// The default settings, to be changed.
    pub fn builder() -> PoolBuilder {
        PoolBuilder::default()
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.shared.threads.len()
    }

    /// Whether this is the copy of a pool that `fork` has made, whose threads stayed in the parent process.
    ///
    /// A crew that is given such a pool works alone, and enqueueing gives [`Error::Forked`]. It may be dropped.
    pub fn is_inherited(&self) -> bool {
        self.process.is_ancestor()
    }
}

impl Executor for Pool {
    /// Offers the tasks to idle threads, lowest first, so that task `i` gets thread `i` unless the pool is busy.
    /// Tasks that find no thread, or have not started when `caller` returns, never run. Nothing is allocated.
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        if self.is_inherited() {
            return caller();
        }
        let panic = PanicSlot::default();
        let task = |index| {
            panic.catch(|| task(index));
        };
        let _inside = Inside::enter(&self.shared);
        mailbox::lend(&self.shared, tasks, &task, caller);
        panic.resume();
    }

    fn concurrency(&self) -> Option<usize> {
        Some(if self.is_inherited() { 1 } else { self.concurrency })
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.is_inherited() {
            // Waking a thread takes a lock that it may have held for good, and its handle may now name another thread.
            return self.handles.drain(..).for_each(std::mem::forget);
        }
        self.shared.stop();
        // A task may own the last reference to its pool. It cannot join itself, so the threads then end unobserved.
        if !Inside::is(&self.shared) {
            for handle in self.handles.drain(..) {
                // Tasks' panics are caught and raised elsewhere, so there is no error to pass on.
                let _ = handle.join();
            }
        }
    }
}

impl std::fmt::Debug for Pool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pool").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
