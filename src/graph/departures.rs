//! What is remembered of destroyed shapes and broken joints, for as long as an event may name them.
//!
//! An event is only two ids, which keeps a step's events cheap. Whoever asks for more looks it up, among the living or here.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;

/// What a record is about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Shape,
    /// A joint's body A.
    JointA,
    /// A joint's body B.
    JointB,
}

#[derive(Clone, Copy)]
pub(crate) struct Departure {
    pub role: Role,
    /// The bits of the shape's or the joint's id.
    pub id: u64,
    /// Those of its body's.
    pub body: u64,
    /// The shape's, if there is one, and the body's.
    pub user_data: [u64; 2],
}

impl Departure {
    pub fn slot(&self) -> usize {
        self.id as u32 as usize
    }
}

/// Those that had gone by the end of the last step, and are published with its events, followed by those that have gone since.
///
/// Each of the two parts holds only the first to leave a slot. A later one was created after the last step, so it has no events.
pub(crate) struct Departures {
    pub records: Buffer<Departure>,
    pub published: usize,
    /// By role and slot, where a record is in each part. An entry counts only if that record agrees, so none needs clearing.
    places: [Buffer<[u32; 2]>; 3],
}

mirror!(Departures {
    parts: records, places;
    values: published;
});

const PUBLISHED: usize = 0;
const PENDING: usize = 1;

impl Departures {
    pub fn new(memory: &Memory) -> Self {
        Self { records: Buffer::new(memory), published: 0, places: [(); 3].map(|()| Buffer::new(memory)) }
    }

    /// Takes all the memory for a world of so many shapes and joints.
    pub fn take_memory(&mut self, shapes: usize, joints: usize) -> Result<()> {
        self.places.iter_mut().zip([shapes, joints, joints]).try_for_each(|(places, slots)| places.reserve(slots))?;
        self.records.reserve(2 * (shapes + 2 * joints))
    }

    /// Adds all of them, or if there is no memory none.
    pub fn add(&mut self, all: &mut dyn Iterator<Item = Departure>) -> Result<()> {
        let len = self.records.len();
        for departure in all {
            self.add_one(departure).inspect_err(|_| self.records.truncate(len))?;
        }
        Ok(())
    }

    fn add_one(&mut self, departure: Departure) -> Result<()> {
        let (role, slot) = (departure.role, departure.slot());
        self.places[role as usize].extend_to(slot + 1, [NONE; 2])?;
        let place = &mut self.places[role as usize][slot][PENDING];
        let held = self.records.get(*place as usize).filter(|_| *place as usize >= self.published);
        if held.is_none_or(|held| (held.role, held.slot()) != (role, slot)) {
            *place = self.records.len() as u32;
            self.records.try_push(departure)?;
        }
        Ok(())
    }

    /// Adds one from a file or another store. The published ones must come first.
    pub fn restore(&mut self, departure: Departure, published: bool) -> Result<()> {
        self.add_one(departure)?;
        if published {
            self.places[departure.role as usize][departure.slot()][PUBLISHED] = self.published as u32;
            self.published = self.records.len();
        }
        Ok(())
    }

    /// Forgets those that the last step published.
    pub fn begin_step(&mut self) {
        self.records.drop_front(std::mem::take(&mut self.published));
        self.find_places();
    }

    pub fn publish(&mut self) {
        self.published = self.records.len();
        self.find_places();
    }

    /// Drops those that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(&Departure) -> bool) {
        self.published = self.records[..self.published].iter().filter(|departure| keep(departure)).count();
        self.records.retain(keep);
        self.find_places();
    }

    fn find_places(&mut self) {
        for (place, departure) in self.records.iter().enumerate() {
            let part = if place < self.published { PUBLISHED } else { PENDING };
            self.places[departure.role as usize][departure.slot()][part] = place as u32;
        }
    }

    pub fn find(&self, role: Role, id: u64) -> Option<&Departure> {
        let places = self.places[role as usize].get(id as u32 as usize)?;
        places.iter().filter_map(|&place| self.records.get(place as usize)).find(|it| (it.role, it.id) == (role, id))
    }
}
