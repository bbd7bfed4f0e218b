//! The lists of records that make up the state, and how each is taken from a store and put back.
//!
//! A record comes from a file, so restoring it trusts nothing. Kernels follow indices and colours unchecked: whatever
//! the store's own operations keep true must be checked here before it is true again.

mod bodies;
mod capacities;
mod characters;
mod contacts;
mod joints;
mod particles;
mod shapes;
pub(super) mod slots;
mod water;
mod world;

use super::field::{Field, Reader};
use super::frame::Tag;
use super::{Difference, Part, diff, hash, snapshot};
use crate::error::{Error, Result};
use crate::store::Store;
use slots::{Slot, Vacancy};

/// In the order in which they are restored, so each may refer to those before it.
const LIST: &[(Entry, Differ)] = &[
    Entry::of::<world::Globals>(),
    Entry::of::<Slot<bodies::BodyRecord>>(),
    Entry::of::<Vacancy<bodies::BodyRecord>>(),
    Entry::of::<Slot<shapes::ShapeRecord>>(),
    Entry::of::<Vacancy<shapes::ShapeRecord>>(),
    Entry::of::<Slot<joints::JointRecord>>(),
    Entry::of::<Vacancy<joints::JointRecord>>(),
    Entry::of::<contacts::ContactRecord>(),
    Entry::of::<Slot<crate::fluid::volume::WaterDef>>(),
    Entry::of::<Vacancy<crate::fluid::volume::WaterDef>>(),
    Entry::of::<crate::character::Walker>(),
    Entry::of::<crate::character::contacts::Touching>(),
    Entry::of::<crate::character::contacts::Begun>(),
    Entry::of::<world::EventRecord>(),
    Entry::of::<crate::store::events::HitDetails>(),
    Entry::of::<crate::def::ParticleSettings>(),
    Entry::of::<crate::store::particles::Pool>(),
    Entry::of::<Slot<particles::ParticleRecord>>(),
    Entry::of::<Vacancy<particles::ParticleRecord>>(),
    Entry::of::<particles::RowRecord>(),
    Entry::of::<crate::store::particles::Immersed>(),
    Entry::of::<crate::def::Capacities>(),
];

/// A linker keeps all that a table names. These are two, so that a program that never compares worlds leaves out the
/// code for it, which is a tenth of the WebAssembly module.
const TABLES: ([Entry; LIST.len()], [(Part, Differ); LIST.len()]) = {
    let mut tables = ([LIST[0].0; LIST.len()], [(LIST[0].0.part, LIST[0].1); LIST.len()]);
    let mut index = 0;
    while index < LIST.len() {
        let (entry, differ) = LIST[index];
        (tables.0[index], tables.1[index]) = (entry, (entry.part, differ));
        index += 1;
    }
    tables
};
pub(super) static ALL: [Entry; LIST.len()] = TABLES.0;
pub(super) static DIFFERS: [(Part, Differ); LIST.len()] = TABLES.1;

/// A kind of record, and so the list of all of that kind.
pub(super) trait Section: Field {
    /// What a file calls the list, for ever.
    const TAG: Tag;
    const PART: Part;
    /// Whether a record's place in the list is the slot of an id.
    const HAS_IDS: bool = false;
    /// The fields that may be +∞. Every other float is known to be finite by the time that a record is restored.
    const UNBOUNDED: &[&str] = &[];

    /// What a message calls the record that has this key or place.
    fn name(key: u64) -> String;

    /// The store's records. Their order is part of the state, unless they have keys.
    fn list(store: &Store) -> impl Iterator<Item = Self>;

    /// What sets the record apart, if the store keeps these records in an order that reaches no result.
    fn key(&self) -> Option<u64> {
        None
    }

    /// Checks the record, and adds it to a store that has the `index` records before it.
    fn restore(self, store: &mut Store, index: u32) -> Result<()>;

    /// Checks and completes what needs all `count` records.
    fn finish(_store: &mut Store, _count: u32) -> Result<()> {
        Ok(())
    }
}

/// What can be done with a [`Section`], without knowing its type.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub tag: Tag,
    pub part: Part,
    pub write: fn(&Store, &mut Vec<u8>),
    pub restore: fn(&mut Store, Reader<'_>) -> Result<()>,
    pub hash: fn(&Store) -> u64,
}

/// Finds the first difference in a [`Section`].
type Differ = fn([&Store; 2]) -> Option<Difference>;

impl Entry {
    const fn of<S: Section>() -> (Self, Differ) {
        let entry = Self {
            tag: S::TAG,
            part: S::PART,
            write: snapshot::write_section::<S>,
            restore: snapshot::restore_section::<S>,
            hash: hash::section::<S>,
        };
        (entry, diff::section::<S>)
    }
}

/// The records, each with its key or else its place.
pub(super) fn keyed<S: Section>(store: &Store) -> impl Iterator<Item = (u64, S)> {
    S::list(store).zip(0..).map(|(record, place)| (record.key().unwrap_or(place), record))
}

/// The same, in the order of those numbers.
pub(super) fn sorted<S: Section>(store: &Store) -> impl Iterator<Item = (u64, S)> {
    let mut rest = keyed::<S>(store).peekable();
    let mut collected = Vec::new();
    if rest.peek().is_some_and(|(_, record)| record.key().is_some()) {
        collected.extend(&mut rest);
        collected.sort_by_cached_key(|&(key, _)| key);
    }
    collected.into_iter().chain(rest)
}

pub(super) fn require(condition: bool, fault: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Invalid(fault)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_has_a_tag_of_its_own_and_a_listed_part() {
        for (index, entry) in ALL.iter().enumerate() {
            assert!(ALL[..index].iter().all(|earlier| earlier.tag != entry.tag), "{}", entry.tag.escape_ascii());
            assert!(Part::ALL.contains(&entry.part), "{:?}", entry.part);
        }
    }
}
