//! What an environment remembers beside its world.

use std::f32::consts::TAU;
use std::ops::Range;

use talux::{Error, Result, Vec2};

use crate::ground::{Block, Ground};
use crate::random::Random;

/// The most numbers that an action of any task has.
const MOST_ACTIONS: usize = 4;

/// The first word of a saved episode, which says what the others are.
const LAYOUT: u32 = 1;

/// The state of an environment that its world does not hold.
#[derive(Clone, Debug, Default)]
pub struct Episode {
    pub(crate) random: Random,
    /// How many actions have been taken.
    pub(crate) steps: u32,
    /// Whether its last step has terminated or truncated it.
    pub(crate) is_over: bool,
    /// The [potential](crate::Task::potential) after the last step.
    pub(crate) potential: f64,
    /// The hull's angle, which counts through whole turns.
    pub(crate) angle: f32,
    /// The latest action, within its bounds.
    pub(crate) action: [f32; MOST_ACTIONS],
    /// How far the wind's force and its torque have come along their curves.
    pub(crate) gusts: [i32; 2],
    pub(crate) ground: Ground,
    /// The pieces of the ground that the world has, if it does not have it all.
    pub(crate) laid: Range<usize>,
}

impl Episode {
    /// Brings [`angle`](Self::angle) up to date from one that is `wrapped` into ±π, and returns it.
    pub(crate) fn follow_angle(&mut self, wrapped: f32) -> f32 {
        let turns = (self.angle - wrapped) / TAU;
        self.angle = if turns.abs() < 0.5 { wrapped } else { wrapped + TAU * libm::roundf(turns) };
        self.angle
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Self { random, steps, is_over, potential, angle, action, gusts, ref ground, ref laid } = *self;
        let mut bytes = LAYOUT.to_le_bytes().to_vec();
        bytes.extend([random.state, random.increment].into_iter().flat_map(u128::to_le_bytes));
        bytes.extend([u8::from(random.spare.is_some()), u8::from(is_over)]);
        bytes.extend([random.spare.unwrap_or(0), steps].into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(potential.to_le_bytes());
        bytes.extend(gusts.into_iter().flat_map(i32::to_le_bytes));
        let counts = [laid.start, laid.end, ground.heights.len(), ground.blocks.len()];
        bytes.extend(counts.into_iter().flat_map(|count| (count as u32).to_le_bytes()));
        let corners = ground.blocks.iter().flat_map(|&Block { low, high }| [low.x, low.y, high.x, high.y]);
        let floats =
            [angle, ground.cell].into_iter().chain(action).chain(ground.heights.iter().copied()).chain(corners);
        bytes.extend(floats.flat_map(f32::to_le_bytes));
        bytes
    }

    pub(crate) fn from_bytes(mut bytes: &[u8]) -> Result<Self> {
        let bytes = &mut bytes;
        if u32::from_le_bytes(take(bytes)?) != LAYOUT {
            return Err(Error::Invalid("the environment was saved by a later release"));
        }
        let mut random = Random::new(u128::from_le_bytes(take(bytes)?), u128::from_le_bytes(take(bytes)?));
        let [has_spare, is_over] = take(bytes)?.map(|flag| flag != 0);
        random.spare = has_spare.then_some(u32::from_le_bytes(take(bytes)?));
        let (steps, potential) = (u32::from_le_bytes(take(bytes)?), f64::from_le_bytes(take(bytes)?));
        let gusts = [take(bytes)?, take(bytes)?].map(i32::from_le_bytes);
        let mut count = || take(bytes).map(|word| u32::from_le_bytes(word) as usize);
        let (laid, heights, blocks) = (count()?..count()?, count()?, count()?);
        let mut float = || take(bytes).map(f32::from_le_bytes);
        let (angle, cell, action) = (float()?, float()?, [float()?, float()?, float()?, float()?]);
        let heights = (0..heights).map(|_| float()).collect::<Result<_>>()?;
        let block = |_| Ok(Block { low: Vec2::new(float()?, float()?), high: Vec2::new(float()?, float()?) });
        let ground = Ground { cell, heights, blocks: (0..blocks).map(block).collect::<Result<_>>()? };
        Ok(Self { random, steps, is_over, potential, angle, action, gusts, ground, laid })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().ok_or(Error::Invalid("the snapshot is not an environment's"))?;
    *bytes = rest;
    Ok(*first)
}
