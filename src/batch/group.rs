//! A run of a batch's worlds, which one worker takes through a whole call while they are in its cache.

use std::sync::Arc;

use talux_kernels::Backend;

use super::Batchable;
use super::pack::{KindOf, Pack, kind_of};
use crate::base::error::{Error, Result};
use crate::saving::Checkpoint;

#[derive(Clone, Copy, Default)]
pub(super) struct Seat {
    /// Whether its state is in the pack, and not in its own world.
    pub is_packed: bool,
    /// Whether it may no longer be of the pack's kind.
    has_changed: bool,
    /// Whether it sits out this call's step, and whether it has failed in this call.
    pub is_held: bool,
    pub has_failed: bool,
}

impl Seat {
    fn steps(self) -> bool {
        !(self.is_held || self.has_failed)
    }
}

pub(super) struct Group<W: Batchable> {
    /// The index of its first world in the batch.
    pub first: usize,
    pub seats: Vec<Seat>,
    pub worlds: Vec<W>,
    pub starts: Vec<Arc<Checkpoint<W>>>,
    pub pack: Option<Pack<W>>,
    /// Those of the present call, by index in the batch.
    pub failures: Vec<(usize, Error)>,
}

impl<W: Batchable> Group<W> {
    pub fn new(first: usize) -> Self {
        Self { first, seats: Vec::new(), worlds: Vec::new(), starts: Vec::new(), pack: None, failures: Vec::new() }
    }

    pub fn push(&mut self, world: W, start: Arc<Checkpoint<W>>) {
        self.seats.push(Seat::default());
        self.worlds.push(world);
        self.starts.push(start);
    }

    pub fn begin_call(&mut self) {
        self.failures.clear();
        self.seats.iter_mut().for_each(|seat| (seat.is_held, seat.has_failed) = (false, false));
    }

    #[inline]
    pub fn note(&mut self, seat: usize, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.seats[seat].has_failed = true;
            self.failures.push((self.first + seat, error));
        }
    }

    /// The pack, if it has a seat's state.
    #[inline]
    pub fn pack_of(&self, seat: usize) -> Option<&Pack<W>> {
        self.pack.as_ref().filter(|_| self.seats[seat].is_packed)
    }

    /// Whichever world has a seat's state.
    #[inline]
    pub fn site(&self, seat: usize) -> &W {
        self.pack_of(seat).map_or(&self.worlds[seat], |pack| &pack.world)
    }

    #[inline]
    pub fn site_mut(&mut self, seat: usize) -> &mut W {
        match &mut self.pack {
            Some(pack) if self.seats[seat].is_packed => &mut pack.world,
            _ => &mut self.worlds[seat],
        }
    }

    /// Readies a seat to be read and changed.
    #[inline]
    pub fn turn_to(&mut self, seat: usize) {
        self.note_change();
        if let Some(pack) = &mut self.pack {
            pack.focus(seat);
        }
    }

    #[inline]
    fn note_change(&mut self) {
        if let Some(seat) = self.pack.as_mut().and_then(Pack::changed_seat) {
            self.seats[seat].has_changed = true;
        }
    }

    /// Puts a seat's state back in its own world.
    pub fn unpack(&mut self, seat: usize) -> Result<()> {
        if let Some(pack) = self.pack.as_ref().filter(|_| self.seats[seat].is_packed) {
            pack.give_back(seat, &mut self.worlds[seat])?;
        }
        self.abandon(seat)
    }

    /// Takes a seat's state out of the pack, and leaves its own world as that is.
    pub fn abandon(&mut self, seat: usize) -> Result<()> {
        self.note_change();
        if let Some(pack) = self.pack.as_mut().filter(|_| self.seats[seat].is_packed) {
            pack.vacate(seat)?;
        }
        (self.seats[seat].is_packed, self.seats[seat].has_changed) = (false, false);
        Ok(())
    }

    pub fn step(&mut self, dt: f32, substeps: u32, backend: Backend, lender: &mut W) {
        let shared = self.fill_pack(dt / substeps as f32).and_then(|()| match &mut self.pack {
            Some(Pack { world, .. }) if self.seats.iter().any(|seat| seat.is_packed) => {
                world.choose_backend(backend)?;
                world.trade_scratch(lender);
                let outcome = world.take_step(dt, substeps);
                world.trade_scratch(lender);
                outcome
            }
            _ => Ok(()),
        });
        for index in 0..self.seats.len() {
            let seat = self.seats[index];
            if seat.steps() {
                let outcome = if seat.is_packed { shared.clone() } else { self.worlds[index].take_step(dt, substeps) };
                self.note(index, outcome);
            }
        }
    }

    /// Leaves in the pack just the worlds that are to step and can do so together, in substeps of `h` seconds.
    fn fill_pack(&mut self, h: f32) -> Result<()> {
        self.note_change();
        for index in 0..self.seats.len() {
            let seat = self.seats[index];
            if seat.is_packed && (seat.has_changed || !seat.steps()) {
                self.unpack(index)?;
            }
        }
        if self.seats.len() < 2 || self.seats.iter().all(|seat| seat.is_packed) {
            return Ok(());
        }
        self.refit_pack()?;
        let Some(pack) = &mut self.pack else { return Ok(()) };
        if !self.seats.iter().any(|seat| seat.is_packed) {
            pack.forget_last_step();
        }
        for (index, (seat, world)) in self.seats.iter_mut().zip(&mut self.worlds).enumerate() {
            if !seat.is_packed && seat.steps() && kind_of(world) == Some(pack.kind) && pack.is_in_step_with(world, h) {
                // If there is no memory for this, the world may still have enough to step alone.
                seat.is_packed = pack.take_in(index, world).is_ok();
            }
        }
        Ok(())
    }

    /// The worlds that are to step, and are not in the pack.
    fn waiting(&self) -> impl Iterator<Item = &W> {
        self.worlds.iter().zip(&self.seats).filter(|(_, seat)| !seat.is_packed && seat.steps()).map(|(world, _)| world)
    }

    /// The kind that the pack is to have. It keeps its own until another has twice as many worlds, so it does not go to and fro.
    fn best_kind(&self) -> Option<KindOf<W>> {
        // Boyer and Moore's vote finds the kind of the majority, if there is one.
        let (mut rival, mut lead) = (None, 0);
        for kind in self.waiting().filter_map(kind_of).map(Some) {
            rival = if lead == 0 { kind } else { rival };
            lead += if kind == rival { 1 } else { -1 };
        }
        let rivals = self.waiting().filter(|&world| rival.is_some() && kind_of(world) == rival).count();
        let packed = self.seats.iter().filter(|seat| seat.is_packed).count();
        if rivals > (2 * packed).max(1) { rival } else { self.pack.as_ref().map(|pack| pack.kind) }
    }

    /// Makes a new pack if there is none that suits the worlds which are waiting.
    fn refit_pack(&mut self) -> Result<()> {
        let Some(kind) = self.best_kind() else { return Ok(()) };
        let is_of_kind = |world: &&W| kind_of(*world) == Some(kind);
        let suits = |pack: &Pack<W>| {
            pack.kind == kind && self.waiting().filter(is_of_kind).all(|world| pack.has_room_for(world))
        };
        if !self.pack.as_ref().is_some_and(suits) {
            (0..self.seats.len()).try_for_each(|seat| self.unpack(seat))?;
            self.pack = Some(Pack::new(kind, self.seats.len(), self.worlds.iter().filter(is_of_kind))?);
        }
        Ok(())
    }
}
