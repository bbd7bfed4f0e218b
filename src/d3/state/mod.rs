//! The sections in which a three-dimensional world is saved, hashed and compared. [`crate::state`] says how to add one.

mod bodies;
mod characters;
mod contacts;
mod definitions;
#[cfg(feature = "serde")]
mod forms;
mod geometry;
mod hull;
mod joints;
mod mesh;
mod shapes;
mod transplant;
mod world;

use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::d3::store::characters::{CharacterContact, Walker};
use crate::d3::store::contacts::HitDetails;
use crate::graph::characters::{Begun, Touching};
use crate::saving::world::{EventRecord, Globals, HitRecord};
use crate::state::section::sections;
use crate::state::shared::Catalog;
use crate::state::slots::{Slot, Vacancy};

sections! {
    Store, 3 dimensions, Catalog:
    Globals<Vec3>,
    Slot<bodies::BodyRecord>,
    Vacancy<bodies::BodyRecord>,
    Slot<shapes::ShapeRecord>,
    Vacancy<shapes::ShapeRecord>,
    Slot<joints::JointRecord>,
    Vacancy<joints::JointRecord>,
    contacts::ContactRecord,
    contacts::FurtherPatches,
    Walker,
    Touching<CharacterContact>,
    Begun,
    EventRecord,
    HitRecord<HitDetails>,
    crate::saving::departures::DepartureRecord,
}
