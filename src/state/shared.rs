//! Large data that many records may have, such as a mesh. A file holds each piece once, and records refer to it by number.

#![cfg_attr(not(feature = "d3"), allow(dead_code, reason = "only three dimensions have such data"))]

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock, Weak};

use super::field::{Field, Number, Reader, Sink};
use super::frame::Tag;
use crate::base::error::{Error, Result};
use crate::base::file_error::FileError;

/// A frame of pieces, each after its length.
pub(crate) const DATA: Tag = *b"DATA";

/// Data that never changes, and lives behind an [`Arc`]. Its fields must not be shared data themselves.
///
/// Nothing checks it after [`Field::read`], which must therefore give only what is safe to use.
pub(crate) trait Shared: Field + PartialEq + Any + Send + Sync {
    /// Stands for all of it in a hash. It is asked for each record that has the data, so it should be quick.
    fn fingerprint(&self) -> u64;
}

impl<T: Shared> Field for Arc<T> {
    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        sink.shared(self);
    }

    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let number = reader.field()?;
        reader.accept(reader.shelf.get(number, reader.format))
    }
}

/// What a dimension writes its records to.
pub(crate) trait Encoder: Sink + Default + Send + Sync {
    /// Whether those records may have shared data. If not, the code for it is left out of a program.
    const SHARES: bool;

    /// The records.
    fn bytes(&mut self) -> &mut Vec<u8>;

    /// The contents of a [`DATA`] frame, with the pieces that it has met for the first time since the last call.
    fn take_data(&mut self) -> Vec<u8>;
}

impl Encoder for Vec<u8> {
    const SHARES: bool = false;

    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }

    fn take_data(&mut self) -> Vec<u8> {
        Vec::new()
    }
}

/// Numbers the pieces in the order in which it meets them. Equal pieces are one, so equal states give equal bytes.
#[derive(Default)]
pub(crate) struct Catalog {
    bytes: Vec<u8>,
    data: Vec<u8>,
    count: u32,
    /// Each piece that has been met, by its fingerprint and its address, with its number. The references are weak, so
    /// that a long recording does not keep all that its world once had.
    met: BTreeMap<(u64, usize), (Weak<dyn Any + Send + Sync>, u32)>,
    /// How many there were after the last search for those that have been dropped.
    kept: usize,
}

impl Catalog {
    fn number_of<T: Shared>(&mut self, piece: &Arc<T>) -> u32 {
        let key @ (fingerprint, _) = (piece.fingerprint(), Arc::as_ptr(piece).addr());
        if let Some(&(_, number)) = self.met.get(&key) {
            return number;
        }
        if self.met.len() > 2 * self.kept {
            self.met.retain(|_, (piece, _)| piece.strong_count() > 0);
            self.kept = self.met.len();
        }
        let is_equal = |other: &Weak<dyn Any + Send + Sync>| {
            other.upgrade().is_some_and(|other| other.downcast_ref() == Some(&**piece))
        };
        let twin = self.met.range((fingerprint, 0)..=(fingerprint, usize::MAX)).find(|(_, (other, _))| is_equal(other));
        let number = twin.map(|(_, &(_, number))| number).unwrap_or_else(|| self.add(&**piece));
        self.met.insert(key, (Arc::<T>::downgrade(piece), number));
        number
    }

    fn add(&mut self, piece: &impl Field) -> u32 {
        let start = self.data.len();
        0_u64.write(&mut self.data);
        piece.write(&mut self.data);
        let (length, contents) = self.data[start..].split_at_mut(size_of::<u64>());
        length.copy_from_slice(&(contents.len() as u64).to_le_bytes());
        self.count += 1;
        self.count - 1
    }
}

impl Sink for Catalog {
    #[inline]
    fn number<N: Number>(&mut self, number: N) {
        self.bytes.number(number);
    }

    fn shared<T: Shared>(&mut self, data: &Arc<T>) {
        let number = self.number_of(data);
        self.number(number);
    }
}

impl Encoder for Catalog {
    const SHARES: bool = true;

    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    fn take_data(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.data)
    }
}

/// Where a piece is in its file. It is read when a record first asks for it, since only that knows its type.
#[derive(Clone)]
pub(crate) struct Piece {
    contents: Range<usize>,
    data: OnceLock<Arc<dyn Any + Send + Sync>>,
}

/// Adds the pieces of the [`DATA`] frame that has this `body` in a `file`.
pub(crate) fn find_pieces(file: &[u8], mut body: Range<usize>, pieces: &mut Vec<Piece>) -> Result<()> {
    while !body.is_empty() {
        let start = body.start + size_of::<u64>();
        let length = file[body.clone()].first_chunk().map(|&length| u64::from_le_bytes(length));
        let Some(length) = length.filter(|&length| length <= (body.end - start) as u64) else {
            return Err(FileError::corrupt("a piece of shared data runs past the end of its frame"));
        };
        body.start = start + length as usize;
        pieces.push(Piece { contents: start..body.start, data: OnceLock::new() });
    }
    Ok(())
}

/// A file, and all its pieces in order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shelf<'a> {
    pub file: &'a [u8],
    pub pieces: &'a [Piece],
}

impl Shelf<'_> {
    fn get<T: Shared>(self, number: u32, format: u32) -> Result<Arc<T>> {
        let piece =
            self.pieces.get(number as usize).ok_or(Error::Invalid("it refers to shared data that is missing"))?;
        let data = match piece.data.get() {
            Some(data) => data,
            None => {
                let read: T = Reader::new(&self.file[piece.contents.clone()], format).read()?;
                piece.data.get_or_init(|| Arc::new(read))
            }
        };
        Arc::clone(data).downcast().map_err(|_| Error::Invalid("it refers to shared data of another kind"))
    }
}
