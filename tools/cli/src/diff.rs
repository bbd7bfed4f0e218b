//! `talux diff`

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::Serialize;
use talux::{Difference, Part};

use crate::label::Label;
use crate::output;
use crate::source::read_snapshot;

#[derive(clap::Args)]
pub struct Args {
    /// A snapshot
    first: PathBuf,
    /// The snapshot to compare it with
    second: PathBuf,
    /// Print a JSON list, with an object for each part that differs
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Finding<'a> {
    part: &'static str,
    item: &'a str,
    slot: Option<u32>,
    /// A body's place in the scene, and its name there.
    index: Option<usize>,
    name: Option<&'a str>,
    field: &'a str,
    values: &'a [String; 2],
}

pub fn main(args: &Args) -> Result<ExitCode> {
    let ((snapshot, first), (other, second)) = (read_snapshot(&args.first)?, read_snapshot(&args.second)?);
    let differences = first.diff(&*second).with_context(|| {
        let [one, two] = [(&args.first, &snapshot), (&args.second, &other)]
            .map(|(path, snapshot)| format!("{} holds a {}D world", path.display(), snapshot.dimensions()));
        format!("{one} and {two}, so they cannot be compared")
    })?;
    let label = Label::of_snapshot(&snapshot, &*first);
    let findings: Vec<_> = differences.iter().map(|difference| Finding::new(difference, &label)).collect();
    if args.json {
        output::print_json(&findings)?;
    } else if findings.is_empty() {
        output::print("The two states are the same.\n")?;
    } else {
        findings.iter().try_for_each(output::print)?;
    }
    Ok(if findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl<'a> Finding<'a> {
    fn new(difference: &'a Difference, label: &'a Label) -> Self {
        let Difference { part, item, slot, field, values, .. } = difference;
        let body = label.bodies().enumerate().find(|(_, (id, _))| *part == Part::Bodies && Some(id.slot()) == *slot);
        let (index, name) = body.map_or((None, None), |(index, (_, name))| (Some(index), name));
        Self { part: part.name(), item, slot: *slot, index, name, field, values }
    }
}

impl Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { item, field, values: [one, other], .. } = self;
        match (self.index, self.name) {
            (Some(index), Some(name)) => write!(f, "bodies[{index}] {name:?}, {item}")?,
            (Some(index), None) => write!(f, "bodies[{index}], {item}")?,
            (None, _) => write!(f, "{item}")?,
        }
        writeln!(f, ": {field} is {one} in the first and {other} in the second")
    }
}
