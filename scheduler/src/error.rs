//! What the scheduler refuses, and why.

use crate::MAX_WORKERS;

/// Why a call was refused. A refused call has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A crew or a barrier was asked for with this many workers.
    #[error("{0} workers were asked for, but the count must be from 1 to {MAX_WORKERS}")]
    WorkerCount(usize),
    /// A pool was asked for with this many threads.
    #[error("{0} threads were asked for, but the count must be from 1 to {MAX_WORKERS}")]
    ThreadCount(usize),
    /// The operating system would not start a thread.
    #[error("a thread could not be started: {0}")]
    Spawn(std::io::ErrorKind),
    /// More tasks must meet than the pool can run at once.
    #[error("{tasks} tasks cannot meet on a pool of {threads} threads; at most one task per thread can")]
    MeetingTooLarge {
        /// The size of the group.
        tasks: usize,
        /// The size of the pool.
        threads: usize,
    },
    /// Tasks were enqueued from work that holds the same pool's threads, and so might wait for itself.
    #[error("tasks cannot be enqueued from work that is running on the same pool")]
    Nested,
    /// A party to a barrier will never arrive.
    #[error("the barrier was abandoned by one of its parties")]
    Abandoned,
    /// The calling thread could not be bound to a core.
    #[error("the operating system would not pin this thread to a core")]
    Pin,
    /// The process is a child of `fork`, and the pool's threads are in its parent.
    #[error("the pool's threads were left behind by `fork`; a child process must make a pool of its own")]
    Forked,
}
