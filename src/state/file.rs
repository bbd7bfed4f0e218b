//! Whole files, to and from the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::frame::Kind;
use crate::base::error::Result;
use crate::base::file_error::FileError;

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

/// Writes a file under another name and renames it, so that `path` has either all of it or what it had before.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        // Renaming would put a plain file in the place of a link, a pipe or a device.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        for number in 0_u32.. {
            let mut temporary = target.clone().into_os_string();
            temporary.push(format!(".{number}.tmp"));
            let mut file = match File::create_new(&temporary) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                file => file?,
            };
            let written = file.write_all(bytes).and_then(|()| file.sync_all());
            drop(file);
            return written.and_then(|()| fs::rename(&temporary, &target)).inspect_err(|_| {
                // The first error is the one to report.
                let _ = fs::remove_file(&temporary);
            });
        }
        Err(io::ErrorKind::AlreadyExists.into())
    };
    attempt().map_err(|error| FileError::io(&error, format_args!("write {}", path.display())))
}
