//! How far a shape reaches, in its own frame. Every convex one is a *core*, grown by a radius.

use super::hull::Polyhedron;
use super::revolved::Revolved;
use super::shape::{Form, Geometry};
use crate::base::float::{max, min};
use crate::d3::math::Vec3;

impl Geometry {
    /// Whether its core is grown by a radius. That of a sphere is a point, and that of a capsule a segment.
    pub(crate) fn is_round(&self) -> bool {
        self.radius > 0.0
    }

    /// Its core, if it is a hull.
    #[inline]
    pub(crate) fn polyhedron(&self) -> Option<&Polyhedron> {
        if let Form::Hull(polyhedron) = &self.form { Some(polyhedron) } else { None }
    }

    /// Its core, if it is a cylinder or a cone.
    #[inline]
    pub(crate) fn revolved(&self) -> Option<Revolved> {
        match self.form {
            Form::Cylinder => Some(Revolved { half_length: self.half.x, radii: [self.half.y; 2] }),
            Form::Cone => Some(Revolved { half_length: self.half.x, radii: [self.half.y, 0.0] }),
            _ => None,
        }
    }

    /// No point of it is farther than this from its centre.
    pub(crate) fn reach(&self) -> f32 {
        self.radius
            + match &self.form {
                Form::Hull(hull) => hull.vertices().map(Vec3::length).fold(0.0, max),
                Form::Cylinder | Form::Cone => Vec3 { z: 0.0, ..self.half }.length(),
                _ => self.half.length(),
            }
    }

    /// The radius of a sphere about its centre that fits in it.
    pub(crate) fn inner_radius(&self) -> f32 {
        let Vec3 { x, y, z } = self.half;
        self.radius
            + match (self.polyhedron(), self.revolved()) {
                (Some(hull), _) => hull.planes().iter().map(|plane| plane[3]).fold(f32::MAX, min),
                (_, Some(revolved)) => -revolved.distance(Vec3::ZERO).0,
                _ => min(x, min(y, z)),
            }
    }

    /// The outward normal and the distance of each face of a box or a hull that is not rounded.
    #[inline]
    pub(crate) fn planes(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let Vec3 { x, y, z } = self.half;
        let sides = [(Vec3::X, x), (-Vec3::X, x), (Vec3::Y, y), (-Vec3::Y, y), (Vec3::Z, z), (-Vec3::Z, z)];
        let (count, planes) = match &self.form {
            Form::Cuboid if !self.is_round() => (sides.len(), &[][..]),
            Form::Hull(hull) if !self.is_round() => (0, hull.planes()),
            _ => (0, &[][..]),
        };
        sides.into_iter().take(count).chain(planes.iter().map(|&plane| (Vec3::of(plane), plane[3])))
    }

    /// The point of a convex shape's core that lies farthest in a direction.
    pub(crate) fn support(&self, direction: Vec3) -> Vec3 {
        let (Vec3 { x, y, z }, farther) =
            (self.half, |a: Vec3, b: Vec3| if (b - a).dot(direction) > 0.0 { b } else { a });
        match (self.polyhedron(), self.revolved()) {
            (Some(hull), _) => hull.vertices().reduce(farther).unwrap_or_default(),
            (_, Some(revolved)) => farther(revolved.rim(0, direction), revolved.rim(1, direction)),
            _ => Vec3::new(x.copysign(direction.x), y.copysign(direction.y), z.copysign(direction.z)),
        }
    }

    /// How far a convex shape reaches from its centre along a unit vector.
    pub(crate) fn extent(&self, direction: Vec3) -> f32 {
        self.support(direction).dot(direction) + self.radius
    }
}
