//! A barrier that counts arrived threads, for tasks that are known to run at the same time.

use crate::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use crate::sync::atomic::{AtomicBool, AtomicU64};
use crate::wait::Signal;
use crate::{Error, MAX_WORKERS};
use crossbeam::utils::CachePadded;

/// A reusable meeting point for a fixed number of threads, which spin, then yield, then park.
///
/// [`Scope::enqueue_meeting`](crate::Scope::enqueue_meeting) makes one for its tasks, and abandons it if one panics.
#[derive(Debug)]
pub struct Barrier {
    parties: u64,
    /// Arrivals at all meetings so far. Never resetting it leaves a meeting with a single write per party.
    arrivals: CachePadded<AtomicU64>,
    abandoned: AtomicBool,
    signal: Signal,
}

impl Barrier {
    /// A barrier for `parties` threads.
    ///
    /// # Errors
    /// [`Error::WorkerCount`] unless `parties` is from 1 to [`MAX_WORKERS`].
    pub fn new(parties: usize) -> Result<Self, Error> {
        if !(1..=MAX_WORKERS).contains(&parties) {
            return Err(Error::WorkerCount(parties));
        }
        Ok(Self {
            parties: parties as u64,
            arrivals: CachePadded::default(),
            abandoned: AtomicBool::new(false),
            signal: Signal::default(),
        })
    }

    /// Waits for all parties, after which each sees what the others wrote before. Returns `true` to the last to arrive.
    ///
    /// # Errors
    /// [`Error::Abandoned`] if the barrier is abandoned before all have arrived.
    pub fn wait(&self) -> Result<bool, Error> {
        // A party that was released early must not be counted again in place of the one that is missing.
        if self.abandoned.load(Acquire) {
            return Err(Error::Abandoned);
        }
        // The additions form one release sequence, so acquiring the last acquires them all.
        let arrived = self.arrivals.fetch_add(1, AcqRel) + 1;
        let target = arrived.next_multiple_of(self.parties);
        if arrived == target {
            self.signal.wake();
            return Ok(true);
        }
        let met = || self.arrivals.load(Acquire) >= target;
        self.signal.wait(|| met() || self.abandoned.load(Acquire));
        if met() { Ok(false) } else { Err(Error::Abandoned) }
    }

    /// Releases every present and future waiter with an error. For a party that will not come.
    pub fn abandon(&self) {
        self.abandoned.store(true, Release);
        self.signal.wake();
    }
}
