//! The whole state, as bytes that outlive the release that wrote them.

use std::fmt;
use std::path::Path;

use super::field::{Field, Number, Reader, Sink};
use super::file;
use super::frame::{self, END, Frame, SNAPSHOT, Tag, Writer};
use super::section::{self, Section, Sections};
use super::shared::{self, DATA, Encoder, Piece, Shelf};
use crate::base::error::{Error, Result};
use crate::base::file_error::FileError;
use crate::base::sort::SortShort;

/// The host's own bytes.
const ATTACHMENT: Tag = *b"HOST";
/// How many dimensions the world has, unless it has two.
const DIMENSIONS: Tag = *b"DIMS";

/// All that affects a world's future, as bytes that any platform and any later release can load.
///
/// [`World::snapshot`](crate::World::snapshot) makes one, and [`World::load`](crate::World::load) goes on from it.
/// Worlds in the same state give the same bytes. To save and go back many times a second, use a
/// [`Checkpoint`](crate::Checkpoint). The one type serves worlds of any [dimensions](Self::dimensions).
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
        let mut tags: Vec<Tag> = frames.iter().map(|frame| frame.tag).collect();
        tags.sort_short();
        if let Some(pair) = tags.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(FileError::corrupt(format_args!("section {} is repeated", pair[0].escape_ascii())));
        }
        Ok(Self { bytes, frames })
    }

    /// Reads a file, as [`from_bytes`](Self::from_bytes) does its bytes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(file::read(&SNAPSHOT, path.as_ref())?)
    }

    /// Writes a file with [`write_file`](crate::write_file), so that a crash leaves the earlier file as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        file::write_file(path, &self.bytes)
    }

    /// How many dimensions its world has. Only a world of as many can load it.
    pub fn dimensions(&self) -> u8 {
        self.section(DIMENSIONS).first().copied().unwrap_or(2)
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
        let sections = self.sections().map(|frame| (frame.tag, &self.bytes[frame.body.clone()]));
        Self::assemble(header, attachment, sections)
    }

    /// The bytes that were [attached](Self::with_attachment), if any.
    pub fn attachment(&self) -> &[u8] {
        self.section(ATTACHMENT)
    }

    /// It leaves out the shared data that the `encoder` has given out before, which must hold no records.
    pub(crate) fn of<Store: Sections>(store: &Store, encoder: &mut Store::Encoder, attachment: &[u8]) -> Self {
        let mut sections = Vec::with_capacity(Store::ENTRIES.len() + 2);
        if Store::DIMENSIONS != 2 {
            sections.push((DIMENSIONS, vec![Store::DIMENSIONS]));
        }
        for entry in Store::ENTRIES {
            (entry.write)(store, encoder);
            sections.push((entry.tag, std::mem::take(encoder.bytes())));
        }
        if Store::Encoder::SHARES {
            sections.push((DATA, encoder.take_data()));
        }
        Self::assemble(SNAPSHOT.header(), attachment, sections.into_iter())
    }

    /// Refuses it unless it is of this kind of store.
    pub(crate) fn require_dimensions<Store: Sections>(&self) -> Result<()> {
        match (self.dimensions(), Store::DIMENSIONS) {
            (file, world) if file != world => Err(FileError::WrongDimensions { file, world }.into()),
            _ => Ok(()),
        }
    }

    /// Adds its shared data to the `pieces` of a `file`, in which it lies from byte `start` on.
    pub(crate) fn find_pieces(&self, file: &[u8], start: usize, pieces: &mut Vec<Piece>) -> Result<()> {
        let data = self.frames.iter().find(|frame| frame.tag == DATA);
        data.map_or(Ok(()), |Frame { body, .. }| {
            shared::find_pieces(file, start + body.start..start + body.end, pieces)
        })
    }

    /// Fills a store that is new. After a refusal it is half filled, and must be dropped.
    pub(crate) fn restore<Store: Sections>(&self, store: &mut Store, shelf: Shelf<'_>) -> Result<()> {
        self.require_dimensions::<Store>()?;
        let is_known = |&Frame { tag, .. }: &Frame| {
            (Store::DIMENSIONS != 2 && tag == DIMENSIONS)
                || (Store::Encoder::SHARES && tag == DATA)
                || Store::ENTRIES.iter().any(|entry| entry.tag == tag)
        };
        if let Some(Frame { tag, .. }) = self.sections().find(|frame| !is_known(frame)) {
            return Err(FileError::corrupt(format_args!("section {} is unknown", tag.escape_ascii())));
        }
        let reader = |tag| Reader::new(self.section(tag), frame::format(&self.bytes)).with_shelf(shelf);
        Store::ENTRIES.iter().try_for_each(|entry| (entry.restore)(store, reader(entry.tag)))
    }

    fn sections(&self) -> impl Iterator<Item = &Frame> {
        self.frames.iter().filter(|frame| ![END, ATTACHMENT].contains(&frame.tag))
    }

    /// A section that is left out has no records.
    fn section(&self, tag: Tag) -> &[u8] {
        self.frames.iter().find(|frame| frame.tag == tag).map_or(&[], |frame| &self.bytes[frame.body.clone()])
    }

    fn assemble(header: Vec<u8>, attachment: &[u8], sections: impl Iterator<Item = (Tag, impl AsRef<[u8]>)>) -> Self {
        let (mut writer, mut frames) = (Writer::new(header), Vec::new());
        let mut add = |tag, body: &[u8]| {
            if !body.is_empty() || tag == END {
                frames.push(writer.frame(tag, |bytes| bytes.extend_from_slice(body)));
            }
        };
        sections.for_each(|(tag, body)| add(tag, body.as_ref()));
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

pub(super) fn write_section<Store: Sections, S: Section<Store>>(store: &Store, encoder: &mut Store::Encoder) {
    section::sorted::<Store, S>(store).for_each(|(_, record)| record.write(encoder));
}

pub(super) fn restore_section<Store, S: Section<Store>>(store: &mut Store, mut reader: Reader<'_>) -> Result<()> {
    let (mut count, mut last) = (0, None);
    let blame_section = |error| FileError::blame(error, format_args!("section {}", S::TAG.escape_ascii()));
    while !reader.is_empty() {
        let record: S = reader.read().map_err(blame_section)?;
        let key = record.key().unwrap_or(count.into());
        let mut floats = FloatCheck { unbounded: S::UNBOUNDED, name: "a number", fault: Ok(()) };
        record.write(&mut floats);
        floats
            .fault
            .and_then(|()| section::require(last < Some(key), "it is repeated or out of order"))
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
