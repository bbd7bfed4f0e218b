//! Many worlds that one call steps.
//!
//! The worlds are cut into [groups](group), which the workers take one at a time. Within a group, the small worlds that are
//! alike live in one [pack](pack), and the others step alone. Neither reaches a result.

#![allow(private_bounds, reason = "only this crate's worlds can be batched")]

mod error;
mod group;
mod member;
mod methods;
mod pack;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use talux_kernels::Backend;
use talux_scheduler::{Crew, Executor, Stage};

use crate::base::error::{Error, Result, check};
use crate::def::Settings;
use crate::edit::{Bodies, Editable};
use crate::host::{Host, Threads, check_step, isa_of};
use crate::saving::transplant::Packable;
use crate::saving::{Checkpoint, Saveable, State};
pub use error::BatchError;
use group::Group;
pub use member::Member;
pub(crate) use methods::batch_methods;

/// A group is closed once it has this many bodies. With fewer, the fixed costs of a step show; with more, a step is no
/// quicker, and each reset rebuilds longer lists.
const GROUP_BODIES: usize = 768;

/// A dimension's world.
pub(crate) trait Batchable:
    Saveable<Store: Packable<Vector: PartialEq + Send> + Send + Sync> + Default + Send
{
    fn with_settings(settings: Settings<<Self::Store as State>::Vector>) -> Result<Self>;
    fn has_journal(&self) -> bool;
    fn choose_backend(&mut self, backend: Backend) -> Result<()>;
    fn trade_scratch(&mut self, other: &mut Self);
    fn duplicate(&self) -> Result<Self>;
}

/// Many worlds that one call steps, on a pool and with the SIMD lanes filled across them.
///
/// Each world has the very bits that it would have alone, whatever the batch's size, order and workers. If one fails, the
/// error names it and the others go on.
pub struct WorldBatch<W: Batchable> {
    groups: Vec<Group<W>>,
    host: Host,
    /// An empty world for each worker. It lends its scratch to each pack in turn, so that stays in the worker's cache.
    lenders: Vec<Mutex<W>>,
}

impl<W: Batchable> WorldBatch<W> {
    /// A batch of these worlds, on the caller's thread alone. Their present states are their [starts](Member::start).
    pub fn new(worlds: impl IntoIterator<Item = W>) -> Result<Self> {
        Self::of(worlds.into_iter().map(|world| Ok((Arc::new(Checkpoint::of(&world)?), world))))
    }

    /// A batch of `count` copies of a world.
    pub fn copies(world: &W, count: usize) -> Result<Self> {
        let start = Arc::new(Checkpoint::of(world)?);
        Self::of((0..count).map(|_| Ok((Arc::clone(&start), world.duplicate()?))))
    }

    fn of(worlds: impl Iterator<Item = Result<(Arc<Checkpoint<W>>, W)>>) -> Result<Self> {
        let (mut groups, mut bodies) = (vec![Group::new(0)], 0);
        for (index, entry) in worlds.enumerate() {
            let (start, world) = entry?;
            if bodies >= GROUP_BODIES {
                groups.push(Group::new(index));
                bodies = 0;
            }
            bodies += world.store().bodies().slots().live;
            groups.last_mut().expect("there is one from the start").push(world, start);
        }
        let host = Host { isa: isa_of(Backend::Auto)?, crew: Crew::new(1)?, threads: Threads::None };
        Ok(Self { groups, host, lenders: vec![Mutex::default()] })
    }

    /// How many worlds it has.
    pub fn len(&self) -> usize {
        self.groups.last().map_or(0, |group| group.first + group.seats.len())
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many of them share lanes with others at present. The rest have stepped alone, or have been taken
    /// [whole](Self::world_mut) since.
    pub fn sharing_lanes(&self) -> usize {
        self.groups.iter().flat_map(|group| &group.seats).filter(|seat| seat.is_packed).count()
    }

    /// How many threads a call may keep busy, the caller's included.
    pub fn workers(&self) -> usize {
        self.host.crew.workers()
    }

    /// Changes that, as [`World::set_workers`](crate::World::set_workers) does. No result changes.
    pub fn set_workers(&mut self, workers: usize) -> Result<()> {
        self.host.set_workers(workers)?;
        self.lenders.resize_with(workers, Mutex::default);
        Ok(())
    }

    /// Takes the workers from a shared [`Pool`](crate::Pool) or the host's job system, in place of a pool of its own.
    pub fn set_executor(&mut self, executor: Arc<dyn Executor>) {
        self.host.threads = Threads::Lent(executor);
    }

    /// The back end of the worlds that share lanes. One that steps alone uses its own.
    pub fn backend(&self) -> Backend {
        self.host.isa.backend()
    }

    /// Switches to another back end. No result changes.
    pub fn set_backend(&mut self, backend: Backend) -> Result<()> {
        self.host.isa = isa_of(backend)?;
        Ok(())
    }

    /// One of its worlds.
    pub fn member(&mut self, index: usize) -> Result<Member<'_, W>> {
        check("the index of the world", index as f64, 0.0, self.len() as f64 - 1.0)?;
        let place = self.groups.partition_point(|group| group.first <= index) - 1;
        let group = &mut self.groups[place];
        let seat = index - group.first;
        Ok(Member::new(group, seat))
    }

    /// The same as a whole world. See [`Member::world_mut`] for what that costs.
    pub fn world_mut(&mut self, index: usize) -> Result<&mut W> {
        self.member(index)?.into_world()
    }

    /// Gives up its worlds, in their order.
    pub fn into_worlds(mut self) -> Result<Vec<W>> {
        (0..self.len()).try_for_each(|index| self.world_mut(index).map(drop))?;
        Ok(self.groups.into_iter().flat_map(|group| group.worlds).collect())
    }

    /// [Steps](crate::World::step) every world.
    pub fn step(&mut self, dt: f32, substeps: u32) -> Result<(), BatchError> {
        check_step(dt, substeps)?;
        let backend = self.backend();
        self.for_each_group(&mut [(); 0], 0, |group, _, lender| group.step(dt, substeps, backend, lender))
    }

    /// Steps every world, and calls `before` and `after` with it and its item of `states`. They run on the workers, while
    /// the world is in the cache, so this is the quickest way to act and to observe.
    ///
    /// A world for which `before` fails does not step, and one that has failed gets no call of `after`.
    pub fn step_with<S: Send>(
        &mut self,
        dt: f32,
        substeps: u32,
        states: &mut [S],
        before: impl Fn(&mut Member<'_, W>, &mut S) -> Result<()> + Sync,
        after: impl Fn(&mut Member<'_, W>, &mut S) -> Result<()> + Sync,
    ) -> Result<(), BatchError> {
        check_step(dt, substeps)?;
        let backend = self.backend();
        self.for_each_group(states, 1, |group, states, lender| {
            visit(group, states, 1, |member, state| before(member, &mut state[0]));
            group.step(dt, substeps, backend, lender);
            visit(group, states, 1, |member, state| after(member, &mut state[0]));
        })
    }

    /// Has the workers call `work` with each world and its item of `states`.
    pub fn for_each<S: Send>(
        &mut self,
        states: &mut [S],
        work: impl Fn(&mut Member<'_, W>, &mut S) -> Result<()> + Sync,
    ) -> Result<(), BatchError> {
        self.for_each_of_width(states, 1, |member, state| work(member, &mut state[0]))
    }

    /// The same for a `table` that has a row of equal length for each world.
    pub fn for_each_row<S: Send>(
        &mut self,
        table: &mut [S],
        work: impl Fn(&mut Member<'_, W>, &mut [S]) -> Result<()> + Sync,
    ) -> Result<(), BatchError> {
        self.for_each_of_width(table, table.len() / self.len().max(1), work)
    }

    /// [Resets](Member::reset) each world whose item of `mask` is true.
    pub fn reset(&mut self, mask: &[bool]) -> Result<(), BatchError> {
        self.for_each_given(mask, 1, |member, chosen| if chosen[0] { member.reset() } else { Ok(()) })
    }

    /// Calls `work` with each world and its `width` items of a table that is only read.
    pub(crate) fn for_each_given<T: Sync>(
        &mut self,
        table: &[T],
        width: usize,
        work: impl Fn(&mut Member<'_, W>, &[T]) -> Result<()> + Sync,
    ) -> Result<(), BatchError> {
        self.check_table(table.len(), width)?;
        self.for_each_of_width(&mut [(); 0], 0, |member, _| work(member, &table[member.index() * width..][..width]))
    }

    pub(crate) fn for_each_of_width<S: Send>(
        &mut self,
        table: &mut [S],
        width: usize,
        work: impl Fn(&mut Member<'_, W>, &mut [S]) -> Result<()> + Sync,
    ) -> Result<(), BatchError> {
        self.for_each_group(table, width, |group, rows, _| visit(group, rows, width, &work))
    }

    fn check_table(&self, len: usize, width: usize) -> Result<()> {
        if self.len().checked_mul(width) == Some(len) {
            Ok(())
        } else {
            Err(Error::Invalid("an array needs one row for each world of the batch, with one item for each id or ray"))
        }
    }

    fn for_each_group<S: Send>(
        &mut self,
        mut table: &mut [S],
        width: usize,
        work: impl Fn(&mut Group<W>, &mut [S], &mut W) + Sync,
    ) -> Result<(), BatchError> {
        self.check_table(table.len(), width)?;
        let stage = Stage { blocks: self.groups.len(), grain: 1 };
        // A worker takes the next group whichever number it was given.
        let parts = Mutex::new(self.groups.iter_mut().map_while(move |group| {
            let rows = table.split_off_mut(..group.seats.len() * width)?;
            Some((group, rows))
        }));
        let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.host.crew.run(self.host.threads.executor().filter(|_| stage.is_shareable()), |team| {
            team.for_each(stage, |numbers, worker| {
                let mut lender = self.lenders[worker].lock().unwrap_or_else(PoisonError::into_inner);
                for (group, rows) in numbers.filter_map(|_| next()) {
                    group.begin_call();
                    work(group, rows, &mut lender);
                }
            });
        });
        let mut failures: Vec<_> = self.groups.iter_mut().flat_map(|group| group.failures.drain(..)).collect();
        failures.sort_by_key(|&(index, _)| index);
        if failures.is_empty() { Ok(()) } else { Err(BatchError::Worlds(failures)) }
    }
}

/// Calls `work` with each world of a group that has not failed, and its row.
#[inline]
fn visit<W: Batchable, S>(
    group: &mut Group<W>,
    rows: &mut [S],
    width: usize,
    work: impl Fn(&mut Member<'_, W>, &mut [S]) -> Result<()>,
) {
    for seat in 0..group.seats.len() {
        if !group.seats[seat].has_failed {
            let outcome = work(&mut Member::new(group, seat), &mut rows[seat * width..][..width]);
            group.note(seat, outcome);
        }
    }
}

impl<W: Batchable> fmt::Debug for WorldBatch<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut batch = formatter.debug_struct("WorldBatch");
        batch.field("len", &self.len()).field("workers", &self.workers()).finish_non_exhaustive()
    }
}
