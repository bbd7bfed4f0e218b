//! What is wrong with a scene, and where.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a scene was refused. It prints as `FILE, line N: PATH: cause`, less the parts that are not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: Option<PathBuf>,
    line: Option<usize>,
    path: String,
    body: Option<String>,
    cause: String,
}

impl Error {
    /// The line of the file at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The value at fault, such as `bodies[3].shapes[0].radius`. Empty when the whole scene is meant.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What is wrong, and what is accepted.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// This error, naming the file that the scene came from.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file = Some(file.as_ref().to_owned());
        self
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: cause.to_string(), ..Details::default() }))
    }

    #[cfg(feature = "d3")]
    pub(crate) fn advising(mut self, advice: &str) -> Self {
        self.0.cause = format!("{}; {advice}", self.0.cause);
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn in_body(mut self, name: Option<&str>) -> Self {
        self.0.body = name.map(str::to_owned);
        self
    }

    /// The path is put together on the way out, so that a sound scene never pays for one.
    pub(crate) fn under(mut self, key: &str) -> Self {
        let dot = if self.0.path.is_empty() || self.0.path.starts_with('[') { "" } else { "." };
        self.0.path = format!("{key}{dot}{}", self.0.path);
        self
    }

    pub(crate) fn at_index(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, path, body, cause } = &*self.0;
        match (file, line) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        match body {
            Some(body) => write!(f, "{path} (body {}): ", quoted(body))?,
            None if path.is_empty() => {}
            None => write!(f, "{path}: ")?,
        }
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}

/// A user's text for a message: on one line, in quotes, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// More than any key or sensible name, and little enough to keep a message on a line or two.
const MAX_QUOTED_CHARS: usize = 60;

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Editing distance is quadratic in the length.
    let shorten = |text: &str| text.chars().take(MAX_QUOTED_CHARS).collect::<String>().to_ascii_lowercase();
    let word = shorten(word);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let other = shorten(candidate);
        let edits = strsim::osa_distance(&word, &other);
        let abbreviated = word.len() >= 3 && other.contains(&word);
        (2 * edits <= word.chars().count().max(other.chars().count()) || abbreviated).then_some((edits, candidate))
    });
    scored.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}

/// The end of a message about an unknown word: the nearest right one, or else all of them.
pub(crate) fn advice(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(right) => format!("did you mean \"{right}\"?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}
