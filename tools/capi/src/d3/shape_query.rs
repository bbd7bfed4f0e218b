//! The same tests against one shape, even a sensor or one of a disabled body.

use talux::ShapeId;
use talux::d3::Ray;

use super::cast::put_hit;
use super::geometry;
use super::parts::read_pose;
use super::world::read;
use crate::args::Out;
use crate::status::tlx_status;
use crate::world::tlx_world;

/// Like `tlx3_cast_ray` of `world`, `x`, `y`, `z`, `dx`, `dy`, `dz`, `ids` and `numbers`, against `shape` alone.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_cast_ray(
    world: tlx_world,
    shape: u64,
    x: f64,
    y: f64,
    z: f64,
    dx: f32,
    dy: f32,
    dz: f32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    let (shape, ray) = (ShapeId::from_bits(shape), Ray::new([x, y, z], [dx, dy, dz]));
    read(world, |world| put_hit(ids, numbers, || Ok(world.shape(shape)?.cast_ray(ray)?)))
}

/// Like `tlx3_cast_shape` of `world`, `geometry`, `geometry_length`, `pose`, `dx`, `dy`, `dz`, `ids` and `numbers`,
/// against `shape` alone.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_cast_shape(
    world: tlx_world,
    shape: u64,
    geometry: *const f32,
    geometry_length: u32,
    pose: *const f64,
    dx: f32,
    dy: f32,
    dz: f32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        let (shape, geometry) = (world.shape(ShapeId::from_bits(shape))?, geometry::read(geometry, geometry_length)?);
        put_hit(ids, numbers, || Ok(shape.cast_shape(&geometry, read_pose(pose)?, [dx, dy, dz])?))
    })
}

/// Writes to `*inside` whether (`x`, `y`, `z`) in `world` is in or on `shape`.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_contains(
    world: tlx_world,
    shape: u64,
    x: f64,
    y: f64,
    z: f64,
    inside: *mut u32,
) -> tlx_status {
    read(world, |world| {
        Out::new(inside, "inside")?.put(world.shape(ShapeId::from_bits(shape))?.contains([x, y, z])?.into())
    })
}

/// Writes to `point[3]` the point of the surface of `shape` that is nearest to (`x`, `y`, `z`) in `world`.
///
/// Fails: STALE, RANGE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_closest_point(
    world: tlx_world,
    shape: u64,
    x: f64,
    y: f64,
    z: f64,
    point: *mut f64,
) -> tlx_status {
    read(world, |world| {
        Out::new(point.cast(), "point")?.put(world.shape(ShapeId::from_bits(shape))?.closest_point([x, y, z])?)
    })
}

/// Writes to `*distance` the gap between `shape` in `world` and a convex `geometry`, of `geometry_length` items, at
/// `pose[7]`. If they overlap, it is minus the shortest move that parts them.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_shape_distance(
    world: tlx_world,
    shape: u64,
    geometry: *const f32,
    geometry_length: u32,
    pose: *const f64,
    distance: *mut f32,
) -> tlx_status {
    read(world, |world| {
        let (shape, geometry) = (world.shape(ShapeId::from_bits(shape))?, geometry::read(geometry, geometry_length)?);
        Out::new(distance, "distance")?.put(shape.distance(&geometry, read_pose(pose)?)?)
    })
}
