//! A study as comma-separated values, a row for each case.

use anyhow::Result;

use super::study::{Row, Study};
use crate::stats::mean;

pub fn render(study: &Study) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let rows = study.projected_series().flat_map(|(rows, projected)| rows.iter().map(move |row| (row, projected)));
    for (index, (row, projected)) in rows.enumerate() {
        let points = projected.iter().flat_map(|series| &series.points[1..]);
        let speedups = points.map(|point| (format!("projected_speedup_on_{}", point.workers), number(point.speedup)));
        let (headings, cells): (Vec<_>, Vec<_>) = columns(study, row).into_iter().chain(speedups).unzip();
        if index == 0 {
            writer.write_record(headings)?;
        }
        writer.write_record(cells)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn number(value: f64) -> String {
    format!("{value:.3}")
}

fn columns(study: &Study, row: &Row) -> Vec<(String, String)> {
    let (busy, waiting): (Vec<_>, Vec<_>) =
        row.breakdown.worker_times.iter().map(|w| (w.busy_us, w.waiting_us)).unzip();
    let fixed = [
        ("scene", inert(&row.case.scene)),
        ("bodies", row.case.bodies.to_string()),
        ("backend", row.case.backend.clone()),
        ("workers", row.case.workers.to_string()),
        ("warmup", row.case.warmup.to_string()),
        ("steps", row.case.steps.to_string()),
        ("mean_us", number(row.step_us.mean)),
        ("p50_us", number(row.step_us.p50)),
        ("p99_us", number(row.step_us.p99)),
        ("max_us", number(row.step_us.max)),
        ("spread", number(row.spread)),
        ("speedup", row.speedup.map(number).unwrap_or_default()),
        ("efficiency", row.efficiency.map(number).unwrap_or_default()),
        ("serial_share", number(row.breakdown.serial_share)),
        ("busy_us", number(mean(&busy))),
        ("waiting_us", number(mean(&waiting))),
        ("awake_bodies", row.counters["awake_bodies"].to_string()),
        ("contacts", row.counters["contacts"].to_string()),
        // With the prefix, a spreadsheet cannot take a hash of digits and one `e` for a number.
        ("hash", format!("0x{}", row.hash)),
        ("cpu", inert(study.machine.cpu.name)),
    ];
    let stages = row.breakdown.stages.iter().flat_map(|stage| {
        let name = stage.name.replace([' ', '-'], "_");
        [(format!("{name}_us"), number(stage.us)), (format!("{name}_blocks"), number(stage.blocks))]
    });
    let counters = ["bytes", "joints", "particles", "waters", "characters"];
    let counters = counters.map(|name| (name.to_owned(), row.counters[name].to_string()));
    fixed.into_iter().map(|(heading, cell)| (heading.to_owned(), cell)).chain(stages).chain(counters).collect()
}

/// Keeps a spreadsheet from running text as a formula.
fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}
