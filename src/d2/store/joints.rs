//! What a joint holds beside its place in the graph. What it does is the kernels' matter.

use talux_kernels::d2::joint::Joint;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::JointId;
use crate::base::mirror::mirror;
use crate::base::slots::Slots;
use crate::d2::store::housing::Seat;
use crate::graph::Graph;

pub(crate) struct Joints {
    pub slots: Slots,
    pub records: Buffer<Joint>,
    pub user_data: Buffer<u64>,
    /// For a joint to the ground that lets its body collide with all but its housing. Many worlds have none, so it may end early.
    pub seats: Buffer<Option<Seat>>,
}

mirror!(Joints {
    parts: slots, records, user_data, seats;
});

impl Joints {
    pub fn new(memory: &Memory) -> Self {
        let (records, user_data, seats) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { slots: Slots::new(memory), records, user_data, seats }
    }

    /// Makes room for `more` joints, and returns how many slots there will then be.
    pub fn reserve(&mut self, more: usize) -> Result<usize> {
        let slots = self.slots.reserve(more)?;
        self.records.extend_to(slots, Joint::default())?;
        self.user_data.extend_to(slots, 0)?;
        Ok(slots)
    }

    /// Makes room for a seat in each slot that there is room for.
    pub fn reserve_seats(&mut self) -> Result<()> {
        self.seats.extend_to(self.records.len(), None)
    }

    pub fn seat(&self, slot: u32) -> Option<Seat> {
        *self.seats.get(slot as usize)?
    }

    /// Only a joint that is given a `seat` needs [room](Self::reserve_seats) for it.
    pub fn set_seat(&mut self, slot: u32, seat: Option<Seat>) {
        if seat.is_some() || self.seat(slot).is_some() {
            self.seats[slot as usize] = seat;
        }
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
