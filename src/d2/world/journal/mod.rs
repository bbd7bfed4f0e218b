//! A journal: a snapshot, then every edit and step, with hashes along the way.

mod edits;
mod record;
mod replay;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use talux_scheduler::FloatMode;

use super::edit::Edit;
use crate::base::error::{Error, Result};
use crate::base::file_error::FileError;
use crate::state::field::{Reader, fields};
use crate::state::frame::{self, END, Frame, JOURNAL, Tag};
use crate::state::{Snapshot, file};
pub(super) use record::Recorder;
pub use record::Recording;
pub use replay::{Divergence, Replay};

/// Names the behaviour of this release: two that have the same number give the same hashes.
const PHYSICS: u64 = 0x88f3_f204_31a0_e6a2;

/// The first frame: the [`PHYSICS`] that recorded the journal.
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
#[derive(Clone)]
pub struct Journal {
    bytes: Vec<u8>,
    physics: u64,
    opening: Snapshot,
    /// From the opening snapshot on.
    frames: Vec<Frame>,
    steps: u64,
}

impl Journal {
    /// Takes the bytes of a journal. If they are cut short, it holds the steps that are whole.
    ///
    /// # Errors
    /// A [`FileError`] that says whether they are another kind of file, corrupt, of a newer format, or cut before the
    /// end of the opening snapshot.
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
        frames.remove(0);
        let mut journal = Self { bytes, physics, opening, frames, steps: 0 };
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
        self.physics == PHYSICS
    }

    fn check(&self, frame: &Frame) -> Result<()> {
        match frame.tag {
            JUMP => return Ok(()),
            STEP | END => {}
            _ => return Err(Error::Invalid("a frame has an unknown tag")),
        }
        let Turn { timing, mut edits, .. } = self.turn(frame)?;
        while !edits.is_empty() {
            edits.read::<Edit>()?;
        }
        timing.map_or(Ok(()), |Timing { dt, substeps }| super::check_step(dt, substeps))
    }

    fn turn(&self, frame: &Frame) -> Result<Turn<'_>> {
        let mut reader = Reader::new(&self.bytes[frame.body.clone()], frame::format(&self.bytes));
        let timing = (frame.tag == STEP).then(|| reader.read()).transpose()?;
        Ok(Turn { timing, hashes: reader.read()?, edits: reader })
    }
}

fn snapshot_in(bytes: &[u8], body: &Range<usize>) -> Result<Snapshot> {
    Snapshot::from_bytes(&bytes[body.clone()]).map_err(|error| FileError::blame(error, "a snapshot in it"))
}

impl fmt::Debug for Journal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Journal")
            .field("steps", &self.steps)
            .field("cut", &self.is_cut())
            .finish_non_exhaustive()
    }
}
