//! Finding the key behind a value that the engine refused.

use super::{Choice, Keys, Record, Value};
use crate::error::{Error, Result};

/// The engine's refusal of `record`, under the key that it speaks of, if it speaks of one.
pub(crate) fn blame(record: &impl Record, refusal: talux::Error) -> Error {
    let talux::Error::OutOfRange { what, .. } = refusal else { return Error::new(refusal) };
    let mut keys = Vec::new();
    // Only the reader can fail.
    let _ = record.clone().keys(&mut keys);
    // "The angular velocity" also mentions `velocity`, so the longest match is the right one. Keys of one letter would
    // match the article.
    let words = format!(" {} ", what.replace('_', " "));
    let is_mentioned = |key: &&str| key.len() > 1 && words.contains(&format!(" {} ", key.replace('_', " ")));
    match keys.into_iter().filter(is_mentioned).max_by_key(|key| key.len()) {
        Some(key) => Error::new(refusal).under(key),
        None => Error::new(refusal),
    }
}

/// Lists a record's keys.
impl Keys for Vec<&'static str> {
    fn required<T: Value>(&mut self, key: &'static str, _: &mut T) -> Result<()> {
        self.push(key);
        Ok(())
    }

    fn optional<T: Value>(&mut self, key: &'static str, field: &mut T, _: T) -> Result<()> {
        self.required(key, field)
    }

    fn choice<T: Choice>(&mut self, _: &'static str, _: &mut T, _: T) -> Result<()> {
        Ok(())
    }

    fn tag<T: Choice>(&mut self, _: &'static str, _: &mut T) -> Result<()> {
        Ok(())
    }
}
