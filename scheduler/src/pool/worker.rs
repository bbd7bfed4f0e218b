//! The life of a pool's thread: look in the mailbox, look in the queue, sleep.

use super::Idle;
use super::mailbox::Mailbox;
use super::queue::Group;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::{AtomicBool, fence};
use crate::sync::{Mutex, Parker, SegQueue, Unparker, lock, thread_local};
use crate::wait::{self, Signal};
use crossbeam::utils::{Backoff, CachePadded};
use std::cell::Cell;
use std::sync::Arc;

/// What others can see of one thread.
pub(super) struct Thread {
    pub mailbox: Mailbox,
    pub unparker: Unparker,
    /// Whether it is running queued tasks, so that an offer would wait. Only a hint.
    pub is_busy: AtomicBool,
    /// Whether it is parked, or about to be, and nobody has yet undertaken to wake it for the queue.
    is_asleep: AtomicBool,
}

/// What a pool's threads and its users share.
pub(super) struct Shared {
    pub threads: Box<[CachePadded<Thread>]>,
    /// Woken when a lent thread returns from its task.
    pub returned: Signal,
    /// Each entry calls one thread to work on a group.
    queue: SegQueue<Arc<Group>>,
    /// Keeps a group's entries together. Two meetings that each held some of the threads would wait for ever.
    pushing: Mutex<()>,
    stopping: AtomicBool,
    idle: Idle,
}

impl Shared {
    pub(super) fn new(parkers: &[Parker], idle: Idle) -> Self {
        let thread = |parker: &Parker| Thread {
            mailbox: Mailbox::new(),
            unparker: parker.unparker().clone(),
            is_busy: AtomicBool::new(false),
            is_asleep: AtomicBool::new(false),
        };
        Self {
            threads: parkers.iter().map(thread).map(CachePadded::new).collect(),
            returned: Signal::default(),
            queue: SegQueue::new(),
            pushing: Mutex::new(()),
            stopping: AtomicBool::new(false),
            idle,
        }
    }

    /// Calls `count` threads to a group, after all earlier groups have had theirs.
    pub(super) fn push(&self, group: &Arc<Group>, count: usize) {
        let pushing = lock(&self.pushing);
        (0..count).for_each(|_| self.queue.push(Arc::clone(group)));
        drop(pushing);
        // Pairs with the fence in `rest`: a thread sees the entries, or is seen to be asleep.
        fence(SeqCst);
        let sleepers = self.threads.iter().filter(|thread| thread.is_asleep.swap(false, Release));
        sleepers.take(count).for_each(|thread| thread.unparker.unpark());
    }

    /// Has the threads end once the queue is empty.
    pub(super) fn stop(&self) {
        self.stopping.store(true, Release);
        self.threads.iter().for_each(|thread| thread.unparker.unpark());
    }

    /// The whole life of thread `index`.
    pub(super) fn serve(&self, index: usize, parker: &Parker) {
        let _inside = Inside::enter(self);
        let thread = &self.threads[index];
        loop {
            // Read first, so that an empty queue afterwards is empty for good.
            let is_stopping = self.stopping.load(Acquire);
            // One of each per turn, so that neither kind of work starves the other.
            thread.mailbox.serve(&self.returned);
            match self.queue.pop() {
                Some(group) => {
                    thread.is_busy.store(true, Relaxed);
                    group.serve();
                    thread.is_busy.store(false, Relaxed);
                }
                None if is_stopping => return,
                None => self.rest(thread, parker),
            }
        }
    }

    /// Returns when there may be something to do.
    fn rest(&self, thread: &Thread, parker: &Parker) {
        let is_wanted = || thread.mailbox.has_offer() || !self.queue.is_empty() || self.stopping.load(Relaxed);
        if wait::linger(is_wanted) {
            return;
        }
        if self.idle == Idle::Spin {
            // The back-off ends in yielding, so that spinning threads give way when there are too few cores.
            let backoff = Backoff::new();
            while !is_wanted() {
                backoff.snooze();
            }
            return;
        }
        thread.is_asleep.swap(true, Acquire);
        fence(SeqCst);
        // Offers and stopping always unpark, and the parker remembers that. Only the queue needs a second look.
        if self.queue.is_empty() {
            parker.park();
        }
        // Acquire: if a pusher counted on this thread, the next look at the queue must find its entries.
        thread.is_asleep.swap(false, Acquire);
    }
}

#[cfg(not(loom))]
thread_local!(static INSIDE: Cell<usize> = const { Cell::new(0) });
#[cfg(loom)]
thread_local!(static INSIDE: Cell<usize> = Cell::new(0));

/// Marks this thread as one that a pool's threads may be held up by: one of them, or a caller that has borrowed them.
pub(super) struct Inside {
    outer: usize,
}

impl Inside {
    pub(super) fn enter(pool: &Shared) -> Self {
        Self { outer: INSIDE.with(|inside| inside.replace(std::ptr::from_ref(pool).addr())) }
    }

    pub(super) fn is(pool: &Shared) -> bool {
        INSIDE.with(Cell::get) == std::ptr::from_ref(pool).addr()
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        INSIDE.with(|inside| inside.set(self.outer));
    }
}
