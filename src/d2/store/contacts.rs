//! Contacts: which pairs may have one, and how one begins and ends.

use std::mem::offset_of;

use talux_kernels::d2::manifold::{Contact, Impulses, Surface};
use talux_kernels::prefetch;

use super::colors::{self, CROWDED, UNSOLVED, VACANT};
use super::events::EventKind;
use super::pair_set::key;
use super::partners::Partners;
use super::shapes::flags::{DYNAMIC, SENSOR};
use super::{Store, list};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;
use crate::d2::math::max;

/// Pairs of shapes that touch, and sensors with what overlaps them. A contact's slot reaches no result.
pub(crate) struct Contacts {
    pub records: Buffer<Contact>,
    pub colors: Buffer<u8>,
    pub impulses: Buffer<Impulses>,
    pub pairs: Partners,
    /// The slot of each contact that is crowded or a sensor's. Until [`tidy`](Self::tidy) it is in no order,
    /// and may name contacts that have ended.
    pub uncolored: Buffer<u32>,
    /// How many are sensors'.
    pub sensed: usize,
    /// How many have each colour.
    pub per_color: [usize; colors::CONTACT_COLORS],
    first_vacant: u32,
    len: usize,
}

mirror!(Contacts {
    parts: records, colors, impulses, pairs, uncolored;
    values: sensed, per_color, first_vacant, len;
});

impl list::Linked for Contact {
    #[inline]
    fn links(&self) -> &[[u32; 2]; 2] {
        &self.links
    }

    #[inline]
    fn links_mut(&mut self) -> &mut [[u32; 2]; 2] {
        &mut self.links
    }
}

impl Contacts {
    pub fn new(memory: &Memory) -> Self {
        Self {
            records: Buffer::new(memory),
            colors: Buffer::new(memory),
            impulses: Buffer::new(memory),
            pairs: Partners::new(memory),
            uncolored: Buffer::new(memory),
            sensed: 0,
            per_color: [0; colors::CONTACT_COLORS],
            first_vacant: NONE,
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for contacts with these keys, which are in order, once `ending` others have ended.
    pub fn reserve(&mut self, keys: &[u64], ending: usize) -> Result<()> {
        let more = keys.len();
        self.records.reserve_amply(self.len - ending + more)?;
        self.colors.reserve(self.len - ending + more)?;
        self.impulses.reserve_amply(self.len - ending + more)?;
        self.uncolored.reserve(self.uncolored.len() + more)?;
        self.pairs.reserve(keys)
    }

    /// Makes room for ever for `most` contacts among `shapes`. Within a step, all may end and as many begin.
    pub fn take_memory(&mut self, most: usize, shapes: usize) -> Result<()> {
        self.records.reserve(most)?;
        self.colors.reserve(most)?;
        self.impulses.reserve(most)?;
        self.uncolored.reserve(2 * most)?;
        self.pairs.take_memory(2 * most, shapes)
    }

    /// The slots in use.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(self.colors.iter()).filter(|(_, color)| **color != VACANT).map(|(slot, _)| slot)
    }

    /// Puts `uncolored` in the order of shape slots, and drops what has ended.
    pub fn tidy(&mut self) {
        let Self { records, colors, uncolored, .. } = self;
        uncolored.retain(|&slot| matches!(colors[slot as usize], CROWDED | UNSOLVED));
        uncolored.sort_unstable_by_key(|&slot| key(records[slot as usize].shapes));
        uncolored.dedup();
    }

    #[inline]
    fn insert(&mut self, contact: Contact, color: u8) -> u32 {
        self.len += 1;
        if self.first_vacant == NONE {
            self.records.push(contact);
            self.colors.push(color);
            self.impulses.push([0.0; 2]);
            return self.records.len() as u32 - 1;
        }
        let slot = self.first_vacant;
        self.first_vacant = self.records[slot as usize].links[0][0];
        (self.records[slot as usize], self.colors[slot as usize]) = (contact, color);
        self.impulses[slot as usize] = [0.0; 2];
        slot
    }

    #[inline]
    fn remove(&mut self, slot: u32) {
        self.len -= 1;
        self.colors[slot as usize] = VACANT;
        self.records[slot as usize].links[0][0] = std::mem::replace(&mut self.first_vacant, slot);
    }
}

impl Store {
    /// Whether two shapes, at least one of them awake, would have a contact if they touched.
    #[inline]
    pub fn may_touch(&self, [a, b]: [u32; 2]) -> bool {
        let (one, other) = (&self.shapes.cores[a as usize], &self.shapes.cores[b as usize]);
        let (either, both) = (one.flags | other.flags, one.flags & other.flags);
        one.body != other.body
            && either & (DYNAMIC | SENSOR) != 0
            && both & SENSOR == 0
            && self.shapes.filter(a).accepts(&self.shapes.filter(b))
            && !self.joints_forbid_contact(one.body, other.body)
            && (either & SENSOR != 0 || !self.is_housed([a, b]))
    }

    /// A pair as A and B. B is dynamic if either is, and otherwise the smaller, near which the contact lies.
    #[inline]
    pub fn orient(&self, [a, b]: [u32; 2]) -> [u32; 2] {
        let rank = |slot: u32| {
            let core = &self.shapes.cores[slot as usize];
            u64::from(core.flags & DYNAMIC) << 63 | u64::from(!core.reach.to_bits() >> 1) << 32 | u64::from(slot)
        };
        let first = std::hint::select_unpredictable(rank(a) < rank(b), a, b);
        [first, a ^ b ^ first]
    }

    /// The contacts of a shape, and which side of each it is.
    #[inline]
    pub fn contacts_of_shape(&self, shape: u32) -> impl Iterator<Item = (u32, usize)> {
        list::iter(&self.contacts.records, self.shapes.contacts[shape as usize])
    }

    /// The contacts of a body, sensors' among them, and which side of each it is.
    #[inline]
    pub fn contacts_of(&self, body: u32) -> impl Iterator<Item = (u32, usize)> {
        self.shapes_of(body).flat_map(|shape| self.contacts_of_shape(shape))
    }

    /// The two shapes' materials, mixed.
    #[inline]
    pub fn surface(&self, [a, b]: [u32; 2]) -> Surface {
        let (one, other) = (&self.shapes.info[a as usize].material, &self.shapes.info[b as usize].material);
        // What rolls is the round one, and of two the smaller.
        let (radius_a, radius_b) = (self.shapes.cores[a as usize].radius, self.shapes.cores[b as usize].radius);
        let radius = if radius_b > 0.0 { radius_b } else { radius_a };
        Surface {
            friction: (one.friction * other.friction).sqrt(),
            restitution: max(one.restitution, other.restitution),
            conveyor_speed: one.conveyor_speed + other.conveyor_speed,
            rolling_arm: max(one.rolling_resistance, other.rolling_resistance) * radius,
        }
    }

    /// The colour that a new contact between these [oriented](Self::orient) shapes takes.
    #[inline]
    fn pick_color(&self, [a, b]: [u32; 2]) -> u8 {
        let taken = |shape: u32| self.bodies.links[self.shapes.body(shape) as usize].colors;
        if self.shapes.has(a, SENSOR) || self.shapes.has(b, SENSOR) {
            UNSOLVED
        } else if self.shapes.has(a, DYNAMIC) {
            colors::for_shared_contact(taken(a) | taken(b))
        } else {
            colors::for_anchored_contact(taken(b))
        }
    }

    /// Prefetches for two pairs that are to begin: what the shapes of the `later` hold, and what those of `soon` lead to.
    #[inline]
    pub fn expect_begins(&self, soon: [u32; 2], later: [u32; 2]) {
        for shape in later.map(|shape| shape as usize) {
            prefetch(&self.shapes.cores[shape]);
            prefetch(&self.shapes.contacts[shape]);
        }
        for shape in soon {
            self.expect_link(self.shapes.contacts[shape as usize]);
            self.expect_body(self.shapes.body(shape));
        }
    }

    /// Prefetches for two contacts that are to end: the record of the `later`, and what that of `soon` leads to.
    #[inline]
    pub fn expect_ends(&self, soon: u32, later: u32) {
        prefetch(&self.contacts.records[later as usize]);
        self.expect_link(2 * later);
        let contact = &self.contacts.records[soon as usize];
        contact.links.as_flattened().iter().for_each(|&link| self.expect_link(link));
        contact.bodies.iter().for_each(|&body| self.expect_body(body));
    }

    #[inline]
    fn expect_link(&self, link: u32) {
        let record = self.contacts.records.as_ptr().wrapping_add(if link == NONE { 0 } else { link as usize / 2 });
        prefetch(record.wrapping_byte_add(offset_of!(Contact, links)));
    }

    #[inline]
    fn expect_body(&self, body: u32) {
        prefetch(&self.bodies.links[body as usize]);
        prefetch(&self.bodies.rows.of[body as usize]);
    }

    /// Begins a contact between [oriented](Self::orient) shapes, with its event. Its manifold is still to be made.
    #[inline]
    pub fn begin_contact(&mut self, shapes: [u32; 2]) -> u32 {
        let color = self.pick_color(shapes);
        self.report_contact(shapes, color, [EventKind::ContactBegin, EventKind::SensorBegin]);
        self.add_contact(shapes, color)
    }

    /// Adds a contact of a colour that its bodies have free.
    #[inline]
    pub fn add_contact(&mut self, shapes: [u32; 2], color: u8) -> u32 {
        let bodies = shapes.map(|shape| self.shapes.body(shape));
        let slot = self.contacts.insert(Contact { shapes, bodies, ..Contact::default() }, color);
        for (side, shape) in shapes.into_iter().enumerate() {
            list::insert(&mut self.contacts.records, &mut self.shapes.contacts[shape as usize], slot, side);
        }
        self.contacts.pairs.insert(key(shapes));
        if color >= CROWDED {
            self.contacts.uncolored.push(slot);
        }
        self.book_color(slot, true);
        slot
    }

    /// Ends a contact, with its event. It wakes nobody.
    #[inline]
    pub fn end_contact(&mut self, slot: u32) {
        let shapes = self.contacts.records[slot as usize].shapes;
        self.report_contact(shapes, self.contacts.colors[slot as usize], [EventKind::ContactEnd, EventKind::SensorEnd]);
        self.book_color(slot, false);
        for (side, shape) in shapes.into_iter().enumerate() {
            list::remove(&mut self.contacts.records, &mut self.shapes.contacts[shape as usize], slot, side);
        }
        self.contacts.pairs.remove(key(shapes));
        self.contacts.remove(slot);
    }

    #[inline]
    fn report_contact(&mut self, [a, b]: [u32; 2], color: u8, [solid, sensed]: [EventKind; 2]) {
        let (kind, shapes) = match color {
            UNSOLVED if self.shapes.has(b, SENSOR) => (sensed, [b, a]),
            UNSOLVED => (sensed, [a, b]),
            _ => (solid, [a, b]),
        };
        self.events.push(kind, shapes.map(|shape| self.shapes.slots.id(shape)));
    }

    /// Takes a contact's colour from its bodies, or gives it back.
    #[inline]
    fn book_color(&mut self, slot: u32, take: bool) {
        let (color, [a, b]) = (self.contacts.colors[slot as usize], self.contacts.records[slot as usize].bodies);
        let (rows, links) = (&mut self.bodies.rows, &mut self.bodies.links);
        self.outdated.contacts = true;
        match color {
            UNSOLVED => self.contacts.sensed = if take { self.contacts.sensed + 1 } else { self.contacts.sensed - 1 },
            CROWDED => {
                for row in [rows.row(a), rows.row(b)] {
                    rows.mobility[row].crowding += if take { 1.0 } else { -1.0 };
                }
            }
            _ => {
                links[b as usize].colors ^= colors::contact_bit(color);
                if usize::from(color) < colors::SHARED_COLORS {
                    links[a as usize].colors ^= colors::contact_bit(color);
                }
                let (row, count) = (rows.row(b), &mut self.contacts.per_color[usize::from(color)]);
                *count = if take { *count + 1 } else { *count - 1 };
                *rows.owner(row, usize::from(color)) = if take { slot } else { NONE };
            }
        }
    }

    /// Ends the contacts of a shape for which `ends` says so, and wakes the bodies that they held.
    pub fn end_contacts_where(&mut self, shape: u32, ends: impl Fn(&Self, u32) -> bool) {
        let first_event = self.events.len();
        let mut link = self.shapes.contacts[shape as usize];
        while link != NONE {
            let (slot, side) = (link / 2, link as usize % 2);
            let contact = self.contacts.records[slot as usize];
            link = contact.links[side][1];
            if ends(self, slot) {
                if self.contacts.colors[slot as usize] != UNSOLVED {
                    contact.bodies.into_iter().for_each(|body| self.rouse(body));
                }
                self.end_contact(slot);
                self.outdated.pairs = true;
            }
        }
        self.events.sort_from(first_event);
    }

    /// Makes the next step collide the shape's contacts afresh.
    pub fn outdate_manifolds(&mut self, shape: u32) {
        let mut link = self.shapes.contacts[shape as usize];
        while link != NONE {
            let contact = &mut self.contacts.records[link as usize / 2];
            contact.manifold.reach = f32::INFINITY;
            link = contact.links[link as usize % 2][1];
        }
    }
}
