//! Shapes and chains.

use talux::{BodyId, ChainDef, Filter, Geometry, Material, ShapeDef, ShapeId, Vec2, World};

use crate::args::{Out, Records, flag, input, output};
use crate::geometry;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, Given, Value, each_option, filter_field};
use crate::world::{done, read, tlx_world, write, write_any};

/// Flag. Read only. Whether the handle names a shape. Asking is never misuse.
pub const TLX_SHAPE_EXISTS: u32 = 400;
/// Bits. Read only. The body that it is on.
pub const TLX_SHAPE_BODY: u32 = 401;
/// In kg/m², or in 3D kg/m³. Default: 1, and 0 while the shape is a sensor.
pub const TLX_SHAPE_DENSITY: u32 = 402;
/// Coulomb's coefficient. See TLX_SHAPE_FRICTION_COMBINE. Default: 0.6.
pub const TLX_SHAPE_FRICTION: u32 = 403;
/// The share of the approach speed that a bounce returns. See TLX_SHAPE_RESTITUTION_COMBINE. Default: 0.
pub const TLX_SHAPE_RESTITUTION: u32 = 404;
/// 2D only. The speed at which its surface runs clockwise around it. Default: 0.
pub const TLX_SHAPE_CONVEYOR_SPEED: u32 = 405;
/// 2D only. The torque against rolling, as a share of normal force times radius. Default: 0.
pub const TLX_SHAPE_ROLLING_RESISTANCE: u32 = 406;
/// Bits. Two shapes collide when each one's category has a bit in the other's mask. Default: 1.
pub const TLX_SHAPE_CATEGORY: u32 = 407;
/// Bits. Default: all.
pub const TLX_SHAPE_MASK: u32 = 408;
/// Shapes that share a group always collide if it is positive, and never if it is negative. Default: 0, which is none.
pub const TLX_SHAPE_GROUP: u32 = 409;
/// Flag: it pushes nothing, and reports the solid shapes that overlap it. Default: 0.
pub const TLX_SHAPE_SENSOR: u32 = 410;
/// Flag: hits on it that are faster than TLX_WORLD_HIT_SPEED make events. Default: 0.
pub const TLX_SHAPE_HIT_EVENTS: u32 = 411;
/// Bits. Any number of your own. No hash depends on it.
pub const TLX_SHAPE_USER_DATA: u32 = 412;
/// 2D only. Fixed at creation. With the next, the side in its body's frame on which alone it is solid: (0, 1) makes a
/// platform to jump through from below. Default: (0, 0), which is solid all round. See `tlx_shape_set_one_way`.
pub const TLX_SHAPE_ONE_WAY_X: u32 = 413;
/// 2D only. Fixed at creation. See the one before.
pub const TLX_SHAPE_ONE_WAY_Y: u32 = 414;
/// Read only. The left of the tight box around it, in the world.
pub const TLX_SHAPE_MIN_X: u32 = 415;
/// Read only. The bottom of that box.
pub const TLX_SHAPE_MIN_Y: u32 = 416;
/// Read only. The right of that box.
pub const TLX_SHAPE_MAX_X: u32 = 417;
/// Read only. The top of that box.
pub const TLX_SHAPE_MAX_Y: u32 = 418;
/// A TLX_COMBINE_ value: how a contact's friction follows from the two. By default it is their geometric mean.
pub const TLX_SHAPE_FRICTION_COMBINE: u32 = 419;
/// The same for restitution, which by default is the greater of the two.
pub const TLX_SHAPE_RESTITUTION_COMBINE: u32 = 420;
/// Flag: as a sensor, it reports other sensors too. A chain cannot be created with it. Default: 0.
pub const TLX_SHAPE_DETECTS_SENSORS: u32 = 421;

/// The other shape's rule, if it has one. Of two shapes' rules, the one with the higher number applies.
pub const TLX_COMBINE_DEFAULT: u32 = 0;
/// Half the sum of the two values.
pub const TLX_COMBINE_AVERAGE: u32 = 1;
/// The square root of their product.
pub const TLX_COMBINE_GEOMETRIC_MEAN: u32 = 2;
/// The lesser.
pub const TLX_COMBINE_MIN: u32 = 3;
/// Their product.
pub const TLX_COMBINE_MULTIPLY: u32 = 4;
/// The greater.
pub const TLX_COMBINE_MAX: u32 = 5;

/// All of a shape but its geometry.
#[derive(Default)]
pub(crate) struct Options {
    material: Material,
    density_given: bool,
    filter: Filter,
    sensor: bool,
    detects_sensors: bool,
    hit_events: bool,
    user_data: u64,
    one_way: Vec2,
}

impl Options {
    pub unsafe fn read(options: *const f64, length: u32) -> Outcome<Self> {
        let mut shape = Self::default();
        each_option(options, length, |given| {
            shape.density_given |= given.key == TLX_SHAPE_DENSITY;
            shape.field(given.key)?.set(given)
        })?;
        Ok(shape)
    }

    fn from_shape(shape: talux::Shape<'_>) -> Self {
        Self {
            material: shape.material(),
            density_given: true,
            filter: shape.filter(),
            sensor: shape.is_sensor(),
            detects_sensors: shape.detects_sensors(),
            hit_events: shape.has_hit_events(),
            user_data: shape.user_data(),
            one_way: shape.solid_side().unwrap_or_default(),
        }
    }

    fn field(&mut self, key: u32) -> Outcome<&mut dyn Field> {
        Ok(match key {
            TLX_SHAPE_DENSITY => &mut self.material.density,
            TLX_SHAPE_FRICTION => &mut self.material.friction,
            TLX_SHAPE_RESTITUTION => &mut self.material.restitution,
            TLX_SHAPE_CONVEYOR_SPEED => &mut self.material.conveyor_speed,
            TLX_SHAPE_ROLLING_RESISTANCE => &mut self.material.rolling_resistance,
            TLX_SHAPE_FRICTION_COMBINE => &mut self.material.friction_combine,
            TLX_SHAPE_RESTITUTION_COMBINE => &mut self.material.restitution_combine,
            TLX_SHAPE_SENSOR => &mut self.sensor,
            TLX_SHAPE_DETECTS_SENSORS => &mut self.detects_sensors,
            TLX_SHAPE_HIT_EVENTS => &mut self.hit_events,
            TLX_SHAPE_USER_DATA => &mut self.user_data,
            TLX_SHAPE_ONE_WAY_X => &mut self.one_way.x,
            TLX_SHAPE_ONE_WAY_Y => &mut self.one_way.y,
            _ => filter_field(&mut self.filter, TLX_SHAPE_CATEGORY, key).ok_or(Failure::key(key))?,
        })
    }

    pub fn of(&self, geometry: Geometry) -> ShapeDef {
        let Material { density, friction, restitution, conveyor_speed, rolling_resistance, .. } = self.material;
        let def = ShapeDef::new(geometry).friction(friction).restitution(restitution).conveyor_speed(conveyor_speed);
        let def = def.rolling_resistance(rolling_resistance).filter(self.filter).sensor(self.sensor);
        let def = if self.density_given { def.density(density) } else { def };
        let def =
            def.friction_combine(self.material.friction_combine).restitution_combine(self.material.restitution_combine);
        let def = def.detects_sensors(self.detects_sensors).hit_events(self.hit_events).user_data(self.user_data);
        if self.one_way == Vec2::ZERO { def } else { def.one_way(self.one_way) }
    }
}

/// The value of a key that both dimensions have beside the options, or else `$other`.
macro_rules! get_common {
    ($shape:ident, $key:ident, $other:expr) => {
        match $key {
            TLX_SHAPE_BODY => Value::Bits($shape.body().to_bits()),
            TLX_SHAPE_MIN_X => $shape.bounds().min.x.into(),
            TLX_SHAPE_MIN_Y => $shape.bounds().min.y.into(),
            TLX_SHAPE_MAX_X => $shape.bounds().max.x.into(),
            TLX_SHAPE_MAX_Y => $shape.bounds().max.y.into(),
            _ => $other,
        }
    };
}

/// Gives a shape of either dimension the option that has changed in `$new`, or else does `$other`.
macro_rules! set_common {
    ($shape:ident, $new:ident, $given:ident, $other:expr) => {
        match $given.key {
            TLX_SHAPE_DENSITY => $shape.set_density($new.material.density),
            TLX_SHAPE_FRICTION..=TLX_SHAPE_ROLLING_RESISTANCE => $shape.set_material($new.material),
            TLX_SHAPE_FRICTION_COMBINE | TLX_SHAPE_RESTITUTION_COMBINE => $shape.set_material($new.material),
            TLX_SHAPE_DETECTS_SENSORS => $shape.set_detects_sensors($new.detects_sensors),
            TLX_SHAPE_CATEGORY..=TLX_SHAPE_GROUP => $shape.set_filter($new.filter),
            TLX_SHAPE_SENSOR => $shape.set_sensor($new.sensor),
            TLX_SHAPE_HIT_EVENTS => $shape.set_hit_events($new.hit_events),
            TLX_SHAPE_USER_DATA => $shape.set_user_data($new.user_data),
            _ => $other,
        }
    };
}
pub(crate) use {get_common, set_common};

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    if key == TLX_SHAPE_EXISTS {
        return Ok(world.contains_shape(ShapeId::from_bits(handle)).into());
    }
    let shape = world.shape(ShapeId::from_bits(handle))?;
    Ok(get_common!(shape, key, Options::from_shape(shape).field(key)?.get()))
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut shape = world.shape_mut(ShapeId::from_bits(handle))?;
    let mut new = Options::from_shape(shape.get());
    new.field(given.key)?.set(given)?;
    done(set_common!(shape, new, given, return Err(given.unknown())))
}

/// Adds a shape to `body` in `world`, and its mass to the body's. Writes its handle to `*shape`, which may be NULL.
///
/// `geometry` has `geometry_length` items, in the body's frame. `options` has `length` items, with TLX_SHAPE_ keys.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_create(
    world: tlx_world,
    body: u64,
    geometry: *const f32,
    geometry_length: u32,
    options: *const f64,
    length: u32,
    shape: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let def = Options::read(options, length)?.of(geometry::read(geometry, geometry_length)?);
        Out::optional(shape, "shape")?.put(world.create_shape(BodyId::from_bits(body), def)?.to_bits())
    })
}

/// Adds a chain to `body` in `world`: a path through `count` `points`, each an x and a y, that bodies slide along
/// without catching. It is a loop if `closed` is 1. It collides on its right, so a floor runs from right to left.
///
/// `options` has `length` items, with TLX_SHAPE_ keys other than the one-way ones. Each segment is a shape. Their
/// handles go to `shapes`, which is NULL or has room for `count`, and their number to `*total`, which may be NULL.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_chain_create(
    world: tlx_world,
    body: u64,
    points: *const f32,
    count: u32,
    closed: u32,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    total: *mut u32,
) -> tlx_status {
    write(world, |world| {
        let (points, options) = (input(points.cast::<Vec2>(), count, "points")?, Options::read(options, length)?);
        let (out, total) =
            (output(shapes, if shapes.is_null() { 0 } else { count }, "shapes")?, Out::optional(total, "total")?);
        let Options { material, filter, sensor, hit_events, user_data, one_way, .. } = options;
        if one_way != Vec2::ZERO {
            return Err(Failure::invalid("a chain is solid on its right only, and takes no other direction"));
        }
        if options.detects_sensors {
            return Err(Failure::invalid("a chain cannot detect sensors; let the other sensor detect it"));
        }
        let points = points.iter().copied();
        let path = if flag(closed)? { ChainDef::closed(points) } else { ChainDef::open(points) };
        let def = path.material(material).filter(filter).sensor(sensor).hit_events(hit_events).user_data(user_data);
        let ids = world.create_chain(BodyId::from_bits(body), &def)?;
        out.iter_mut().zip(&ids).for_each(|(out, id)| out.write(id.to_bits()));
        total.put(ids.len() as u32)
    })
}

/// Removes `shape` and its contacts from `world`, and wakes what it held up.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_destroy(world: tlx_world, shape: u64) -> tlx_status {
    write_any!(world, |world| done(world.destroy_shape(ShapeId::from_bits(shape))))
}

/// Writes the `geometry` of `shape` in `world`, with `capacity` and `*total` in items. A box is written as a polygon.
///
/// Fails: STALE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_geometry(
    world: tlx_world,
    shape: u64,
    geometry: *mut f32,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let out = Records::list(geometry, capacity, total)?;
        out.fill_list(geometry::numbers(world.shape(ShapeId::from_bits(shape))?.geometry()))
    })
}

/// Gives `shape` in `world` another `geometry`, of `length` items. Contacts that still touch carry on.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_set_geometry(
    world: tlx_world,
    shape: u64,
    geometry: *const f32,
    length: u32,
) -> tlx_status {
    write(world, |world| {
        done(world.shape_mut(ShapeId::from_bits(shape))?.set_geometry(geometry::read(geometry, length)?))
    })
}

/// Sets the `category`, `mask` and `group` of `shape` in `world` together, so that no contact ends on the way.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_set_filter(
    world: tlx_world,
    shape: u64,
    category: u64,
    mask: u64,
    group: i32,
) -> tlx_status {
    let filter = Filter::default().category(category).mask(mask).group(group);
    write_any!(world, |world| done(world.shape_mut(ShapeId::from_bits(shape))?.set_filter(filter)))
}

/// Makes `shape` in `world` solid only on its side that faces (`x`, `y`) in its body's frame, or with (0, 0) all round.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_set_one_way(world: tlx_world, shape: u64, x: f32, y: f32) -> tlx_status {
    let direction = Some(Vec2::new(x, y)).filter(|&direction| direction != Vec2::ZERO);
    write(world, |world| done(world.shape_mut(ShapeId::from_bits(shape))?.set_one_way(direction)))
}
