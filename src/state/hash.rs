//! A hash of the logical state, for telling whether two worlds have the same bits. It is not cryptographic.

use super::Part;
use super::field::{Field, Number, Sink};
use super::frame::Tag;
use super::section::{self, Section, Sections};

/// Mixes whole numbers, so the result does not depend on byte order.
#[derive(Default)]
pub(crate) struct Hasher(u64);

impl Sink for Hasher {
    #[inline(always)]
    fn number<N: Number>(&mut self, number: N) {
        let mixed = (self.0 ^ number.bits()).wrapping_add(0x2545_f491_4f6c_dd1d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 29;
    }

    /// User data reaches no result, and is often an address, which differs between the machines that compare hashes.
    #[inline(always)]
    fn field(&mut self, name: &'static str, value: &impl Field) {
        if name != "user_data" {
            value.write(self);
        }
    }

    /// A world that has no use for a new field keeps the hash that earlier releases gave it. The name tells such fields apart.
    #[inline(always)]
    fn added<T: Field + Default + PartialEq>(&mut self, name: &'static str, value: &T) {
        if *value != T::default() {
            name.bytes().for_each(|byte| self.number(byte));
            value.write(self);
        }
    }
}

pub(super) fn section<Store, S: Section<Store>>(store: &Store) -> u64 {
    if S::IS_HASHED { records(S::TAG, section::keyed::<Store, S>(store)) } else { 0 }
}

pub(crate) fn records(tag: Tag, keyed: impl Iterator<Item = (u64, impl Field)>) -> u64 {
    sum_of(tag, keyed, |record, hasher| record.write(hasher))
}

/// A sum, so that the records may come in any order, and an empty list counts for nothing.
pub(crate) fn sum_of<T>(tag: Tag, keyed: impl Iterator<Item = (u64, T)>, write: impl Fn(T, &mut Hasher)) -> u64 {
    keyed.fold(0, |sum: u64, (key, record)| {
        let mut hasher = Hasher(u32::from_le_bytes(tag).into());
        hasher.number(0_u8);
        hasher.number(key);
        write(record, &mut hasher);
        // Once more, so that a change in the last field reaches every bit.
        hasher.number(0_u8);
        sum.wrapping_add(hasher.0)
    })
}

pub(crate) fn part<Store: Sections>(store: &Store, part: Part) -> u64 {
    Store::ENTRIES.iter().filter(|entry| entry.part == part).fold(0, |sum, entry| sum.wrapping_add((entry.hash)(store)))
}

pub(crate) fn whole<Store: Sections>(store: &Store) -> u64 {
    Part::ALL.iter().fold(0, |sum, &each| sum.wrapping_add(part(store, each)))
}
