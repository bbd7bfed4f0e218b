//! The pieces for a character mover of the host's own.

use talux::d3::{Plane, Vec3, clip_velocity, solve_move};

use super::geometry;
use super::parts::{narrow, read_pose};
use super::world::read;
use crate::args::{Loose, Out, Records, flag, input, loose_input, output};
use crate::query_filter::read_filter;
use crate::status::{Outcome, alone, tlx_status};
use crate::world::tlx_world;

unsafe fn read_planes(planes: *const f64, count: u32) -> Outcome<Vec<Plane>> {
    let plane = |[x, y, z, gap, ..]: [f64; 7]| Plane::new(narrow([x, y, z]), gap as f32);
    Ok(loose_input(planes.cast(), count, "planes")?.iter().map(Loose::get).map(plane).collect())
}

/// Writes a plane for each convex shape and each triangle in `world` within `margin` of a convex `geometry`, of
/// `geometry_length` items, at `pose[7]`, nearest first, with `capacity` and `*total`. `options` has `length` items,
/// with TLX_QUERY_ keys.
///
/// A record is 1 in `shapes` and 7 in `planes`: the unit direction away from the shape, the gap, which is negative for
/// an overlap, and the shape's nearest point.
///
/// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_planes_collect(
    world: tlx_world,
    geometry: *const f32,
    geometry_length: u32,
    pose: *const f64,
    margin: f32,
    options: *const f64,
    length: u32,
    shapes: *mut u64,
    planes: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let (out, mut found) = (Records::new(shapes, planes, capacity, total)?, Vec::new());
        let (geometry, filter) = (geometry::read(geometry, geometry_length)?, read_filter(options, length)?);
        world.collect_planes(&geometry, read_pose(pose)?, margin, filter, &mut found)?;
        out.fill(found.into_iter().map(|Plane { normal, gap, point, shape, .. }| {
            let [x, y, z, gap] = [normal.x, normal.y, normal.z, gap].map(f64::from);
            ([shape.to_bits()], [x, y, z, gap, point.x, point.y, point.z])
        }))
    })
}

/// Writes to `solved[3]` the move nearest to (`x`, `y`, `z`) that keeps each of `count` `planes`, which are as
/// `tlx3_planes_collect` writes them. For each plane it writes a flag to `blocking`: whether the move ends on it.
///
/// Fails: RANGE. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_planes_solve_move(
    planes: *const f64,
    count: u32,
    x: f32,
    y: f32,
    z: f32,
    solved: *mut f32,
    blocking: *mut u32,
) -> tlx_status {
    alone(|| {
        let (out, flags) = (Out::<Vec3>::new(solved.cast(), "solved")?, output(blocking, count, "blocking")?);
        let mut planes = read_planes(planes, count)?;
        let solved = solve_move([x, y, z], &mut planes)?;
        flags.iter_mut().zip(planes).for_each(|(flag, plane)| flag.write(plane.blocking.into()));
        out.put(solved)
    })
}

/// Writes to `clipped[3]` the velocity nearest to (`x`, `y`, `z`) that goes into none of `count` `planes` whose flag in
/// `blocking` is 1.
///
/// Fails: UNKNOWN, RANGE. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_planes_clip_velocity(
    planes: *const f64,
    blocking: *const u32,
    count: u32,
    x: f32,
    y: f32,
    z: f32,
    clipped: *mut f32,
) -> tlx_status {
    alone(|| {
        let mut planes = read_planes(planes, count)?;
        for (plane, &blocks) in planes.iter_mut().zip(input(blocking, count, "blocking")?) {
            plane.blocking = flag(blocks)?;
        }
        Out::<Vec3>::new(clipped.cast(), "clipped")?.put(clip_velocity([x, y, z], &planes)?)
    })
}
