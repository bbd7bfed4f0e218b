//! The forms of 2D colliders, and what a transform makes of them.

use std::f32::consts::TAU;

use bevy_math::{DAffine2, DAffine3, DVec2, Vec2, Vec3Swizzles};
use talux::{Error, Geometry, Result, Rotation, Shape, split_concave};

use super::Collider;
use crate::base::frame::{ROUNDING, is_alike};

/// The straight sides that stand for a whole turn of a curve. They are within 0.5% of its radius.
const SIDES_PER_TURN: f32 = 32.0;

impl Collider {
    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Geometry::circle(radius).into()
    }

    /// A rectangle of this whole width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Geometry::rectangle(width / 2.0, height / 2.0).into()
    }

    /// A line segment, which is solid on both sides and has no mass.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Geometry::segment(a.to_array(), b.to_array()).into()
    }

    /// A path of segments through these points.
    pub fn polyline(points: &[Vec2]) -> Self {
        let pairs = points.windows(2).filter(|pair| pair[0] != pair[1]);
        Self::of_parts(pairs.map(|pair| Geometry::segment(pair[0].to_array(), pair[1].to_array())).collect())
    }

    /// The convex hull of these points, which must have three to eight corners.
    pub fn convex_hull(points: &[Vec2]) -> Self {
        Geometry::polygon(points.iter().map(Vec2::to_array)).into()
    }

    /// The inside of a closed outline, which may be concave and have many corners.
    pub fn polygon(outline: &[Vec2]) -> Self {
        Self::of_parts(split_concave(outline.iter().map(Vec2::to_array)))
    }
}

/// Adds to `parts` what `placement` makes of a geometry in the plane.
pub fn place(geometry: &Geometry, placement: &DAffine3, parts: &mut Vec<Geometry>) -> Result<()> {
    let (x, y) = (placement.matrix3.x_axis.xy(), placement.matrix3.y_axis.xy());
    let map = DAffine2::from_cols(x, y, placement.translation.xy());
    let moved =
        |point: talux::Vec2| map.transform_point2(DVec2::new(point.x.into(), point.y.into())).as_vec2().to_array();
    let keeps_circles = is_alike(x.length(), y.length()) && x.dot(y).abs() <= ROUNDING * x.length_squared();
    if keeps_circles && is_alike(x.length(), 1.0) && x.perp_dot(y) > 0.0 {
        let turn = Rotation { cos: x.x as f32, sin: x.y as f32 };
        parts.push(geometry.rotated(turn)?.translated(map.translation.as_vec2().to_array())?);
    } else if keeps_circles || geometry.radius() == 0.0 {
        let radius = geometry.radius() * x.length() as f32;
        let core: Vec<_> = geometry.vertices().iter().map(|&vertex| moved(geometry.center() + vertex)).collect();
        parts.push(match core[..] {
            [center] => Geometry::circle(radius)?.translated(center)?,
            [a, b] if radius == 0.0 => Geometry::segment(a, b)?,
            [a, b] => Geometry::capsule(a, b, radius)?,
            _ if radius == 0.0 => Geometry::polygon(core)?,
            _ => Geometry::polygon(core)?.rounded(radius)?,
        });
    } else if map.matrix2.determinant() == 0.0 {
        return Err(Error::Degenerate("its scale leaves it no area"));
    } else {
        parts.extend(split_concave(boundary(geometry).into_iter().map(moved))?);
    }
    Ok(())
}

/// Points on its surface, counter-clockwise: an arc about each vertex, from the normal before it to the one after.
fn boundary(geometry: &Geometry) -> Vec<talux::Vec2> {
    let (radius, normals, mut points) = (geometry.radius(), geometry.normals(), Vec::new());
    for (index, &vertex) in geometry.vertices().iter().enumerate() {
        let (from, angle) = match normals.get(index) {
            Some(&to) => {
                let from = normals[(index + normals.len() - 1) % normals.len()];
                (from, Rotation { cos: from.dot(to), sin: from.cross(to).abs() }.angle())
            }
            None => (talux::Vec2::new(1.0, 0.0), TAU),
        };
        let sides = if radius == 0.0 { 0 } else { (angle / TAU * SIDES_PER_TURN).ceil() as usize };
        let count = if normals.is_empty() { sides } else { sides + 1 };
        let turn = |side: usize| Rotation::from_angle(angle * side as f32 / sides.max(1) as f32);
        points.extend((0..count).map(|side| geometry.center() + vertex + turn(side) * from * radius));
    }
    points
}

/// Gives `line` the lines that show a shape, in its body's frame.
pub fn outline(shape: &Shape, line: &mut dyn FnMut(talux::Vec2, talux::Vec2)) {
    let geometry = shape.geometry();
    let points = boundary(&geometry);
    points.iter().zip(points.iter().cycle().skip(1)).for_each(|(&a, &b)| line(a, b));
    if geometry.normals().is_empty() {
        // A spoke, without which a circle would not be seen to turn.
        line(geometry.center(), points[0]);
    }
}
