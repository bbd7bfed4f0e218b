//! Finding the key behind a value that the engine refused.

use crate::error::Error;

/// The engine's refusal, under the one of `keys` that it speaks of, if it speaks of one.
pub(crate) fn blame(keys: &[&str], refusal: talux::Error) -> Error {
    let talux::Error::OutOfRange { what, .. } = refusal else { return Error::new(refusal) };
    // "The angular velocity" also mentions `velocity`, so the longest match is the right one. Keys of one letter would
    // match the article.
    let words = format!(" {} ", what.replace('_', " "));
    let is_mentioned = |key: &&&str| key.len() > 1 && words.contains(&format!(" {} ", key.replace('_', " ")));
    match keys.iter().filter(is_mentioned).max_by_key(|key| key.len()) {
        Some(key) => Error::new(refusal).under(key),
        None => Error::new(refusal),
    }
}
