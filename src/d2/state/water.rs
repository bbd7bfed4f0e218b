//! Volumes of water.

use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::d2::def::WaterDef;
use crate::d2::store::Store;
use crate::d2::store::waters::Waters;
use crate::state::Part;
use crate::state::frame::Tag;
use crate::state::slots::Slotted;

impl Slotted<Store> for WaterDef {
    const TAGS: [Tag; 2] = [*b"WATR", *b"watr"];
    const PART: Part = Part::Water;
    const NOUN: &str = "water";

    fn slots(store: &Store) -> &Slots {
        &store.waters.slots
    }

    fn slots_mut(store: &mut Store) -> &mut Slots {
        &mut store.waters.slots
    }

    fn reserve(store: &mut Store) -> Result<()> {
        store.waters.reserve(1)
    }

    fn of(store: &Store, slot: u32) -> Self {
        let Waters { defs, slots: _ } = &store.waters;
        defs[slot as usize]
    }

    fn restore(self, store: &mut Store, _: u32) -> Result<()> {
        self.check(&store.settings)?;
        store.waters.insert(&self);
        Ok(())
    }
}
