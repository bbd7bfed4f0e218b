//! The one kind of shape: a convex core swept by a radius.

use std::fmt;

use talux_scheduler::FloatMode;

use super::mass::Moments;
use super::precise::Precise;
use super::{Aabb, hull};
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_LENGTH, MAX_POLYGON_VERTICES, MIN_LENGTH};
use crate::d2::math::{Pose, Rotation, Vec2, max, min};

/// How far outside its core a centre may lie, in metres: it is rounded to 32 bits, at up to [`MAX_LENGTH`].
const CENTER_SLACK: f32 = 2.0 * MAX_LENGTH * f32::EPSILON;
/// How far the length of a given rotation may be from one.
const ROTATION_SLACK: f64 = 1e-3;

const TOO_SHORT: Error = Error::Degenerate("the ends of a segment, capsule or edge must be at least 1 mm apart");

/// The outline of a shape in its body's frame: a convex core of one to eight vertices, swept by a radius.
///
/// A geometry is always valid. Its vertices are held relative to its [`center`](Self::center), so it keeps its
/// precision however far it is from its body's origin.
///
/// ```
/// use talux::Geometry;
///
/// let bumper = Geometry::rectangle(1.0, 0.1)?.rounded(0.05)?.translated([0.0, -0.5])?;
/// assert_eq!(bumper.vertices().len(), 4);
/// assert!(Geometry::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).is_err());
/// # Ok::<(), talux::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    center: Vec2,
    radius: f32,
    count: u8,
    // Unused places are zero, so that equal shapes compare equal.
    vertices: [Vec2; MAX_POLYGON_VERTICES],
    normals: [Vec2; MAX_POLYGON_VERTICES],
}

/// What a [`Geometry`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeometryKind {
    /// One vertex and a radius.
    Circle,
    /// Two vertices and a radius.
    Capsule,
    /// Two vertices and no radius, hence no area.
    Segment,
    /// Three or more vertices, rounded or not.
    Polygon,
}

impl Geometry {
    /// A circle about the origin.
    pub fn circle(radius: f32) -> Result<Self> {
        Self::from_parts(Vec2::ZERO, &[Vec2::ZERO], radius)
    }

    /// An upright rectangle about the origin.
    pub fn rectangle(half_width: f32, half_height: f32) -> Result<Self> {
        let x = check("the half width", half_width, MIN_LENGTH, MAX_LENGTH)?;
        let y = check("the half height", half_height, MIN_LENGTH, MAX_LENGTH)?;
        let corners = [[-x, -y], [x, -y], [x, y], [-x, y]].map(Vec2::from);
        let normals = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]].map(Vec2::from);
        Ok(Self::from_raw(Vec2::ZERO, &corners, &normals, 0.0))
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Result<Self> {
        Self::segment(a, b)?.rounded(check("the radius", radius, MIN_LENGTH, MAX_LENGTH)?)
    }

    /// A two-sided line segment. It has no area and so no mass.
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self> {
        let _mode = FloatMode::standard();
        let (a, b) = (check_point(a.into())?, check_point(b.into())?);
        if (b - a).length() < f64::from(MIN_LENGTH) {
            return Err(TOO_SHORT);
        }
        Self::about((a + b) * 0.5, &[a, b])
    }

    /// The convex hull of any number of points in any order.
    ///
    /// Points that repeat, lie inside or lie on an edge are ignored. The hull must have three to eight corners.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Result<Self> {
        let _mode = FloatMode::standard();
        let mut points = points.into_iter().map(|point| check_point(point.into())).collect::<Result<Vec<_>>>()?;
        Self::hull_of(&mut points)
    }

    /// This shape grown outwards by `radius`, which rounds its corners.
    pub fn rounded(self, radius: f32) -> Result<Self> {
        let _mode = FloatMode::standard();
        let radius = self.radius + check("the radius", radius, 0.0, MAX_LENGTH)?;
        Ok(Self { radius: check("the radius", radius, 0.0, MAX_LENGTH)?, ..self })
    }

    /// This shape moved by `offset` in its body's frame.
    pub fn translated(self, offset: impl Into<Vec2>) -> Result<Self> {
        let _mode = FloatMode::standard();
        Ok(Self { center: check_point(self.center + offset.into())?.narrow(), ..self })
    }

    /// This shape turned about its body's origin, by a [`Rotation`] or an angle in radians.
    pub fn rotated(self, rotation: impl Into<Rotation>) -> Result<Self> {
        let _mode = FloatMode::standard();
        let axis = Precise::from(rotation.into());
        check("the length of the rotation", axis.length(), 1.0 - ROTATION_SLACK, 1.0 + ROTATION_SLACK)?;
        let axis = axis.unit();
        let turn = |point: Vec2| Precise::from(point).turned(axis).narrow();
        Self::from_parts(turn(self.center), &self.vertices.map(turn)[..self.count.into()], self.radius)
    }

    /// The centroid of the core, in the body's frame.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// How far the surface lies outside the core.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The core's vertices, counter-clockwise and relative to the [`center`](Self::center).
    #[inline]
    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices[..self.count.into()]
    }

    /// The outward unit normal of the edge from each vertex to the next. A circle has none. A segment or capsule has
    /// two opposite ones, the first on the right of the way from its first vertex to its second.
    #[inline]
    pub fn normals(&self) -> &[Vec2] {
        &self.normals[..if self.count == 1 { 0 } else { self.count.into() }]
    }

    /// What this shape looks like.
    #[inline]
    pub fn kind(&self) -> GeometryKind {
        match self.count {
            1 => GeometryKind::Circle,
            2 if self.radius > 0.0 => GeometryKind::Capsule,
            2 => GeometryKind::Segment,
            _ => GeometryKind::Polygon,
        }
    }
}

impl Geometry {
    /// What [`from_parts`](Self::from_parts) takes, and so what a file holds.
    pub(crate) fn parts(&self) -> (Vec2, &[Vec2], f32) {
        let Self { center, radius, count, vertices, normals: _ } = self;
        (*center, &vertices[..usize::from(*count)], *radius)
    }

    /// Validates the parts of a geometry and rebuilds it, with the very bits that it had.
    pub(crate) fn from_parts(center: Vec2, vertices: &[Vec2], radius: f32) -> Result<Self> {
        check_point(center)?;
        let count = vertices.len();
        match count {
            0 => return Err(hull::NO_AREA),
            1..=MAX_POLYGON_VERTICES => {}
            _ => return Err(hull::TOO_MANY_CORNERS),
        }
        check("the radius", radius, if count == 1 { MIN_LENGTH } else { 0.0 }, MAX_LENGTH)?;
        for coordinate in vertices.iter().flat_map(|vertex| [vertex.x, vertex.y]) {
            check("a vertex's offset from its shape's centre", coordinate, -2.0 * MAX_LENGTH, 2.0 * MAX_LENGTH)?;
        }
        let mut geometry = Self::from_raw(center, vertices, &[], radius);
        for i in 0..geometry.normals().len() {
            let corner = |step: usize| Precise::from(vertices[(i + step) % count]);
            let edge = corner(1) - corner(0);
            // Half, because an edge of the least length may have been shortened by rounding.
            if edge.length() < f64::from(MIN_LENGTH) / 2.0 {
                return Err(TOO_SHORT);
            }
            if (2..count).any(|step| edge.cross(corner(step) - corner(0)) <= 0.0) {
                return Err(Error::Degenerate("a polygon's vertices must be convex and counter-clockwise"));
            }
            geometry.normals[i] = edge.right().unit().narrow();
        }
        let centered = match *vertices {
            [only] => only == Vec2::ZERO,
            [a, b] => ((a + b) * 0.5).length() <= CENTER_SLACK,
            _ => geometry.center_depth() >= -CENTER_SLACK,
        };
        if centered { Ok(geometry) } else { Err(Error::Degenerate("a shape's centre must lie in its core")) }
    }

    /// Assembles a geometry from parts that came out of one, without checking them.
    #[inline]
    pub(crate) fn from_raw(center: Vec2, vertices: &[Vec2], normals: &[Vec2], radius: f32) -> Self {
        let padded = |from: &[Vec2]| std::array::from_fn(|i| from.get(i).copied().unwrap_or_default());
        Self { center, radius, count: vertices.len() as u8, vertices: padded(vertices), normals: padded(normals) }
    }

    /// The same core about another centre, and with another rounding.
    #[inline]
    pub(crate) fn about_center(&self, center: Vec2, radius: f32) -> Self {
        Self { center, radius, ..*self }
    }

    /// This shape about zero, with each vertex and normal replaced.
    #[inline]
    pub(super) fn mapped(mut self, vertex: impl Fn(Vec2) -> Vec2, normal: impl Fn(Vec2) -> Vec2) -> Self {
        for index in 0..self.count.into() {
            (self.vertices[index], self.normals[index]) = (vertex(self.vertices[index]), normal(self.normals[index]));
        }
        Self { center: Vec2::ZERO, ..self }
    }

    /// The hull of points that are known to be in range.
    pub(super) fn hull_of(points: &mut [Precise]) -> Result<Self> {
        let corners = hull::corners(points)?;
        let mut moments = Moments::default();
        for pair in corners[1..].windows(2) {
            moments.add_triangle(pair[0] - corners[0], pair[1] - corners[0]);
        }
        Self::about(corners[0] + moments.centroid(), &corners)
    }

    /// The shape with the given corners in the body's frame, and no radius.
    fn about(centroid: Precise, corners: &[Precise]) -> Result<Self> {
        let center = centroid.narrow();
        let mut vertices = [Vec2::ZERO; MAX_POLYGON_VERTICES];
        for (vertex, &corner) in vertices.iter_mut().zip(corners) {
            *vertex = (corner - center.into()).narrow();
        }
        Self::from_parts(center, &vertices[..corners.len()], 0.0)
    }

    /// The distance from the centre to the farthest vertex of the core.
    pub(crate) fn core_reach(&self) -> f32 {
        self.vertices().iter().fold(0.0, |most, &vertex| max(most, vertex.dot(vertex))).sqrt()
    }

    /// The radius of the largest circle about the centre that lies in the shape, rounding included.
    pub(crate) fn inner_radius(&self) -> f32 {
        self.radius + if self.count < 3 { 0.0 } else { max(self.center_depth(), 0.0) }
    }

    /// The distance from the centre to a polygon's nearest edge.
    pub(super) fn center_depth(&self) -> f32 {
        self.vertices().iter().zip(self.normals()).fold(f32::MAX, |least, (&v, &normal)| min(least, v.dot(normal)))
    }

    /// The middle, relative to the centre, and the half extents of the box around the core.
    pub(crate) fn local_bounds(&self) -> (Vec2, Vec2) {
        let (low, high) = self.extremes(Rotation::IDENTITY);
        ((low + high) * 0.5, (high - low) * 0.5)
    }

    /// The box around the shape, radius included, when its body is at `pose`.
    pub(crate) fn bounds(&self, pose: Pose) -> Aabb {
        let center = pose.to_world(self.center);
        let (low, high) = self.extremes(pose.rotation);
        Aabb { min: center + low, max: center + high }.inflated(self.radius)
    }

    /// The least and greatest coordinates of the turned core, relative to the centre.
    fn extremes(&self, rotation: Rotation) -> (Vec2, Vec2) {
        let first = rotation * self.vertices[0];
        self.vertices()[1..].iter().fold((first, first), |(low, high), &vertex| {
            let Vec2 { x, y } = rotation * vertex;
            (Vec2::new(min(low.x, x), min(low.y, y)), Vec2::new(max(high.x, x), max(high.y, y)))
        })
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Geometry")
            .field("center", &self.center)
            .field("vertices", &self.vertices())
            .field("radius", &self.radius)
            .finish()
    }
}

/// Accepts a point of a body's frame that is within the limits, and clears its negative zeros.
pub(super) fn check_point(point: Vec2) -> Result<Precise> {
    let coordinate = |value| check("a coordinate of a shape", value, -MAX_LENGTH, MAX_LENGTH);
    Ok(Vec2::new(coordinate(point.x)? + 0.0, coordinate(point.y)? + 0.0).into())
}

#[cfg(test)]
mod tests;
