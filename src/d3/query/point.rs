//! The point of a core's surface that is nearest to a point, where that has a closed form.

use super::pair::Separation;
use super::solid::{Core, Disc, widened};
use crate::d3::geometry::Precise;

/// The way out from a point or an axis, for a point that is right on it.
const ASIDE: Precise = Precise([0.0, 1.0, 0.0]);

impl Core<'_> {
    /// It has none for a triangle, or from outside a hull.
    pub(super) fn separation_from_point(&self, at: Precise) -> Option<Separation> {
        let on_axis = |x| from_outside(at, Precise([x, 0.0, 0.0])).unwrap_or(from_face(at, ASIDE, 0.0));
        match *self {
            Self::Point => Some(on_axis(0.0)),
            Self::Segment(half) => Some(on_axis(at.0[0].clamp(-half, half))),
            Self::Cuboid(half) => Some(from_cuboid(at, half)),
            Self::Hull { planes, .. } => {
                let faces = planes.iter().map(|&plane| (widened(plane), widened(plane).dot(at) - f64::from(plane[3])));
                let (normal, distance) = faces.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
                (distance <= 0.0).then(|| from_face(at, normal, distance))
            }
            Self::Frustum(ends) => Some(from_frustum(at, ends)),
            Self::Triangle(_) => None,
        }
    }
}

/// Unless the two points are one.
fn from_outside(at: Precise, point: Precise) -> Option<Separation> {
    let distance = (at - point).length();
    (distance > 0.0).then(|| Separation { distance, point, normal: (at - point) * (1.0 / distance) })
}

fn from_face(at: Precise, normal: Precise, distance: f64) -> Separation {
    Separation { distance, point: at - normal * distance, normal }
}

fn from_cuboid(at: Precise, Precise(half): Precise) -> Separation {
    let clamped = Precise(std::array::from_fn(|axis| at.0[axis].clamp(-half[axis], half[axis])));
    from_outside(at, clamped).unwrap_or_else(|| {
        let beyond = |axis: usize| at.0[axis].abs() - half[axis];
        let axis = (1..3).fold(0, |best, axis| if beyond(axis) > beyond(best) { axis } else { best });
        let mut normal = Precise::default();
        normal.0[axis] = if at.0[axis] < 0.0 { -1.0 } else { 1.0 };
        from_face(at, normal, beyond(axis))
    })
}

/// In the half plane through the axis and the point, it is a polygon of three edges.
fn from_frustum(at @ Precise([x, y, z]): Precise, [low, high]: [Disc; 2]) -> Separation {
    let across = (y * y + z * z).sqrt();
    let outwards = Precise(if across > 0.0 { [0.0, y / across, z / across] } else { ASIDE.0 });
    let place = |radius: f64, height: f64| outwards * radius + Precise([height, 0.0, 0.0]);
    let (rim, side) = (place(low.radius, low.height), place(high.radius - low.radius, high.height - low.height));
    let slant = place(high.height - low.height, low.radius - high.radius).direction();

    let faces = [(place(0.0, -1.0), low.height - x), (slant, slant.dot(at - rim)), (place(0.0, 1.0), x - high.height)];
    let (normal, distance) = faces[1..].iter().fold(faces[0], |best, &next| if next.1 > best.1 { next } else { best });
    let on_face = from_face(at, normal, distance);
    if distance <= 0.0 {
        return on_face;
    }
    let on_end = |end: Disc| place(across.min(end.radius), end.height);
    let points = [on_end(low), rim + side * ((at - rim).dot(side) / side.dot(side)).clamp(0.0, 1.0), on_end(high)];
    let found = points.into_iter().map(|point| from_outside(at, point).unwrap_or(on_face));
    let nearest = found.reduce(|best, next| if next.distance < best.distance { next } else { best });
    // Just over a face, that face's normal is surer than the way from its nearest point.
    nearest.filter(|nearest| nearest.distance - distance > 1e-12 * side.length()).unwrap_or(on_face)
}
