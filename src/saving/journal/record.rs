//! Writing a journal.

use std::io::{self, Write};

use super::{HEAD, JUMP, STEP, Timing};
use crate::base::error::{Error, Result};
use crate::base::file_error::FileError;
use crate::def::setters;
use crate::saving::Saveable;
use crate::state::field::Field;
use crate::state::frame::{END, JOURNAL, Writer};
use crate::state::section::Sections;
use crate::state::shared::{DATA, Encoder};
use crate::state::{Part, Snapshot, hash};

const NOT_RECORDING: Error = Error::Invalid("the world is not recording");

/// How a journal is to be [recorded](crate::World::start_recording).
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
        /// Bytes of your own, for the [opening snapshot](super::Journal::opening).
        attachment: impl Into<Vec<u8>> => attachment;
    }
}

impl Default for Recording {
    fn default() -> Self {
        Self { hash_interval: 60, attachment: Vec::new() }
    }
}

pub(crate) struct Recorder<W: Saveable> {
    /// Holds the whole frames that have not been taken yet.
    writer: Writer,
    /// The edits since the last frame. The snapshots go through it too, so the whole journal has each mesh once.
    edits: <W::Store as Sections>::Encoder,
    /// A pointer, so that a program that never records is linked without the code.
    write_edit: fn(&W::Edit, &mut <W::Store as Sections>::Encoder),
    steps: u64,
    hash_interval: u32,
}

impl<W: Saveable> Recorder<W> {
    pub fn edit(&mut self, edit: &W::Edit) {
        (self.write_edit)(edit, &mut self.edits);
    }

    /// The edits since the last frame led to a state that is gone.
    fn jump(&mut self, store: &W::Store, attachment: &[u8]) {
        self.edits.bytes().clear();
        let snapshot = Snapshot::of(store, &mut self.edits, attachment);
        self.writer.frame(JUMP, |bytes| bytes.extend_from_slice(snapshot.as_bytes()));
    }

    /// Writes a step that led to `store`, or without a timing the end.
    fn turn(&mut self, timing: Option<Timing>, store: &W::Store) {
        let data = self.edits.take_data();
        if !data.is_empty() {
            self.writer.frame(DATA, |bytes| bytes.extend_from_slice(&data));
        }
        self.steps += 1;
        let hashed = timing.is_none() || self.steps.is_multiple_of(self.hash_interval.into());
        let parts = if hashed { Part::ALL } else { &[] };
        self.writer.frame(if timing.is_some() { STEP } else { END }, |bytes| {
            timing.inspect(|timing| timing.write(bytes));
            (parts.len() as u32).write(bytes);
            parts.iter().for_each(|&part| hash::part(store, part).write(bytes));
            bytes.append(self.edits.bytes());
        });
    }
}

pub(crate) fn start<W: Saveable>(world: &mut W, Recording { hash_interval, attachment }: Recording) -> Result<()> {
    let (store, recorder @ None) = world.parts() else {
        return Err(Error::Invalid("the world is recording already"));
    };
    let mut writer = Writer::new(JOURNAL.header());
    writer.frame(HEAD, |bytes| W::PHYSICS.write(bytes));
    let new = Recorder { writer, edits: Default::default(), write_edit: W::Edit::write, steps: 0, hash_interval };
    recorder.insert(new).jump(store, &attachment);
    Ok(())
}

pub(crate) fn drain(world: &mut impl Saveable, mut out: impl Write) -> Result<()> {
    let bytes = &mut world.parts().1.as_mut().ok_or(NOT_RECORDING)?.writer.bytes;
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

pub(crate) fn stop(world: &mut impl Saveable) -> Result<Vec<u8>> {
    let (store, recorder) = world.parts();
    let mut recorder = recorder.take().ok_or(NOT_RECORDING)?;
    recorder.turn(None, store);
    Ok(recorder.writer.bytes)
}

pub(crate) fn record_step(world: &mut impl Saveable, dt: f32, substeps: u32) {
    if let (store, Some(recorder)) = world.parts() {
        recorder.turn(Some(Timing { dt, substeps }), store);
    }
}

/// Records a state that no edit or step leads to.
pub(crate) fn record_jump(world: &mut impl Saveable) {
    if let (store, Some(recorder)) = world.parts() {
        recorder.jump(store, &[]);
    }
}
