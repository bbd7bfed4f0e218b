//! What snapshots and journals are made of: a header, and frames that each have a tag, a length and checksums.

use std::ops::Range;

use super::checksum::Checksum;
use crate::base::error::Result;
use crate::base::file_error::{FileError, VERSION};

pub(crate) type Tag = [u8; 4];
/// The last frame of a file.
pub(crate) const END: Tag = *b"DONE";

/// The magic number and the version.
pub(crate) const HEADER: usize = 12;
/// A frame's tag and length.
const HEAD: usize = 12;
const CHECKSUM: usize = 4;

/// A kind of file.
pub(crate) struct Kind {
    name: &'static str,
    /// No text starts with its first byte, and a tool that changes line ends breaks its last.
    magic: [u8; 8],
}

pub(crate) const SNAPSHOT: Kind = Kind { name: "snapshot", magic: *b"\x89TALUXS\n" };
pub(crate) const JOURNAL: Kind = Kind { name: "journal", magic: *b"\x89TALUXJ\n" };

impl Kind {
    /// What a new file of this kind starts with.
    pub fn header(&self) -> Vec<u8> {
        [&self.magic[..], &VERSION.to_le_bytes()].concat()
    }

    /// Whether `bytes` are this kind of file, or the start of one.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        !bytes.is_empty() && bytes.iter().zip(self.magic).all(|(&byte, magic)| byte == magic)
    }
}

/// Writes a file. Its bytes may be taken away between frames.
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
    checksum: Checksum,
}

impl Writer {
    pub fn new(header: Vec<u8>) -> Self {
        let mut checksum = Checksum::default();
        checksum.after(&header);
        Self { bytes: header, checksum }
    }

    /// Adds a frame of the bytes that `fill` appends.
    pub fn frame(&mut self, tag: Tag, fill: impl FnOnce(&mut Vec<u8>)) -> Frame {
        let Self { bytes, checksum } = self;
        let start = bytes.len();
        bytes.extend_from_slice(&tag);
        bytes.resize(start + HEAD + CHECKSUM, 0);
        fill(bytes);
        let (head, rest) = bytes[start..].split_at_mut(HEAD);
        let (head_checksum, body) = rest.split_at_mut(CHECKSUM);
        head[tag.len()..].copy_from_slice(&(body.len() as u64).to_le_bytes());
        head_checksum.copy_from_slice(&checksum.after(head));
        let body_checksum = checksum.after(body);
        bytes.extend_from_slice(&body_checksum);
        Frame { tag, body: start + HEAD + CHECKSUM..bytes.len() - CHECKSUM }
    }
}

/// A frame whose checksums match.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub tag: Tag,
    /// Where its contents are in the file.
    pub body: Range<usize>,
}

/// The format that a file's header names, or zero if it has no whole header.
pub(crate) fn format(bytes: &[u8]) -> u32 {
    bytes.first_chunk::<HEADER>().map_or(0, |&[.., a, b, c, d]| u32::from_le_bytes([a, b, c, d]))
}

/// Finds the whole frames of a file. It is cut short unless the last is an [`END`].
pub(crate) fn split(kind: &Kind, bytes: &[u8]) -> Result<Vec<Frame>> {
    if !bytes.is_empty() && !kind.matches(bytes) {
        return Err(FileError::WrongKind(kind.name).into());
    }
    let Some(header) = bytes.first_chunk::<HEADER>() else { return Ok(Vec::new()) };
    match format(header) {
        0 => return Err(FileError::corrupt("there is no format 0")),
        1..=VERSION => {}
        newer => return Err(FileError::Newer(newer).into()),
    }
    let mut scanner = Scanner::new(bytes, header);
    let mut frames = Vec::new();
    while let Some(frame) = scanner.frame()? {
        if frame.tag == END && scanner.at < bytes.len() {
            return Err(FileError::corrupt(format_args!("it goes on after its end, at byte {}", scanner.at)));
        }
        frames.push(frame);
    }
    Ok(frames)
}

struct Scanner<'a> {
    bytes: &'a [u8],
    /// Where the zeros at the end begin. After a power cut, a file may have grown by bytes that were never written.
    written: usize,
    at: usize,
    checksum: Checksum,
}

impl<'a> Scanner<'a> {
    fn new(bytes: &'a [u8], header: &[u8]) -> Self {
        let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut checksum = Checksum::default();
        checksum.after(header);
        Self { bytes, written, at: header.len(), checksum }
    }

    /// The next frame, or none if it is not all there.
    fn frame(&mut self) -> Result<Option<Frame>> {
        let Some(&[a, b, c, d, ref length @ ..]) = self.checked(HEAD)?.and_then(<[u8]>::first_chunk::<HEAD>) else {
            return Ok(None);
        };
        let (start, length) = (self.at, usize::try_from(u64::from_le_bytes(*length)).unwrap_or(usize::MAX));
        Ok(self.checked(length)?.map(|_| Frame { tag: [a, b, c, d], body: start..start + length }))
    }

    /// The next `length` bytes, if they and their checksum are there.
    fn checked(&mut self, length: usize) -> Result<Option<&'a [u8]>> {
        let Some((bytes, rest)) = self.bytes[self.at..].split_at_checked(length) else { return Ok(None) };
        let Some(&checksum) = rest.first_chunk() else { return Ok(None) };
        let (start, end) = (self.at, self.at + length + CHECKSUM);
        self.at = end;
        if self.checksum.after(bytes) == checksum {
            Ok(Some(bytes))
        } else if end - CHECKSUM >= self.written || (end > self.written && end < self.bytes.len()) {
            Ok(None)
        } else {
            Err(FileError::corrupt(format_args!("the checksum of bytes {start} to {end} does not match")))
        }
    }
}
