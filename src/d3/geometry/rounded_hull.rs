//! The mass of a hull that is grown by a radius.
//!
//! As in Steiner's formula for its volume, it is the hull itself, a prism on each face, a wedge of a cylinder along each edge,
//! and at each vertex a sector of a ball. The moments of each have a closed form.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use super::hull::Polyhedron;
use super::mass::{Mass, tensor};
use super::precise::{Precise, area};
use crate::d3::math::Vec3;

/// The integrals of 1, p and p pᵀ over a solid.
#[derive(Default)]
struct Moments {
    volume: f64,
    first: Precise,
    second: [[f64; 3]; 3],
}

impl Moments {
    /// Adds `scale` times the symmetric part of a bᵀ to the second.
    fn add_outer(&mut self, scale: f64, Precise(a): Precise, Precise(b): Precise) {
        self.second = tensor(|i, j| self.second[i][j] + 0.5 * scale * (a[i] * b[j] + a[j] * b[i]));
    }

    /// Adds a part that has this `first` moment about a `pivot`, but not its second moment about that.
    fn add_about(&mut self, pivot: Precise, volume: f64, first: Precise) {
        (self.volume, self.first) = (self.volume + volume, self.first + pivot * volume + first);
        self.add_outer(1.0, pivot, pivot * volume + first * 2.0);
    }

    fn add_prism(&mut self, corners @ [a, b, c]: [Precise; 3], rise: Precise) {
        let (volume, middle) = (0.5 * area(corners).dot(rise), (a + b + c) * (1.0 / 3.0));
        self.add_about(middle + rise * 0.5, volume, Precise::default());
        for spread in [a - middle, b - middle, c - middle, rise] {
            self.add_outer(volume / 12.0, spread, spread);
        }
    }

    /// Adds the wedge between the `normals` of an edge's two faces, and the part that the edge has in the first moments of
    /// the sectors at its ends.
    fn add_wedge(&mut self, [from, to]: [Precise; 2], normals @ [one, two]: [Precise; 2], radius: f64) {
        let (edge, along) = (to - from, (to - from).direction());
        let (angle, length, cube) =
            (libm::atan2(one.cross(two).dot(along), one.dot(two)), edge.length(), radius * radius * radius);
        let volume = 0.5 * angle * radius * radius * length;
        self.add_about((from + to) * 0.5, volume, (two - one).cross(along) * (length * cube / 3.0));
        self.add_outer(volume / 12.0, edge, edge);
        // Along an arc, the integral of n nᵀ is half its angle times the projection on its plane, and a term for each end.
        let scale = length * cube * radius / 8.0;
        for across in [one, along.cross(one)] {
            self.add_outer(scale * angle, across, across);
        }
        for (normal, sign) in normals.into_iter().zip([1.0, -1.0]) {
            self.add_outer(scale * sign, normal, along.cross(normal));
        }
        // Over a spherical polygon, the integral of n is half the sum of its sides' angles times their inward normals.
        for (vertex, inwards) in [(from, -1.0), (to, 1.0)] {
            self.add_about(vertex, 0.0, along * (inwards * angle * cube * radius / 8.0));
        }
    }

    fn mass(&self) -> Mass {
        let center = self.first * (1.0 / self.volume);
        let second = tensor(|i, j| self.second[i][j] - self.volume * center.0[i] * center.0[j]);
        let trace = second[0][0] + second[1][1] + second[2][2];
        Mass { mass: self.volume, center, inertia: tensor(|i, j| if i == j { trace } else { 0.0 } - second[i][j]) }
    }
}

impl Polyhedron {
    /// That of all within `radius` of it, at a density of one.
    pub fn rounded_mass(&self, radius: f32) -> Mass {
        let (radius, mut shell, mut open_edges) = (f64::from(radius), Moments::default(), BTreeMap::new());
        // A sector's solid angle is what the angles of the faces at its vertex fall short of a full turn.
        let sector = radius * radius * radius / 3.0;
        self.vertices().for_each(|vertex| shell.add_about(vertex.into(), TAU * sector, Precise::default()));
        for triangle in &self.triangles {
            let (corners, normal) = (triangle.map(Precise::from), self.normal_of(triangle));
            shell.add_prism(corners, normal * radius);
            for [own, next, last] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
                let (one, two) = (corners[next] - corners[own], corners[last] - corners[own]);
                let angle = libm::atan2(one.cross(two).length(), one.dot(two));
                shell.add_about(corners[own], -angle * sector, Precise::default());
                let [from, to] = [own, next].map(|corner| corners[corner].0.map(f64::to_bits));
                match open_edges.remove(&[to, from]) {
                    Some(beyond) => shell.add_wedge([corners[own], corners[next]], [normal, beyond], radius),
                    None => drop(open_edges.insert([from, to], normal)),
                }
            }
        }
        // The sectors make up one ball.
        for axis in [Vec3::X, Vec3::Y, Vec3::Z] {
            shell.add_outer(0.8 * PI * sector * radius * radius, axis.into(), axis.into());
        }
        let mut sum = self.mass;
        sum.add(&shell.mass());
        sum
    }

    /// The normal of the face that a triangle lies in. That of a sliver itself would be all rounding error.
    fn normal_of(&self, triangle: &[Vec3; 3]) -> Precise {
        let sum = triangle[0] + triangle[1] + triangle[2];
        let depth = |plane: &[f32; 4]| 3.0 * plane[3] - Vec3::of(*plane).dot(sum);
        let nearest = self.planes().iter().min_by(|a, b| depth(a).total_cmp(&depth(b)));
        Precise::from(Vec3::of(nearest.copied().unwrap_or_default())).direction()
    }
}
