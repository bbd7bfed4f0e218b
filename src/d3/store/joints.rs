//! What a joint holds beside its place in the graph. What it does is the kernels' matter.

use talux_kernels::d3::joint::{Axes, Joint, JointKernel};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::JointId;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d3::def::{JointData, JointKind};

/// What no kernel reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointInfo {
    pub kind: JointKind,
    /// What solves it, and a bit for each row of that which can carry a force. Both follow from its settings.
    pub kernel: JointKernel,
    pub rows: u8,
    /// Whether it is to the ground, and lets its body collide with all of that but the shapes that its anchor is inside.
    pub is_housed: bool,
    pub user_data: u64,
}

pub(crate) struct Joints {
    pub slots: Slots,
    pub records: Buffer<Joint>,
    pub axes: Buffer<Axes>,
    pub info: Buffer<JointInfo>,
}

mirror!(Joints {
    parts: slots, records, axes, info;
});

impl Joints {
    pub fn new(memory: &Memory) -> Self {
        Self {
            slots: Slots::new(memory),
            records: Buffer::new(memory),
            axes: Buffer::new(memory),
            info: Buffer::new(memory),
        }
    }

    /// Makes room for one more joint, and returns how many slots there will then be.
    pub fn reserve_one(&mut self) -> Result<usize> {
        let slots = self.slots.reserve(1)?;
        self.records.extend_to(slots, Joint::default())?;
        self.axes.extend_to(slots, Axes::default())?;
        self.info.extend_to(slots, JointInfo::default()).map(|()| slots)
    }

    #[inline]
    pub fn data(&self, slot: u32) -> JointData {
        JointData {
            kind: self.info[slot as usize].kind,
            joint: self.records[slot as usize],
            axes: self.axes[slot as usize],
        }
    }

    pub fn set_data(&mut self, slot: u32, data: &JointData) {
        let info = &mut self.info[slot as usize];
        (info.kind, info.kernel, info.rows) = (data.kind, data.kernel(), data.rows());
        (self.records[slot as usize], self.axes[slot as usize]) = (data.joint, data.axes);
    }

    pub fn id(&self, slot: u32) -> JointId {
        JointId::from_bits(self.slots.own_id(slot))
    }
}
