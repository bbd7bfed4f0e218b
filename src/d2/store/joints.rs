//! What a joint holds beside its place in the graph. What it does is the kernels' matter.

use talux_kernels::d2::joint::Joint;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::JointId;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d2::store::housing::Seat;
use crate::graph::Graph;

/// What no kernel reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct JointInfo {
    /// For a joint to the ground that lets its body collide with all but its housing.
    pub seat: Option<Seat>,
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

    /// Makes room for `more` joints, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let slots = self.slots.reserve(more)?;
        self.records.extend_to(slots, Joint::default())?;
        self.info.extend_to(slots, JointInfo::default())?;
        Ok(slots)
    }

    /// Forgets all that steps have written to a body's joints: their forces, and their counts of turns.
    pub fn forget(&mut self, graph: &Graph, body: u32) {
        for (slot, _) in graph.joints_of(body) {
            let joint = &mut self.records[slot as usize];
            (joint.held, joint.reaction, joint.winding) = Default::default();
            joint.axes.iter_mut().for_each(|axis| axis.forces = Default::default());
        }
    }

    pub fn id(&self, slot: u32) -> JointId {
        JointId::from_bits(self.slots.own_id(slot))
    }
}
