//! The hand-off: lending a borrowed task to a particular thread, and taking it back if the thread is slow to start.
//!
//! ```text
//!        lender          lender         thread         thread         lender
//! FREE ---------> HELD ---------> OFFERED ---> RUNNING ------> RETURNED ---> FREE
//!                                    `----------------- lender ------------> FREE
//! ```
//!
//! Only the lender frees a mailbox, so it never mistakes another's offer for its own. The thread touches the task only
//! while the state is `RUNNING`, and the lender does not leave in that state.
#![allow(unsafe_code)]

use super::worker::Shared;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicU8, AtomicUsize};
use crate::wait::Signal;

const FREE: u8 = 0;
const HELD: u8 = 1;
const OFFERED: u8 = 2;
const RUNNING: u8 = 3;
const RETURNED: u8 = 4;

type Task<'a> = &'a (dyn Fn(usize) + Sync);

pub(super) struct Mailbox {
    state: AtomicU8,
    /// Points to a [`Task`] on the lender's stack.
    task: AtomicPtr<()>,
    index: AtomicUsize,
}

impl Mailbox {
    pub(super) fn new() -> Self {
        Self { state: AtomicU8::new(FREE), task: AtomicPtr::new(std::ptr::null_mut()), index: AtomicUsize::new(0) }
    }

    pub(super) fn has_offer(&self) -> bool {
        self.state.load(Relaxed) == OFFERED
    }

    /// Runs the offered task, if there is one.
    pub(super) fn serve(&self, returned: &Signal) {
        // Acquire: pairs with the offer.
        if self.state.compare_exchange(OFFERED, RUNNING, Acquire, Relaxed).is_ok() {
            // SAFETY: `lend` stored a pointer to its task, and cannot return or unwind while the state is `RUNNING`.
            let task = unsafe { *self.task.load(Relaxed).cast::<Task<'_>>() };
            task(self.index.load(Relaxed));
            // Release: hands the task's writes to the lender.
            self.state.store(RETURNED, Release);
            returned.wake();
        }
    }

    fn offer(&self, task: &Task<'_>, index: usize) -> bool {
        // Acquire: the last loan's reads of the fields come before these writes.
        let is_ours = self.state.compare_exchange(FREE, HELD, Acquire, Relaxed).is_ok();
        if is_ours {
            self.task.store(std::ptr::from_ref(task).cast_mut().cast(), Relaxed);
            self.index.store(index, Relaxed);
            self.state.store(OFFERED, Release);
        }
        is_ours
    }

    /// Withdraws the offer, unless the thread has taken it.
    fn revoke(&self) -> bool {
        self.state.compare_exchange(OFFERED, FREE, Release, Relaxed).is_ok()
    }

    /// Waits for a task that the thread has taken.
    fn collect(&self, returned: &Signal) {
        returned.wait(|| self.state.load(Acquire) == RETURNED);
        self.state.store(FREE, Release);
    }
}

/// Offers up to `tasks` calls of `task`, which must not unwind, and ends the loans after `caller`.
pub(super) fn lend(pool: &Shared, tasks: usize, task: Task<'_>, caller: &mut dyn FnMut()) {
    let mut loans = Loans { pool, threads: 0 };
    for (number, thread) in pool.threads.iter().enumerate() {
        let index = loans.threads.count_ones() as usize;
        if index == tasks {
            break;
        }
        if !thread.is_busy.load(Relaxed) && thread.mailbox.offer(&task, index) {
            loans.threads |= 1 << number;
            thread.unparker.unpark();
        }
    }
    caller();
}

/// Ends the loans when dropped, so also when the caller panics.
struct Loans<'a> {
    pool: &'a Shared,
    /// A bit for each thread that was made an offer.
    threads: u64,
}

impl Drop for Loans<'_> {
    fn drop(&mut self) {
        let mailboxes = || self.pool.threads.iter().enumerate().map(|(number, thread)| (1 << number, &thread.mailbox));
        // Revoke all before waiting for any, so that no thread starts a task that is no longer needed.
        let mut taken = 0_u64;
        for (bit, mailbox) in mailboxes() {
            if self.threads & bit != 0 && !mailbox.revoke() {
                taken |= bit;
            }
        }
        mailboxes().filter(|(bit, _)| taken & bit != 0).for_each(|(_, mailbox)| mailbox.collect(&self.pool.returned));
    }
}
