//! The rays that feel the ground ahead.
//!
//! They are measured against the episode's own description of the ground, since the world holds only what is underfoot.

use talux::{Rotation, Vec2};

use crate::ground::{Block, Ground};
use crate::task::PIXEL;

/// The rays fan out forwards from straight down, this many radians apart.
const RAYS: usize = 10;
const SPACING: f32 = 0.15;
/// Their length, in metres.
const RANGE: f32 = 160.0 * PIXEL;

pub(super) struct Lidar {
    pub rays: [Vec2; RAYS],
    /// The reciprocals of their components.
    inverses: [Vec2; RAYS],
}

impl Lidar {
    pub fn new() -> Self {
        let rays = std::array::from_fn(|index| Rotation::from_angle(SPACING * index as f32) * Vec2::new(0.0, -RANGE));
        Self { rays, inverses: rays.map(|ray| Vec2::new(1.0 / ray.x.max(f32::MIN_POSITIVE), 1.0 / ray.y)) }
    }

    /// The share of its length that each ray has come when it meets the ground, from an `eye` above that.
    pub fn read(&self, ground: &Ground, eye: Vec2) -> [f32; RAYS] {
        let mut fractions = [1.0; RAYS];
        // A flatter ray meets the line no sooner than a steeper one, so one walk along it serves them all.
        let (mut cell, last) = (ground.cell_at(eye.x), ground.cell_at(eye.x + RANGE));
        for (fraction, ray) in fractions.iter_mut().zip(self.rays) {
            let is_passed = |cell: usize| ray.cross(ground.point(cell + 1) - eye) < 0.0;
            let Some(met) = (cell..=last).find(|&cell| !is_passed(cell)) else { break };
            let (start, link) = (ground.point(met) - eye, ground.point(met + 1) - ground.point(met));
            let slant = ray.cross(link).max(f32::MIN_POSITIVE);
            (cell, *fraction) = (met, (start.cross(link) / slant).clamp(0.0, 1.0));
        }
        for &Block { low, high } in ground.blocks_within(eye.x, eye.x + RANGE) {
            let (low, high) = (low - eye, high - eye);
            for (fraction, inverse) in fractions.iter_mut().zip(self.inverses) {
                // Every ray comes in by the left side or the top, and leaves by the right side or the bottom.
                let entry = (low.x * inverse.x).max(high.y * inverse.y);
                if 0.0 <= entry && entry <= (high.x * inverse.x).min(low.y * inverse.y) {
                    *fraction = fraction.min(entry);
                }
            }
        }
        fractions
    }
}
