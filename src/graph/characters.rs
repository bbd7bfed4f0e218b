//! The characters of a world, what they touch, and the events of that.
//!
//! The solver has contacts only where a dynamic body takes part. A character's others are kept here, and are reported as if
//! they were contacts too.

use super::events::{EventKind, Events};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::ShapeId;
use crate::base::mirror::mirror;
use crate::base::sort::SortShort;

/// The most contacts that a character has.
pub(crate) const MAX_CONTACTS: usize = 16;

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// It stands on it, or could.
    Ground,
    /// It is neither ground nor a ceiling.
    Wall,
    /// It would be ground if the character were upside down.
    Ceiling,
}

/// A dimension's state of one character.
pub(crate) trait Walking: Copy {
    /// The slot of its shape.
    fn shape(&self) -> u32;
}

/// A contact and its character's shape. Any of the ids may have gone stale since the step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touching<Contact> {
    pub character: ShapeId,
    pub contact: Contact,
}

/// Two shapes whose begin has been reported. The second is a character's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Begun {
    pub shapes: [ShapeId; 2],
}

/// Every character, in the order of their shapes' slots.
pub(crate) struct Characters<Walker, Contact> {
    pub walkers: Buffer<Walker>,
    /// What they touched in the last step, in the same order.
    pub touching: Buffer<Touching<Contact>>,
    /// Those of their contacts that the solver does not have, and whose begin has been reported, in order.
    pub begun: Buffer<Begun>,
    /// Scratch for the next of those.
    pub beginning: Buffer<Begun>,
}

mirror!([Walker: Copy, Contact: Copy] Characters<Walker, Contact> {
    parts: walkers, touching, begun;
    scratch: beginning;
});

impl<Walker: Walking, Contact: Copy> Characters<Walker, Contact> {
    pub fn new(memory: &Memory) -> Self {
        Self {
            walkers: Buffer::new(memory),
            touching: Buffer::new(memory),
            begun: Buffer::new(memory),
            beginning: Buffer::new(memory),
        }
    }

    /// Makes room for `count` characters and their contacts.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        self.walkers.reserve(count)?;
        self.touching.reserve(MAX_CONTACTS * count)?;
        self.begun.reserve(MAX_CONTACTS * count)?;
        self.beginning.reserve(MAX_CONTACTS * count)
    }

    /// Whether there are any, or any contacts of those that are gone.
    pub fn need_a_step(&self) -> bool {
        self.walkers.len() + self.touching.len() + self.begun.len() > 0
    }

    pub fn is_empty(&self) -> bool {
        self.walkers.is_empty()
    }

    /// The index of the character whose shape is in a slot.
    pub fn find(&self, shape: u32) -> Option<usize> {
        self.walkers.binary_search_by_key(&shape, Walker::shape).ok()
    }

    /// Adds a character, in room that was reserved.
    pub fn insert(&mut self, walker: Walker) {
        let index = self.walkers.partition_point(|other| other.shape() < walker.shape());
        self.walkers.push(walker);
        self.walkers[index..].rotate_right(1);
    }

    /// Removes the character of a shape that is being destroyed, if it has one.
    #[inline]
    pub fn forget(&mut self, shape: u32) {
        if let Some(index) = self.find(shape) {
            self.walkers[index..].rotate_left(1);
            self.walkers.pop();
        }
    }

    /// What the character with this shape touched in the last step.
    pub fn contacts_of(&self, shape: ShapeId) -> impl Iterator<Item = Contact> {
        let first = self.touching.partition_point(|entry| entry.character.slot() < shape.slot());
        self.touching[first..].iter().take_while(move |entry| entry.character == shape).map(|entry| entry.contact)
    }

    /// Ends the reported contacts that edits have parted, or have handed over to the solver: those with a shape that no
    /// longer `qualifies`. Needs room for their events.
    pub fn end_edited<Hit: Copy>(&mut self, events: &mut Events<Hit>, qualifies: impl Fn(ShapeId) -> bool) {
        self.begun.retain(|&Begun { shapes }| {
            let lasts = shapes.into_iter().all(&qualifies);
            if !lasts {
                events.push(EventKind::ContactEnd, shapes.map(ShapeId::to_bits));
            }
            lasts
        });
    }

    /// Reports how the listed contacts differ from those that have begun. `unsolved` gives the shape of a contact that the
    /// solver does not have. Needs room for an event for each of both.
    pub fn report<Hit: Copy>(&mut self, events: &mut Events<Hit>, unsolved: impl Fn(&Contact) -> Option<ShapeId>) {
        self.beginning.clear();
        for &Touching { character, ref contact } in self.touching.iter() {
            if let Some(shape) = unsolved(contact) {
                // Two characters have one contact, whichever of them found it.
                let swapped = shape > character && self.find(shape.slot()).is_some();
                self.beginning.push(Begun { shapes: if swapped { [character, shape] } else { [shape, character] } });
            }
        }
        let (before, now) = (&mut self.begun, &mut self.beginning);
        now.sort_short();
        now.dedup();
        for (kind, these, those) in [(EventKind::ContactEnd, &*before, &*now), (EventKind::ContactBegin, now, before)] {
            for pair in these.iter().filter(|pair| those.binary_search(pair).is_err()) {
                events.push(kind, pair.shapes.map(ShapeId::to_bits));
            }
        }
        before.clear();
        before.extend_from_slice(now);
    }
}
