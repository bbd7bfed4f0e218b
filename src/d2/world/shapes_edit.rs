//! Changing shapes.

use super::edit::Edit;
use super::{Shape, World};
use crate::base::error::Result;
use crate::base::id::ShapeId;
use crate::d2::def::{Filter, Material, Sides};
use crate::d2::edit::shapes::{
    set_density, set_detects_sensors, set_filter, set_geometry, set_hit_events, set_material, set_sensor, set_sides,
};
use crate::d2::geometry::Geometry;
use crate::d2::math::Vec2;
use crate::d2::store::Store;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ShapeEdit {
    Geometry(Geometry),
    Material(Material),
    Filter(Filter),
    Sensor(bool),
    HitEvents(bool),
    UserData(u64),
    Sides(Sides),
    Density(f32),
    DetectsSensors(bool),
}

pub(super) fn change_shape(store: &mut Store, slot: u32, edit: &ShapeEdit) -> Result<()> {
    let first_event = store.events.len();
    match *edit {
        ShapeEdit::Geometry(ref geometry) => set_geometry(store, slot, geometry)?,
        ShapeEdit::Material(material) => {
            material.check()?;
            set_material(store, slot, material);
        }
        ShapeEdit::Density(density) => {
            Material { density, ..Material::default() }.check()?;
            set_density(store, slot, density, true);
        }
        ShapeEdit::Filter(filter) => set_filter(store, slot, filter),
        ShapeEdit::Sides(sides) => {
            sides.check(&store.shapes.geometry(slot))?;
            set_sides(store, slot, sides);
        }
        ShapeEdit::Sensor(sensor) => set_sensor(store, slot, sensor),
        ShapeEdit::DetectsSensors(detects) => set_detects_sensors(store, slot, detects),
        ShapeEdit::HitEvents(report) => set_hit_events(store, slot, report),
        ShapeEdit::UserData(user_data) => store.shapes.info[slot as usize].user_data = user_data,
    }
    store.events.sort_from(first_event);
    Ok(())
}

/// A shape that is known to exist, and may be changed.
///
/// A change applies to existing contacts too and wakes the bodies that it affects, unless it changes nothing.
pub struct ShapeMut<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: ShapeId,
}

impl ShapeMut<'_> {
    /// The shape, to read.
    pub fn get(&self) -> Shape<'_> {
        Shape { store: &self.world.store, slot: self.id.slot() }
    }

    fn edit(&mut self, edit: ShapeEdit) -> Result<&mut Self> {
        self.world.apply(&Edit::Shape(self.id, edit))?;
        Ok(self)
    }

    /// Gives it another form, and its body the mass that follows. Contacts that still touch carry on. A segment of
    /// a chain leaves its chain, and becomes solid from all sides.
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

    /// Makes it [one-way](crate::ShapeDef::one_way), or with `None` solid from all sides. A segment of a chain leaves
    /// its chain.
    pub fn set_one_way(&mut self, direction: Option<Vec2>) -> Result<&mut Self> {
        self.edit(ShapeEdit::Sides(direction.map_or(Sides::All, Sides::one_way)))
    }

    /// Makes it a [sensor](crate::ShapeDef::sensor) or solid. Its contacts and overlaps end at once. Unless it has
    /// been given a density, it has mass only while it is solid.
    pub fn set_sensor(&mut self, sensor: bool) -> Result<&mut Self> {
        self.edit(ShapeEdit::Sensor(sensor))
    }

    /// Sets whether, as a sensor, it [detects sensors](crate::ShapeDef::detects_sensors). A change ends its overlaps with
    /// sensors, and those that still apply begin again in the next step.
    pub fn set_detects_sensors(&mut self, detects: bool) -> Result<&mut Self> {
        self.edit(ShapeEdit::DetectsSensors(detects))
    }

    /// Sets whether it [reports hits](crate::ShapeDef::hit_events). It wakes nothing.
    pub fn set_hit_events(&mut self, report: bool) -> Result<&mut Self> {
        self.edit(ShapeEdit::HitEvents(report))
    }

    /// Sets the number that is yours. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<&mut Self> {
        self.edit(ShapeEdit::UserData(user_data))
    }
}
