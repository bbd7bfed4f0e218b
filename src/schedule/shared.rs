//! What the workers of a stage can write at once without a lock: tasks that share nothing, and a list that all append to.
//! [`parts`](crate::base::parts) has the parts of an array.

#![allow(unsafe_code, reason = "hands out disjoint parts of one list")]

use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use talux_kernels::ViewMut;
use talux_scheduler::{Stage, Team};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;

/// Something that workers write, on cache lines of its own. Beside it on the leader's stack is all that they read.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Apart<T>(pub T);

/// Sets a flag if something `is_so`. It is written once, so that its cache line stays with all who read it.
#[inline(always)]
pub(crate) fn raise(flag: &AtomicBool, is_so: bool) {
    if is_so && !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

/// Calls `work` with a range in chunks of `len`, and `prefetch` with each chunk before the work on the one before it.
#[inline]
pub(crate) fn with_prefetch(
    range: Range<usize>,
    len: usize,
    prefetch: impl Fn(Range<usize>),
    mut work: impl FnMut(Range<usize>),
) {
    let chunk = |start: usize| start..range.end.min(start + len);
    prefetch(chunk(range.start));
    for start in range.clone().step_by(len) {
        if start + len < range.end {
            prefetch(chunk(start + len));
        }
        work(chunk(start));
    }
}

/// Runs tasks that have no data in common, side by side if that `is_worth_sharing`.
pub(crate) fn side_by_side<const N: usize>(
    team: &mut Team<'_>,
    is_worth_sharing: bool,
    tasks: [&mut (dyn FnMut() + Send); N],
) {
    let tasks = tasks.map(Mutex::new);
    team.for_each(Stage { blocks: N, grain: if is_worth_sharing { 1 } else { N } }, |own, _| {
        // Nobody waits for a lock, since each task is one block.
        tasks[own].iter().for_each(|task| task.lock().unwrap_or_else(PoisonError::into_inner)());
    });
}

/// A list that all workers append to, in no particular order.
///
/// One list needs no more memory than the most that it ever held, whereas lists per worker would each grow with the
/// luck of the stealing.
pub(crate) struct SharedList<T> {
    room: Buffer<T>,
    len: usize,
}

impl<T: Copy + Default> SharedList<T> {
    pub fn new(memory: &Memory) -> Self {
        Self { room: Buffer::new(memory), len: 0 }
    }

    /// Makes room for `total` items.
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        self.room.reserve_amply(total)?;
        self.room.extend_to(total, T::default())
    }

    /// Empties the list, and lends it to the workers of a stage.
    pub fn open(&mut self) -> OpenList<'_, T> {
        let room = self.room.len();
        // SAFETY: the view is used only in `flush`, through `slice_mut`, which checks its range.
        let items = unsafe { ViewMut::new(&mut self.room) };
        OpenList { room, items, len: &mut self.len, next: Apart::default() }
    }

    /// How many items were offered, which is more than are held if room ran out.
    pub fn offered(&self) -> usize {
        self.len
    }

    /// How many items it can hold.
    pub fn room(&self) -> usize {
        self.room.len()
    }

    pub fn overflowed(&self) -> bool {
        self.len > self.room.len()
    }

    pub fn items(&self) -> &[T] {
        &self.room[..self.len]
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }

    /// Sorts the items, and drops the repeats.
    pub fn sort_and_dedup(&mut self)
    where
        T: Ord,
    {
        let (items, mut different) = (self.items_mut(), 0);
        items.sort_unstable();
        for index in 0..items.len() {
            if different == 0 || items[index] != items[different - 1] {
                items[different] = items[index];
                different += 1;
            }
        }
        self.len = different;
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Appends if there is room.
    pub fn offer(&mut self, item: T) -> bool {
        let place = self.room.get_mut(self.len).map(|place| *place = item);
        self.len += usize::from(place.is_some());
        place.is_some()
    }
}

/// An open [`SharedList`].
pub(crate) struct OpenList<'a, T> {
    items: ViewMut<'a, T>,
    room: usize,
    len: &'a mut usize,
    next: Apart<AtomicUsize>,
}

impl<T: Copy> OpenList<'_, T> {
    /// One worker's way in.
    #[inline]
    pub fn writer(&self) -> Writer<'_, T> {
        let held = [const { MaybeUninit::uninit() }; HELD];
        Writer { items: self.items, room: self.room, next: &self.next.0, tell: None, held, len: 0 }
    }
}

impl<T> Drop for OpenList<'_, T> {
    fn drop(&mut self) {
        *self.len = *self.next.0.get_mut();
    }
}

/// Items that a writer collects before it touches the shared counter.
pub(crate) const HELD: usize = 256;

pub(crate) struct Writer<'a, T: Copy> {
    items: ViewMut<'a, T>,
    room: usize,
    next: &'a AtomicUsize,
    /// Is called with each range of the list that it takes.
    pub tell: Option<&'a mut dyn FnMut(Range<usize>)>,
    /// The first `len` have been written.
    held: [MaybeUninit<T>; HELD],
    len: usize,
}

impl<T: Copy> Writer<'_, T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        self.held[self.len % HELD].write(item);
        self.len += 1;
        if self.len == HELD {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let len = std::mem::take(&mut self.len);
        // The counter only has to hand out distinct ranges. The stage's barrier publishes what is in them.
        let start = self.next.fetch_add(len, Relaxed);
        if start + len <= self.room {
            // SAFETY: the counter has given this range to nobody else, and the list cannot be read while it is open.
            let places = unsafe { self.items.slice_mut(start..start + len) };
            // SAFETY: `push` has written so many.
            places.iter_mut().zip(&self.held).for_each(|(place, item)| *place = unsafe { item.assume_init() });
            self.tell.iter_mut().for_each(|tell| tell(start..start + len));
        }
    }
}

impl<T: Copy> Drop for Writer<'_, T> {
    fn drop(&mut self) {
        if self.len > 0 {
            self.flush();
        }
    }
}
