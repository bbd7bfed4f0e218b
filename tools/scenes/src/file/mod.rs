//! The scene file.
//!
//! Each kind of object lists its keys once, in [`Record::keys`]. The reader and the writer both walk that list, so a
//! new key is one field and one line there, and gets its error messages and its export with no more work.
//! Ranges are the engine's to check: [`Scene`] passes its refusals on with the path of the value.

mod blame;
mod read;
mod text;
mod value;
mod write;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::{Body, Joint, Scene};
pub(crate) use blame::blame;
pub(crate) use read::Node;
pub(crate) use value::{Value, Version};
pub(crate) use write::Output;

/// The size of the largest scene file that is read, in bytes. It holds half a million simple bodies.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Something that is written as a JSON object.
pub(crate) trait Record: Clone + PartialEq {
    /// What the reader starts from.
    fn blank() -> Self;

    /// Hands each key and its field to `keys`, in the order in which they are written.
    fn keys(&mut self, keys: &mut impl Keys) -> Result<()>;

    /// The name to show in errors, if this is a body that has one.
    fn body_name(&self) -> Option<&str> {
        None
    }
}

/// An enum whose variant is written as a name.
pub(crate) trait Choice: Clone + PartialEq + 'static {
    /// Each name, with a value of its variant.
    const NAMES: &[(&str, Self)];

    /// The name that goes without saying in an object that `has` certain keys.
    fn implied(_has: impl Fn(&str) -> bool) -> Option<&'static str> {
        None
    }
}

/// The reader or the writer of one object.
pub(crate) trait Keys {
    /// A key that must be there.
    fn required<T: Value>(&mut self, key: &'static str, field: &mut T) -> Result<()>;

    /// A key that may be left out, and is when it has the default value.
    fn optional<T: Value>(&mut self, key: &'static str, field: &mut T, default: T) -> Result<()>;

    /// An optional key whose value is one of a few names.
    fn choice<T: Choice>(&mut self, key: &'static str, field: &mut T, default: T) -> Result<()>;

    /// The name that decides which other keys the object has.
    fn tag<T: Choice>(&mut self, key: &'static str, field: &mut T) -> Result<()>;
}

impl Scene {
    /// Reads a scene file.
    ///
    /// # Errors
    /// If the file cannot be read, is larger than [`MAX_FILE_BYTES`], or is not a scene. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_file(path).and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a scene file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If there are more than [`MAX_FILE_BYTES`], or they are not a scene.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let scene: Self = parse(bytes)?;
        scene.jointed_bodies()?;
        Ok(scene)
    }

    /// This scene as a scene file: strict JSON with a line for each body and joint, and no key that has its default.
    ///
    /// JSON has no NaN or infinity. Such a number is written as `null`, which the reader refuses.
    pub fn to_json(&self) -> String {
        write::document(self)
    }
}

impl FromStr for Scene {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_bytes(text.as_bytes())
    }
}

/// Reads one object of a scene file, such as a body, that stands alone.
pub(crate) fn parse<T: Value>(bytes: &[u8]) -> Result<T> {
    check_size(bytes.len() as u64)?;
    read::document(&text::decode(bytes)?)
}

impl FromStr for Body {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text.as_bytes())
    }
}

impl FromStr for Joint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text.as_bytes())
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| Error::new(format!("cannot be read: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len())?;
    // A pipe does not know its length, so the reading is bounded too.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::new(format!("larger than the limit of {} MiB for a scene file", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}
