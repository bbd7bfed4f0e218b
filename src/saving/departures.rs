//! The section of what events remember of destroyed shapes and broken joints.

use super::State;
use crate::base::error::Result;
use crate::graph::departures::{Departure, Role};
use crate::state::Part;
use crate::state::field::{fields, variants};
use crate::state::frame::Tag;
use crate::state::section::{Section, require};

pub(crate) struct DepartureRecord {
    departure: Departure,
    published: bool,
}

fields! {
    Departure { role, id, body, user_data }
    DepartureRecord { departure, published }
}

variants! {
    Role {
        0 => Shape,
        1 => JointA,
        2 => JointB,
    }
}

impl<Store: State> Section<Store> for DepartureRecord {
    const TAG: Tag = *b"GONE";
    const PART: Part = Part::World;
    const IS_HASHED: bool = false;

    fn name(place: u64) -> String {
        format!("departure {place}")
    }

    fn list(store: &Store) -> impl Iterator<Item = Self> {
        let all = &store.events().departures;
        all.records.iter().enumerate().map(|(place, &departure)| Self { departure, published: place < all.published })
    }

    fn restore(self, store: &mut Store, index: u32) -> Result<()> {
        let (Self { departure, published }, parts) = (self, store.parts());
        let slots =
            if departure.role == Role::Shape { parts.graph.shapes.len() } else { parts.graph.joints.edges.len() };
        require(departure.slot() < slots, "its slot does not exist")?;
        let all = &mut parts.events.departures;
        require(!published || all.published == all.records.len(), "it is published after one that is not")?;
        all.restore(departure, published)?;
        require(all.records.len() > index as usize, "its slot has another")
    }
}
