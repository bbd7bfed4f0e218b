//! Writing a journal.

use std::io::{self, Write};

use super::{HEAD, JUMP, PHYSICS, STEP, Timing};
use crate::base::error::{Error, Result};
use crate::base::file_error::FileError;
use crate::d2::def::setters;
use crate::d2::store::Store;
use crate::d2::world::World;
use crate::d2::world::edit::Edit;
use crate::state::field::Field;
use crate::state::frame::{END, JOURNAL, Writer};
use crate::state::{Part, Snapshot, hash};

/// How a journal is to be [recorded](World::start_recording).
#[derive(Clone, Debug)]
pub struct Recording {
    hash_interval: u32,
    attachment: Vec<u8>,
}

impl Recording {
    setters! {
        /// The steps from one set of hashes to the next. At 1 a replay finds the very step that diverges, and each step
        /// pays for a hash; at 0 only the end has hashes. Default: 60.
        hash_interval: u32 => hash_interval;
        /// Bytes of your own, for the [opening snapshot](crate::Journal::opening).
        attachment: impl Into<Vec<u8>> => attachment;
    }
}

impl Default for Recording {
    fn default() -> Self {
        Self { hash_interval: 60, attachment: Vec::new() }
    }
}

pub(in crate::d2::world) struct Recorder {
    /// Holds the whole frames that have not been taken yet.
    writer: Writer,
    /// The edits since the last frame.
    edits: Vec<u8>,
    /// A pointer, so that a program that never records is linked without the code.
    write_edit: fn(&Edit, &mut Vec<u8>),
    steps: u64,
    hash_interval: u32,
}

impl Recorder {
    pub fn edit(&mut self, edit: &Edit) {
        (self.write_edit)(edit, &mut self.edits);
    }

    /// The edits since the last frame led to a state that is gone.
    fn jump(&mut self, snapshot: &Snapshot) {
        self.edits.clear();
        self.writer.frame(JUMP, |bytes| bytes.extend_from_slice(snapshot.as_bytes()));
    }

    /// Writes a step that led to `store`, or without a timing the end.
    fn turn(&mut self, timing: Option<Timing>, store: &Store) {
        self.steps += 1;
        let hashed = timing.is_none() || self.steps.is_multiple_of(self.hash_interval.into());
        let parts = if hashed { Part::ALL } else { &[] };
        self.writer.frame(if timing.is_some() { STEP } else { END }, |bytes| {
            timing.inspect(|timing| timing.write(bytes));
            (parts.len() as u32).write(bytes);
            parts.iter().for_each(|&part| hash::part(store, part).write(bytes));
            bytes.append(&mut self.edits);
        });
    }
}

impl World {
    /// Starts a [`Journal`](crate::Journal) of the present state and of every later edit and step.
    ///
    /// Its bytes gather in memory until they are [drained](Self::drain_recording) or the recording
    /// [stops](Self::stop_recording). Each [`load`](Self::load) or [`restore`](Self::restore) adds a whole snapshot.
    ///
    /// # Errors
    /// If the world is recording already.
    pub fn start_recording(&mut self, recording: Recording) -> Result<()> {
        if self.is_recording() {
            return Err(Error::Invalid("the world is recording already"));
        }
        let (Recording { hash_interval, attachment }, mut writer) = (recording, Writer::new(JOURNAL.header()));
        writer.frame(HEAD, |bytes| PHYSICS.write(bytes));
        let recorder = Recorder { writer, edits: Vec::new(), write_edit: Edit::write, steps: 0, hash_interval };
        let recorder = self.recorder.insert(recorder);
        recorder.jump(&Snapshot::of(&self.store, &attachment));
        Ok(())
    }

    /// Whether a journal is being recorded.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Moves the journal's new bytes, up to the last step, to `out`. Drain into a file after each step, and a crash
    /// loses nothing but the step that it came in.
    ///
    /// # Errors
    /// If the world is not recording, or `out` fails. What `out` did not take is kept for the next call.
    pub fn drain_recording(&mut self, mut out: impl Write) -> Result<()> {
        let bytes = &mut self.recorder.as_mut().ok_or(NOT_RECORDING)?.writer.bytes;
        let mut taken = 0;
        let outcome = loop {
            if taken >= bytes.len() {
                break out.flush();
            }
            match out.write(&bytes[taken..]) {
                Ok(0) => break Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => taken += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => break Err(error),
            }
        };
        bytes.drain(..taken.min(bytes.len()));
        outcome.map_err(|error| FileError::io(&error, "write the journal"))
    }

    /// Ends the journal, and returns those of its bytes that have not been drained.
    ///
    /// # Errors
    /// If the world is not recording.
    pub fn stop_recording(&mut self) -> Result<Vec<u8>> {
        let mut recorder = self.recorder.take().ok_or(NOT_RECORDING)?;
        recorder.turn(None, &self.store);
        Ok(recorder.writer.bytes)
    }

    pub(in crate::d2::world) fn record_step(&mut self, dt: f32, substeps: u32) {
        if let Some(recorder) = &mut self.recorder {
            recorder.turn(Some(Timing { dt, substeps }), &self.store);
        }
    }

    /// Records a state that no edit or step leads to.
    pub(in crate::d2::world) fn record_jump(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.jump(&Snapshot::of(&self.store, &[]));
        }
    }
}

const NOT_RECORDING: Error = Error::Invalid("the world is not recording");
