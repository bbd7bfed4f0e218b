//! Shapes.

use talux::{CombineRule, Filter, ShapeId};

use super::engine::{self, Geometry, Material, Pose, Position, Ray, ShapeDef};
use super::{Vector, World, events, own};
use crate::argument::Bits;
use crate::call::{Call, fields, methods, take};
use crate::error::Result;
use crate::options::{Options, configure};
use crate::value::Value;

fields! { material, change_material: Material { friction, restitution, friction_combine, restitution_combine } }

pub(super) fn get(world: &engine::World, id: ShapeId, name: &str) -> Result<Value> {
    if name == "exists" {
        return Ok(world.contains_shape(id).into());
    }
    let shape = world.shape(id)?;
    Ok(match name {
        "body" => shape.body().into(),
        "geometry" => Geometry::clone(std::borrow::Borrow::borrow(&shape.geometry())).into(),
        "bounds" => Value::rows([shape.bounds().min, shape.bounds().max]),
        "density" => shape.material().density.into(),
        "category" => shape.filter().category.into(),
        "mask" => shape.filter().mask.into(),
        "group" => shape.filter().group.into(),
        "sensor" => shape.is_sensor().into(),
        "detects_sensors" => shape.detects_sensors().into(),
        "hit_events" => shape.has_hit_events().into(),
        "user_data" => shape.user_data().into(),
        "contacts" => shape.contacts().map(events::contact).collect(),
        "sensor_overlaps" => shape.sensor_overlaps().collect(),
        _ => return material(&shape.material(), name).map_or_else(|| own::get_shape(shape, name), Ok),
    })
}

pub(super) fn call(world: &World, id: ShapeId, call: &mut Call<'_, '_>) -> Result<Value> {
    methods!(call on world.shape_mut(id) {
        set_geometry(geometry: Geometry);
        set_density(density: f32);
        set_sensor(sensor: bool);
        set_detects_sensors(detects_sensors: bool);
        set_hit_events(hit_events: bool);
        set_user_data(user_data: u64);
    });
    let py = call.py;
    if let Some(change) = change_material(call)? {
        return set_material(&mut *world.lock(py)?, id, change);
    }
    let refilter = |change: &dyn Fn(Filter) -> Filter| -> Result<Value> {
        let mut world = world.lock(py)?;
        let filter = change(world.shape(id)?.filter());
        world.shape_mut(id)?.set_filter(filter)?;
        Ok(Value::None)
    };
    Ok(match call.name {
        "destroy" => world.lock(py)?.destroy_shape(id)?.into(),
        "set_category" => {
            take!(call: category: Bits);
            refilter(&|filter| filter.category(category.0))?
        }
        "set_mask" => {
            take!(call: mask: Bits);
            refilter(&|filter| filter.mask(mask.0))?
        }
        "set_group" => {
            take!(call: group: i32);
            refilter(&|filter| filter.group(group))?
        }
        "contains" => {
            take!(call: point: Position);
            world.lock(py)?.shape(id)?.contains(point)?.into()
        }
        "closest_point" => {
            take!(call: point: Position);
            world.lock(py)?.shape(id)?.closest_point(point)?.into()
        }
        "distance" => {
            take!(call: geometry: Geometry, pose: Pose);
            world.lock(py)?.shape(id)?.distance(&geometry, pose)?.into()
        }
        "cast_ray" => {
            take!(call: origin: Position, translation: Vector);
            world.lock(py)?.shape(id)?.cast_ray(Ray::new(origin, translation))?.into()
        }
        _ => return own::call_shape(world, id, call),
    })
}

pub(crate) fn set_material(
    world: &mut engine::World,
    id: ShapeId,
    change: impl FnOnce(Material) -> Material,
) -> Result<Value> {
    let material = change(world.shape(id)?.material());
    world.shape_mut(id)?.set_material(material)?;
    Ok(Value::None)
}

pub(super) fn describe(geometry: Geometry, options: &mut Options<'_>) -> Result<ShapeDef> {
    let def = configure!(ShapeDef::new(geometry).filter(options.filter()?), options, {
        density: f32,
        friction: f32,
        restitution: f32,
        friction_combine: CombineRule,
        restitution_combine: CombineRule,
        sensor: bool,
        detects_sensors: bool,
        hit_events: bool,
        user_data: u64,
    });
    own::describe_shape(def, options)
}
