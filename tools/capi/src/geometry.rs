//! The form of a shape, as a list of numbers.

use talux::limits::MAX_POLYGON_VERTICES;
use talux::{Geometry, GeometryKind, Vec2, split_concave};

use crate::args::{Records, input};
use crate::status::{Failure, Outcome, alone, tlx_status};

/// A geometry: {TLX_CIRCLE, radius}, and then optionally the centre's x and y.
pub const TLX_CIRCLE: u32 = 0;
/// A geometry: {TLX_BOX, half width, half height}, and then optionally the centre's x and y, then an angle, and then a
/// radius, which is added outside and rounds the corners.
pub const TLX_BOX: u32 = 1;
/// A geometry: {TLX_CAPSULE, x, y, x, y, radius}.
pub const TLX_CAPSULE: u32 = 2;
/// A geometry: {TLX_SEGMENT, x, y, x, y}. It has two sides and no mass.
pub const TLX_SEGMENT: u32 = 3;
/// A geometry: {TLX_POLYGON, radius, x, y, x, y, ...}: the convex hull of any number of points, which must have 3 to 8
/// corners, with a radius added outside.
pub const TLX_POLYGON: u32 = 4;
/// The most items in a geometry that Talux writes.
pub const TLX_MAX_GEOMETRY: u32 = 18;

const _: () = assert!(TLX_MAX_GEOMETRY as usize == 2 + 2 * MAX_POLYGON_VERTICES);

pub(crate) unsafe fn read(geometry: *const f32, length: u32) -> Outcome<Geometry> {
    let wrong_length = Failure::invalid("a geometry has too few or too many numbers for its kind");
    let &[kind, ref sizes @ ..] = input(geometry, length, "geometry")? else { return Err(wrong_length) };
    if !(0..=TLX_POLYGON).any(|known| known as f32 == kind) {
        return Err(Failure::Unknown("kind of geometry", kind.into()));
    }
    let turned_box = |width, height, angle: f32| {
        let upright = Geometry::rectangle(width, height)?;
        if angle == 0.0 { Ok(upright) } else { upright.rotated(angle) }
    };
    Ok(match (kind as u32, sizes) {
        (TLX_CIRCLE, &[radius]) => Geometry::circle(radius),
        (TLX_CIRCLE, &[radius, x, y]) => Geometry::circle(radius)?.translated([x, y]),
        (TLX_BOX, &[width, height]) => Geometry::rectangle(width, height),
        (TLX_BOX, &[width, height, x, y]) => Geometry::rectangle(width, height)?.translated([x, y]),
        (TLX_BOX, &[width, height, x, y, angle]) => turned_box(width, height, angle)?.translated([x, y]),
        (TLX_BOX, &[width, height, x, y, angle, radius]) => {
            turned_box(width, height, angle)?.rounded(radius)?.translated([x, y])
        }
        (TLX_CAPSULE, &[ax, ay, bx, by, radius]) => Geometry::capsule([ax, ay], [bx, by], radius),
        (TLX_SEGMENT, &[ax, ay, bx, by]) => Geometry::segment([ax, ay], [bx, by]),
        (TLX_POLYGON, &[radius, ref points @ ..]) if points.len().is_multiple_of(2) => {
            Geometry::polygon(points.as_chunks::<2>().0.iter().copied())?.rounded(radius)
        }
        _ => return Err(wrong_length),
    }?)
}

/// The list that describes `geometry`. A box comes back as a polygon.
pub(crate) fn numbers(geometry: Geometry) -> impl Iterator<Item = f32> {
    let radius = Some(geometry.radius());
    let (kind, before, after) = match geometry.kind() {
        GeometryKind::Circle => (TLX_CIRCLE, radius, None),
        GeometryKind::Capsule => (TLX_CAPSULE, None, radius),
        GeometryKind::Segment => (TLX_SEGMENT, None, None),
        _ => (TLX_POLYGON, radius, None),
    };
    let point = move |index: usize| <[f32; 2]>::from(geometry.center() + geometry.vertices()[index]);
    [kind as f32].into_iter().chain(before).chain((0..geometry.vertices().len()).flat_map(point)).chain(after)
}

/// Splits the outline through `count` `points`, each an x and a y, into convex polygons.
///
/// Each is written to `pieces` as a record of 1 + TLX_MAX_GEOMETRY numbers, with `capacity` and `*total`: the length of
/// its geometry, and then that geometry.
///
/// Fails: RANGE, DEGENERATE. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_split_concave(
    points: *const f32,
    count: u32,
    pieces: *mut f32,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    alone(|| {
        let (points, out) =
            (input(points.cast::<Vec2>(), count, "points")?, Records::list(pieces.cast(), capacity, total)?);
        out.fill_list(split_concave(points.iter().copied())?.into_iter().map(|piece| {
            let mut record = [0.0; 1 + TLX_MAX_GEOMETRY as usize];
            for (index, number) in numbers(piece).enumerate() {
                (record[0], record[1 + index]) = (index as f32 + 1.0, number);
            }
            record
        }))
    })
}
