//! The main engine, and the two at the sides.

use talux::{Rotation, Vec2};

use crate::episode::Episode;
use crate::random::Random;
use crate::task::PIXEL;

/// An engine's impulse, in N·s, is its nozzle's offset in metres times this.
const MAIN_POWER: f32 = 13.0;
const SIDE_POWER: f32 = 0.6;

/// How hard the engines fire. One that is on has at least half its power.
#[derive(Clone, Copy)]
pub(super) struct Throttles {
    pub main: f32,
    /// Above zero it pushes the craft to the right, and turns it clockwise.
    pub side: f32,
}

/// How far the nozzles are off in one step, along the craft and across it, in metres.
pub(super) fn scatter(random: &mut Random) -> [f32; 2] {
    [random.within(1.0) * PIXEL, random.within(1.0) * PIXEL]
}

impl Throttles {
    pub fn of(episode: &Episode) -> Self {
        let [main, side, ..] = episode.action;
        Self {
            main: if main > 0.0 { 0.5 * (main + 1.0) } else { 0.0 },
            side: if side.abs() > 0.5 { side } else { 0.0 },
        }
    }

    /// Each engine's impulse, and its point as seen from the hull's origin, in the world's axes.
    pub fn impulses(self, rotation: Rotation, [along, across]: [f32; 2]) -> [(Vec2, Vec2); 2] {
        let main = rotation * Vec2::new(-across, -(4.0 * PIXEL + 2.0 * along));
        let side = rotation * Vec2::new(-(12.0 * PIXEL * self.side.signum() + 3.0 * across), -along);
        // The side engines' height goes round an ellipse as the craft turns. That is a slip in the original, which its
        // agents have learnt.
        let height = Vec2::new(-17.0 * PIXEL * rotation.sin, 14.0 * PIXEL * rotation.cos);
        [(main * (-MAIN_POWER * self.main), main), (side * (-SIDE_POWER * self.side.abs()), side + height)]
    }
}
