//! The worlds that one store holds side by side, if it is a pack of a [batch](crate::WorldBatch).
//!
//! Each member has an aligned run of slots of every kind, in its own order, and no result depends on more than that order.
//! Its positions are its own too, since moving them would round them differently. Only its boxes are lifted clear of the
//! others', and those only propose. An ordinary world is one member that has all the slots and no lift.

use super::rows::RowOrder;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::broad::Region;

/// The axis along which boxes are lifted.
pub(crate) const UP: usize = 1;
/// The most numbers that a dimension keeps for a centre of mass.
const CENTER_WIDTH: usize = 4;

#[derive(Clone, Copy, Default)]
pub(crate) struct Member {
    /// How far above its shapes their boxes are.
    pub lift: f64,
    /// How many steps fewer than the pack it has taken.
    pub lag: u64,
    /// How many it had taken when it was last cleared.
    pub cleared_at: u64,
    /// Its own clock for sleep, and whether that has run out in this step.
    pub since_sleep_check: f32,
    pub is_check_due: bool,
}

pub(crate) struct Members {
    /// Empty in an ordinary world. The first of a pack has only the pack's own ground.
    pub list: Buffer<Member>,
    /// How many low bits of a body's slot count within its member.
    bits: u32,
    /// The member that queries see.
    pub focus: usize,
    /// By row, the centres of mass as the boxes have them.
    centers: Buffer<f64>,
}

mirror!(Members {
    parts: list, centers;
    values: bits, focus;
});

impl Members {
    pub fn new(memory: &Memory) -> Self {
        Self { list: Buffer::new(memory), bits: u32::BITS - 1, focus: 0, centers: Buffer::new(memory) }
    }

    /// Makes the store a pack of `count` members with `2^bits` slots for bodies each.
    pub fn divide(&mut self, count: usize, bits: u32) -> Result<()> {
        self.bits = bits;
        self.centers.extend_to(CENTER_WIDTH * (count << bits), 0.0)?;
        self.list.extend_to(count, Member::default())
    }

    #[inline(always)]
    pub fn index_of(&self, body: u32) -> usize {
        (body >> self.bits) as usize
    }

    /// Whether two bodies are in the same world.
    #[inline(always)]
    pub fn are_together(&self, a: u32, b: u32) -> bool {
        (a ^ b) >> self.bits == 0
    }

    #[inline(always)]
    pub fn is_in_focus(&self, body: u32) -> bool {
        self.index_of(body) == self.focus
    }

    /// The slot that a body has in its own world.
    #[inline(always)]
    pub fn own_slot(&self, body: u32) -> u32 {
        body & !(u32::MAX << self.bits)
    }

    /// How many steps a body's own world has taken, when the store has taken `steps`.
    #[inline]
    pub fn own_steps(&self, body: u32, steps: u64) -> u64 {
        steps - self.list.get(self.index_of(body)).map_or(0, |member| member.lag)
    }

    /// Whether it is a body's turn for work that is done once in so many steps, when the store has taken `steps` and was
    /// cleared after `cleared_at`. The turns are spread over the slots, and are those of a new world since then.
    #[inline]
    pub fn is_turn_of(&self, body: u32, [steps, cleared_at]: [u64; 2], interval: u64) -> bool {
        let start = self.list.get(self.index_of(body)).map_or(cleared_at, |member| member.lag + member.cleared_at);
        (steps - start + u64::from(self.own_slot(body))).is_multiple_of(interval)
    }

    /// Whether a check for sleep, which is due for some member, is for this body's.
    #[inline]
    pub fn is_check_due(&self, body: u32) -> bool {
        self.list.get(self.index_of(body)).is_none_or(|member| member.is_check_due)
    }

    /// Where the broad phase has a box of `body`'s world.
    #[inline(always)]
    pub fn lifted<const N: usize>(&self, body: u32, bounds: impl Region<N>) -> [[f64; N]; 2] {
        self.lifted_in(self.index_of(body), bounds)
    }

    /// The same for the world that queries see.
    #[inline(always)]
    pub fn lifted_in_focus<const N: usize>(&self, bounds: impl Region<N>) -> [[f64; N]; 2] {
        self.lifted_in(self.focus, bounds)
    }

    #[inline(always)]
    fn lifted_in<const N: usize>(&self, index: usize, bounds: impl Region<N>) -> [[f64; N]; 2] {
        let mut corners = bounds.corners();
        if let Some(member) = self.list.get(index) {
            corners.iter_mut().for_each(|corner| corner[UP] += member.lift);
        }
        corners
    }

    /// Brings the [`lifted_centers`](Self::lifted_centers) of the awake rows up to date.
    #[inline]
    pub fn lift_centers<const K: usize>(&mut self, order: &RowOrder, centers: &[[f64; K]]) {
        if self.list.is_empty() {
            return;
        }
        let lifted = self.centers.as_chunks_mut().0.iter_mut();
        for ((lifted, center), &body) in lifted.zip(centers).zip(&order.slots[..order.awake]) {
            *lifted = *center;
            lifted[UP] += self.list[(body >> self.bits) as usize].lift;
        }
    }

    /// What the kernels that make boxes are to take for `centers`. It has at least as many rows.
    #[inline]
    pub fn lifted_centers<'a, const K: usize>(&'a self, centers: &'a [[f64; K]]) -> &'a [[f64; K]] {
        if self.list.is_empty() { centers } else { &self.centers.as_chunks().0[..centers.len()] }
    }
}
