//! Tables in Markdown, printed a row at a time.

use talux_scheduler::topology::Topology;

/// The machine that the figures are from.
pub fn machine() -> String {
    let cpu = Topology::get();
    let plural = if cpu.physical_cores == 1 { "" } else { "s" };
    format!("{}, {} core{plural}, {} threads", cpu.name, cpu.physical_cores, cpu.logical_cores)
}

/// The widths of the columns. The first is text, and the rest are figures.
pub struct Table(Vec<usize>);

impl Table {
    /// Enough for any scene's name, and for most figures.
    const LEAST_WIDTHS: [usize; 2] = [13, 7];

    /// Prints the head.
    pub fn start(caption: &str, titles: &[&str]) -> Self {
        let least = |column: usize| Self::LEAST_WIDTHS[column.min(1)];
        let table = Self(titles.iter().enumerate().map(|(at, title)| title.chars().count().max(least(at))).collect());
        println!("{caption} {}.\n", machine());
        table.row(titles);
        let rule = |(column, &width): (usize, &usize)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" };
        table.row(&Vec::from_iter(table.0.iter().enumerate().map(rule)));
        table
    }

    pub fn row(&self, cells: &[impl AsRef<str>]) {
        for (column, (cell, &width)) in cells.iter().map(AsRef::as_ref).zip(&self.0).enumerate() {
            if column == 0 { print!("| {cell:<width$} ") } else { print!("| {cell:>width$} ") }
        }
        println!("|");
    }
}

/// Seconds as milliseconds, to at least three figures.
pub fn millis(seconds: f64) -> String {
    let value = 1e3 * seconds;
    let decimals = [100.0, 10.0, 1.0, 0.1].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}
