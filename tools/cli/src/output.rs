//! Standard output, standard error, tables and progress bars.

use std::fmt::{self, Display};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::{Serialize, Serializer};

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

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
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
#[derive(Clone, Debug, Default)]
pub struct Named<T>(pub Vec<(&'static str, T)>);

impl<T: Copy + Default> Named<T> {
    pub fn get(&self, name: &str) -> T {
        self.0.iter().find(|(key, _)| *key == name).map(|&(_, value)| value).unwrap_or_default()
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Text in aligned columns. A column of numbers is set to the right, any other to the left.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Display>) -> Self {
        Self(vec![headings.into_iter().map(|heading| heading.to_string()).collect()])
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.push(cells.into_iter().collect());
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || "+-.%x".contains(c));
        let layout = |column: usize| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            (cells.clone().map(|cell| cell.chars().count()).max().unwrap_or(0), cells.skip(1).all(is_number))
        };
        let layouts: Vec<_> = (0..self.0[0].len()).map(layout).collect();
        for row in &self.0 {
            let cells = row.iter().zip(&layouts);
            let cells = cells.map(
                |(cell, &(width, right))| if right { format!("{cell:>width$}") } else { format!("{cell:width$}") },
            );
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
