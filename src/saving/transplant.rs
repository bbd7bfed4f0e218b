//! Moves a world's state between its own store and a [pack](crate::graph::members) of several.
//!
//! It goes by the records that a snapshot has, so whatever a snapshot keeps is kept here too.

use std::ops::Range;

use super::State;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::slots::Slots;
use crate::broad::Broad;
use crate::edit::{Bodies, Parts};
use crate::graph::departures::{Departure, Role};
use crate::graph::events::{Entry, EventKind};
use crate::graph::members::UP;
use crate::state::slots::Slotted;

/// How many things a store has of each kind that makes a step choose other kernels.
pub(crate) type Features = [usize; 5];

/// A record that names slots or steps.
pub(crate) trait Movable {
    fn shift(&mut self, by: &Shift);
}

/// A dimension's store.
pub(crate) trait Packable: State {
    type Body: Slotted<Self> + Movable;
    type Shape: Slotted<Self> + Movable;
    type Joint: Slotted<Self> + Movable;

    /// Whether it has only bodies, shapes and joints, and takes its memory as any other store does.
    fn is_packable(&self) -> bool;
    fn features(&self) -> Features;
    /// See [`heights`].
    fn heights(&self) -> [f64; 2];
    fn copy_contact(&self, slot: u32, to: &mut Self, by: &Shift) -> Result<()>;
    /// Destroys a body, or the shapes of the store's own ground, and leaves its slot on no list.
    fn discard(&mut self, body: u32);

    /// The slots of its bodies, shapes and joints.
    fn slots(&self) -> [&Slots; 3] {
        [Self::Body::slots(self), Self::Shape::slots(self), Self::Joint::slots(self)]
    }

    fn slots_mut(&mut self, kind: usize) -> &mut Slots {
        [Self::Body::slots_mut, Self::Shape::slots_mut, Self::Joint::slots_mut][kind](self)
    }
}

/// The indices of the three kinds of slot.
pub(crate) const BODIES: usize = 0;
pub(crate) const SHAPES: usize = 1;
pub(crate) const JOINTS: usize = 2;

/// The height of the middle of the shapes, and how far the top is from the bottom.
pub(crate) fn heights<const N: usize>(broad: &Broad<N>) -> [f64; 2] {
    let bounds = broad.bounds();
    let (low, high) = (f64::from(bounds.low[UP]), f64::from(bounds.high[UP]));
    [broad.origin()[UP] + 0.5 * (low + high), (high - low).max(0.0)]
}

/// What turns one store's numbers into the other's.
pub(crate) struct Shift {
    /// The first slots in the pack. They are aligned, so flipping their bits goes either way.
    pub firsts: [u32; 3],
    /// What is added to the number of a step, with wrapping.
    pub steps: u64,
}

impl Shift {
    pub fn body(&self, slot: u32) -> u32 {
        slot ^ self.firsts[BODIES]
    }

    pub fn shape(&self, slot: u32) -> u32 {
        if slot == NONE { NONE } else { slot ^ self.firsts[SHAPES] }
    }

    pub fn event(&self, Entry { kind, mut ids }: Entry) -> Entry {
        let (slots, count) = named_by(kind);
        ids[..count].iter_mut().for_each(|id| *id ^= u64::from(self.firsts[slots]));
        Entry { kind, ids }
    }

    fn departure(&self, departure: Departure) -> Departure {
        let id = departure.id ^ u64::from(self.firsts[left_by(&departure)]);
        Departure { id, body: departure.body ^ u64::from(self.firsts[BODIES]), ..departure }
    }
}

/// The kind of slot that a departure has left.
fn left_by(departure: &Departure) -> usize {
    if departure.role == Role::Shape { SHAPES } else { JOINTS }
}

/// The kind of slot that an event names, and how many of them.
fn named_by(kind: EventKind) -> (usize, usize) {
    match kind {
        EventKind::Wake | EventKind::Sleep => (BODIES, 1),
        EventKind::JointBreak => (JOINTS, 1),
        _ => (SHAPES, 2),
    }
}

/// The slots of each kind that one world has in a store.
pub(crate) struct Plot(pub [Range<u32>; 3]);

impl Plot {
    /// As many as `store` has, from the `firsts` on.
    pub fn like(store: &impl Packable, firsts: [u32; 3]) -> Self {
        let slots = store.slots();
        Self(std::array::from_fn(|kind| firsts[kind]..firsts[kind] + slots[kind].generations.len() as u32))
    }

    pub fn has(&self, event: &Entry) -> bool {
        self.0[named_by(event.kind).0].contains(&(event.ids[0] as u32))
    }

    fn had(&self, departure: &Departure) -> bool {
        self.0[left_by(departure)].contains(&(departure.id as u32))
    }
}

/// Removes all that is in a plot, with its events, and causes no event.
pub(crate) fn vacate<S: Packable>(store: &mut S, plot: &Plot) -> Result<()> {
    let Parts { graph, bodies, events, .. } = store.parts();
    let earlier = events.len();
    events.reserve(graph.contacts.len() + bodies.asleep())?;
    for body in plot.0[BODIES].clone().rev() {
        if store.bodies().slots().is_live(body) {
            store.discard(body);
        }
    }
    for (kind, range) in plot.0.iter().enumerate() {
        store.slots_mut(kind).free.retain(|slot| !range.contains(slot));
    }
    let events = store.parts().events;
    events.entries.truncate(earlier);
    events.retain(|event| !plot.has(event));
    events.departures.retain(|departure| !plot.had(departure));
    Ok(())
}

/// Copies all that is in a plot of one store to a vacant plot of another. If it fails, that is left to be vacated again.
pub(crate) fn copy<S: Packable>(from: &S, plot: &Plot, to: &mut S, by: &Shift) -> Result<()> {
    let (graph, slots) = (from.graph(), from.slots());
    let live = |kind: usize| plot.0[kind].clone().filter(move |&slot| slots[kind].is_live(slot));
    // Oldest first, which threads each body's list as it was.
    let newer = |&shape: &u32| Some(graph.shapes[shape as usize].siblings[0]).filter(|&newer| newer != NONE);
    let shapes = live(BODIES).flat_map(|body| std::iter::successors(graph.shapes_of(body).last(), newer));
    copy_slots::<S, S::Body>(from, live(BODIES), to, (BODIES, by))?;
    copy_slots::<S, S::Shape>(from, shapes, to, (SHAPES, by))?;
    copy_slots::<S, S::Joint>(from, live(JOINTS), to, (JOINTS, by))?;
    for (slot, _) in live(SHAPES).flat_map(|shape| graph.contacts_of_shape(shape)).filter(|&(_, side)| side == 1) {
        from.copy_contact(slot, to, by)?;
    }

    // These decide the ids that are still to come.
    for (kind, range) in plot.0.iter().enumerate() {
        let (old, new, first) = (slots[kind], to.slots_mut(kind), by.firsts[kind]);
        range.clone().for_each(|slot| new.generations[(slot ^ first) as usize] = old.generations[slot as usize]);
        old.free.iter().filter(|slot| range.contains(slot)).try_for_each(|slot| new.free.try_push(slot ^ first))?;
    }

    let (old, new) = (from.events(), to.parts().events);
    for (place, (event, hit)) in old.with_hits().enumerate().filter(|(_, (event, _))| plot.has(event)) {
        hit.map_or(Ok(()), |hit| new.hits.try_push(hit))?;
        new.entries.try_push(by.event(event))?;
        new.published += usize::from(place < old.published);
    }
    for (place, &departure) in old.departures.records.iter().enumerate().filter(|(_, departure)| plot.had(departure)) {
        new.departures.restore(by.departure(departure), place < old.departures.published)?;
    }
    Ok(())
}

fn copy_slots<S: Packable, T: Slotted<S> + Movable>(
    from: &S,
    slots: impl Iterator<Item = u32>,
    to: &mut S,
    (kind, by): (usize, &Shift),
) -> Result<()> {
    for slot in slots {
        let (mut record, slot) = (T::of(from, slot), slot ^ by.firsts[kind]);
        record.shift(by);
        // A record takes the slot that was freed last, unless it is the store's own ground.
        let vacancies = T::slots_mut(to);
        if !vacancies.is_live(slot) {
            vacancies.generations[slot as usize] = 0;
            vacancies.free.try_push(slot)?;
        }
        T::reserve(to)?;
        record.restore(to, slot)?;
    }
    Ok(())
}
