//! The ground: stretches of grass, which in the hardcore task alternate with obstacles.

use talux::{Position, Vec2};

use crate::ground::{Block, Ground};
use crate::random::Random;

/// The pitch of the grid, in metres.
const CELL: f64 = 14.0 / 30.0;
const POINTS: usize = 200;
/// How many points at the start are flat.
const FLAT_POINTS: usize = 20;
/// The height of those, to which the grass tends to return.
const LEVEL: f64 = 400.0 / 30.0 / 4.0;
/// The width of a stair and the depth of a pit, in cells.
const TREAD: i32 = 4;
const PIT_DEPTH: f64 = 4.0;

/// The point of the ground on which the robot starts.
pub(super) const START: Position = Position::new(0.5 * FLAT_POINTS as f64 * CELL, LEVEL);
/// The episode ends when the hull has passed this.
pub(super) const FINISH: f64 = (POINTS - 10) as f64 * CELL;

/// Lays the ground out from left to right.
struct Surveyor<'a> {
    random: &'a mut Random,
    heights: Vec<f64>,
    blocks: Vec<Block>,
    /// How much the grass rises from one point to the next.
    slope: f64,
}

pub(super) fn survey(random: &mut Random, hardcore: bool) -> Ground {
    let mut surveyor = Surveyor { random, heights: vec![LEVEL; FLAT_POINTS], blocks: Vec::new(), slope: 0.0 };
    let mut was_grass = true;
    // A stretch that ends exactly at the last point still draws the plan of the next.
    while surveyor.heights.len() <= POINTS {
        let length = surveyor.random.integer(5, 10);
        let obstacle = (hardcore && was_grass).then(|| surveyor.random.integer(0, 3));
        was_grass = obstacle.is_none();
        match obstacle {
            _ if surveyor.heights.len() == POINTS => break,
            None => surveyor.grass(length),
            Some(0) => surveyor.stump(),
            Some(1) => surveyor.stairs(),
            Some(_) => surveyor.pit(),
        }
    }
    let heights = surveyor.heights[..POINTS].iter().map(|&height| height as f32).collect();
    Ground { cell: CELL as f32, heights, blocks: surveyor.blocks }
}

impl Surveyor<'_> {
    fn height(&self) -> f64 {
        self.heights[self.heights.len() - 1]
    }

    /// Adds points at these heights above the last one, in cells.
    fn extend(&mut self, rises: impl Iterator<Item = f64>) {
        let base = self.height();
        self.heights.extend(rises.map(|rise| base + rise * CELL));
    }

    /// Adds a block. Its lower left corner counts from the next point, and both that and its size are in cells.
    fn block(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2]) {
        let corner = |x: f64, y: f64| {
            Vec2::new(((self.heights.len() as f64 + x) * CELL) as f32, (self.height() + y * CELL) as f32)
        };
        self.blocks.push(Block { low: corner(x, y), high: corner(x + width, y + height) });
    }

    /// One level cell, and then a slope that wanders.
    fn grass(&mut self, length: i32) {
        self.heights.push(self.height());
        for _ in 1..length {
            if self.heights.len() < POINTS {
                let back_to_level = f64::from(LEVEL.total_cmp(&self.height()) as i8);
                self.slope = 0.8 * self.slope + 0.01 * back_to_level + self.random.uniform(-1.0, 1.0) / 30.0;
            }
            self.heights.push(self.height() + self.slope);
        }
    }

    fn stump(&mut self) {
        let size = self.random.integer(1, 3);
        self.block([0.0, 0.0], [size.into(); 2]);
        self.extend((0..size).map(|_| 0.0));
    }

    /// The line is a ramp beside the treads.
    fn stairs(&mut self) {
        let rise = if self.random.uniform(0.0, 1.0) > 0.5 { 1 } else { -1 };
        let stairs = self.random.integer(3, 5);
        for stair in 0..stairs {
            self.block([stair * TREAD, stair * rise - 1].map(f64::from), [TREAD.into(), 1.0]);
        }
        let ramp = (1..stairs * TREAD).map(|cell| f64::from(cell * rise - 1) / f64::from(TREAD));
        self.extend([0.0].into_iter().chain(ramp));
    }

    /// A block at each side makes the walls upright.
    fn pit(&mut self) {
        let width = self.random.integer(3, 5);
        for wall in [0, width] {
            self.block([wall.into(), -PIT_DEPTH], [1.0, PIT_DEPTH]);
        }
        self.extend([0.0].into_iter().chain((0..width).map(|_| -PIT_DEPTH)).chain([0.0]));
    }
}
