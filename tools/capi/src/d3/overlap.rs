//! Overlaps and nearest points.

use talux::ShapeId;
use talux::d3::{Aabb, ClosestPoint, Position, World};

use super::cast::no_ids;
use super::geometry;
use super::parts::{index_or_none, placed, read_pose};
use super::world::read;
use crate::args::{Records, aligned_input, loose_input, output};
use crate::pose_format::Format;
use crate::query::put_records;
use crate::query_filter::{GivenFilter, read_filter};
use crate::status::{Outcome, tlx_status};
use crate::world::tlx_world;

unsafe fn overlap(
    world: tlx_world,
    (options, length): (*const f64, u32),
    (shapes, capacity, total): (*mut u64, u32, *mut u32),
    find: impl FnOnce(&World, GivenFilter, &mut Vec<ShapeId>) -> Outcome,
) -> tlx_status {
    read(world, |world| {
        let (out, mut found) = (Records::list(shapes, capacity, total)?, Vec::new());
        find(world, read_filter(options, length)?, &mut found)?;
        out.fill_list(found.into_iter().map(ShapeId::to_bits))
    })
}

fn record(found: Option<ClosestPoint>) -> ([u64; 4], [f64; 7]) {
    let Some(found) = found else { return (no_ids(), [0.0; 7]) };
    let (triangle, material) = (index_or_none(found.triangle).into(), index_or_none(found.material).into());
    (
        [found.shape.to_bits(), found.body.to_bits(), triangle, material],
        placed(found.point, found.normal, [found.distance]),
    )
}

/// Writes the `shapes` in `world` that (`x`, `y`, `z`) is in or on, in the order of their handles, with `capacity` and
/// `*total`. `options` has `length` items, with TLX_QUERY_ keys. Nothing is inside a mesh.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_overlap_point(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    overlap(world, (options, length), (shapes, capacity, total), |world, filter, found| {
        Ok(world.overlap_point([x, y, z], filter, found)?)
    })
}

/// Like `tlx3_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for the box from
/// (`min_x`, `min_y`, `min_z`) to (`max_x`, `max_y`, `max_z`). It tests the shapes themselves, and not their bounds.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_overlap_box(
    world: tlx_world,
    min_x: f64,
    min_y: f64,
    min_z: f64,
    max_x: f64,
    max_y: f64,
    max_z: f64,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    overlap(world, (options, length), (shapes, capacity, total), |world, filter, found| {
        Ok(world.overlap_box(Aabb::new([min_x, min_y, min_z], [max_x, max_y, max_z]), filter, found)?)
    })
}

/// Like `tlx3_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for a convex
/// `geometry`, of `geometry_length` items, at `pose[7]`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_overlap_shape(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    pose: *const f64,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    overlap(world, (options, length), (shapes, capacity, total), |world, filter, found| {
        Ok(world.overlap_shape(&geometry::read(geometry, geometry_length)?, read_pose(pose)?, filter, found)?)
    })
}

/// Does `tlx3_overlap_shape` of `geometry`, `geometry_length`, `options` and `length` at `count` `poses`, on the
/// workers of `world`. It writes how many shapes each found to `counts`, and all those `shapes` one after another, with
/// `capacity` and `*total`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_overlap_shapes(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    poses: *const f64,
    count: u32,
    options: *const f64,
    length: u32,
    counts: *mut u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let (counts, out) = (output(counts, count, "counts")?, Records::list(shapes, capacity, total)?);
        let (geometry, filter) = (geometry::read(geometry, geometry_length)?, read_filter(options, length)?);
        let poses = loose_input(poses.cast::<[f64; 7]>(), count, "poses")?;
        let poses: Vec<_> = poses.iter().map(|pose| pose.get().decode()).collect();
        let mut found = vec![Vec::new(); poses.len()];
        world.overlap_shapes(&geometry, &poses, filter, &mut found)?;
        counts.iter_mut().zip(&found).for_each(|(count, shapes)| count.write(shapes.len() as u32));
        out.fill_list(found.into_iter().flatten().map(ShapeId::to_bits))
    })
}

/// Finds the point of any shape's surface in `world` that is nearest to (`x`, `y`, `z`), if one is within
/// `max_distance`. `options` has `length` items, with TLX_QUERY_ keys.
///
/// Its 4 `ids` are as for `tlx3_cast_ray`, with null handles if there is none. Its 7 `numbers` are the point, the
/// outward normal, and the distance, which is below zero inside the shape.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_closest_point(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    max_distance: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        let filter = read_filter(options, length)?;
        put_records((ids, numbers, 1), || Ok([record(world.closest_point([x, y, z], max_distance, filter)?)]))
    })
}

/// Does `tlx3_closest_point` with `max_distance`, `options` and `length` for `count` `points`, each an x, a y and a z,
/// on the workers of `world`. Each has a record in `ids` and `numbers`.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_closest_points(
    world: tlx_world,
    points: *const f64,
    count: u32,
    max_distance: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        put_records((ids, numbers, count), || {
            let points = aligned_input(points.cast::<Position>(), count, "points")?;
            let mut found = vec![None; points.len()];
            world.closest_points(&points, max_distance, read_filter(options, length)?, &mut found)?;
            Ok(found.into_iter().map(record))
        })
    })
}
