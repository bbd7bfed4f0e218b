//! A block of water collapses in a tank twice as long as itself.

use serde::{Deserialize, Serialize};

use crate::scene::Point;
use crate::{Job, Result, ends_a_part, seconds};

/// The distance between particles at rest, in metres.
pub const SPACING: f32 = 0.1;
/// In m/s².
pub const GRAVITY: f32 = 10.0;
/// The length of a frame, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// A world of particles.
pub trait Liquid {
    /// Moves on by [`DT`].
    fn step(&mut self) -> Result<()>;

    fn positions(&self) -> Vec<Point>;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct DamBreak {
    pub columns: u32,
    pub rows: u32,
    pub workers: usize,
    pub frames: u32,
    /// How many times to report the positions, evenly through the frames and last at their end.
    pub moments: u32,
    /// Talux's setting for its stiffness, in m/s.
    pub sound_speed: Option<f32>,
    /// How many steps Salva takes in a frame.
    pub salva_steps: u32,
    /// The mean excess of density at which Salva stops iterating.
    pub salva_tolerance: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Flood {
    /// Seconds taken for each second simulated.
    pub pace: f64,
    pub moments: Vec<Vec<Point>>,
}

impl Job for DamBreak {
    const NAME: &str = "dam-break";
    type Report = Flood;
}

impl DamBreak {
    /// The length and the height of the tank, whose lower left corner is the origin.
    pub fn tank(&self) -> Point {
        [2.0 * SPACING * self.columns as f32, 3.0 * SPACING * self.rows as f32]
    }

    /// Where the particles start.
    pub fn block(&self) -> impl Iterator<Item = Point> + use<> {
        let (columns, center) = (self.columns, |index: u32| SPACING * (index as f32 + 0.5));
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| [center(column), center(row)]))
    }

    pub fn time(&self, world: &mut impl Liquid) -> Result<Flood> {
        let mut flood = Flood { pace: 0.0, moments: Vec::new() };
        for frame in 0..self.frames {
            flood.pace += seconds(|| world.step())?.0 / (f64::from(DT) * f64::from(self.frames));
            if ends_a_part(frame, self.frames, self.moments) {
                flood.moments.push(world.positions());
            }
        }
        Ok(flood)
    }
}
