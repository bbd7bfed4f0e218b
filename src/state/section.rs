//! The lists of records that make up the state, and how each is taken from a store and put back.
//!
//! A record comes from a file, so restoring it trusts nothing. Kernels follow indices and colours unchecked: whatever
//! the store's own operations keep true must be checked before it is true again.

use super::field::{Field, Reader};
use super::frame::Tag;
use super::shared::Encoder;
use super::{Difference, Part, diff, hash, snapshot};
use crate::base::error::{Error, Result};

/// A store whose state is a list of sections.
pub(crate) trait Sections: Sized + 'static {
    const DIMENSIONS: u8;
    type Encoder: Encoder;
    /// In the order in which they are restored, so each may refer to those before it.
    const ENTRIES: &'static [Entry<Self>];
    const DIFFERS: &'static [Differ<Self>];
}

/// A kind of record, and so the list of all of that kind.
pub(crate) trait Section<Store>: Field {
    /// What a file calls the list, for ever.
    const TAG: Tag;
    const PART: Part;
    /// Whether a record's place in the list is the slot of an id.
    const HAS_IDS: bool = false;
    /// False for a list that reaches no result.
    const IS_HASHED: bool = true;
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
pub(crate) struct Entry<Store: Sections> {
    pub tag: Tag,
    pub part: Part,
    pub write: fn(&Store, &mut Store::Encoder),
    pub restore: fn(&mut Store, Reader<'_>) -> Result<()>,
    pub hash: fn(&Store) -> u64,
}

impl<Store: Sections> Clone for Entry<Store> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Store: Sections> Copy for Entry<Store> {}

/// Finds the first difference in a [`Section`], which is in this part of the state.
pub(crate) type Differ<Store> = (Part, fn([&Store; 2]) -> Option<Difference>);

/// One line of a dimension's list of sections.
pub(crate) const fn section<Store: Sections, S: Section<Store>>() -> (Entry<Store>, Differ<Store>) {
    let entry = Entry {
        tag: S::TAG,
        part: S::PART,
        write: snapshot::write_section::<Store, S>,
        restore: snapshot::restore_section::<Store, S>,
        hash: hash::section::<Store, S>,
    };
    (entry, (S::PART, diff::section::<Store, S>))
}

/// Splits a list of sections into two tables. A linker keeps all that a table names, so this lets a program that never
/// compares worlds leave out the code for it, which is a tenth of the WebAssembly module.
pub(crate) const fn tables<Store: Sections, const N: usize>(
    list: [(Entry<Store>, Differ<Store>); N],
) -> ([Entry<Store>; N], [Differ<Store>; N]) {
    let (mut tables, mut index) = (([list[0].0; N], [list[0].1; N]), 0);
    while index < N {
        let (mut earlier, tag) = (0, u32::from_le_bytes(list[index].0.tag));
        while earlier < index {
            assert!(u32::from_le_bytes(list[earlier].0.tag) != tag, "two sections have one tag");
            earlier += 1;
        }
        (tables.0[index], tables.1[index]) = list[index];
        index += 1;
    }
    tables
}

/// Implements [`Sections`] from a list of [`Section`]s.
macro_rules! sections {
    ($store:ty, $dimensions:literal dimensions, $encoder:ty: $($section:ty,)+) => {
        const _: () = {
            use $crate::state::section::{Differ, Entry, Sections, section, tables};

            const COUNT: usize = [$(stringify!($section)),+].len();
            const TABLES: ([Entry<$store>; COUNT], [Differ<$store>; COUNT]) = tables([$(section::<_, $section>()),+]);
            // Each is a copy, since a reference into the pair would keep both in a program.
            const ENTRIES: [Entry<$store>; COUNT] = TABLES.0;
            const DIFFERS: [Differ<$store>; COUNT] = TABLES.1;

            impl Sections for $store {
                const DIMENSIONS: u8 = $dimensions;
                type Encoder = $encoder;
                const ENTRIES: &'static [Entry<Self>] = &ENTRIES;
                const DIFFERS: &'static [Differ<Self>] = &DIFFERS;
            }
        };
    };
}
pub(crate) use sections;

/// The records, each with its key or else its place.
pub(crate) fn keyed<Store, S: Section<Store>>(store: &Store) -> impl Iterator<Item = (u64, S)> {
    S::list(store).zip(0..).map(|(record, place)| (record.key().unwrap_or(place), record))
}

/// The same, in the order of those numbers.
pub(crate) fn sorted<Store, S: Section<Store>>(store: &Store) -> impl Iterator<Item = (u64, S)> {
    let mut rest = keyed::<Store, S>(store).peekable();
    let mut collected = Vec::new();
    if rest.peek().is_some_and(|(_, record)| record.key().is_some()) {
        collected.extend(&mut rest);
        collected.sort_by_cached_key(|&(key, _)| key);
    }
    collected.into_iter().chain(rest)
}

pub(crate) fn require(condition: bool, fault: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Invalid(fault)) }
}
