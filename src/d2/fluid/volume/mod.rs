//! Water without particles: boxes in which bodies float, slow down and drift.

mod buoyancy;
mod def;

pub(crate) use buoyancy::Bather;
pub use def::WaterDef;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d2::geometry::Aabb;
use crate::d2::store::Store;

pub(crate) struct Waters {
    pub slots: Slots,
    pub defs: Buffer<WaterDef>,
}

mirror!(Waters {
    parts: slots, defs;
});

impl Waters {
    pub fn new(memory: &Memory) -> Self {
        Self { slots: Slots::new(memory), defs: Buffer::new(memory) }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.live == 0
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.defs.extend_to(self.slots.reserve(more)?, WaterDef::new(Aabb::default()))
    }

    /// Fills the next slot, in room that was reserved.
    pub fn insert(&mut self, def: &WaterDef) -> u32 {
        let slot = self.slots.take();
        self.defs[slot as usize] = *def;
        slot
    }
}

impl Store {
    pub fn create_water(&mut self, def: &WaterDef) -> Result<u32> {
        self.waters.reserve(1)?;
        self.stir_in_water(&[*def]);
        Ok(self.waters.insert(def))
    }

    pub fn destroy_water(&mut self, slot: u32) {
        self.waters.slots.release(slot);
        self.stir_in_water(&[self.waters.defs[slot as usize]]);
    }

    pub fn change_water(&mut self, slot: u32, new: &WaterDef) {
        let old = std::mem::replace(&mut self.waters.defs[slot as usize], *new);
        let mut levelled = WaterDef { user_data: new.user_data, ..old };
        levelled.region.max.y = new.region.max.y;
        if levelled != *new {
            self.stir_in_water(&[old, *new]);
        } else if old.region != new.region {
            // What lies deeper than both surfaces feels no change.
            let (from, to) = (old.region.max.y, new.region.max.y);
            let band = Aabb::new([new.region.min.x, from.min(to)], [new.region.max.x, from.max(to)]);
            self.stir_in_water(&[WaterDef { region: band, ..*new }]);
        }
    }

    /// Stirs the dynamic bodies that are in any of these waters.
    fn stir_in_water(&mut self, waters: &[WaterDef]) {
        let Some(bounds) = waters.iter().map(|water| water.region).reduce(Aabb::union) else { return };
        self.stir_within(bounds, |store, shape| {
            let (geometry, pose) = store.placed(shape);
            waters.iter().any(|water| water.affects(store, shape) && geometry.overlaps_box(pose, water.region))
        });
    }
}
