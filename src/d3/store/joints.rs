//! What a joint holds beside its place in the graph. What it does is the kernels' matter.

use talux_kernels::d3::joint::Joint;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::JointId;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d3::def::JointKind;

/// What no kernel reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointInfo {
    pub kind: JointKind,
    pub has_motor: bool,
    /// Whether it is to the ground, and lets its body collide with all of that but the shapes that its anchor is inside.
    pub is_housed: bool,
    pub user_data: u64,
}

pub(crate) struct Joints {
    pub slots: Slots,
    pub records: Buffer<Joint>,
    pub info: Buffer<JointInfo>,
}

mirror!(Joints {
    parts: slots, records, info;
});

impl Joints {
    pub fn new(memory: &Memory) -> Self {
        Self { slots: Slots::new(memory), records: Buffer::new(memory), info: Buffer::new(memory) }
    }

    /// Makes room for one more joint, and returns how many slots there will then be.
    pub fn reserve_one(&mut self) -> Result<usize> {
        let slots = self.slots.reserve(1)?;
        self.records.extend_to(slots, Joint::default())?;
        self.info.extend_to(slots, JointInfo::default()).map(|()| slots)
    }

    pub fn id(&self, slot: u32) -> JointId {
        JointId::from_bits(self.slots.id(slot))
    }
}
