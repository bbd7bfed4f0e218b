//! A shape as the renderer sees it, and the triangles of its surface.

use std::f32::consts::{FRAC_PI_2, TAU};

use talux::d3::{Geometry, GeometryKind, Pose, Position, Rotation, Vec3};

use super::raster::{Raster, Vertex};
use crate::render::palette::Rgb;

/// A shape, placed relative to the camera's eye.
pub struct Solid<'a> {
    geometry: &'a Geometry,
    center: Vec3,
    rotation: Rotation,
    /// Those of a box that holds it. Bit `axis` of a corner's index says on which side of that axis it is.
    pub corners: [Vec3; 8],
    pub color: Rgb,
    pub is_dynamic: bool,
}

/// The corners of each face of a box, counter-clockwise from outside.
const FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// The ends of the twelve edges of a box whose corners are numbered as a [`Solid`]'s are.
pub fn box_edges(corners: [Vec3; 8]) -> impl Iterator<Item = [Vec3; 2]> {
    let ends = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit]));
    ends.filter(|[from, to]| from != to).map(move |ends| ends.map(|end| corners[end]))
}

impl<'a> Solid<'a> {
    pub fn new(geometry: &'a Geometry, body: Pose, eye: Position, color: Rgb, is_dynamic: bool) -> Self {
        let (center, rotation) = (body.to_world(geometry.center()) - eye, body.rotation * geometry.rotation());
        let half = <[f32; 3]>::from(geometry.half_extents()).map(|half| half + geometry.radius());
        let corner = |index: usize| [0, 1, 2].map(|axis| if index >> axis & 1 == 0 { -half[axis] } else { half[axis] });
        let corners = std::array::from_fn(|index| center + rotation * Vec3::from(corner(index)));
        Self { geometry, center, rotation, corners, color, is_dynamic }
    }

    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// Whether it is a wall or a lid that shuts `inside` off from `outside`: a box that is not dynamic, has one of the
    /// points squarely before one of its two largest faces, and has the other beyond the opposite face.
    pub fn walls_off(&self, inside: Vec3, outside: Vec3) -> bool {
        if self.is_dynamic || self.geometry.kind() != GeometryKind::Cuboid {
            return false;
        }
        let half = <[f32; 3]>::from(self.geometry.half_extents());
        let [inside, outside] =
            [inside, outside].map(|point| <[f32; 3]>::from(self.rotation.inverse() * (point - self.center)));
        let thinnest = half.into_iter().fold(f32::MAX, f32::min);
        (0..3).filter(|&axis| half[axis] == thinnest).any(|axis| {
            let is_square_on = (0..3).all(|other| (inside[other].abs() > half[other]) == (other == axis));
            is_square_on && outside[axis] * inside[axis].signum() < -half[axis]
        })
    }

    /// Draws its surface. `focal_length` is that of the camera, which decides how finely a round shape is divided.
    pub fn draw(&self, raster: &mut Raster, focal_length: f32, plot: &mut impl FnMut(usize, Vec3)) {
        if raster.misses(&self.corners) {
            return;
        }
        let mut flat = |raster: &mut Raster, [a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a).normalized().unwrap_or(Vec3::Y);
            raster.triangle([a, b, c].map(|corner| raster.lens.vertex(corner, normal)), plot);
        };
        let kind = self.geometry.kind();
        match kind {
            _ if self.geometry.radius() > 0.0 => self.draw_round(raster, focal_length, plot),
            GeometryKind::Cuboid => {
                for [a, b, c, d] in FACES.map(|face| face.map(|corner| self.corners[corner])) {
                    flat(raster, [a, b, c]);
                    flat(raster, [a, c, d]);
                }
            }
            _ => {
                for corners in self.geometry.triangles() {
                    let [a, b, c] = corners.map(|corner| self.center + self.rotation * corner);
                    flat(raster, [a, b, c]);
                    // A mesh need not be closed, so its back can be seen.
                    if kind == GeometryKind::Mesh {
                        flat(raster, [c, b, a]);
                    }
                }
            }
        }
    }

    /// A round shape is a sphere of rings about its own x axis, whose eighths have moved apart to the corners of its core.
    /// Bands join them, and the last ring on each side is closed by a flat end.
    fn draw_round(&self, raster: &mut Raster, focal_length: f32, plot: &mut impl FnMut(usize, Vec3)) {
        /// The most that a chord may fall short of its arc, in pixels.
        const TOLERANCE: f32 = 0.15;
        const MOST_RINGS: usize = 24;
        let (radius, half) = (self.geometry.radius(), self.geometry.half_extents());
        let pixels = focal_length * radius / (self.center.length() - half.length()).max(radius);
        // A chord across an angle θ falls short by r θ² / 8.
        let rings = ((FRAC_PI_2 * (pixels / (8.0 * TOLERANCE)).sqrt()).ceil() as usize).clamp(2, MOST_RINGS);
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| self.rotation * axis);
        let spoke = |(quarter, index): (usize, usize)| {
            let (sin, cos) = libm::sincosf(TAU * (quarter * rings + index) as f32 / (4 * rings) as f32);
            let (up, across) = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)][quarter];
            (y * (up * half.y) + z * (across * half.z), y * cos + z * sin)
        };
        let quarters = (0..4).flat_map(|quarter| (0..=rings).map(move |index| (quarter, index)));
        let spokes: Vec<_> = quarters.chain([(0, 0)]).map(spoke).collect();
        let latitudes = (0..=rings).rev().map(|ring| (-1.0, ring)).chain((0..=rings).map(|ring| (1.0, ring)));
        let mut before: Vec<Vertex> = Vec::new();
        for (side, ring) in latitudes {
            let (sin, cos) = libm::sincosf(FRAC_PI_2 * ring as f32 / rings as f32);
            let vertex = |&(corner, spoke): &(Vec3, Vec3)| {
                let normal = x * (side * sin) + spoke * cos;
                raster.lens.vertex(self.center + x * (side * half.x) + corner + normal * radius, normal)
            };
            let next: Vec<_> = spokes.iter().map(vertex).collect();
            for (lower, upper) in before.windows(2).zip(next.windows(2)) {
                raster.triangle([lower[0], lower[1], upper[1]], plot);
                raster.triangle([lower[0], upper[1], upper[0]], plot);
            }
            if ring == rings {
                let [a, b, c, d] =
                    [0, 1, 2, 3].map(|quarter| next[(rings + 1) * if side > 0.0 { quarter } else { 3 - quarter }]);
                raster.triangle([a, b, c], plot);
                raster.triangle([a, c, d], plot);
            }
            before = next;
        }
    }
}
