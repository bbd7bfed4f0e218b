//! Replacing a file in one step, with what a plain write would have kept of it.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// The most symbolic links in a row that Linux follows.
const MAX_LINKS: usize = 40;

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let earlier = match fs::metadata(path) {
        // Renaming would put a plain file in the place of a pipe or a device.
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        Ok(found) => Some(found),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = match &earlier {
        Some(earlier) => check_writable(path, earlier).and_then(|()| fs::canonicalize(path))?,
        None => end_of_links(path),
    };
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = draft_in(folder, earlier.as_ref())?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    sync_folder(folder)
}

/// A rename needs leave only of the folder, so it would pass over the file's own protection.
fn check_writable(path: &Path, found: &Metadata) -> io::Result<()> {
    if found.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    OpenOptions::new().write(true).open(path).map(drop)
}

/// Where a file that does not exist would be made.
fn end_of_links(path: &Path) -> PathBuf {
    let mut end = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&end) else { break };
        // A relative link starts from its own folder.
        end.pop();
        end.push(next);
    }
    end
}

/// An empty file that is removed unless it is kept. Its name is short, since the target's may be as long as a name can be.
fn draft_in(folder: &Path, earlier: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let create = |path: &Path| {
        let mut options = OpenOptions::new();
        // Whoever opened the draft before it had the earlier file's permissions could go on reading it.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if earlier.is_some() { 0o600 } else { 0o666 });
        options.write(true).create_new(true).open(path)
    };
    let draft = Builder::new().prefix(".talux-").suffix(".tmp").make_in(folder, create)?;
    if let Some(earlier) = earlier {
        take_after(draft.as_file(), earlier)?;
    }
    Ok(draft)
}

fn take_after(draft: &File, earlier: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, and others only to a group of their own.
        let _ = fchown(draft, Some(earlier.uid()), None);
        let _ = fchown(draft, None, Some(earlier.gid()));
    }
    // A file system without permissions, such as FAT, shows the same ones for every file and may refuse to set any.
    if draft.metadata()?.permissions() == earlier.permissions() {
        return Ok(());
    }
    draft.set_permissions(earlier.permissions())
}

/// Puts a rename on the disk, where the system has a way to.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => Ok(()),
        outcome => outcome,
    }
}
