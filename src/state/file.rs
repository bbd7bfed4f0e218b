//! Whole files, to and from the disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::frame::Kind;
#[cfg(not(target_family = "wasm"))]
use super::replace::replace;
use crate::base::error::Result;
use crate::base::file_error::FileError;
#[cfg(target_family = "wasm")]
use std::fs::write as replace;

/// Reads a file, or only its first bytes if they show that it is of another kind.
pub(crate) fn read(kind: &Kind, path: &Path) -> Result<Vec<u8>> {
    let attempt = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(8).read_to_end(&mut bytes)?;
        if kind.matches(&bytes) {
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    attempt().map_err(|error| FileError::io(&error, format_args!("read {}", path.display())))
}

/// Writes a file so that, even after a crash or a loss of power, it holds either all of `bytes` or what it held before.
///
/// It is what [`Snapshot::write`](crate::Snapshot::write) uses, and serves for journals and scenes too. The bytes go to a
/// new file in the same folder, which then takes the old one's name and permissions, and its owner where the system
/// allows. A symbolic link is followed and kept. A pipe or a device is written directly, as is any file on WebAssembly.
///
/// # Errors
/// [`FileError::Io`] if the file is read-only, if its folder takes no new file, or if the system refuses otherwise.
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    let path = path.as_ref();
    replace(path, bytes).map_err(|error| FileError::io(&error, format_args!("write {}", path.display())))
}
