//! Checks the files that a command will write, before the work that fills them is done.
//!
//! Paths cannot be compared as text, since links, `..` and file systems that ignore case give one file many names. So
//! each file is opened, and the system says which are the same. An output that does not exist yet is made for that
//! purpose and removed again, which also proves that it can be written.

use std::fs::{self, OpenOptions};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

/// What a file holds. An output may replace an input only if both are of one kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scene,
    Snapshot,
    Journal,
    Report,
    Picture,
    Timeline,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Snapshot => "snapshot",
            Self::Journal => "journal",
            Self::Report => "report",
            Self::Picture => "picture",
            Self::Timeline => "timeline",
        }
    }
}

/// A file that a command reads.
pub type Input<'a> = (Kind, &'a Path);

/// An option that names a file to write, what it writes, and the file if the option was given.
pub type Output<'a> = (&'static str, Kind, Option<&'a Path>);

/// Refuses an output that cannot be written, or that would replace another output or an input of another kind.
/// It leaves every file as it found it.
pub fn check<'a>(inputs: impl IntoIterator<Item = Input<'a>>, outputs: &[Output<'_>]) -> Result<()> {
    // Only a plain file can be lost, and opening a pipe once more could block for ever.
    let inputs: Vec<_> = inputs
        .into_iter()
        .filter(|(_, path)| path.is_file())
        .filter_map(|(kind, path)| Some((kind, path, Handle::from_path(path).ok()?)))
        .collect();
    let stdout = Handle::stdout().ok();
    let mut claims = Vec::<(&str, Claim)>::new();
    for &(option, kind, path) in outputs {
        let Some(path) = path else { continue };
        let name = path.display();
        let Some(claim) = Claim::new(path).with_context(|| format!("cannot write {name}"))? else { continue };
        if let Some((held, input, _)) = inputs.iter().find(|(held, _, file)| *held != kind && *file == claim.file) {
            bail!("{option} {name} would replace the {} {} with a {}", held.noun(), input.display(), kind.noun());
        }
        if let Some((earlier, _)) = claims.iter().find(|(_, earlier)| earlier.file == claim.file) {
            bail!("{earlier} and {option} need two different files, and both lead to {name}");
        }
        ensure!(stdout.as_ref() != Some(&claim.file), "{option} {name} is the file that standard output goes to");
        claims.push((option, claim));
    }
    Ok(())
}

/// A plain file that is known to be writable.
struct Claim {
    file: Handle,
    /// Removes a file that was made only to be compared. It stands after the handle, so that the file is closed first.
    _placeholder: Option<TempPath>,
}

impl Claim {
    /// Returns `None` for a pipe or a device, which holds nothing to lose.
    fn new(path: &Path) -> Result<Option<Self>> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        ensure!(!path.is_dir(), "it is a folder");
        let existed = path.try_exists()?;
        if existed && !path.is_file() {
            return Ok(None);
        }
        ensure!(!existed || !path.metadata()?.permissions().readonly(), "it is read-only");
        let file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        // Through a link that led nowhere, the file that was made is the link's target.
        let target = fs::canonicalize(path)?;
        let placeholder = (!existed).then(|| TempPath::try_from_path(&target)).transpose()?;
        if let Some(folder) = target.parent() {
            NamedTempFile::new_in(folder).context("a file is first written under another name in its folder")?;
        }
        Ok(Some(Self { file: Handle::from_file(file)?, _placeholder: placeholder }))
    }
}
