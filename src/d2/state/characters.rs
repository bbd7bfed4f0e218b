//! Characters. Their bodies and shapes are among the others.

use crate::base::error::{Result, check};
use crate::d2::def::check_vector;
use crate::d2::store::Store;
use crate::d2::store::characters::{Begun, CharacterContact, Characters, Ground, Surface, Touching, Walker};
use crate::state::Part;
use crate::state::field::{fields, variants};
use crate::state::frame::Tag;
use crate::state::section::{Section, require};
use crate::state::slots::require_live;

/// In m/s. It is more than the rim of the largest and fastest body can give a character.
const MAX_CARRIED: f32 = 1e12;

fields! {
    Walker { shape, settings, walk, own, carried, ground, up since 2 or None, crushed_by since 2 or None }
    Ground { shape, body, point, normal, velocity }
    Touching { character, contact }
    CharacterContact { shape, body, point, normal, surface }
    Begun { shapes }
}

variants! {
    Surface {
        0 => Ground,
        1 => Wall,
        2 => Ceiling,
    }
}

impl Section<Store> for Walker {
    const TAG: Tag = *b"CHAR";
    const PART: Part = Part::Characters;

    fn name(place: u64) -> String {
        format!("character {place}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        let Characters { walkers, touching: _, begun: _, beginning: _ } = &store.characters;
        walkers.iter().copied()
    }

    /// The ground's ids may be stale, as after an edit. A step looks for the ground afresh.
    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        require_live(&store.shapes.slots, self.shape, "its shape does not exist")?;
        let in_order = store.characters.walkers.last().is_none_or(|last| last.shape < self.shape);
        require(in_order, "its shape does not come after that of the character before it")?;
        self.settings.check(store.settings.length_unit)?;
        check("the walk speed", self.walk, -store.settings.speed_limit(), store.settings.speed_limit())?;
        check_vector("the velocity", self.own, MAX_CARRIED)?;
        check_vector("the velocity", self.carried, MAX_CARRIED)?;
        if let Some(Ground { normal, .. }) = self.ground {
            check("the squared length of the ground's normal", normal.dot(normal), 0.99, 1.01)?;
        }
        if let Some(up) = self.up {
            check("the squared length of its up direction", up.dot(up), 0.999, 1.001)?;
        }
        store.characters.walkers.try_push(self)
    }
}

impl Section<Store> for Touching {
    const TAG: Tag = *b"CHCO";
    const PART: Part = Part::Characters;

    fn name(place: u64) -> String {
        format!("character contact {place}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.characters.touching.iter().copied()
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        let touching = &mut store.characters.touching;
        let in_order = touching.last().is_none_or(|last| last.character.slot() <= self.character.slot());
        require(in_order, "its character comes before that of the contact before it")?;
        touching.try_push(self)
    }
}

impl Section<Store> for Begun {
    const TAG: Tag = *b"CHBE";
    const PART: Part = Part::Characters;

    fn name(place: u64) -> String {
        format!("reported character contact {place}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.characters.begun.iter().copied()
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        let begun = &mut store.characters.begun;
        require(begun.last().is_none_or(|last| *last < self), "it is repeated or out of order")?;
        begun.try_push(self)
    }
}
