//! Contacts as edges between two shapes: their slots, their colours, and each shape's list of them.

use std::ops::Range;

use talux_kernels::BLOCK;

use super::colors::{CONTACT_COLORS, CROWDED, UNSOLVED, VACANT};
use super::pair_set::key;
use super::partners::Partners;
use super::rows::RowOrder;
use super::{Graph, list};
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;
use crate::base::sort::SortShort;

/// The two ends of a contact, A and B. If only one is dynamic, it is B.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct ContactEdge {
    pub shapes: [u32; 2],
    pub bodies: [u32; 2],
}

/// A pair of shapes as A and B, given whether each is dynamic and how far it reaches. B is dynamic if either is, and
/// otherwise the smaller, near which the contact lies.
#[inline]
pub(crate) fn orient([a, b]: [u32; 2], describe: impl Fn(u32) -> (bool, f32)) -> [u32; 2] {
    let rank = |slot: u32| {
        let (is_dynamic, reach) = describe(slot);
        u64::from(is_dynamic) << 63 | u64::from(!reach.to_bits() >> 1) << 32 | u64::from(slot)
    };
    let first = std::hint::select_unpredictable(rank(a) < rank(b), a, b);
    [first, a ^ b ^ first]
}

/// Pairs of shapes that touch, and sensors with what overlaps them. A contact's slot reaches no result.
pub(crate) struct Contacts {
    pub edges: Buffer<ContactEdge>,
    /// Its place in the lists of its shapes. A transition rewrites those of four other contacts, so they are kept apart from the
    /// edges, which all workers read.
    pub(super) links: Buffer<list::Links>,
    pub colors: Buffer<u8>,
    pub pairs: Partners,
    /// The slot of each contact that is crowded or a sensor's. Until [`tidy`](Self::tidy) it is in no order,
    /// and may name contacts that have ended.
    pub uncolored: Buffer<u32>,
    /// How many are sensors'.
    pub sensed: usize,
    /// How many have each colour.
    pub per_color: [usize; CONTACT_COLORS],
    /// The slots that are not in use. The last is used first.
    pub(super) vacant: Buffer<u32>,
}

mirror!(Contacts {
    parts: edges, links, colors, pairs, uncolored, vacant;
    values: sensed, per_color;
});

impl Contacts {
    pub fn new(memory: &Memory) -> Self {
        Self {
            edges: Buffer::new(memory),
            links: Buffer::new(memory),
            colors: Buffer::new(memory),
            pairs: Partners::new(memory),
            uncolored: Buffer::new(memory),
            sensed: 0,
            per_color: [0; CONTACT_COLORS],
            vacant: Buffer::new(memory),
        }
    }

    pub fn len(&self) -> usize {
        self.edges.len() - self.vacant.len()
    }

    /// Makes room for contacts with these keys, which are in order, once `ending` others have ended. Returns how many
    /// contacts there will then be.
    pub fn reserve(&mut self, keys: &[u64], ending: usize) -> Result<usize> {
        let total = self.len() - ending + keys.len();
        self.reserve_slots(total, self.uncolored.len() + keys.len())?;
        self.pairs.reserve(keys).map(|()| total)
    }

    /// Makes room for ever for `most` contacts. Within a step, all may end and as many begin.
    pub fn take_memory(&mut self, most: usize) -> Result<()> {
        self.reserve_slots(most, 2 * most)?;
        self.pairs.take_memory(2 * most)
    }

    fn reserve_slots(&mut self, total: usize, uncolored: usize) -> Result<()> {
        self.edges.reserve_amply(total)?;
        self.links.reserve_amply(total)?;
        self.colors.reserve(total)?;
        self.vacant.reserve(total)?;
        self.uncolored.reserve(uncolored)
    }

    /// The slots in use.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.colors.iter()).filter(|(_, color)| **color != VACANT).map(|(slot, _)| slot)
    }

    /// Whether a contact pushes, as a sensor's does not.
    #[inline]
    pub fn is_solved(&self, slot: u32) -> bool {
        self.colors[slot as usize] != UNSOLVED
    }

    /// The contact after this one in the list of the shape on its `side`, for a walk that changes the graph as it goes.
    #[inline]
    pub fn after(&self, (slot, side): (u32, usize)) -> Option<(u32, usize)> {
        list::follow(self.links[slot as usize][side][1])
    }

    /// Puts `uncolored` in the order of shape slots, and drops what has ended.
    pub fn tidy(&mut self) {
        let Self { edges, colors, uncolored, .. } = self;
        uncolored.retain(|&slot| matches!(colors[slot as usize], CROWDED | UNSOLVED));
        uncolored.sort_short_by_key(|&slot| key(edges[slot as usize].shapes));
        uncolored.dedup();
    }
}

impl Graph {
    /// The contacts of a shape, and which side of each it is.
    #[inline]
    pub fn contacts_of_shape(&self, shape: u32) -> impl Iterator<Item = (u32, usize)> + use<'_> {
        list::iter(&self.contacts.links, self.shapes[shape as usize].contacts)
    }

    /// The contacts of a body, sensors' among them, and which side of each it is.
    #[inline]
    pub fn contacts_of(&self, body: u32) -> impl Iterator<Item = (u32, usize)> + use<'_> {
        self.shapes_of(body).flat_map(|shape| self.contacts_of_shape(shape))
    }

    /// The same without the sensors'.
    #[inline]
    pub fn solved_contacts_of(&self, body: u32) -> impl Iterator<Item = (u32, usize)> + use<'_> {
        self.contacts_of(body).filter(|&(slot, _)| self.contacts.is_solved(slot))
    }

    /// Calls `visit` with the owner's row and the other's, for each coloured contact and solved joint that `rows` own.
    #[inline]
    pub fn for_each_edge(&self, order: &RowOrder, rows: Range<usize>, mut visit: impl FnMut(usize, usize)) {
        for block in rows.start / BLOCK..rows.end.div_ceil(BLOCK) {
            let within = (1 << BLOCK.min(rows.end - block * BLOCK)) - (1 << rows.start.saturating_sub(block * BLOCK));
            for color in (0..CONTACT_COLORS).filter(|&color| self.contacts.per_color[color] > 0) {
                let owned = &order.owned[block][color];
                let present = owned.iter().rev().fold(0, |bits, &slot| bits << 1 | u32::from(slot != NONE));
                for at in set_bits(present & within) {
                    visit(block * BLOCK + at, order.row(self.contacts.edges[owned[at] as usize].bodies[0]));
                }
            }
        }
        for row in rows.take_while(|_| self.joints.len() > 0) {
            for slot in self.joints_owned_by(order.slots[row]) {
                let [a, b] = self.joints.edges[slot as usize].bodies;
                visit(row, order.row(a ^ b ^ order.slots[row]));
            }
        }
    }
}
