//! Putting the refusals of the JSON reader and of serde into words for the person who typed the file.

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use serde::Deserialize;
use serde_path_to_error::Segment;

use super::keys::missing;
use crate::error::{Error, quoted};

/// The refusal of text in which a wrong encoding has left `sign`.
pub(super) fn encoding(text: &str, sign: char) -> Error {
    let line = 1 + text.split(sign).next().unwrap_or_default().matches('\n').count();
    Error::new("not UTF-8 or UTF-16 text; save the file as UTF-8").on_line(line)
}

/// The part of `text` that `error` is about.
pub(super) fn source<'a>(text: &'a str, error: &ParseError) -> &'a str {
    text.get(error.range().start..error.range().end).unwrap_or_default()
}

/// The parser gives an early end of the text the same kind of error as a wrong value.
pub(super) fn is_syntax(text: &str, error: &ParseError) -> bool {
    !matches!(error.kind(), ParseErrorKind::Custom(_)) || error.range().start >= text.len()
}

pub(super) fn syntax(text: &str, error: &ParseError) -> Error {
    let found = text.get(error.range().start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
    // UTF-32 passes for UTF-16 in which every other character is zero.
    if found.contains('\0') {
        return encoding(text, '\0');
    }
    let place = if found.is_empty() { String::new() } else { format!(", at {}", quoted(found)) };
    let cause = error.kind().to_string().to_ascii_lowercase();
    Error::new(format!("not valid JSON: {cause} (column {}{place})", error.column_display()))
        .on_line(error.line_display())
}

/// The refusal of something that is sound as JSON.
pub(super) fn value(text: &str, error: &ParseError, path: &[Segment]) -> Error {
    let cause = reworded(&error.kind().to_string(), source(text, error)).on_line(error.line_display());
    path.iter().rev().fold(cause, |error, segment| match segment {
        Segment::Seq { index } => error.at_index(*index),
        Segment::Map { key } if !key.is_empty() => error.under(key),
        _ => error,
    })
}

/// Serde speaks of fields and of Rust's types, and quotes a wrong value in full however long it is.
fn reworded(cause: &str, source: &str) -> Error {
    let key_after = |start| cause.strip_prefix(start).map(|key: &str| key.trim_matches('`'));
    if let Some(key) = key_after("missing field ") {
        return missing(key);
    }
    if let Some(key) = key_after("duplicate field ") {
        return Error::new("this key is repeated; keep one").under(key);
    }
    let expected = match cause.rsplit_once(", expected ").filter(|_| cause.starts_with("invalid ")) {
        Some((_, "a boolean")) => "true or false",
        Some((_, "a string")) => "text in quotes",
        Some((_, expected)) => expected,
        None if cause.eq_ignore_ascii_case("number is out of range") => "a finite number",
        None => return Error::new(cause),
    };
    let found = match source.chars().next() {
        Some('{') => "an object".to_owned(),
        Some('[') => "a list".to_owned(),
        Some(quote @ ('"' | '\'')) => format!("the text {}", quoted(source.trim_matches(quote))),
        _ => quoted(source).replace('"', ""),
    };
    Error::new(format!("expected {expected}, found {found}"))
}

/// Only the names of a file's bodies. A body's name may well come after the key that is at fault.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct BodyNames {
    name: Option<String>,
    bodies: Vec<BodyNames>,
    layers: Vec<BodyNames>,
}

impl BodyNames {
    /// The name of the body that `path` leads into.
    pub(super) fn along(&self, path: &[Segment]) -> Option<&str> {
        match path {
            [Segment::Map { key }, Segment::Seq { index }, rest @ ..] if key == "bodies" || key == "layers" => {
                (if key == "bodies" { &self.bodies } else { &self.layers }).get(*index)?.along(rest)
            }
            _ => self.name.as_deref().filter(|_| self.bodies.is_empty() && self.layers.is_empty()),
        }
    }
}
