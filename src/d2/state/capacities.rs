//! The fixed capacities, if the world has any.

use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::edit::capacity::limit_to;
use crate::d2::store::Store;
use crate::state::Part;
use crate::state::field::fields;
use crate::state::frame::Tag;
use crate::state::section::{Section, require};

fields! {
    Capacities { bodies, shapes, contacts, joints, waters, characters, particles, iterations }
}

impl Section<Store> for Capacities {
    const TAG: Tag = *b"CAPS";
    const PART: Part = Part::World;

    fn name(_: u64) -> String {
        "the capacities".to_owned()
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        store.capacities.into_iter()
    }

    /// It comes last, and so checks that all the rest fits.
    fn restore(self, store: &mut Store, index: u32) -> Result<()> {
        require(index == 0, "there is more than one record")?;
        limit_to(store, self)
    }
}
