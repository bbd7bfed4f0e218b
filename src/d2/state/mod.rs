//! The sections in which a two-dimensional world is saved, hashed and compared. [`crate::state`] says how to add one.

mod bodies;
mod capacities;
mod characters;
mod contacts;
mod definitions;
mod joints;
mod particles;
mod shapes;
mod water;
mod world;

use crate::d2::store::Store;
use crate::state::section::{Differ, Entry, Sections, section, tables};
use crate::state::slots::{Slot, Vacancy};

const COUNT: usize = 22;

const TABLES: ([Entry<Store>; COUNT], [Differ<Store>; COUNT]) = tables([
    section::<_, world::Globals>(),
    section::<_, Slot<bodies::BodyRecord>>(),
    section::<_, Vacancy<bodies::BodyRecord>>(),
    section::<_, Slot<shapes::ShapeRecord>>(),
    section::<_, Vacancy<shapes::ShapeRecord>>(),
    section::<_, Slot<joints::JointRecord>>(),
    section::<_, Vacancy<joints::JointRecord>>(),
    section::<_, contacts::ContactRecord>(),
    section::<_, Slot<crate::d2::def::WaterDef>>(),
    section::<_, Vacancy<crate::d2::def::WaterDef>>(),
    section::<_, crate::d2::store::characters::Walker>(),
    section::<_, crate::d2::store::characters::Touching>(),
    section::<_, crate::d2::store::characters::Begun>(),
    section::<_, world::EventRecord>(),
    section::<_, crate::d2::store::contacts::HitDetails>(),
    section::<_, crate::d2::def::ParticleSettings>(),
    section::<_, crate::d2::store::particles::Pool>(),
    section::<_, Slot<particles::ParticleRecord>>(),
    section::<_, Vacancy<particles::ParticleRecord>>(),
    section::<_, particles::RowRecord>(),
    section::<_, crate::d2::store::particles::Immersed>(),
    section::<_, crate::d2::def::Capacities>(),
]);

// Each is a copy, since a reference into the pair would keep both in a program.
const ENTRIES: [Entry<Store>; COUNT] = TABLES.0;
const DIFFERS: [Differ<Store>; COUNT] = TABLES.1;

impl Sections for Store {
    const ENTRIES: &'static [Entry<Self>] = &ENTRIES;
    const DIFFERS: &'static [Differ<Self>] = &DIFFERS;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Part;

    #[test]
    fn every_section_has_a_tag_of_its_own_and_a_listed_part() {
        for (index, entry) in Store::ENTRIES.iter().enumerate() {
            assert!(
                Store::ENTRIES[..index].iter().all(|earlier| earlier.tag != entry.tag),
                "{}",
                entry.tag.escape_ascii()
            );
            assert!(Part::ALL.contains(&entry.part), "{:?}", entry.part);
        }
    }
}
