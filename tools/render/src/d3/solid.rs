//! A shape as the renderer sees it, and the triangles of its surface.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use talux::d3::{Geometry, GeometryKind, Pose, Position, Rotation, Vec3};

use super::raster::{Raster, Vertex};
use crate::Quality;
use crate::palette::Rgb;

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

/// How finely round shapes are divided.
#[derive(Clone, Copy)]
pub struct Detail {
    /// That of the camera.
    focal_length: f32,
    /// The most that a chord may fall short of its arc, in pixels.
    tolerance: f32,
    /// To a quarter of a circle.
    fewest_chords: usize,
}

impl Detail {
    pub fn new(quality: Quality, focal_length: f32) -> Self {
        match quality {
            Quality::Draft => Self { focal_length, tolerance: 0.8, fewest_chords: 1 },
            Quality::Fine => Self { focal_length, tolerance: 0.15, fewest_chords: 2 },
        }
    }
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

    /// Draws its surface.
    pub fn draw(&self, raster: &mut Raster, detail: Detail, plot: &mut impl FnMut(usize, Vec3)) {
        if raster.misses(&self.corners) {
            return;
        }
        let (kind, radius) = (self.geometry.kind(), self.geometry.radius());
        match kind {
            GeometryKind::Cylinder | GeometryKind::Cone => self.draw_revolved(raster, detail, plot),
            GeometryKind::Hull if radius > 0.0 => {
                // Its faces move outwards, and a capsule fills the gap along each edge.
                for corners in self.geometry.triangles() {
                    let [a, b, c] = corners.map(|corner| self.center + self.rotation * corner);
                    let outwards = (b - a).cross(c - a).normalized().unwrap_or_default() * radius;
                    draw_flat(raster, [a, b, c].map(|corner| corner + outwards), plot);
                    for (from, to) in [(a, b), (b, c), (c, a)] {
                        let is_first_of_two = <[f32; 3]>::from(from) < to.into();
                        if let Some(along) = (to - from).normalized().filter(|_| is_first_of_two) {
                            let (center, rotation) = ((from + to) * 0.5, Rotation::between(Vec3::X, along));
                            let half = Vec3::X * (0.5 * (to - from).length());
                            Self { center, rotation, ..*self }.draw_round(half, raster, detail, plot);
                        }
                    }
                }
            }
            _ if radius > 0.0 => self.draw_round(self.geometry.half_extents(), raster, detail, plot),
            GeometryKind::Cuboid => {
                for [a, b, c, d] in FACES.map(|face| face.map(|corner| self.corners[corner])) {
                    draw_flat(raster, [a, b, c], plot);
                    draw_flat(raster, [a, c, d], plot);
                }
            }
            _ => {
                for corners in self.geometry.triangles() {
                    let [a, b, c] = corners.map(|corner| self.center + self.rotation * corner);
                    if raster.misses(&[a, b, c]) {
                        continue;
                    }
                    draw_flat(raster, [a, b, c], plot);
                    // A mesh need not be closed, so its back can be seen.
                    if kind == GeometryKind::Mesh {
                        draw_flat(raster, [c, b, a], plot);
                    }
                }
            }
        }
    }

    /// The chords that a quarter of a circle is drawn with, if it has this `radius` about a core of these `half` extents.
    fn chords(&self, radius: f32, half: Vec3, detail: Detail) -> usize {
        const MOST_CHORDS: usize = 24;
        let pixels = detail.focal_length * radius / (self.center.length() - half.length()).max(radius);
        // A chord across an angle θ falls short by r θ² / 8.
        ((FRAC_PI_2 * (pixels / (8.0 * detail.tolerance)).sqrt()).ceil() as usize)
            .clamp(detail.fewest_chords, MOST_CHORDS)
    }

    /// A cylinder or a cone is its outline, turned about its own x axis. The normal turns from one end's to the side's about
    /// the first rim, and on to the other end's about the second.
    fn draw_revolved(&self, raster: &mut Raster, detail: Detail, plot: &mut impl FnMut(usize, Vec3)) {
        let (rounding, half) = (self.geometry.radius(), self.geometry.half_extents());
        let top = if self.geometry.kind() == GeometryKind::Cone { 0.0 } else { half.y };
        let side = libm::atan2f(2.0 * half.x, half.y - top);
        let (spokes, steps) = (4 * self.chords(half.y + rounding, half, detail), self.chords(rounding, half, detail));
        let arc = |x: f32, radius: f32, from: f32, to: f32| {
            (0..=steps).map(move |step| (x, radius, from + (to - from) * step as f32 / steps as f32))
        };
        let rims = arc(-half.x, half.y, PI, side).chain(arc(half.x, top, side, 0.0));
        let mut before: Vec<Vertex> = Vec::new();
        for (x, radius, angle) in [(-half.x, 0.0, PI)].into_iter().chain(rims).chain([(half.x, 0.0, 0.0)]) {
            let (outwards, forwards) = libm::sincosf(angle);
            let vertex = |index: usize| {
                let (sin, cos) = libm::sincosf(TAU * (index % spokes) as f32 / spokes as f32);
                let normal = self.rotation * Vec3::new(forwards, outwards * cos, outwards * sin);
                let core = self.center + self.rotation * Vec3::new(x, radius * cos, radius * sin);
                raster.lens.vertex(core + normal * rounding, normal)
            };
            let next: Vec<_> = (0..=spokes).map(vertex).collect();
            draw_band(raster, &before, &next, plot);
            before = next;
        }
    }

    /// A round shape is a sphere of rings about its own x axis, whose eighths have moved apart to the corners of its core.
    /// Bands join them, and the last ring on each side is closed by a flat end.
    fn draw_round(&self, half: Vec3, raster: &mut Raster, detail: Detail, plot: &mut impl FnMut(usize, Vec3)) {
        let radius = self.geometry.radius();
        let rings = self.chords(radius, half, detail);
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
            draw_band(raster, &before, &next, plot);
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

fn draw_flat(raster: &mut Raster, [a, b, c]: [Vec3; 3], plot: &mut impl FnMut(usize, Vec3)) {
    let normal = (b - a).cross(c - a).normalized().unwrap_or(Vec3::Y);
    raster.triangle([a, b, c].map(|corner| raster.lens.vertex(corner, normal)), plot);
}

/// Joins one ring of vertices to the next along the axis.
fn draw_band(raster: &mut Raster, lower: &[Vertex], upper: &[Vertex], plot: &mut impl FnMut(usize, Vec3)) {
    for (lower, upper) in lower.windows(2).zip(upper.windows(2)) {
        raster.triangle([lower[0], lower[1], upper[1]], plot);
        raster.triangle([lower[0], upper[1], upper[0]], plot);
    }
}
