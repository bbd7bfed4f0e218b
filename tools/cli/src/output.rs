//! Standard output, standard error, tables and progress bars.

use std::fmt::{self, Display};
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, presets};
use indexmap::IndexMap;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Writes to standard output. A reader that has gone away, as `head` does, has simply read enough.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write to standard output"),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)? + "\n")
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn remark(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

/// Leaves the file either whole or as it was.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    Ok(talux::write_file(path, contents.as_ref())?)
}

/// Does the same with the `start` of a file, and opens it for the rest.
pub fn start_file(path: &Path, start: &[u8]) -> Result<File> {
    // Closing a pipe after the start would tell its reader that there is no more.
    let is_stream = path.exists() && !path.is_file();
    if !is_stream {
        write_file(path, start)?;
    }
    let unwritten = if is_stream { start } else { &[] };
    let file = OpenOptions::new().append(true).open(path).and_then(|mut file| file.write_all(unwritten).map(|()| file));
    file.with_context(|| format!("cannot write {}", path.display()))
}

/// A bar on standard error, which shows only on a terminal and clears itself however the work ends.
pub fn progress_bar(length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}% {wide_msg}")?.progress_chars("=> ");
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// "1 worker", "2 workers".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Values by name, which become a JSON object with its keys in this order.
pub type Named<T> = IndexMap<&'static str, T>;

/// Text in aligned columns. A column of numbers is set to the right, any other to the left.
pub struct Table(comfy_table::Table);

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Display>) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(headings);
        for column in table.column_iter_mut() {
            column.set_padding((0, 2)).set_cell_alignment(CellAlignment::Right);
        }
        Self(table)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells: Vec<_> = cells.into_iter().collect();
        for (column, cell) in self.0.column_iter_mut().zip(&cells) {
            if !cell.chars().all(|c| c.is_ascii_digit() || "+-.%x".contains(c)) {
                column.set_cell_alignment(CellAlignment::Left);
            }
        }
        self.0.add_row(cells);
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.trim_fmt())
    }
}
