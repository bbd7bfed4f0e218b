//! The ground: random hills, with a flat pad in the middle.

use talux::Vec2;

use crate::ground::Ground;
use crate::random::Random;
use crate::task::VIEW;

/// How many points the ground has, from one side of the view to the other.
const POINTS: usize = 11;
const SPACING: f32 = VIEW[0] / (POINTS - 1) as f32;
/// Each point's height is the sum of three raw ones, times this.
const BLEND: f32 = 0.33;
/// The raw height of the middle five.
const PLATEAU: f32 = 0.25 * VIEW[1];

pub(super) const FRICTION: f32 = 0.1;
/// The two ends of the pad.
pub(super) const PAD: [Vec2; 2] =
    [Vec2::new(4.0 * SPACING, 3.0 * BLEND * PLATEAU), Vec2::new(6.0 * SPACING, 3.0 * BLEND * PLATEAU)];

pub(super) fn survey(random: &mut Random) -> Ground {
    // The one to spare is the neighbour of both ends.
    let mut raw = [(); POINTS + 1].map(|()| random.uniform(0.0, (0.5 * VIEW[1]).into()) as f32);
    raw[3..=7].fill(PLATEAU);
    let height = |index: usize| BLEND * (raw[(index + POINTS) % raw.len()] + raw[index] + raw[index + 1]);
    Ground { cell: SPACING, heights: (0..POINTS).map(height).collect(), blocks: Vec::new() }
}
