//! Reading and writing a scene, or one of its bodies or joints alone.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::file::{contents, read, write};
use crate::{Body, Joint, Scene};

impl Scene {
    /// Reads a scene file.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`from_bytes`](Self::from_bytes). The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        contents(path).and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a scene file, in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If they are not a scene, or are past [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES) or
    /// [`MAX_FILE_ITEMS`](crate::MAX_FILE_ITEMS).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let scene: Self = read(bytes)?;
        scene.jointed_bodies()?;
        Ok(scene)
    }

    /// This scene as a scene file: strict JSON with a line for each body and joint, and no key that has its default.
    ///
    /// JSON has no NaN or infinity. Such a number is written as `null`, which the reader refuses.
    pub fn to_json(&self) -> String {
        write(self)
    }
}

impl FromStr for Scene {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_bytes(text.as_bytes())
    }
}

impl FromStr for Body {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}

impl FromStr for Joint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}
