//! Volumes of water, which have no particles.

use talux::{Aabb, BodyId, Vec2, WaterDef, WaterId, World};

use crate::args::Out;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Given, Value, each_option};
use crate::world::{done, read, tlx_world, write};

/// Flag. Read only. Whether the handle names a volume of water. Asking is never misuse.
pub const TLX_WATER_EXISTS: u32 = 800;
/// Read only. The left of the box that it fills.
pub const TLX_WATER_MIN_X: u32 = 801;
/// Read only. The bottom of that box.
pub const TLX_WATER_MIN_Y: u32 = 802;
/// Read only. The right of that box.
pub const TLX_WATER_MAX_X: u32 = 803;
/// The top of that box, which must not be below the bottom.
pub const TLX_WATER_SURFACE: u32 = 804;
/// In kg/m². Default: 2, in which a shape of the default density floats half submerged.
pub const TLX_WATER_DENSITY: u32 = 805;
/// The rate at which a body as dense as the water loses its speed through it. Default: 2 per second.
pub const TLX_WATER_DRAG: u32 = 806;
/// The same, against turning. Default: 2 per second.
pub const TLX_WATER_ANGULAR_DRAG: u32 = 807;
/// The velocity of the water. Default: 0.
pub const TLX_WATER_FLOW_X: u32 = 808;
/// See the one before.
pub const TLX_WATER_FLOW_Y: u32 = 809;
/// Bits. The categories of shape that feel it. Default: all.
pub const TLX_WATER_MASK: u32 = 810;
/// Bits. Any number of your own. No hash depends on it.
pub const TLX_WATER_USER_DATA: u32 = 811;

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    let water = world.water(WaterId::from_bits(handle));
    if key == TLX_WATER_EXISTS {
        return Ok(water.is_ok().into());
    }
    let water = water?;
    Ok(match key {
        TLX_WATER_MIN_X => water.region().min.x.into(),
        TLX_WATER_MIN_Y => water.region().min.y.into(),
        TLX_WATER_MAX_X => water.region().max.x.into(),
        TLX_WATER_SURFACE => water.surface().into(),
        TLX_WATER_DENSITY => water.density().into(),
        TLX_WATER_DRAG => water.drag().into(),
        TLX_WATER_ANGULAR_DRAG => water.angular_drag().into(),
        TLX_WATER_FLOW_X => water.flow().x.into(),
        TLX_WATER_FLOW_Y => water.flow().y.into(),
        TLX_WATER_MASK => Value::Bits(water.mask()),
        TLX_WATER_USER_DATA => Value::Bits(water.user_data()),
        _ => return Err(Failure::key(key)),
    })
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut water = world.water_mut(WaterId::from_bits(handle))?;
    let flow = water.get().flow();
    done(match given.key {
        TLX_WATER_SURFACE => water.set_surface(given.double()?),
        TLX_WATER_DENSITY => water.set_density(given.real()?),
        TLX_WATER_DRAG => water.set_drag(given.real()?),
        TLX_WATER_ANGULAR_DRAG => water.set_angular_drag(given.real()?),
        TLX_WATER_FLOW_X => water.set_flow([given.real()?, flow.y]),
        TLX_WATER_FLOW_Y => water.set_flow([flow.x, given.real()?]),
        TLX_WATER_MASK => water.set_mask(given.bits()?),
        TLX_WATER_USER_DATA => water.set_user_data(given.bits()?),
        _ => return Err(given.unknown()),
    })
}

/// Fills the box from (`min_x`, `min_y`) to (`max_x`, `surface`) in `world` with water, and wakes the bodies in it.
/// Writes its handle to `*water`, which may be NULL.
///
/// `options` has `length` items, with the TLX_WATER_ keys that are not of the box.
///
/// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_water_create(
    world: tlx_world,
    min_x: f64,
    min_y: f64,
    max_x: f64,
    surface: f64,
    options: *const f64,
    length: u32,
    water: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let (mut def, mut flow) = (WaterDef::new(Aabb::new([min_x, min_y], [max_x, surface])), Vec2::ZERO);
        each_option(options, length, |given| {
            match given.key {
                TLX_WATER_DENSITY => def = def.density(given.real()?),
                TLX_WATER_DRAG => def = def.drag(given.real()?),
                TLX_WATER_ANGULAR_DRAG => def = def.angular_drag(given.real()?),
                TLX_WATER_FLOW_X => flow.x = given.real()?,
                TLX_WATER_FLOW_Y => flow.y = given.real()?,
                TLX_WATER_MASK => def = def.mask(given.bits()?),
                TLX_WATER_USER_DATA => def = def.user_data(given.bits()?),
                _ => return Err(given.unknown()),
            }
            Ok(())
        })?;
        Out::optional(water, "water")?.put(world.create_water(def.flow(flow))?.to_bits())
    })
}

/// Removes `water` from `world`, and wakes the bodies that were in it.
///
/// Fails: STALE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_water_destroy(world: tlx_world, water: u64) -> tlx_status {
    write(world, |world| done(world.destroy_water(WaterId::from_bits(water))))
}

/// Moves `water` to the box from (`min_x`, `min_y`) to (`max_x`, `surface`) in `world`.
///
/// Fails: STALE, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_water_set_region(
    world: tlx_world,
    water: u64,
    min_x: f64,
    min_y: f64,
    max_x: f64,
    surface: f64,
) -> tlx_status {
    let region = Aabb::new([min_x, min_y], [max_x, surface]);
    write(world, |world| done(world.water_mut(WaterId::from_bits(water))?.set_region(region)))
}

/// Writes the area of `body` that is in `water`, in `world`, to `*area`.
///
/// Fails: STALE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_water_submerged_area(
    world: tlx_world,
    water: u64,
    body: u64,
    area: *mut f32,
) -> tlx_status {
    let (water, body) = (WaterId::from_bits(water), BodyId::from_bits(body));
    read(world, |world| Out::new(area, "area")?.put(world.water(water)?.submerged_area(body)?))
}
