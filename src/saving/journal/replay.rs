//! Playing a journal.

use std::fmt;

use talux_scheduler::FloatMode;

use super::{JUMP, Journal, STEP, Timing, Turn};
use crate::base::error::{Error, Result};
use crate::saving::Saveable;
use crate::state::{Part, hash};

/// Where a replay was first seen not to do what was recorded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The [position](Replay::position) at which it was seen.
    pub step: u64,
    /// The last position at which all was known to be as recorded. The fault lies after it.
    pub last_agreed: u64,
    /// The parts whose hashes differ.
    pub parts: Vec<Part>,
    /// Or else why the world refused an edit that it had accepted when it was recorded.
    pub refusal: Option<Error>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, last_agreed, parts, refusal } = self;
        match last_agreed + 1 {
            first if first < *step => write!(formatter, "the replay diverges in one of steps {first} to {step}: ")?,
            _ => write!(formatter, "the replay diverges at step {step}: ")?,
        }
        if let Some(refusal) = refusal {
            return write!(formatter, "an edit was refused, as {refusal}");
        }
        let names: Vec<_> = parts.iter().map(|part| part.name()).collect();
        write!(formatter, "the hash of the {} differs", names.join(", "))
    }
}

/// A world that does what a [`Journal`] says, and checks the journal's hashes as it goes.
#[derive(Debug)]
pub struct Replay<W: Saveable> {
    journal: Journal<W>,
    world: W,
    /// The index of the next frame.
    next: usize,
    /// Whether an error came part of the way through that frame.
    interrupted: bool,
    position: u64,
    last_agreed: u64,
    divergence: Option<Divergence>,
}

impl<W: Saveable> Replay<W> {
    /// Loads the journal's opening snapshot into `world`, which brings the back end and the workers.
    pub fn new(journal: Journal<W>, mut world: W) -> Result<Self> {
        journal.load(0, &mut world)?;
        Ok(Self { journal, world, next: 1, interrupted: false, position: 0, last_agreed: 0, divergence: None })
    }

    /// Plays the next step, and the edits before it. If there is none it plays the edits that came after the last,
    /// and returns `false`.
    ///
    /// # Errors
    /// If a later snapshot in the journal is corrupt, or the allocator refuses. The next call tries that step again.
    pub fn step(&mut self) -> Result<bool> {
        if self.interrupted {
            self.seek(self.position)?;
        }
        while let Some(frame) = self.journal.frames.get(self.next) {
            let tag = frame.tag;
            if tag == JUMP {
                self.journal.load(self.next, &mut self.world)?;
                self.last_agreed = self.position;
            } else {
                self.play().inspect_err(|_| self.interrupted = true)?;
            }
            self.next += 1;
            if tag == STEP {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes to just after the journal's step of this number, or for zero to its opening.
    ///
    /// It plays every step on the way. To go back it starts again from the last snapshot before that step.
    pub fn seek(&mut self, step: u64) -> Result<()> {
        if step > self.journal.steps {
            let (value, max) = (step as f64, self.journal.steps as f64);
            return Err(Error::OutOfRange { what: "the step to seek", value, min: 0.0, max });
        }
        // The index and the position of the last snapshot before that step, and the index of the step.
        let (mut start, mut target, mut position) = ((0, 0), 0, 0);
        for (index, frame) in self.journal.frames.iter().enumerate() {
            match frame.tag {
                _ if position == step => break,
                JUMP => start = (index, position),
                _ => (target, position) = (index, position + 1),
            }
        }
        if self.interrupted || self.next > target + 1 {
            self.journal.load(start.0, &mut self.world)?;
            (self.next, self.position, self.last_agreed) = (start.0 + 1, start.1, start.1);
            self.interrupted = false;
        }
        while self.position < step && self.step()? {}
        Ok(())
    }

    /// How many of the journal's steps have been played.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The first sign so far that the replay is not doing what was recorded. Playing goes on regardless. There is never
    /// one unless the journal's [hashes apply](Journal::hashes_apply).
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// The journal.
    pub fn journal(&self) -> &Journal<W> {
        &self.journal
    }

    /// The world as it is now.
    pub fn world(&self) -> &W {
        &self.world
    }

    /// The world, to go on with.
    pub fn into_world(self) -> W {
        self.world
    }

    /// Plays the next frame, which is a step or the end.
    fn play(&mut self) -> Result<()> {
        // Reading a geometry computes its normals.
        let _mode = FloatMode::standard();
        let Self { journal, world, .. } = self;
        let Turn { timing, hashes, mut edits } = journal.turn(&journal.frames[self.next])?;
        let mut refusal = None;
        while !edits.is_empty() {
            // Under other physics a joint may have broken sooner, say. What follows is still worth seeing.
            match world.redo(edits.read()?) {
                Err(Error::OutOfMemory) => return Err(Error::OutOfMemory),
                outcome => refusal = refusal.or(outcome.err()),
            }
        }
        if let Some(Timing { dt, substeps }) = timing {
            world.take_step(dt, substeps)?;
            self.position += 1;
        }
        if !journal.hashes_apply() || self.divergence.is_some() {
            return Ok(());
        }
        let differing = Part::ALL.iter().zip(&hashes).filter(|&(&part, &hash)| hash::part(world.store(), part) != hash);
        let parts: Vec<_> = differing.map(|(&part, _)| part).collect();
        if refusal.is_some() || !parts.is_empty() {
            self.divergence = Some(Divergence { step: self.position, last_agreed: self.last_agreed, parts, refusal });
        } else if !hashes.is_empty() {
            self.last_agreed = self.position;
        }
        Ok(())
    }
}
