//! Creating, reading and changing shapes.

use talux_scheduler::FloatMode;

use super::World;
use super::edit::{Edit, find_shape};
use crate::base::error::Result;
use crate::base::id::{BodyId, ShapeId};
use crate::d3::def::{Material, ShapeDef};
use crate::d3::edit::shapes::{set_density, set_detects_sensors, set_filter, set_geometry, set_material, set_sensor};
use crate::d3::geometry::{Aabb, Geometry};
use crate::d3::store::Store;
use crate::d3::store::shapes::{DETECTS_SENSORS, HIT_EVENTS, SENSOR};
use crate::def::Filter;

impl World {
    /// Adds a shape, given as a [`ShapeDef`] or a bare [`Geometry`], to a body, and adds its mass to the body's.
    pub fn create_shape(&mut self, body: BodyId, def: impl Into<ShapeDef>) -> Result<ShapeId> {
        self.apply(Edit::CreateShape(body, def.into())).map(ShapeId::from_bits)
    }

    /// Removes a shape and its contacts, and wakes what it held up.
    pub fn destroy_shape(&mut self, id: ShapeId) -> Result<()> {
        self.apply(Edit::DestroyShape(id)).map(drop)
    }

    /// A shape, to read.
    pub fn shape(&self, id: ShapeId) -> Result<Shape<'_>> {
        Ok(Shape { store: &self.store, slot: find_shape(&self.store, id)? })
    }

    /// A shape, to change.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_>> {
        find_shape(&self.store, id)?;
        Ok(ShapeMut { world: self, id })
    }

    /// Every shape, in the order of their slots.
    pub fn shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        self.store.shapes.slots.iter().map(|slot| Shape { store: &self.store, slot })
    }
}

/// A shape that is known to exist.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: u32,
}

impl<'a> Shape<'a> {
    /// Its id.
    pub fn id(&self) -> ShapeId {
        self.store.shapes.id(self.slot)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        self.store.bodies.id(self.store.shapes.body(self.slot))
    }

    /// Its form, in its body's frame.
    pub fn geometry(&self) -> &'a Geometry {
        self.store.shapes.geometry(self.slot)
    }

    /// A [box](Geometry::bounds) around it, in the world.
    pub fn bounds(&self) -> Aabb {
        FloatMode::apply(|| self.geometry().bounds(self.store.bodies.pose(self.store.shapes.body(self.slot))))
    }

    /// What it is made of.
    pub fn material(&self) -> Material {
        self.store.shapes.info[self.slot as usize].material
    }

    /// What it collides with.
    pub fn filter(&self) -> Filter {
        self.store.shapes.filter(self.slot)
    }

    /// Whether it is a [sensor](ShapeDef::sensor).
    pub fn is_sensor(&self) -> bool {
        self.store.shapes.has(self.slot, SENSOR)
    }

    /// Whether, as a sensor, it [reports other sensors](ShapeDef::detects_sensors) too.
    pub fn detects_sensors(&self) -> bool {
        self.store.shapes.has(self.slot, DETECTS_SENSORS)
    }

    /// Whether it reports hits.
    pub fn has_hit_events(&self) -> bool {
        self.store.shapes.has(self.slot, HIT_EVENTS)
    }

    /// The number that you gave it.
    pub fn user_data(&self) -> u64 {
        self.store.shapes.info[self.slot as usize].user_data
    }
}

#[derive(Clone)]
pub(crate) enum ShapeEdit {
    Geometry(Geometry),
    Material(Material),
    Filter(Filter),
    HitEvents(bool),
    UserData(u64),
    Sensor(bool),
    Density(f32),
    DetectsSensors(bool),
}

pub(super) fn change_shape(store: &mut Store, slot: u32, edit: ShapeEdit) -> Result<()> {
    let first_event = store.events.len();
    match edit {
        ShapeEdit::Geometry(geometry) => set_geometry(store, slot, geometry)?,
        ShapeEdit::Material(material) => material.check().map(|()| set_material(store, slot, material))?,
        ShapeEdit::Filter(filter) => set_filter(store, slot, filter),
        ShapeEdit::Sensor(sensor) => set_sensor(store, slot, sensor)?,
        ShapeEdit::Density(density) => {
            Material { density, ..Material::default() }.check().map(|()| set_density(store, slot, density, true))?;
        }
        ShapeEdit::DetectsSensors(detects) => set_detects_sensors(store, slot, detects),
        ShapeEdit::HitEvents(report) => store.shapes.write_flag(slot, HIT_EVENTS, report),
        ShapeEdit::UserData(user_data) => store.shapes.info[slot as usize].user_data = user_data,
    }
    store.events.sort_from(first_event);
    Ok(())
}

/// A shape that is known to exist, and may be changed.
///
/// A change applies to existing contacts too and wakes the bodies that it affects, unless it changes nothing.
pub struct ShapeMut<'a> {
    world: &'a mut World,
    id: ShapeId,
}

impl ShapeMut<'_> {
    /// The shape, to read.
    pub fn get(&self) -> Shape<'_> {
        Shape { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, edit: ShapeEdit) -> Result<&mut Self> {
        self.world.apply(Edit::Shape(self.id, edit))?;
        Ok(self)
    }

    /// Gives it another form, and its body the mass that follows. Contacts that still touch carry on, unless it becomes a
    /// mesh or stops being one.
    pub fn set_geometry(&mut self, geometry: Geometry) -> Result<&mut Self> {
        self.edit(ShapeEdit::Geometry(geometry))
    }

    /// Sets the whole material.
    pub fn set_material(&mut self, material: Material) -> Result<&mut Self> {
        self.edit(ShapeEdit::Material(material))
    }

    /// Sets [`Material::density`], and with it the body's mass.
    pub fn set_density(&mut self, density: f32) -> Result<&mut Self> {
        self.edit(ShapeEdit::Density(density))
    }

    /// Sets [`Material::friction`].
    pub fn set_friction(&mut self, friction: f32) -> Result<&mut Self> {
        self.set_material(Material { friction, ..self.get().material() })
    }

    /// Sets [`Material::restitution`].
    pub fn set_restitution(&mut self, restitution: f32) -> Result<&mut Self> {
        self.set_material(Material { restitution, ..self.get().material() })
    }

    /// Sets what it collides with. Contacts that the filter forbids end at once.
    pub fn set_filter(&mut self, filter: Filter) -> Result<&mut Self> {
        self.edit(ShapeEdit::Filter(filter))
    }

    /// Makes it a [sensor](ShapeDef::sensor) or solid. Its contacts and overlaps end at once. Unless it has been given a
    /// density, it has mass only while it is solid.
    pub fn set_sensor(&mut self, sensor: bool) -> Result<&mut Self> {
        self.edit(ShapeEdit::Sensor(sensor))
    }

    /// Sets whether, as a sensor, it [detects sensors](ShapeDef::detects_sensors). A change ends its overlaps with
    /// sensors, and those that still apply begin again in the next step.
    pub fn set_detects_sensors(&mut self, detects: bool) -> Result<&mut Self> {
        self.edit(ShapeEdit::DetectsSensors(detects))
    }

    /// Sets whether it [reports hits](ShapeDef::hit_events). It wakes nothing.
    pub fn set_hit_events(&mut self, report: bool) -> Result<&mut Self> {
        self.edit(ShapeEdit::HitEvents(report))
    }

    /// Sets the number that is yours. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<&mut Self> {
        self.edit(ShapeEdit::UserData(user_data))
    }
}
