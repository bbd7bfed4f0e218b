//! The same tests against one shape, even a sensor or one of a disabled body.

use talux::{Pose, Ray, ShapeId};

use crate::args::Out;
use crate::geometry;
use crate::query::put_hit;
use crate::status::tlx_status;
use crate::world::{read, tlx_world};

/// Like `tlx_cast_ray` of `world`, `x`, `y`, `dx`, `dy`, `ids` and `numbers`, against `shape` alone.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_cast_ray(
    world: tlx_world,
    shape: u64,
    x: f64,
    y: f64,
    dx: f32,
    dy: f32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    let (shape, ray) = (ShapeId::from_bits(shape), Ray::new([x, y], [dx, dy]));
    read(world, |world| put_hit(ids, numbers, || Ok(world.shape(shape)?.cast_ray(ray)?)))
}

/// Like `tlx_cast_shape` of `world`, `geometry`, `geometry_length`, `x`, `y`, `angle`, `dx`, `dy`, `ids` and `numbers`,
/// against `shape` alone.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_cast_shape(
    world: tlx_world,
    shape: u64,
    geometry: *const f32,
    geometry_length: u32,
    x: f64,
    y: f64,
    angle: f32,
    dx: f32,
    dy: f32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        let (shape, geometry) = (world.shape(ShapeId::from_bits(shape))?, geometry::read(geometry, geometry_length)?);
        put_hit(ids, numbers, || Ok(shape.cast_shape(&geometry, Pose::new([x, y], angle), [dx, dy])?))
    })
}

/// Writes to `*inside` whether (`x`, `y`) in `world` is in or on `shape`.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_contains(
    world: tlx_world,
    shape: u64,
    x: f64,
    y: f64,
    inside: *mut u32,
) -> tlx_status {
    read(world, |world| {
        Out::new(inside, "inside")?.put(world.shape(ShapeId::from_bits(shape))?.contains([x, y])?.into())
    })
}

/// Writes to `point[2]` the point of the surface of `shape` that is nearest to (`x`, `y`) in `world`.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_closest_point(
    world: tlx_world,
    shape: u64,
    x: f64,
    y: f64,
    point: *mut f64,
) -> tlx_status {
    read(world, |world| {
        Out::new(point.cast(), "point")?.put(world.shape(ShapeId::from_bits(shape))?.closest_point([x, y])?)
    })
}

/// Writes to `*distance` the gap between `shape` in `world` and `geometry`, of `geometry_length` items, at (`x`, `y`)
/// and `angle`. If they overlap, it is minus the shortest move that parts them.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_shape_distance(
    world: tlx_world,
    shape: u64,
    geometry: *const f32,
    geometry_length: u32,
    x: f64,
    y: f64,
    angle: f32,
    distance: *mut f32,
) -> tlx_status {
    read(world, |world| {
        let (shape, geometry) = (world.shape(ShapeId::from_bits(shape))?, geometry::read(geometry, geometry_length)?);
        Out::new(distance, "distance")?.put(shape.distance(&geometry, Pose::new([x, y], angle))?)
    })
}
