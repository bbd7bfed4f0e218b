//! Enqueueing tasks that borrow, safely: the tickets stay with a scope, where they cannot be leaked.
#![allow(unsafe_code)]

use super::queue::Group;
use super::{Pool, Ticket};
use crate::sync::{Mutex, lock};
use crate::{Barrier, Error};
use std::sync::Arc;

impl Pool {
    /// Calls `body`, which may enqueue tasks that borrow from outside it, and then waits for all of them.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    ///
    /// let pool = talux_scheduler::Pool::new(4)?;
    /// let arrived = AtomicUsize::new(0);
    /// pool.scope(|scope| {
    ///     let meeting = scope.enqueue_meeting(4, |_index, barrier| {
    ///         arrived.fetch_add(1, Relaxed);
    ///         if barrier.wait().is_ok() {
    ///             assert_eq!(arrived.load(Relaxed), 4);
    ///         }
    ///     })?;
    ///     meeting.finish();
    ///     Ok(())
    /// })?;
    /// # Ok::<(), talux_scheduler::Error>(())
    /// ```
    ///
    /// # Panics
    /// Raises a task's panic that no [`Pending::finish`] has raised, after all tasks have ended.
    pub fn scope<'env, R>(&'env self, body: impl FnOnce(&Scope<'env>) -> R) -> R {
        let scope = Scope { pool: self, tickets: Mutex::new(Vec::new()) };
        let result = body(&scope);
        // If this or `body` unwinds, dropping the remaining tickets waits for their tasks.
        let tickets = std::mem::take(&mut *lock(&scope.tickets));
        tickets.into_iter().for_each(Ticket::finish);
        result
    }
}

/// Enqueues tasks that may borrow anything that outlives the call to [`Pool::scope`].
#[derive(Debug)]
pub struct Scope<'env> {
    pool: &'env Pool,
    /// The mutex also makes `'env` invariant, so that it cannot shrink to admit a borrow from inside the scope.
    tickets: Mutex<Vec<Ticket<'env>>>,
}

impl<'env> Scope<'env> {
    /// Queues the calls `task(0)` to `task(tasks - 1)`. They start in order, on the pool's threads and never inline.
    ///
    /// # Errors
    /// [`Error::Nested`] from work that is running on this pool, which could end up waiting for itself, and
    /// [`Error::Forked`] if the pool is [inherited](Pool::is_inherited).
    pub fn enqueue(&self, tasks: usize, task: impl Fn(usize) + Send + Sync + 'env) -> Result<Pending, Error> {
        // SAFETY: the scope keeps the ticket, and `Pool::scope` drops it within `'env`.
        unsafe { self.pool.enqueue_unscoped(tasks, task) }.map(|ticket| self.keep(ticket))
    }

    /// Queues tasks that wait for each other, at the barrier that they are given or in any other way. Each gets a
    /// thread, so they always meet. Once one of them has returned or panicked, the barrier is abandoned.
    ///
    /// # Errors
    /// [`Error::MeetingTooLarge`] for more tasks than threads, and those of [`enqueue`](Self::enqueue).
    pub fn enqueue_meeting(
        &self,
        tasks: usize,
        task: impl Fn(usize, &Barrier) + Send + Sync + 'env,
    ) -> Result<Pending, Error> {
        // SAFETY: the scope keeps the ticket, and `Pool::scope` drops it within `'env`.
        unsafe { self.pool.enqueue_meeting_unscoped(tasks, task) }.map(|ticket| self.keep(ticket))
    }

    fn keep(&self, ticket: Ticket<'env>) -> Pending {
        let pending = Pending(Arc::clone(&ticket.group));
        lock(&self.tickets).push(ticket);
        pending
    }
}

/// A group of tasks in a [`Scope`]. It may be dropped: the scope still waits for the tasks.
pub struct Pending(Arc<Group>);

impl Pending {
    /// Whether all the tasks have returned.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the tasks, without running any on this thread.
    ///
    /// # Panics
    /// Raises the first panic among the tasks, after all have ended. In a child of `fork`, it panics if they had not.
    pub fn finish(self) {
        self.0.finish();
    }
}

impl std::fmt::Debug for Pending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pending").field("is_finished", &self.is_finished()).finish()
    }
}
