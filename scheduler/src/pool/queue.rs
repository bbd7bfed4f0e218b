//! Groups of tasks that are sure to run, on the pool's threads and never inline.
//!
//! Groups get their threads strictly in order. The oldest unfinished group therefore gets every thread that it asked
//! for, so a meeting no larger than the pool always comes together.
#![allow(unsafe_code)]

use super::Pool;
use super::worker::Inside;
use crate::fork::Process;
use crate::sync::PanicSlot;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use crate::wait::Signal;
use crate::{Barrier, Error};
use std::sync::Arc;

type Task<'a> = dyn Fn(usize) + Send + Sync + 'a;

/// The tasks of one call to `enqueue`.
pub(super) struct Group {
    /// Owned by the group's [`Ticket`], and valid while any task is unfinished.
    task: *const Task<'static>,
    tasks: usize,
    started: AtomicUsize,
    finished: AtomicUsize,
    signal: Signal,
    panic: PanicSlot,
    process: Process,
}

// SAFETY: the only field that is not `Send` and `Sync` is a pointer used as a shared reference to a `Sync` closure.
unsafe impl Send for Group {}
// SAFETY: as above.
unsafe impl Sync for Group {}

impl Group {
    /// Runs tasks until none is left to start.
    pub(super) fn serve(&self) {
        let next = |started| (started < self.tasks).then(|| started + 1);
        while let Ok(index) = self.started.fetch_update(Relaxed, Relaxed, next) {
            // SAFETY: this task is unfinished, so the ticket has not released the closure or what it borrows.
            self.panic.catch(|| unsafe { (*self.task)(index) });
            // The additions form one release sequence, so acquiring the last acquires every task's writes.
            if self.finished.fetch_add(1, Release) + 1 == self.tasks {
                self.signal.wake();
            }
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished.load(Acquire) == self.tasks
    }

    fn wait(&self) -> Result<(), Error> {
        if self.process.is_ancestor() && !self.is_finished() {
            return Err(Error::Forked);
        }
        self.signal.wait(|| self.is_finished());
        Ok(())
    }

    /// Waits for the tasks, and raises the first panic among them.
    fn try_finish(&self) -> Result<(), Error> {
        self.wait().map(|()| self.panic.resume())
    }

    pub(super) fn finish(&self) {
        self.try_finish().unwrap_or_else(|error| panic!("{error}"));
    }
}

/// A group of tasks enqueued outside a scope. Dropping it waits for them, and discards any panic of theirs.
#[must_use = "dropping a ticket waits for its tasks at once"]
pub struct Ticket<'a> {
    pub(super) group: Arc<Group>,
    /// Not a `Box`, since moving one would claim that nobody else is using its contents.
    task: Arc<Task<'a>>,
}

impl Ticket<'_> {
    /// Whether all the tasks have returned.
    pub fn is_finished(&self) -> bool {
        self.group.is_finished()
    }

    /// Waits for the tasks, without running any on this thread.
    ///
    /// # Panics
    /// Raises the first panic among the tasks, after all have ended. It also panics where
    /// [`try_finish`](Self::try_finish) gives an error.
    pub fn finish(self) {
        self.group.finish();
    }

    /// [`finish`](Self::finish), for a process that may have forked since the tasks were enqueued.
    ///
    /// # Errors
    /// [`Error::Forked`] in a child process, if the tasks had not all returned at the fork. The rest never will.
    pub fn try_finish(self) -> Result<(), Error> {
        self.group.try_finish()
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        if self.group.wait().is_err() {
            // The fork may have caught the tasks halfway through changing what the closure owns.
            std::mem::forget(Arc::clone(&self.task));
        }
    }
}

impl std::fmt::Debug for Ticket<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ticket").field("tasks", &self.group.tasks).finish_non_exhaustive()
    }
}

impl Pool {
    /// [`Scope::enqueue`](super::Scope::enqueue) without the scope, for hooks that enqueue in one call and finish in
    /// another.
    ///
    /// # Errors
    /// [`Error::Nested`] from work that is running on this pool, and [`Error::Forked`] if it is inherited.
    ///
    /// # Safety
    /// The ticket must be finished or dropped, not leaked, before anything that `task` borrows goes away.
    pub unsafe fn enqueue_unscoped<'a>(
        &self,
        tasks: usize,
        task: impl Fn(usize) + Send + Sync + 'a,
    ) -> Result<Ticket<'a>, Error> {
        if self.is_inherited() {
            return Err(Error::Forked);
        }
        if Inside::is(&self.shared) {
            return Err(Error::Nested);
        }
        let task: Arc<Task<'a>> = Arc::new(task);
        let group = Arc::new(Group {
            // SAFETY: only the lifetime changes. The ticket waits for the tasks, and the caller will not leak it.
            task: unsafe { std::mem::transmute::<*const Task<'a>, *const Task<'static>>(Arc::as_ptr(&task)) },
            tasks,
            started: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
            signal: Signal::default(),
            panic: PanicSlot::default(),
            process: self.process,
        });
        self.shared.push(&group, tasks.min(self.threads()));
        Ok(Ticket { group, task })
    }

    /// [`Scope::enqueue_meeting`](super::Scope::enqueue_meeting) without the scope.
    ///
    /// # Errors
    /// [`Error::MeetingTooLarge`] for more tasks than threads, and those of
    /// [`enqueue_unscoped`](Self::enqueue_unscoped).
    ///
    /// # Safety
    /// As for [`enqueue_unscoped`](Self::enqueue_unscoped).
    pub unsafe fn enqueue_meeting_unscoped<'a>(
        &self,
        tasks: usize,
        task: impl Fn(usize, &Barrier) + Send + Sync + 'a,
    ) -> Result<Ticket<'a>, Error> {
        if tasks > self.threads() {
            return Err(Error::MeetingTooLarge { tasks, threads: self.threads() });
        }
        let barrier = Barrier::new(tasks.max(1))?;
        let first_panic = PanicSlot::default();
        let running = AtomicUsize::new(tasks);
        let party = move |index| {
            // The panic is kept before the others are released, so that it is the one reported even if they panic too.
            first_panic.catch(|| task(index, &barrier));
            // However a party ends, it will come to no further meeting.
            barrier.abandon();
            if running.fetch_sub(1, AcqRel) == 1 {
                first_panic.resume();
            }
        };
        // SAFETY: the caller makes the same promise.
        unsafe { self.enqueue_unscoped(tasks, party) }
    }
}
