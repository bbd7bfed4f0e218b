//! The volumes of water. [`fluid`](crate::d2::fluid) floats bodies in them.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d2::def::WaterDef;
use crate::d2::geometry::Aabb;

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
