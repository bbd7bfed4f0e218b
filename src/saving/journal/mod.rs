//! A journal: a snapshot, then every edit and step, with hashes along the way.

mod record;
mod replay;

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;

use talux_scheduler::FloatMode;

use super::Saveable;
use crate::base::error::{Error, Result};
use crate::base::file_error::FileError;
use crate::host::check_step;
use crate::state::field::{Reader, fields};
use crate::state::frame::{self, END, Frame, JOURNAL, Tag};
use crate::state::section::Sections;
use crate::state::shared::{DATA, Encoder, Piece, Shelf, find_pieces};
use crate::state::{Snapshot, file};
pub use record::Recording;
pub(crate) use record::{Recorder, drain, record_jump, record_step, start, stop};
pub use replay::{Divergence, Replay};

/// The first frame: the [physics](Saveable::PHYSICS) that recorded the journal.
const HEAD: Tag = *b"HEAD";
/// A snapshot: the second frame, and wherever the state was replaced.
const JUMP: Tag = *b"SNAP";
/// A [`Timing`], then the hashes after the step, then the edits before it. The last frame has no timing.
const STEP: Tag = *b"STEP";

#[derive(Clone, Copy)]
struct Timing {
    dt: f32,
    substeps: u32,
}

fields! {
    Timing { dt, substeps }
}

/// What a step's frame or the last frame holds.
struct Turn<'a> {
    timing: Option<Timing>,
    /// Of each part, or none.
    hashes: Vec<u64>,
    edits: Reader<'a>,
}

/// What a world did while it [recorded](crate::World::start_recording), ready for a [`Replay`].
pub struct Journal<W> {
    bytes: Vec<u8>,
    physics: u64,
    opening: Snapshot,
    /// From the opening snapshot on, without those of shared data.
    frames: Vec<Frame>,
    /// The shared data of those frames and of the snapshots.
    pieces: Vec<Piece>,
    steps: u64,
    world: PhantomData<fn() -> W>,
}

impl<W: Saveable> Journal<W> {
    /// Takes the bytes of a journal. If they are cut short, it holds the steps that are whole.
    ///
    /// # Errors
    /// A [`FileError`] that says whether they are another kind of file, corrupt, of a newer format, of other dimensions,
    /// or cut before the end of the opening snapshot.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let (_mode, bytes) = (FloatMode::standard(), bytes.into());
        let mut frames = frame::split(&JOURNAL, &bytes)?;
        let (physics, opening) = match &frames[..] {
            [Frame { tag: HEAD, body: head }, Frame { tag: JUMP, body: opening }, ..] => {
                let physics = Reader::new(&bytes[head.clone()], frame::format(&bytes))
                    .read()
                    .map_err(|error| FileError::blame(error, "its head"))?;
                (physics, snapshot_in(&bytes, opening)?)
            }
            [] | [Frame { tag: HEAD, .. }] => return Err(FileError::Cut.into()),
            _ => return Err(FileError::corrupt("it does not open with a snapshot")),
        };
        opening.require_dimensions::<W::Store>()?;
        frames.remove(0);
        let mut journal = Self { bytes, physics, opening, frames, pieces: Vec::new(), steps: 0, world: PhantomData };
        if <W::Store as Sections>::Encoder::SHARES {
            journal.gather_pieces()?;
        }
        for frame in &journal.frames {
            journal
                .check(frame)
                .map_err(|error| FileError::blame(error, format_args!("step {}", journal.steps + 1)))?;
            journal.steps += u64::from(frame.tag == STEP);
        }
        Ok(journal)
    }

    /// Reads a file, as [`from_bytes`](Self::from_bytes) does its bytes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(file::read(&JOURNAL, path.as_ref())?)
    }

    /// The state in which recording began, with the recording's [attachment](Recording::attachment).
    pub fn opening(&self) -> &Snapshot {
        &self.opening
    }

    /// How many whole steps it has.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether its end is missing, as when the program that recorded it crashed or is still running.
    pub fn is_cut(&self) -> bool {
        self.frames.last().is_none_or(|last| last.tag != END)
    }

    /// Whether it was recorded with the physics of this release. If not it still plays, but to other results.
    pub fn hashes_apply(&self) -> bool {
        self.physics == W::PHYSICS
    }

    fn gather_pieces(&mut self) -> Result<()> {
        let Self { bytes, frames, pieces, .. } = self;
        for Frame { tag, body } in frames.iter() {
            match *tag {
                DATA => find_pieces(bytes, body.clone(), pieces)?,
                JUMP => snapshot_in(bytes, body)?.find_pieces(bytes, body.start, pieces)?,
                _ => {}
            }
        }
        frames.retain(|frame| frame.tag != DATA);
        Ok(())
    }

    fn shelf(&self) -> Shelf<'_> {
        Shelf { file: &self.bytes, pieces: &self.pieces }
    }

    /// Gives a world the snapshot that is in the frame of this index.
    fn load(&self, index: usize, world: &mut W) -> Result<()> {
        super::load_with(world, &snapshot_in(&self.bytes, &self.frames[index].body)?, self.shelf())
    }

    fn check(&self, frame: &Frame) -> Result<()> {
        match frame.tag {
            JUMP => return Ok(()),
            STEP | END => {}
            _ => return Err(Error::Invalid("a frame has an unknown tag")),
        }
        let Turn { timing, mut edits, .. } = self.turn(frame)?;
        while !edits.is_empty() {
            edits.read::<W::Edit>()?;
        }
        timing.map_or(Ok(()), |Timing { dt, substeps }| check_step(dt, substeps))
    }

    fn turn(&self, frame: &Frame) -> Result<Turn<'_>> {
        let mut reader =
            Reader::new(&self.bytes[frame.body.clone()], frame::format(&self.bytes)).with_shelf(self.shelf());
        let timing = (frame.tag == STEP).then(|| reader.read()).transpose()?;
        Ok(Turn { timing, hashes: reader.read()?, edits: reader })
    }
}

fn snapshot_in(bytes: &[u8], body: &Range<usize>) -> Result<Snapshot> {
    Snapshot::from_bytes(&bytes[body.clone()]).map_err(|error| FileError::blame(error, "a snapshot in it"))
}

impl<W> Clone for Journal<W> {
    fn clone(&self) -> Self {
        let (bytes, frames, pieces) = (self.bytes.clone(), self.frames.clone(), self.pieces.clone());
        Self { bytes, opening: self.opening.clone(), frames, pieces, ..*self }
    }
}

impl<W: Saveable> fmt::Debug for Journal<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Journal")
            .field("steps", &self.steps)
            .field("cut", &self.is_cut())
            .finish_non_exhaustive()
    }
}
