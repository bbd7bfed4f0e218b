//! Lets Python's threads share what is used without the GIL.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyCFunction};

use crate::error::{Result, TaluxError};

/// How long a call goes without looking for Ctrl-C. It is short to a person, and ten times Python's switch interval,
/// which is what taking the GIL back from a busy thread costs.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Greater in a child of `fork` than in its parent.
static FORKS: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn watch_forks(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    if cfg!(unix) {
        let count = PyCFunction::new_closure(py, None, None, |_, _| FORKS.fetch_add(1, Relaxed))?;
        py.import("os")?.call_method("register_at_fork", (), Some(&[("after_in_child", count)].into_py_dict(py)?))?;
    }
    Ok(())
}

/// A value that one thread uses at a time, while the others wait their turn without the GIL.
///
/// Whoever holds it must run no Python code, not even an allocation, which may start a finaliser that wants the lock.
/// So arguments are read before it is taken, and results are made after it is given back.
pub(crate) struct Locked<T> {
    value: Mutex<T>,
    /// [`FORKS`] when the lock was last found free. The GIL orders its reads and writes.
    process: AtomicUsize,
    /// Whether a panic left the value half changed. The mutex orders its reads and writes.
    is_broken: AtomicBool,
}

impl<T: Send> Locked<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Mutex::new(value), process: FORKS.load(Relaxed).into(), is_broken: false.into() }
    }

    pub(crate) fn lock(&self, py: Python<'_>) -> Result<Guard<'_, T>> {
        let forks = FORKS.load(Relaxed);
        let mut held = self.value.try_lock();
        if held.is_none() && self.process.load(Relaxed) != forks {
            let cause = "another thread was using this when the process forked, so the child cannot use it";
            return Err(TaluxError::new_err(cause).into());
        }
        self.process.store(forks, Relaxed);
        while held.is_none() {
            py.check_signals()?;
            held = py.detach(|| self.value.try_lock_for(SIGNAL_INTERVAL));
        }
        if self.is_broken.load(Relaxed) {
            return Err(TaluxError::new_err("a fault in Talux left this half changed, so it cannot be used").into());
        }
        Ok(Guard { held, is_broken: &self.is_broken })
    }

    /// Does `work` without the GIL.
    pub(crate) fn detached<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> Result<R> + Send) -> Result<R> {
        let mut value = self.lock(py)?;
        // The guard goes before the GIL is asked for, so nobody waits for a thread that is itself waiting.
        py.detach(move || work(&mut value))
    }

    /// Does `work` so many times without the GIL. Now and then, between two of them, signal handlers and other threads
    /// get the value, and an exception from a handler ends the call.
    pub(crate) fn repeat(
        &self,
        py: Python<'_>,
        mut times: u64,
        mut work: impl FnMut(&mut T) -> Result<()> + Send,
    ) -> Result<()> {
        while times > 0 {
            self.detached(py, |value| {
                let start = Instant::now();
                loop {
                    work(value)?;
                    times -= 1;
                    if times == 0 || start.elapsed() >= SIGNAL_INTERVAL {
                        return Ok(());
                    }
                }
            })?;
            py.check_signals()?;
        }
        Ok(())
    }
}

/// Does long work that cannot be cut into pieces on a thread of its own, so that Ctrl-C still ends the call. The thread
/// then finishes by itself, and drops what it made.
pub(crate) fn abandonable<R: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> talux::Result<R> + Send + 'static,
) -> Result<R> {
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work()))).map_err(PyErr::from)?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => return Ok(outcome?),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => return Err(TaluxError::new_err("a fault in Talux ended it").into()),
        }
    }
}

/// The use of a [`Locked`] value.
pub(crate) struct Guard<'a, T> {
    /// It is there until the guard is dropped.
    held: Option<MutexGuard<'a, T>>,
    is_broken: &'a AtomicBool,
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.held.as_ref().expect("a guard holds its lock")
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.held.as_mut().expect("a guard holds its lock")
    }
}

impl<T> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        self.is_broken.store(thread::panicking(), Relaxed);
        // Handing the lock to a waiter keeps a thread that steps in a loop from taking it back for ever.
        self.held.take().into_iter().for_each(MutexGuard::unlock_fair);
    }
}
