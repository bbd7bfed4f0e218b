//! From a file to its bytes, to text, and to a value.

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use jsonc_parser::ParseOptions;
use jsonc_parser::errors::ParseError;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_path_to_error::Segment;
use talux::FloatMode;

use super::census::check_objects;
use super::fault::{self, BodyNames};
use super::lenient::Lenient;
use super::text::decode;
use super::{MAX_FILE_BYTES, whole};
use crate::error::{Error, Result};

/// Gives the bytes of a file to `from_bytes`, and names the file in any error.
pub(crate) fn load<T>(path: &Path, from_bytes: fn(&[u8]) -> Result<T>) -> Result<T> {
    contents(path).and_then(|bytes| from_bytes(&bytes)).map_err(|error| error.in_file(path))
}

/// The bytes of a file, or of a pipe up to just past the limit.
fn contents(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Error::new(format!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len())?;
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(super) fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::new(format!("larger than the limit of {} MiB for a scene file", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}

/// Reads the one value that `bytes` hold.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    check_size(bytes.len() as u64)?;
    let (mut text, is_malformed) = decode(bytes);
    if is_malformed {
        return Err(fault::encoding(&text, char::REPLACEMENT_CHARACTER));
    }
    check_objects(bytes, &text)?;
    // Digits are rounded to floats.
    let _mode = FloatMode::standard();
    let mut read = tracked(&text);
    if read.as_ref().is_err_and(|(error, _)| whole::wide(fault::source(&text, error)).is_some()) {
        text = whole::spelt_out(&text).into();
        read = tracked(&text);
    }
    read.map_err(|(error, path)| explain(&text, &error, &path))
}

/// The reader stops at the first fault, so the rest of the text is looked at again for what the message needs.
fn explain(text: &str, error: &ParseError, path: &[Segment]) -> Error {
    // A lost bracket also puts keys in the wrong object, and is the more useful thing to hear of.
    match parse::<Option<IgnoredAny>>(text) {
        Err(broken) if fault::is_syntax(text, &broken) => fault::syntax(text, &broken),
        Ok(None) => Error::new("empty; a scene is a JSON object with the key \"bodies\""),
        _ => fault::value(text, error, path).in_body(tracked::<BodyNames>(text).unwrap_or_default().along(path)),
    }
}

/// The parser bounds the nesting, at 512 levels.
fn parse<T: DeserializeOwned>(text: &str) -> std::result::Result<T, ParseError> {
    // Without its comma, `[1 -2]` could be two numbers or a subtraction.
    jsonc_parser::parse_to_serde_value(text, &ParseOptions { allow_missing_commas: false, ..ParseOptions::default() })
}

fn tracked<T: DeserializeOwned>(text: &str) -> std::result::Result<T, (ParseError, Vec<Segment>)> {
    parse(text).map(|Tracked(value)| value).map_err(|error| (error, PATH.take()))
}

thread_local! {
    /// The path of the latest fault. The parser keeps its deserializer private and returns only its own errors, so
    /// there is no other way out of [`Tracked`].
    static PATH: Cell<Vec<Segment>> = const { Cell::new(Vec::new()) };
}

/// A value that is read by the rules of scene files.
struct Tracked<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Tracked<T> {
    fn deserialize<D: Deserializer<'de>>(inner: D) -> std::result::Result<Self, D::Error> {
        serde_path_to_error::deserialize(Lenient { inner, items: &Cell::new(0) }).map(Self).map_err(|error| {
            PATH.set(error.path().iter().cloned().collect());
            error.into_inner()
        })
    }
}
