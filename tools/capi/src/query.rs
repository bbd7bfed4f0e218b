//! Ray casts, shape casts and overlaps.

use talux::{Aabb, CastHit, Pose, Ray, ShapeId, World};

use crate::args::{Loose, Out, Records, loose_input, output};
use crate::geometry;
use crate::query_filter::{GivenFilter, read_filter};
use crate::status::{Outcome, tlx_status};
use crate::world::{read, tlx_world};

type HitRecord = ([u64; 2], [f64; 6]);

fn record(hit: CastHit) -> HitRecord {
    let CastHit { point, normal, fraction, started_inside, .. } = hit;
    let numbers = [point.x, point.y, normal.x.into(), normal.y.into(), fraction.into(), started_inside.into()];
    ([hit.shape.to_bits(), hit.body.to_bits()], numbers)
}

fn record_or_miss(hit: Option<CastHit>) -> HitRecord {
    hit.map_or(([0; 2], [0.0, 0.0, 0.0, 0.0, 1.0, 0.0]), record)
}

/// Writes the one hit, or the miss, that `cast` gives.
pub(crate) unsafe fn put_hit(
    ids: *mut u64,
    numbers: *mut f64,
    cast: impl FnOnce() -> Outcome<Option<CastHit>>,
) -> Outcome {
    put_records((ids, numbers, 1), || Ok([record_or_miss(cast()?)]))
}

/// Writes the records that `answer` gives, one for each of `count` queries.
pub(crate) unsafe fn put_records<const IDS: usize, const NUMBERS: usize, R>(
    (ids, numbers, count): (*mut u64, *mut f64, u32),
    answer: impl FnOnce() -> Outcome<R>,
) -> Outcome
where
    R: IntoIterator<Item = ([u64; IDS], [f64; NUMBERS])>,
{
    let (ids, numbers) = (output(ids.cast(), count, "ids")?, output(numbers.cast(), count, "numbers")?);
    for ((ids, numbers), record) in ids.iter_mut().zip(numbers).zip(answer()?) {
        ids.write(record.0);
        numbers.write(record.1);
    }
    Ok(())
}

/// Finds the first shape in `world` on the ray from (`x`, `y`) to (`x` + `dx`, `y` + `dy`). `options` has `length`
/// items, with TLX_QUERY_ keys.
///
/// A hit is 2 `ids`, the shape and its body, and 6 `numbers`: the point's x and y, the x and y of the shape's outward
/// normal, the fraction of the way, and 1 if the cast started inside. A miss has null ids and a fraction of 1.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_cast_ray(
    world: tlx_world,
    x: f64,
    y: f64,
    dx: f32,
    dy: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    let ray = Ray::new([x, y], [dx, dy]);
    read(world, |world| put_hit(ids, numbers, || Ok(world.cast_ray(ray, read_filter(options, length)?)?)))
}

/// Like `tlx_cast_ray` of `world`, `x`, `y`, `dx`, `dy`, `options` and `length`, but only writes to `*blocked` whether
/// anything is in the way, which is faster.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_cast_ray_any(
    world: tlx_world,
    x: f64,
    y: f64,
    dx: f32,
    dy: f32,
    options: *const f64,
    length: u32,
    blocked: *mut u32,
) -> tlx_status {
    let ray = Ray::new([x, y], [dx, dy]);
    read(world, |world| {
        Out::new(blocked, "blocked")?.put(world.cast_ray_any(ray, read_filter(options, length)?)?.into())
    })
}

/// Like `tlx_cast_ray` of `world`, `x`, `y`, `dx`, `dy`, `options` and `length`, but writes every hit to `ids` and
/// `numbers`, nearest first, with `capacity` and `*total`.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_cast_ray_all(
    world: tlx_world,
    x: f64,
    y: f64,
    dx: f32,
    dy: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let (out, mut hits) = (Records::new(ids, numbers, capacity, total)?, Vec::new());
        world.cast_ray_all(Ray::new([x, y], [dx, dy]), read_filter(options, length)?, &mut hits)?;
        out.fill(hits.into_iter().map(record))
    })
}

/// Does `tlx_cast_ray` with `options` and `length` for `count` `rays`, on the workers of `world`. A ray is x, y, dx and
/// dy. Each has a hit or a miss in `ids` and `numbers`.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_cast_rays(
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
            let ray = |[x, y, dx, dy]: [f64; 4]| Ray::new([x, y], [dx as f32, dy as f32]);
            let rays: Vec<_> = loose_input(rays.cast(), count, "rays")?.iter().map(Loose::get).map(ray).collect();
            let mut hits = vec![None; rays.len()];
            world.cast_rays(&rays, read_filter(options, length)?, &mut hits)?;
            Ok(hits.into_iter().map(record_or_miss))
        })
    })
}

/// Finds the first shape in `world` in the way of `geometry`, of `geometry_length` items, which starts at (`x`, `y`)
/// and `angle` and moves by (`dx`, `dy`). `options`, `length`, `ids` and `numbers` are as for `tlx_cast_ray`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_cast_shape(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    x: f64,
    y: f64,
    angle: f32,
    dx: f32,
    dy: f32,
    options: *const f64,
    length: u32,
    ids: *mut u64,
    numbers: *mut f64,
) -> tlx_status {
    read(world, |world| {
        let (geometry, filter) = (geometry::read(geometry, geometry_length)?, read_filter(options, length)?);
        put_hit(ids, numbers, || Ok(world.cast_shape(&geometry, Pose::new([x, y], angle), [dx, dy], filter)?))
    })
}

/// Like `tlx_cast_shape` of `world`, `geometry`, `geometry_length`, `x`, `y`, `angle`, `dx`, `dy`, `options` and
/// `length`, but writes every hit to `ids` and `numbers`, nearest first, with `capacity` and `*total`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_cast_shape_all(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    x: f64,
    y: f64,
    angle: f32,
    dx: f32,
    dy: f32,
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
        world.cast_shape_all(&geometry, Pose::new([x, y], angle), [dx, dy], filter, &mut hits)?;
        out.fill(hits.into_iter().map(record))
    })
}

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

/// Writes the `shapes` in `world` that (`x`, `y`) is in or on, in the order of their handles, with `capacity` and
/// `*total`. `options` has `length` items, with TLX_QUERY_ keys.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_overlap_point(
    world: tlx_world,
    x: f64,
    y: f64,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    overlap(world, (options, length), (shapes, capacity, total), |world, filter, found| {
        Ok(world.overlap_point([x, y], filter, found)?)
    })
}

/// Like `tlx_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for the box from
/// (`min_x`, `min_y`) to (`max_x`, `max_y`). It tests the shapes themselves, and not their bounds.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_overlap_box(
    world: tlx_world,
    min_x: f64,
    min_y: f64,
    max_x: f64,
    max_y: f64,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    overlap(world, (options, length), (shapes, capacity, total), |world, filter, found| {
        Ok(world.overlap_box(Aabb::new([min_x, min_y], [max_x, max_y]), filter, found)?)
    })
}

/// Like `tlx_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for `geometry`, of
/// `geometry_length` items, at (`x`, `y`) and `angle`.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_overlap_shape(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    x: f64,
    y: f64,
    angle: f32,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    overlap(world, (options, length), (shapes, capacity, total), |world, filter, found| {
        Ok(world.overlap_shape(&geometry::read(geometry, geometry_length)?, Pose::new([x, y], angle), filter, found)?)
    })
}
