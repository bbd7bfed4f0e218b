//! The sections in which a two-dimensional world is saved, hashed and compared. [`crate::state`] says how to add one.

mod bodies;
mod capacities;
mod characters;
mod contacts;
mod definitions;
#[cfg(feature = "serde")]
mod forms;
mod joints;
mod particles;
mod shapes;
mod transplant;
mod water;
mod world;

use crate::d2::store::Store;
use crate::saving::world::{EventRecord, Globals, HitRecord};
use crate::state::section::sections;
use crate::state::slots::{Slot, Vacancy};

sections! {
    Store, 2 dimensions, Vec<u8>:
    Globals<crate::d2::math::Vec2>,
    Slot<bodies::BodyRecord>,
    Vacancy<bodies::BodyRecord>,
    Slot<shapes::ShapeRecord>,
    Vacancy<shapes::ShapeRecord>,
    Slot<joints::JointRecord>,
    Vacancy<joints::JointRecord>,
    contacts::ContactRecord,
    Slot<crate::d2::def::WaterDef>,
    Vacancy<crate::d2::def::WaterDef>,
    crate::d2::store::characters::Walker,
    crate::graph::characters::Touching<crate::d2::store::characters::CharacterContact>,
    crate::graph::characters::Begun,
    EventRecord,
    HitRecord<crate::d2::store::contacts::HitDetails>,
    crate::saving::departures::DepartureRecord,
    crate::d2::def::ParticleSettings,
    crate::d2::store::particles::Pool,
    Slot<particles::ParticleRecord>,
    Vacancy<particles::ParticleRecord>,
    particles::RowRecord,
    crate::d2::store::particles::Immersed,
    crate::d2::def::Capacities,
}
