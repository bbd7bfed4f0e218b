//! The primitives that the protocols are built from, swapped for `loom`'s when they are model-checked.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::PoisonError;

#[cfg(not(loom))]
pub(crate) use {
    crossbeam::{
        queue::SegQueue,
        sync::{Parker, Unparker},
    },
    std::sync::{Condvar, Mutex, MutexGuard, atomic},
    std::{thread, thread_local},
};
#[cfg(loom)]
pub(crate) use {
    loom::sync::{Condvar, Mutex, MutexGuard, atomic},
    loom::{thread, thread_local},
    model::{Parker, SegQueue, Unparker},
};

/// Locks without regard to poison: no lock in this crate guards state that a panic can leave half made.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number that no other living thread has. Unlike `thread::current`, it never allocates.
pub(crate) fn thread_token() -> usize {
    #[cfg(not(loom))]
    thread_local!(static MARK: u8 = const { 0 });
    #[cfg(loom)]
    thread_local!(static MARK: u8 = 0);
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

/// Carries the first panic of a piece of work to the thread that waits for it.
#[derive(Default)]
pub(crate) struct PanicSlot(Mutex<Option<Box<dyn Any + Send>>>);

impl PanicSlot {
    /// Calls `work`, and says whether it returned. If it panicked, the panic is kept.
    pub(crate) fn catch(&self, work: impl FnOnce()) -> bool {
        // The panic is always raised again, so nobody meets broken state without being told.
        let Err(payload) = catch_unwind(AssertUnwindSafe(work)) else { return true };
        let mut slot = lock(&self.0);
        if slot.is_none() {
            *slot = Some(payload);
        } else {
            // Dropping a payload can panic too, and that would strand whoever waits for this thread.
            std::mem::forget(catch_unwind(AssertUnwindSafe(|| drop(payload))));
        }
        false
    }

    /// Raises the kept panic, if there is one, on this thread.
    pub(crate) fn resume(&self) {
        let payload = lock(&self.0).take();
        if let Some(payload) = payload {
            resume_unwind(payload);
        }
    }
}

/// What `crossbeam` promises of its parker and queue, in terms that `loom` can see.
#[cfg(loom)]
mod model {
    use super::{Condvar, Mutex, lock};
    use std::{collections::VecDeque, sync::Arc};

    #[derive(Clone, Default)]
    pub(crate) struct Parker(Arc<(Mutex<bool>, Condvar)>);
    pub(crate) type Unparker = Parker;

    impl Parker {
        pub(crate) fn unparker(&self) -> &Unparker {
            self
        }

        pub(crate) fn park(&self) {
            let mut token = lock(&self.0.0);
            while !*token {
                token = self.0.1.wait(token).unwrap();
            }
            *token = false;
        }

        pub(crate) fn unpark(&self) {
            *lock(&self.0.0) = true;
            self.0.1.notify_one();
        }
    }

    pub(crate) struct SegQueue<T>(Mutex<VecDeque<T>>);

    impl<T> SegQueue<T> {
        pub(crate) fn new() -> Self {
            Self(Mutex::default())
        }

        pub(crate) fn push(&self, item: T) {
            lock(&self.0).push_back(item);
        }

        pub(crate) fn pop(&self) -> Option<T> {
            lock(&self.0).pop_front()
        }

        pub(crate) fn is_empty(&self) -> bool {
            lock(&self.0).is_empty()
        }
    }
}
