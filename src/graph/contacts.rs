//! Contacts as edges between two shapes: their slots, their colours, and each shape's list of them.

use std::ops::Range;

use talux_kernels::{BLOCK, prefetch};

use super::caches::{Caches, Change};
use super::colors::{self, CONTACT_COLORS, CROWDED, SHARED_COLORS, UNSOLVED, VACANT};
use super::pair_set::key;
use super::partners::Partners;
use super::rows::RowOrder;
use super::{Graph, list};
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;

/// The two ends of a contact, A and B. If only one is dynamic, it is B.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct ContactEdge {
    pub shapes: [u32; 2],
    pub bodies: [u32; 2],
    /// In a vacant slot, the first number is the next vacant one.
    links: [[u32; 2]; 2],
}

impl list::Linked for ContactEdge {
    #[inline]
    fn links(&self) -> &[[u32; 2]; 2] {
        &self.links
    }

    #[inline]
    fn links_mut(&mut self) -> &mut [[u32; 2]; 2] {
        &mut self.links
    }
}

/// Pairs of shapes that touch, and sensors with what overlaps them. A contact's slot reaches no result.
pub(crate) struct Contacts {
    pub edges: Buffer<ContactEdge>,
    pub colors: Buffer<u8>,
    pub pairs: Partners,
    /// The slot of each contact that is crowded or a sensor's. Until [`tidy`](Self::tidy) it is in no order,
    /// and may name contacts that have ended.
    pub uncolored: Buffer<u32>,
    /// How many are sensors'.
    pub sensed: usize,
    /// How many have each colour.
    pub per_color: [usize; CONTACT_COLORS],
    first_vacant: u32,
    len: usize,
}

mirror!(Contacts {
    parts: edges, colors, pairs, uncolored;
    values: sensed, per_color, first_vacant, len;
});

impl Contacts {
    pub fn new(memory: &Memory) -> Self {
        Self {
            edges: Buffer::new(memory),
            colors: Buffer::new(memory),
            pairs: Partners::new(memory),
            uncolored: Buffer::new(memory),
            sensed: 0,
            per_color: [0; CONTACT_COLORS],
            first_vacant: NONE,
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for contacts with these keys, which are in order, once `ending` others have ended. Returns how many
    /// contacts there will then be.
    pub fn reserve(&mut self, keys: &[u64], ending: usize) -> Result<usize> {
        let total = self.len - ending + keys.len();
        self.reserve_slots(total, self.uncolored.len() + keys.len())?;
        self.pairs.reserve(keys).map(|()| total)
    }

    /// Makes room for ever for `most` contacts among `shapes`. Within a step, all may end and as many begin.
    pub fn take_memory(&mut self, most: usize, shapes: usize) -> Result<()> {
        self.reserve_slots(most, 2 * most)?;
        self.pairs.take_memory(2 * most, shapes)
    }

    fn reserve_slots(&mut self, total: usize, uncolored: usize) -> Result<()> {
        self.edges.reserve_amply(total)?;
        self.colors.reserve(total)?;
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
        list::follow(self.edges[slot as usize].links[side][1])
    }

    /// Puts `uncolored` in the order of shape slots, and drops what has ended.
    pub fn tidy(&mut self) {
        let Self { edges, colors, uncolored, .. } = self;
        uncolored.retain(|&slot| matches!(colors[slot as usize], CROWDED | UNSOLVED));
        uncolored.sort_unstable_by_key(|&slot| key(edges[slot as usize].shapes));
        uncolored.dedup();
    }

    #[inline]
    fn take_slot(&mut self, edge: ContactEdge, color: u8) -> u32 {
        self.len += 1;
        let slot = self.first_vacant;
        if slot == NONE {
            self.edges.push(edge);
            self.colors.push(color);
            return self.edges.len() as u32 - 1;
        }
        self.first_vacant = self.edges[slot as usize].links[0][0];
        (self.edges[slot as usize], self.colors[slot as usize]) = (edge, color);
        slot
    }

    #[inline]
    fn release_slot(&mut self, slot: u32) {
        self.len -= 1;
        self.colors[slot as usize] = VACANT;
        self.edges[slot as usize].links[0][0] = std::mem::replace(&mut self.first_vacant, slot);
    }
}

impl Graph {
    /// The contacts of a shape, and which side of each it is.
    #[inline]
    pub fn contacts_of_shape(&self, shape: u32) -> impl Iterator<Item = (u32, usize)> + use<'_> {
        list::iter(&self.contacts.edges, self.shapes[shape as usize].contacts)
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

    /// The colour that a new solid contact takes.
    #[inline]
    pub fn contact_color(&self, shapes: [u32; 2]) -> u8 {
        let [a, b] = shapes.map(|shape| &self.bodies[self.shapes[shape as usize].body as usize]);
        if a.is_dynamic {
            colors::for_shared_contact(a.colors | b.colors)
        } else {
            colors::for_anchored_contact(b.colors)
        }
    }

    /// Adds a contact of a colour that its bodies have free, and returns its slot.
    #[inline]
    pub fn add_contact(&mut self, shapes: [u32; 2], color: u8, order: &mut RowOrder, caches: &mut Caches) -> u32 {
        let bodies = shapes.map(|shape| self.shapes[shape as usize].body);
        let slot = self.contacts.take_slot(ContactEdge { shapes, bodies, links: [[NONE; 2]; 2] }, color);
        for (side, shape) in shapes.into_iter().enumerate() {
            list::insert(&mut self.contacts.edges, &mut self.shapes[shape as usize].contacts, slot, side);
        }
        self.contacts.pairs.insert(key(shapes));
        if color >= CROWDED {
            self.contacts.uncolored.push(slot);
        }
        self.book_color(slot, true, order);
        caches.note(Change::Contacts);
        slot
    }

    #[inline]
    pub fn remove_contact(&mut self, slot: u32, order: &mut RowOrder, caches: &mut Caches) {
        let shapes = self.contacts.edges[slot as usize].shapes;
        self.book_color(slot, false, order);
        for (side, shape) in shapes.into_iter().enumerate() {
            list::remove(&mut self.contacts.edges, &mut self.shapes[shape as usize].contacts, slot, side);
        }
        self.contacts.pairs.remove(key(shapes));
        self.contacts.release_slot(slot);
        caches.note(Change::Contacts);
    }

    /// Takes a contact's colour from its bodies, or gives it back.
    #[inline]
    fn book_color(&mut self, slot: u32, take: bool, order: &mut RowOrder) {
        let (color, [a, b]) = (self.contacts.colors[slot as usize], self.contacts.edges[slot as usize].bodies);
        let count = match color {
            CROWDED => return,
            UNSOLVED => &mut self.contacts.sensed,
            _ => {
                self.bodies[b as usize].colors ^= colors::contact_bit(color);
                if usize::from(color) < SHARED_COLORS {
                    self.bodies[a as usize].colors ^= colors::contact_bit(color);
                }
                *order.owner(order.row(b), color.into()) = if take { slot } else { NONE };
                &mut self.contacts.per_color[usize::from(color)]
            }
        };
        *count = if take { *count + 1 } else { *count - 1 };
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

    /// Prefetches for two pairs that are to begin: the shapes of the `later`, and what those of `soon` lead to.
    #[inline]
    pub fn expect_begins(&self, order: &RowOrder, soon: [u32; 2], later: [u32; 2]) {
        later.iter().for_each(|&shape| prefetch(&self.shapes[shape as usize]));
        for shape in soon.map(|shape| &self.shapes[shape as usize]) {
            self.expect_link(shape.contacts);
            self.expect_body(order, shape.body);
        }
    }

    /// Prefetches for two contacts that are to end: the edge of the `later`, and what that of `soon` leads to.
    #[inline]
    pub fn expect_ends(&self, order: &RowOrder, soon: u32, later: u32) {
        prefetch(&self.contacts.edges[later as usize]);
        let edge = &self.contacts.edges[soon as usize];
        edge.links.as_flattened().iter().for_each(|&link| self.expect_link(link));
        edge.bodies.iter().for_each(|&body| self.expect_body(order, body));
    }

    #[inline]
    fn expect_link(&self, link: u32) {
        prefetch(self.contacts.edges.as_ptr().wrapping_add(if link == NONE { 0 } else { link as usize / 2 }));
    }

    #[inline]
    fn expect_body(&self, order: &RowOrder, body: u32) {
        prefetch(&self.bodies[body as usize]);
        prefetch(&order.of[body as usize]);
    }
}
