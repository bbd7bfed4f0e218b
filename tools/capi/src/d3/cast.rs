//! Ray casts and shape casts.

use talux::d3::{CastHit, Ray, Sweep};

use super::geometry;
use super::parts::{index_or_none, narrow, placed, read_pose};
use super::world::read;
use crate::args::{Loose, Out, Records, loose_input};
use crate::pose_format::Format;
use crate::query::put_records;
use crate::query_filter::read_filter;
use crate::status::{Outcome, tlx_status};
use crate::world::tlx_world;

/// The ids of a query that found nothing.
pub(crate) fn no_ids() -> [u64; 4] {
    let none = super::mesh::TLX3_NONE.into();
    [0, 0, none, none]
}

pub(crate) fn record(hit: Option<CastHit>) -> ([u64; 4], [f64; 8]) {
    let Some(hit) = hit else { return (no_ids(), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0]) };
    let (triangle, material) = (index_or_none(hit.triangle).into(), index_or_none(hit.material).into());
    let numbers = placed(hit.point, hit.normal, [hit.fraction, hit.started_inside.into()]);
    ([hit.shape.to_bits(), hit.body.to_bits(), triangle, material], numbers)
}

/// Writes the one hit, or the miss, that `cast` gives.
pub(crate) unsafe fn put_hit(
    ids: *mut u64,
    numbers: *mut f64,
    cast: impl FnOnce() -> Outcome<Option<CastHit>>,
) -> Outcome {
    put_records((ids, numbers, 1), || Ok([record(cast()?)]))
}

/// Finds the first shape in `world` on the ray from (`x`, `y`, `z`) along (`dx`, `dy`, `dz`). `options` has `length`
/// items, with TLX_QUERY_ keys. A mesh is hit only from its solid side.
///
/// A hit is 4 `ids`: the shape, its body, the number of a mesh's triangle or a height field's cell, and that triangle's
/// material. Either of the last two may be TLX3_NONE. Its 8 `numbers` are the point, the shape's outward normal, the
/// fraction of the way, and 1 if the cast started inside. A miss has null handles and a fraction of 1.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_ray(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    dx: f32,
    dy: f32,
    dz: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    let ray = Ray::new([x, y, z], [dx, dy, dz]);
    read(world, |world| put_hit(ids, numbers, || Ok(world.cast_ray(ray, read_filter(options, length)?)?)))
}

/// Like `tlx3_cast_ray` of `world`, `x`, `y`, `z`, `dx`, `dy`, `dz`, `options` and `length`, but only writes to
/// `*blocked` whether anything is in the way, which is faster.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_ray_any(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    dx: f32,
    dy: f32,
    dz: f32,
    options: *const f64,
    length: u32,
    blocked: *mut u32,
) -> tlx_status {
    let ray = Ray::new([x, y, z], [dx, dy, dz]);
    read(world, |world| {
        Out::new(blocked, "blocked")?.put(world.cast_ray_any(ray, read_filter(options, length)?)?.into())
    })
}

/// Like `tlx3_cast_ray` of `world`, `x`, `y`, `z`, `dx`, `dy`, `dz`, `options` and `length`, but writes the first hit
/// on every shape to `ids` and `numbers`, nearest first, with `capacity` and `*total`.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_ray_all(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    dx: f32,
    dy: f32,
    dz: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let (out, mut hits) = (Records::new(ids, numbers, capacity, total)?, Vec::new());
        world.cast_ray_all(Ray::new([x, y, z], [dx, dy, dz]), read_filter(options, length)?, &mut hits)?;
        out.fill(hits.into_iter().map(Some).map(record))
    })
}

/// Does `tlx3_cast_ray` with `options` and `length` for `count` `rays`, on the workers of `world`. A ray is x, y, z,
/// dx, dy and dz. Each has a hit or a miss in `ids` and `numbers`.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_rays(
    world: tlx_world,
    rays: *const f64,
    count: u32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        put_records((ids, numbers, count), || {
            let ray = |[origin, translation]: [[f64; 3]; 2]| Ray::new(origin, narrow(translation));
            let rays: Vec<_> = loose_input(rays.cast(), count, "rays")?.iter().map(Loose::get).map(ray).collect();
            let mut hits = vec![None; rays.len()];
            world.cast_rays(&rays, read_filter(options, length)?, &mut hits)?;
            Ok(hits.into_iter().map(record))
        })
    })
}

/// Finds the first shape in `world` in the way of a convex `geometry`, of `geometry_length` items, which starts at
/// `pose[7]` and moves by (`dx`, `dy`, `dz`). `options`, `length`, `ids` and `numbers` are as for `tlx3_cast_ray`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_shape(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    pose: *const f64,
    dx: f32,
    dy: f32,
    dz: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        let (geometry, filter) = (geometry::read(geometry, geometry_length)?, read_filter(options, length)?);
        put_hit(ids, numbers, || Ok(world.cast_shape(&geometry, read_pose(pose)?, [dx, dy, dz], filter)?))
    })
}

/// Like `tlx3_cast_shape` of `world`, `geometry`, `geometry_length`, `pose`, `dx`, `dy`, `dz`, `options` and `length`,
/// but writes the first hit on every shape to `ids` and `numbers`, nearest first, with `capacity` and `*total`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_shape_all(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    pose: *const f64,
    dx: f32,
    dy: f32,
    dz: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let (out, mut hits) = (Records::new(ids, numbers, capacity, total)?, Vec::new());
        let (geometry, filter) = (geometry::read(geometry, geometry_length)?, read_filter(options, length)?);
        world.cast_shape_all(&geometry, read_pose(pose)?, [dx, dy, dz], filter, &mut hits)?;
        out.fill(hits.into_iter().map(Some).map(record))
    })
}

/// Does `tlx3_cast_shape` of `geometry`, `geometry_length`, `options` and `length` for `count` `sweeps`, on the workers
/// of `world`. A sweep is ten numbers: a pose, and then dx, dy and dz. Each has a hit or a miss in `ids` and `numbers`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_cast_shapes(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    sweeps: *const f64,
    count: u32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        put_records((ids, numbers, count), || {
            let (geometry, filter) = (geometry::read(geometry, geometry_length)?, read_filter(options, length)?);
            let sweep = |[pose @ .., dx, dy, dz]: [f64; 10]| Sweep::new(pose.decode(), narrow([dx, dy, dz]));
            let sweeps: Vec<_> =
                loose_input(sweeps.cast(), count, "sweeps")?.iter().map(Loose::get).map(sweep).collect();
            let mut hits = vec![None; sweeps.len()];
            world.cast_shapes(&geometry, &sweeps, filter, &mut hits)?;
            Ok(hits.into_iter().map(record))
        })
    })
}
