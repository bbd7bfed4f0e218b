//! One world of a batch.

use std::fmt;
use std::sync::Arc;

use talux_scheduler::FloatMode;

use super::Batchable;
use super::group::Group;
use crate::base::error::Result;
use crate::edit::Editable;
use crate::graph::events::Entry;
use crate::saving::transplant::Shift;
use crate::saving::{Checkpoint, State};

/// One world of a [`WorldBatch`](crate::WorldBatch), to read and to act on. Its ids are the world's own.
///
/// What it offers itself is as quick as it is on a [`World`](crate::World). For all else there is
/// [`world_mut`](Self::world_mut).
pub struct Member<'a, W: Batchable> {
    group: &'a mut Group<W>,
    seat: usize,
}

impl<'a, W: Batchable> Member<'a, W> {
    #[inline]
    pub(super) fn new(group: &'a mut Group<W>, seat: usize) -> Self {
        group.turn_to(seat);
        Self { group, seat }
    }

    /// Its place in the batch.
    pub fn index(&self) -> usize {
        self.group.first + self.seat
    }

    /// How many [steps](crate::World::steps) it has taken.
    pub fn steps(&self) -> u64 {
        let (store, first) =
            (self.site().store(), self.group.pack_of(self.seat).map_or(0, |it| it.firsts(self.seat)[0]));
        store.graph().members.own_steps(first, store.globals().1.steps)
    }

    /// Has it sit out the step that is about to be taken. It is for the first closure of
    /// [`step_with`](crate::WorldBatch::step_with), and costs as much as [`world_mut`](Self::world_mut).
    pub fn hold(&mut self) {
        self.group.seats[self.seat].is_held = true;
    }

    /// The whole world. Its state is copied out of the lanes that it shares, and into them again by the next step,
    /// which together take about as long as building it did.
    pub fn world_mut(&mut self) -> Result<&mut W> {
        Member { group: self.group, seat: self.seat }.into_world()
    }

    pub(super) fn into_world(self) -> Result<&'a mut W> {
        let _mode = FloatMode::standard();
        self.group.unpack(self.seat)?;
        Ok(&mut self.group.worlds[self.seat])
    }

    /// Puts another world in its place. Its [start](Self::start) stays as it was.
    pub fn replace(&mut self, world: W) -> Result<()> {
        let _mode = FloatMode::standard();
        self.group.abandon(self.seat)?;
        self.group.worlds[self.seat] = world;
        Ok(())
    }

    /// The state that [`reset`](Self::reset) goes back to. At first it is the one that the batch was given.
    pub fn start(&self) -> &Checkpoint<W> {
        &self.group.starts[self.seat]
    }

    /// Makes its present state its [start](Self::start).
    pub fn keep_as_start(&mut self) -> Result<()> {
        self.group.starts[self.seat] = Arc::new(Checkpoint::of(self.world_mut()?)?);
        Ok(())
    }

    /// Goes back to its [start](Self::start).
    pub fn reset(&mut self) -> Result<()> {
        let (_mode, group) = (FloatMode::standard(), &mut *self.group);
        // Whatever can fail comes first, so that a refusal loses nothing.
        let start = Arc::clone(&group.starts[self.seat]);
        start.make_room_in(&mut group.worlds[self.seat])?;
        group.abandon(self.seat)?;
        start.restore(&mut group.worlds[self.seat])
    }

    /// The world that has its state.
    #[inline]
    pub(crate) fn site(&self) -> &W {
        self.group.site(self.seat)
    }

    #[inline]
    pub(crate) fn site_mut(&mut self) -> &mut W {
        self.group.site_mut(self.seat)
    }

    /// What its [`site`](Self::site) calls one of its ids, of this kind of slot.
    #[inline]
    pub(crate) fn id_there(&self, kind: usize, id: u64) -> u64 {
        self.group.pack_of(self.seat).map_or(id, |pack| pack.id_for(self.seat, kind, id))
    }

    /// Gives an event of its [`site`](Self::site) with its own ids, if it is one of its own.
    pub(crate) fn own_events(&self) -> impl Fn(Entry) -> Option<Entry> + use<W> {
        let pack = self.group.pack_of(self.seat);
        let place = pack.map(|pack| (pack.plot(self.seat), Shift { firsts: pack.firsts(self.seat), steps: 0 }));
        move |event| place.as_ref().map_or(Some(event), |(plot, shift)| plot.has(&event).then(|| shift.event(event)))
    }
}

impl<W: Batchable> fmt::Debug for Member<'_, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Member").field("index", &self.index()).finish_non_exhaustive()
    }
}
