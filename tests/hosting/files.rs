//! Saving keeps what the host's file system knows of a file.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use talux::{Error, FileError, Snapshot, World, write_file};
use tempfile::tempdir;

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o7777
}

#[test]
fn a_saved_file_keeps_its_permissions_and_a_new_one_has_the_usual_ones() {
    let (folder, snapshot) = (tempdir().unwrap(), World::new().snapshot());
    let [path, plain] = ["saved", "plain"].map(|name| folder.path().join(name));
    fs::write(&plain, "").unwrap();
    snapshot.write(&path).unwrap();
    assert_eq!(mode(&path), mode(&plain));
    for kept in [0o600, 0o666, 0o750] {
        fs::set_permissions(&path, Permissions::from_mode(kept)).unwrap();
        snapshot.write(&path).unwrap();
        assert_eq!(mode(&path), kept);
    }
    assert_eq!(Snapshot::read(&path).unwrap().as_bytes(), snapshot.as_bytes());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_read_only_file_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("kept");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
    assert!(matches!(write_file(&path, b"new"), Err(Error::File(FileError::Io(ErrorKind::PermissionDenied, _)))));
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"old".into(), 1));
}

#[test]
fn links_are_followed_and_kept_even_if_they_lead_to_no_file() {
    let folder = tempdir().unwrap();
    let [first, second, end, ring] =
        ["first", "inner/second", "inner/end", "ring"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("inner")).unwrap();
    symlink("inner/second", &first).and(symlink("end", &second)).and(symlink("ring", &ring)).unwrap();
    for contents in [b"one", b"two"] {
        write_file(&first, contents).unwrap();
        assert!(first.is_symlink() && second.is_symlink() && fs::read(&end).unwrap() == contents);
    }
    assert!(write_file(&ring, b"").is_err() && ring.is_symlink());
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows_and_a_reader_keeps_the_whole_of_the_earlier_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("n".repeat(255));
    write_file(&path, b"old").unwrap();
    let reader = fs::File::open(&path).unwrap();
    write_file(&path, b"newer").unwrap();
    assert_eq!((std::io::read_to_string(reader).unwrap(), fs::read(&path).unwrap()), ("old".into(), b"newer".into()));
}
