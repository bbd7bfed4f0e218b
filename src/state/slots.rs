//! Things that have ids. Their generations and free lists are state too: they decide the ids that are still to come.

use std::marker::PhantomData;

use super::Part;
use super::field::{Field, Reader, Sink};
use super::frame::Tag;
use super::section::{Section, require};
use crate::base::error::Result;
use crate::base::slots::Slots;

/// The record of something that lives in a slot.
pub(crate) trait Slotted<Store>: Field {
    /// The tags of the list of [`Slot`]s and of the list of [`Vacancy`]s.
    const TAGS: [Tag; 2];
    const PART: Part;
    /// What a message calls one.
    const NOUN: &str;
    /// See [`Section::UNBOUNDED`].
    const UNBOUNDED: &[&str] = &[];

    fn slots(store: &Store) -> &Slots;

    fn slots_mut(store: &mut Store) -> &mut Slots;

    /// Makes room in every column for one more slot.
    fn reserve(store: &mut Store) -> Result<()>;

    /// The record of what is in `slot`.
    fn of(store: &Store, slot: u32) -> Self;

    /// Checks the record, takes the next slot, which is `slot`, and fills it.
    fn restore(self, store: &mut Store, slot: u32) -> Result<()>;

    /// Checks and completes what needs every slot.
    fn finish(_store: &mut Store) -> Result<()> {
        Ok(())
    }
}

/// A generation, and what is in the slot if that is odd.
pub(crate) struct Slot<T> {
    generation: u32,
    item: Option<T>,
}

impl<T: Field> Field for Slot<T> {
    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        sink.field("generation", &self.generation);
        self.item.iter().for_each(|item| item.write(sink));
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let generation: u32 = reader.field()?;
        Some(Self { generation, item: if generation % 2 == 1 { Some(reader.field()?) } else { None } })
    }
}

impl<Store, T: Slotted<Store>> Section<Store> for Slot<T> {
    const TAG: Tag = T::TAGS[0];
    const PART: Part = T::PART;
    const HAS_IDS: bool = true;
    const UNBOUNDED: &[&str] = T::UNBOUNDED;

    fn name(slot: u64) -> String {
        format!("the {} in slot {slot}", T::NOUN)
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        let Slots { generations, free: _, live: _, limit: _, own_bits: _ } = T::slots(store);
        let slots = (0..).zip(generations.iter());
        slots.map(|(slot, &generation)| Self { generation, item: (generation % 2 == 1).then(|| T::of(store, slot)) })
    }

    fn restore(self, store: &mut Store, slot: u32) -> Result<()> {
        require(self.generation <= Slots::RETIRED, "its generation is past the last")?;
        T::reserve(store)?;
        match self.item {
            Some(item) => item.restore(store, slot)?,
            None => {
                let generations = &mut T::slots_mut(store).generations;
                require(generations.len() == slot as usize, "it is built in, and cannot be missing")?;
                generations.push(0);
            }
        }
        T::slots_mut(store).generations[slot as usize] = self.generation;
        Ok(())
    }

    fn finish(store: &mut Store, count: u32) -> Result<()> {
        require(T::slots(store).generations.len() == count as usize, "it is missing")?;
        T::finish(store)
    }
}

/// A slot that is free. The last is used first.
pub(crate) struct Vacancy<T>(u32, PhantomData<T>);

impl<T> Field for Vacancy<T> {
    fn write(&self, sink: &mut impl Sink) {
        sink.field("slot", &self.0);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        Some(Self(reader.field()?, PhantomData))
    }
}

impl<Store, T: Slotted<Store>> Section<Store> for Vacancy<T> {
    const TAG: Tag = T::TAGS[1];
    const PART: Part = T::PART;

    fn name(place: u64) -> String {
        format!("entry {place} of the free {} slots", T::NOUN)
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        T::slots(store).free.iter().map(|&slot| Self(slot, PhantomData))
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        T::slots_mut(store).free.try_push(self.0)
    }

    fn finish(store: &mut Store, _: u32) -> Result<()> {
        let slots = T::slots(store);
        let mut listed = slots.free.to_vec();
        listed.sort_unstable();
        let vacant = (0..)
            .zip(slots.generations.iter())
            .filter(|&(slot, &generation)| !slots.is_live(slot) && generation < Slots::RETIRED);
        require(vacant.map(|(slot, _)| slot).eq(listed), "it does not list each free slot once")
    }
}

/// Accepts a slot that is in use.
pub(crate) fn require_live(slots: &Slots, slot: u32, fault: &'static str) -> Result<()> {
    require((slot as usize) < slots.generations.len() && slots.is_live(slot), fault)
}
