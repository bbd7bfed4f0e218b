//! The sun, the sky, and the shadows that the sun casts.

use talux::d3::Vec3;

use super::camera::{Axes, Projection};
use super::raster::{Lens, Raster};
use super::solid::{Detail, Solid};
use crate::framing::Area;

/// The strength of a colour on a surface that faces down, and what facing the sky, the camera and the sun each add.
const DARKEST: f32 = 0.22;
const SKY: f32 = 0.2;
const FILL: f32 = 0.14;
const SUN: f32 = 0.56;

/// The side of the shadow map has at most this many samples.
const MOST_SAMPLES: usize = 3072;

pub struct Light {
    to_sun: Vec3,
    to_camera: Vec3,
    /// The nearness to the sun, in metres, of whatever it shines on.
    shadows: Raster,
    /// The width of one of its samples, in metres.
    grain: f32,
}

impl Light {
    /// A sun over the camera's left shoulder, with shadows all over `area`, which is about `samples` wide to it.
    pub fn new(camera: &Projection, area: Area<3>, samples: usize) -> Self {
        let behind = camera.axes.right.cross(Vec3::Y);
        let axes = Axes::looking_along(camera.axes.right * 0.55 - Vec3::Y - behind * 0.35);
        let center = talux::d3::Position::from(area.center()) - camera.eye;
        let diameter = area.size().iter().map(|side| side * side).sum::<f64>().sqrt() as f32;
        let side = samples.clamp(2, MOST_SAMPLES);
        let grain = diameter / side as f32;
        let (across, down, middle) = (axes.right * grain.recip(), axes.up * -grain.recip(), 0.5 * side as f32);
        let offsets = [middle - across.dot(center), middle - down.dot(center), 1.0, axes.forward.dot(center)];
        let lens = Lens { across, down, divisor: Vec3::ZERO, closeness: -axes.forward, offsets, near: 0.0 };
        Self { to_sun: -axes.forward, to_camera: -camera.axes.forward, shadows: Raster::new(lens, [side; 2]), grain }
    }

    /// Finds the shadows of `solids`. A wall that would leave `heart` in the dark casts none.
    pub fn cast<'a>(&mut self, solids: impl Iterator<Item = &'a Solid<'a>>, heart: Option<Vec3>, detail: Detail) {
        /// Farther than any shape reaches, in metres.
        const SUN_DISTANCE: f32 = 1e7;
        for solid in solids {
            if !heart.is_some_and(|heart| solid.walls_off(heart, heart + self.to_sun * SUN_DISTANCE)) {
                solid.draw(&mut self.shadows, detail, &mut |_, _| {});
            }
        }
    }

    /// How much of its colour a surface shows at this point, up to 1.
    pub fn strength(&self, point: Vec3, normal: Vec3) -> f32 {
        let facing = normal.dot(self.to_sun);
        let sun = if facing > 0.0 { facing * self.sunlit(point, normal) } else { 0.0 };
        (DARKEST + SKY * 0.5 * (1.0 + normal.y) + FILL * normal.dot(self.to_camera).max(0.0) + SUN * sun).min(1.0)
    }

    /// The share of the four samples around a point that find nothing between it and the sun, weighted by nearness.
    fn sunlit(&self, point: Vec3, normal: Vec3) -> f32 {
        // Those samples are up to √2 grains away, so from the surface itself a slope would shadow its own points.
        let lifted = self.shadows.lens.vertex(point + normal * (1.5 * self.grain), normal);
        let ([x, y], side) = ([lifted.x, lifted.y].map(|place| place as f32 - 0.5), self.shadows.size[0]);
        if ![x, y].iter().all(|place| (0.0..(side - 1) as f32).contains(place)) {
            return 1.0;
        }
        let (column, row) = (x as usize, y as usize);
        let lit = |column: usize, row: usize| f32::from(lifted.z as f32 >= self.shadows.nearness[row * side + column]);
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let [upper, lower] = [row, row + 1].map(|row| mix(lit(column, row), lit(column + 1, row), x - column as f32));
        mix(upper, lower, y - row as f32)
    }
}
