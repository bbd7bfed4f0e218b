//! The whole state, as bytes that outlive the release that wrote them.

use std::fmt;
use std::path::Path;

use super::field::{Field, Number, Reader, Sink};
use super::frame::{self, END, Frame, SNAPSHOT, Tag, Writer};
use super::sections::{self, Section};
use super::{FileError, file};
use crate::buffer::Memory;
use crate::def::Settings;
use crate::error::{Error, Result};
use crate::store::Store;

/// The host's own bytes.
const ATTACHMENT: Tag = *b"HOST";

/// All that affects a world's future, as bytes that any platform and any later release can load.
///
/// [`World::snapshot`](crate::World::snapshot) makes one, and [`World::load`](crate::World::load) goes on from it.
/// Worlds in the same state give the same bytes. To save and go back many times a second, use a
/// [`Checkpoint`](crate::Checkpoint).
#[derive(Clone)]
pub struct Snapshot {
    bytes: Vec<u8>,
    frames: Vec<Frame>,
}

impl Snapshot {
    /// Takes the bytes of a snapshot, and checks that they are whole. Loading checks what they say.
    ///
    /// # Errors
    /// A [`FileError`] that says whether they are another kind of file, cut short, corrupt or of a newer format.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = bytes.into();
        let frames = frame::split(&SNAPSHOT, &bytes)?;
        if frames.last().is_none_or(|last| last.tag != END) {
            return Err(FileError::Cut.into());
        }
        for (index, Frame { tag, .. }) in frames.iter().enumerate() {
            let known = [END, ATTACHMENT].contains(tag) || sections::ALL.iter().any(|entry| entry.tag == *tag);
            if !known || frames[..index].iter().any(|earlier| earlier.tag == *tag) {
                return Err(FileError::corrupt(format_args!("section {} is unknown or repeated", tag.escape_ascii())));
            }
        }
        Ok(Self { bytes, frames })
    }

    /// Reads a file, as [`from_bytes`](Self::from_bytes) does its bytes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(file::read(&SNAPSHOT, path.as_ref())?)
    }

    /// Writes a file, under another name until it is whole, so that a crash leaves the earlier file as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        file::replace(path.as_ref(), &self.bytes)
    }

    /// Its bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its bytes, to keep.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// The same state with bytes of your own, such as the rest of a saved game, in place of any that it had.
    #[must_use]
    pub fn with_attachment(&self, attachment: &[u8]) -> Self {
        let header = self.bytes[..frame::HEADER].to_vec();
        Self::assemble(header, attachment, |entry, bytes| bytes.extend_from_slice(self.section(entry.tag)))
    }

    /// The bytes that were [attached](Self::with_attachment), if any.
    pub fn attachment(&self) -> &[u8] {
        self.section(ATTACHMENT)
    }

    pub(crate) fn of(store: &Store, attachment: &[u8]) -> Self {
        Self::assemble(SNAPSHOT.header(), attachment, |entry, bytes| (entry.write)(store, bytes))
    }

    /// Builds a new store, so that a refusal changes nothing.
    pub(crate) fn to_store(&self, memory: &Memory) -> Result<Store> {
        let mut store = Store::new(memory, Settings::default())?;
        for entry in &sections::ALL {
            (entry.restore)(&mut store, Reader::new(self.section(entry.tag), frame::format(&self.bytes)))?;
        }
        store.outdate_caches();
        Ok(store)
    }

    /// A section that is left out has no records.
    fn section(&self, tag: Tag) -> &[u8] {
        self.frames.iter().find(|frame| frame.tag == tag).map_or(&[], |frame| &self.bytes[frame.body.clone()])
    }

    fn assemble(header: Vec<u8>, attachment: &[u8], fill: impl Fn(&sections::Entry, &mut Vec<u8>)) -> Self {
        let (mut writer, mut frames, mut body) = (Writer::new(header), Vec::new(), Vec::new());
        let mut add = |tag, body: &[u8]| {
            if !body.is_empty() || tag == END {
                frames.push(writer.frame(tag, |bytes| bytes.extend_from_slice(body)));
            }
        };
        for entry in &sections::ALL {
            body.clear();
            fill(entry, &mut body);
            add(entry.tag, &body);
        }
        add(ATTACHMENT, attachment);
        add(END, &[]);
        Self { bytes: writer.bytes, frames }
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Snapshot {}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Snapshot({} bytes)", self.bytes.len())
    }
}

pub(super) fn write_section<S: Section>(store: &Store, bytes: &mut Vec<u8>) {
    sections::sorted::<S>(store).for_each(|(_, record)| record.write(bytes));
}

pub(super) fn restore_section<S: Section>(store: &mut Store, mut reader: Reader<'_>) -> Result<()> {
    let (mut count, mut last) = (0, None);
    let blame_section = |error| FileError::blame(error, format_args!("section {}", S::TAG.escape_ascii()));
    while !reader.is_empty() {
        let record: S = reader.read().map_err(blame_section)?;
        let key = record.key().unwrap_or(count.into());
        let mut floats = FloatCheck { unbounded: S::UNBOUNDED, name: "a number", fault: Ok(()) };
        record.write(&mut floats);
        floats
            .fault
            .and_then(|()| sections::require(last < Some(key), "it is repeated or out of order"))
            .and_then(|()| record.restore(store, count))
            .map_err(|error| FileError::blame(error, S::name(key)))?;
        (count, last) = (count.checked_add(1).ok_or(Error::OutOfMemory)?, Some(key));
    }
    S::finish(store, count).map_err(blame_section)
}

/// Finds a NaN, or an infinity in a field that has no use for one.
struct FloatCheck {
    unbounded: &'static [&'static str],
    name: &'static str,
    fault: Result<()>,
}

impl Sink for FloatCheck {
    #[inline]
    fn number<N: Number>(&mut self, number: N) {
        let value = number.approximate();
        if !value.is_finite() && (value != f64::INFINITY || !self.unbounded.contains(&self.name)) {
            let most = f64::from(f32::MAX);
            self.fault = Err(Error::OutOfRange { what: self.name, value, min: -most, max: most });
        }
    }

    #[inline]
    fn field(&mut self, name: &'static str, value: &impl Field) {
        self.name = name;
        value.write(self);
    }
}
