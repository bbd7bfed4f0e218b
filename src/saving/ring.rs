//! The latest checkpoints, for rewinding.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Checkpoint, Saveable, State};
use crate::base::error::{Error, Result, check};

/// A world's latest [`Checkpoint`]s. Once it is full, each new one takes the memory of the oldest.
#[derive(Debug)]
pub struct CheckpointRing<W: Saveable> {
    /// In the order of their steps. Those after the first `len` are of a future that was rewound, kept for their memory.
    checkpoints: VecDeque<Checkpoint<W>>,
    len: usize,
    capacity: usize,
}

impl<W: Saveable> CheckpointRing<W> {
    /// An empty ring that will hold up to `capacity` checkpoints, which must be at least one.
    pub fn new(capacity: usize) -> Result<Self> {
        check("the capacity of a ring", capacity as f64, 1.0, u32::MAX.into())?;
        Ok(Self { checkpoints: VecDeque::new(), len: 0, capacity })
    }

    /// Adds the world's present state, in place of any checkpoints of this [step](crate::World::steps) or a later one.
    pub fn save(&mut self, world: &W) -> Result<()> {
        let now = world.store().globals().1.steps;
        let earlier = self.held().take_while(|checkpoint| checkpoint.steps() < now).count();
        if earlier == self.capacity {
            self.checkpoints[0].save(world)?;
            self.checkpoints.rotate_left(1);
            return Ok(());
        }
        match self.checkpoints.get_mut(earlier) {
            Some(checkpoint) => checkpoint.save(world)?,
            None => self.checkpoints.push_back(Checkpoint::of(world)?),
        }
        self.len = earlier + 1;
        Ok(())
    }

    /// Takes the world back to the latest checkpoint that is not after `step`, forgets the later ones, and returns
    /// that checkpoint's step.
    ///
    /// # Errors
    /// If the ring does not reach back that far.
    pub fn rewind(&mut self, world: &mut W, step: u64) -> Result<u64> {
        let reach = self.steps().ok_or(Error::Invalid("the ring has no checkpoint to rewind to"))?;
        let kept = self.held().take_while(|checkpoint| checkpoint.steps() <= step).count();
        let Some(latest) = kept.checked_sub(1) else {
            let (value, min, max) = (step as f64, *reach.start() as f64, *reach.end() as f64);
            return Err(Error::OutOfRange { what: "the step to rewind to", value, min, max });
        };
        self.checkpoints[latest].restore(world)?;
        self.len = kept;
        Ok(self.checkpoints[latest].steps())
    }

    /// The steps of the oldest and the latest checkpoint, if there is any.
    pub fn steps(&self) -> Option<RangeInclusive<u64>> {
        Some(self.held().next()?.steps()..=self.held().next_back()?.steps())
    }

    /// Forgets every checkpoint, and keeps their memory.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    fn held(&self) -> impl DoubleEndedIterator<Item = &Checkpoint<W>> {
        self.checkpoints.range(..self.len)
    }
}
