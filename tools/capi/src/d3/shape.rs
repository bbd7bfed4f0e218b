//! Shapes.

use talux::d3::{Geometry, Material, Shape, ShapeDef, World};
use talux::{BodyId, Filter, ShapeId};

use super::geometry;
use super::world::{read, write};
use crate::args::{Out, Records};
use crate::shape::*;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, Given, Value, each_option, filter_field};
use crate::world::{done, tlx_world};

/// Read only. The least z of a box around it, in the world. The box is tight for all but a hull and a mesh.
pub const TLX3_SHAPE_MIN_Z: u32 = 1400;
/// Read only. The greatest z of that box.
pub const TLX3_SHAPE_MAX_Z: u32 = 1401;

/// All of a shape but its geometry.
#[derive(Default)]
struct Options {
    material: Material,
    filter: Filter,
    sensor: bool,
    detects_sensors: bool,
    hit_events: bool,
    user_data: u64,
}

impl Options {
    fn of(shape: Shape<'_>) -> Self {
        Self {
            material: shape.material(),
            filter: shape.filter(),
            sensor: shape.is_sensor(),
            detects_sensors: shape.detects_sensors(),
            hit_events: shape.has_hit_events(),
            user_data: shape.user_data(),
        }
    }

    fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX_SHAPE_DENSITY => &mut self.material.density,
            TLX_SHAPE_FRICTION => &mut self.material.friction,
            TLX_SHAPE_RESTITUTION => &mut self.material.restitution,
            TLX_SHAPE_FRICTION_COMBINE => &mut self.material.friction_combine,
            TLX_SHAPE_RESTITUTION_COMBINE => &mut self.material.restitution_combine,
            TLX_SHAPE_SENSOR => &mut self.sensor,
            TLX_SHAPE_DETECTS_SENSORS => &mut self.detects_sensors,
            TLX_SHAPE_HIT_EVENTS => &mut self.hit_events,
            TLX_SHAPE_USER_DATA => &mut self.user_data,
            _ => filter_field(&mut self.filter, TLX_SHAPE_CATEGORY, key).ok_or(Failure::key(key))?,
        })
    }
}

/// The shape that a geometry and a list of options describe.
pub(crate) unsafe fn read_def(geometry: Geometry, options: *const f64, length: u32) -> Outcome<ShapeDef> {
    let (mut shape, mut density_given) = (Options::default(), false);
    each_option(options, length, |given| {
        density_given |= given.key == TLX_SHAPE_DENSITY;
        shape.field(given.key)?.set(given)
    })?;
    let Options { material, filter, sensor, detects_sensors, hit_events, user_data } = shape;
    let def = ShapeDef::new(geometry).friction(material.friction).restitution(material.restitution).filter(filter);
    let def = def.friction_combine(material.friction_combine).restitution_combine(material.restitution_combine);
    let def = def.sensor(sensor).detects_sensors(detects_sensors).hit_events(hit_events).user_data(user_data);
    Ok(if density_given { def.density(material.density) } else { def })
}

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    if key == TLX_SHAPE_EXISTS {
        return Ok(world.contains_shape(ShapeId::from_bits(handle)).into());
    }
    let shape = world.shape(ShapeId::from_bits(handle))?;
    Ok(match key {
        TLX3_SHAPE_MIN_Z => shape.bounds().min.z.into(),
        TLX3_SHAPE_MAX_Z => shape.bounds().max.z.into(),
        _ => get_common!(shape, key, Options::of(shape).field(key)?.get()),
    })
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut shape = world.shape_mut(ShapeId::from_bits(handle))?;
    let mut new = Options::of(shape.get());
    new.field(given.key)?.set(given)?;
    done(set_common!(shape, new, given, return Err(given.unknown())))
}

/// Adds a shape to `body` in `world`, and its mass to the body's. Writes its handle to `*shape`, which may be NULL.
///
/// `geometry` has `geometry_length` items, in the body's frame. `options` has `length` items, with TLX_SHAPE_ keys.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_create(
    world: tlx_world,
    body: u64,
    geometry: *const f32,
    geometry_length: u32,
    options: *const f64,
    length: u32,
    shape: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let def = read_def(geometry::read(geometry, geometry_length)?, options, length)?;
        Out::optional(shape, "shape")?.put(world.create_shape(BodyId::from_bits(body), def)?.to_bits())
    })
}

/// Writes the `geometry` of `shape` in `world`, with `capacity` and `*total` in items.
///
/// It is the form about its own origin, and along x if it has an axis, followed by TLX3_ROUNDED, TLX3_ROTATED and
/// TLX3_TRANSLATED. A mesh or a height field is written as TLX3_TRIANGLES, without its materials.
///
/// Fails: STALE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_geometry(
    world: tlx_world,
    shape: u64,
    geometry: *mut f32,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let out = Records::list(geometry, capacity, total)?;
        out.fill_list(geometry::describe(world.shape(ShapeId::from_bits(shape))?.geometry()))
    })
}

/// Gives `shape` in `world` another `geometry`, of `length` items. Contacts that still touch carry on.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_set_geometry(
    world: tlx_world,
    shape: u64,
    geometry: *const f32,
    length: u32,
) -> tlx_status {
    write(world, |world| {
        done(world.shape_mut(ShapeId::from_bits(shape))?.set_geometry(geometry::read(geometry, length)?))
    })
}
