//! Area, centroid and inertia.

use super::Geometry;
use super::precise::Precise;
use crate::d2::math::Vec2;

/// How much matter a shape or body has, and how it is spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MassData {
    /// The mass, in kilograms.
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    pub center: Vec2,
    /// The rotational inertia about the centre of mass, in kg·m².
    pub inertia: f32,
}

impl MassData {
    /// Mass data from a mass, a centre of mass, and the inertia about that centre.
    pub fn new(mass: f32, center: impl Into<Vec2>, inertia: f32) -> Self {
        Self { mass, center: center.into(), inertia }
    }
}

/// The integrals of 1, p and |p|² over a region, summed piece by piece.
#[derive(Default)]
pub(super) struct Moments {
    pub area: f64,
    first: Precise,
    polar: f64,
}

impl Moments {
    /// Adds the triangle from the origin to `a` to `b`, which counts as negative if it is clockwise.
    pub fn add_triangle(&mut self, a: Precise, b: Precise) {
        let area = a.cross(b) / 2.0;
        self.area += area;
        self.first = self.first + (a + b) * (area / 3.0);
        self.polar += area * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
    }

    /// Adds the region between the origin and an arc about `center`, which runs counter-clockwise through `angle`
    /// from the unit direction `from` to the unit direction `to`: a sector, and a triangle on each of its sides.
    pub fn add_arc(&mut self, center: Precise, radius: f64, from: Precise, to: Precise, angle: f64) {
        self.add_triangle(center + from * radius, center);
        self.add_triangle(center, center + to * radius);
        let area = angle * radius * radius / 2.0;
        let first_about_center = (to - from).right() * (radius * radius * radius / 3.0);
        self.area += area;
        self.first = self.first + center * area + first_about_center;
        self.polar += area * (radius * radius / 2.0 + center.dot(center)) + 2.0 * center.dot(first_about_center);
    }

    /// The integral of the squared distance from the centroid.
    pub fn polar_about_centroid(&self) -> f64 {
        let centroid = self.centroid();
        self.polar - self.area * centroid.dot(centroid)
    }

    /// The centroid, or the origin if there is no area.
    pub fn centroid(&self) -> Precise {
        if self.area > 0.0 { self.first * (1.0 / self.area) } else { Precise::ZERO }
    }
}

/// A piece of a shape's boundary, relative to the shape's centre.
pub(super) enum Piece {
    Line {
        from: Precise,
        to: Precise,
    },
    /// An arc of the shape's radius between two unit directions, counter-clockwise and of at most half a turn.
    Arc {
        center: Precise,
        from: Precise,
        to: Precise,
    },
}

/// The angle between two unit directions, from 0 to π.
pub(super) fn angle_between(from: Precise, to: Precise) -> f64 {
    libm::atan2(from.cross(to).abs(), from.dot(to))
}

impl Geometry {
    /// The mass data of this shape at `density`, in kg/m². Rounded corners are counted exactly.
    pub(crate) fn mass(&self, density: f32) -> MassData {
        let mut moments = Moments::default();
        self.trace(|piece| match piece {
            Piece::Line { from, to } => moments.add_triangle(from, to),
            Piece::Arc { center, from, to } => {
                moments.add_arc(center, self.radius().into(), from, to, angle_between(from, to));
            }
        });
        // The moments are about the shape's own centre, so the parallel-axis term is tiny and cancels nothing.
        let (centroid, density) = (moments.centroid(), f64::from(density));
        MassData {
            mass: (density * moments.area) as f32,
            center: (centroid + self.center().into()).narrow(),
            inertia: (density * moments.polar_about_centroid()) as f32,
        }
    }

    /// Visits the pieces of the boundary, counter-clockwise.
    pub(super) fn trace(&self, mut visit: impl FnMut(Piece)) {
        let (vertices, radius) = (self.vertices(), f64::from(self.radius()));
        let count = vertices.len();
        if count == 1 {
            let (up, down) = (Precise { x: 0.0, y: 1.0 }, Precise { x: 0.0, y: -1.0 });
            visit(Piece::Arc { center: Precise::ZERO, from: down, to: up });
            visit(Piece::Arc { center: Precise::ZERO, from: up, to: down });
            return;
        }
        for i in 0..count {
            let [from, to, next] = [0, 1, 2].map(|step| Precise::from(vertices[(i + step) % count]));
            if radius > 0.0 {
                let normal = (to - from).right().unit();
                visit(Piece::Line { from: from + normal * radius, to: to + normal * radius });
                visit(Piece::Arc { center: to, from: normal, to: (next - to).right().unit() });
            } else {
                visit(Piece::Line { from, to });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::base::error::Result;

    #[track_caller]
    fn assert_mass(shape: Result<Geometry>, mass: f32, center: [f32; 2], inertia: f32, tolerance: f32) {
        let found = shape.unwrap().mass(1.0);
        assert!((found.mass - mass).abs() <= tolerance * mass, "{found:?}");
        assert!((found.center - center.into()).length() <= tolerance, "{found:?}");
        assert!((found.inertia - inertia).abs() <= tolerance * inertia, "{found:?}");
    }

    #[test]
    fn simple_shapes_have_their_textbook_mass() {
        assert_mass(Geometry::circle(2.0), 4.0 * PI, [0.0, 0.0], 8.0 * PI, 1e-6);
        assert_mass(Geometry::rectangle(0.5, 0.5), 1.0, [0.0, 0.0], 1.0 / 6.0, 1e-6);
        assert_mass(Geometry::polygon([[0.0, 0.0], [3.0, 0.0], [0.0, 3.0]]), 4.5, [1.0, 1.0], 4.5, 1e-6);
        assert_mass(Geometry::segment([0.0, 0.0], [2.0, 4.0]), 0.0, [1.0, 2.0], 0.0, 0.0);
    }

    #[test]
    fn a_capsule_is_a_rectangle_and_two_half_discs() {
        // A half disc's centroid is 4r/3π from its flat side.
        let inertia = 4.0 * 8.0 / 12.0 + PI * (0.5 + 1.0 + 2.0 * 4.0 / (3.0 * PI));
        assert_mass(Geometry::capsule([1.0, 0.0], [1.0, 2.0], 1.0), 4.0 + PI, [1.0, 1.0], inertia, 1e-6);
    }

    #[test]
    fn a_shape_far_from_its_body_keeps_its_inertia() {
        let corners = [[-0.36, -0.36], [0.36, -0.36], [0.36, 0.36], [-0.36, 0.36]];
        let far = Geometry::polygon(corners.map(|[x, y]| [x - 15_000.0, y - 15_000.0]));
        assert_mass(far, 0.5184, [-15_000.0; 2], 0.04479, 0.01);
        let moved = Geometry::rectangle(0.36, 0.36).unwrap().translated([-15_000.0; 2]);
        assert_mass(moved, 0.5184, [-15_000.0; 2], 0.044_789_76, 1e-6);
    }
}
