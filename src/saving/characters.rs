//! The sections of the characters, of what they touch, and of the contacts that they have reported.

use crate::graph::characters::{Begun, Surface, Touching};
use crate::state::field::{fields, variants};

fields!(<Contact> Touching<Contact> { character, contact });

fields! {
    Begun { shapes }
}

variants! {
    Surface {
        0 => Ground,
        1 => Wall,
        2 => Ceiling,
    }
}

/// Implements the three sections for a dimension's store. `$check` has the ranges of a character's own fields.
macro_rules! character_sections {
    ($store:ty, $walker:ty, $contact:ty, $check:path) => {
        const _: () = {
            use $crate::base::error::Result;
            use $crate::graph::characters::{Begun, Characters, Touching};
            use $crate::state::Part;
            use $crate::state::frame::Tag;
            use $crate::state::section::{Section, require};
            use $crate::state::slots::require_live;

            impl Section<$store> for $walker {
                const TAG: Tag = *b"CHAR";
                const PART: Part = Part::Characters;

                fn name(place: u64) -> String {
                    format!("character {place}")
                }

                fn list(store: &$store) -> impl Iterator<Item = Self> {
                    let Characters { walkers, touching: _, begun: _, beginning: _ } = &store.characters;
                    walkers.iter().copied()
                }

                fn restore(self, store: &mut $store, _: u32) -> Result<()> {
                    require_live(&store.shapes.slots, self.shape, "its shape does not exist")?;
                    let in_order = store.characters.walkers.last().is_none_or(|last| last.shape < self.shape);
                    require(in_order, "its shape does not come after that of the character before it")?;
                    $check(&self, store)?;
                    store.characters.walkers.try_push(self)
                }
            }

            impl Section<$store> for Touching<$contact> {
                const TAG: Tag = *b"CHCO";
                const PART: Part = Part::Characters;

                fn name(place: u64) -> String {
                    format!("character contact {place}")
                }

                fn list(store: &$store) -> impl Iterator<Item = Self> {
                    store.characters.touching.iter().copied()
                }

                fn restore(self, store: &mut $store, _: u32) -> Result<()> {
                    let touching = &mut store.characters.touching;
                    let in_order = touching.last().is_none_or(|last| last.character.slot() <= self.character.slot());
                    require(in_order, "its character comes before that of the contact before it")?;
                    touching.try_push(self)
                }
            }

            impl Section<$store> for Begun {
                const TAG: Tag = *b"CHBE";
                const PART: Part = Part::Characters;

                fn name(place: u64) -> String {
                    format!("reported character contact {place}")
                }

                fn list(store: &$store) -> impl Iterator<Item = Self> {
                    store.characters.begun.iter().copied()
                }

                fn restore(self, store: &mut $store, _: u32) -> Result<()> {
                    let begun = &mut store.characters.begun;
                    require(begun.last().is_none_or(|last| *last < self), "it is repeated or out of order")?;
                    begun.try_push(self)
                }
            }
        };
    };
}
pub(crate) use character_sections;
