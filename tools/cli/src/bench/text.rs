//! A study as tables for people.

use std::fmt::{self, Display};

use super::study::{Row, Study};
use crate::output::{Table, count};

impl Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Talux {} on {}{}",
            self.machine.version,
            self.machine.cpu,
            if self.pinned { ", pinned" } else { "" }
        )?;
        for series in self.series() {
            let case = &series[0].case;
            let (steps, rounds) = (count(case.steps as usize, "step"), count(self.rounds.into(), "round"));
            writeln!(f, "\n{}: {steps} after {} of warm-up, median of {rounds}", case.series(), case.warmup)?;
            write!(f, "\n{}\n{}", scaling(series), stages(series))?;
            if let Some(table) = workers(series) {
                write!(f, "\n{table}")?;
            }
        }
        Ok(())
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn scaling(series: &[Row]) -> Table {
    let mut table = Table::new([
        "workers",
        "mean µs",
        "p99 µs",
        "spread",
        "speed-up",
        "efficiency",
        "serial",
        "awake",
        "contacts",
        "hash",
    ]);
    for row in series {
        table.row([
            row.case.workers.to_string(),
            format!("{:.1}", row.step_us.mean),
            format!("{:.1}", row.step_us.p99),
            if row.rounds_us.len() > 1 { percent(row.spread) } else { "-".into() },
            row.speedup.map_or("-".into(), |speedup| format!("{speedup:.2}x")),
            row.efficiency.map_or("-".into(), percent),
            percent(row.breakdown.serial_share),
            row.counters["awake_bodies"].to_string(),
            row.counters["contacts"].to_string(),
            row.hash.clone(),
        ]);
    }
    table
}

/// The loops, blocks and serial time are those of the greatest worker count, where they matter most.
fn stages(series: &[Row]) -> Table {
    let widest = &series[series.len() - 1];
    let times = series.iter().map(|row| format!("µs on {}", row.case.workers));
    let rest = [format!("serial µs on {}", widest.case.workers), "loops".into(), "blocks".into()];
    let mut table = Table::new(["stage".to_owned()].into_iter().chain(times).chain(rest));
    for (index, stage) in widest.breakdown.stages.iter().enumerate() {
        let times = series.iter().map(|row| format!("{:.1}", row.breakdown.stages[index].us));
        let rest = [format!("{:.1}", stage.serial_us), format!("{:.1}", stage.loops), format!("{:.0}", stage.blocks)];
        table.row([stage.name.to_owned()].into_iter().chain(times).chain(rest));
    }
    table
}

fn workers(series: &[Row]) -> Option<Table> {
    let shared: Vec<_> = series.iter().filter(|row| row.case.workers > 1).collect();
    let headings = shared.iter().map(|row| format!("busy + waiting µs on {}", row.case.workers));
    let mut table = Table::new(["worker".to_owned()].into_iter().chain(headings));
    for worker in 0..shared.last()?.case.workers {
        let times = shared.iter().map(|row| row.breakdown.worker_times.get(worker));
        let cells = times.map(|time| time.map(|time| format!("{:7.1} + {:.1}", time.busy_us, time.waiting_us)));
        table.row([worker.to_string()].into_iter().chain(cells.map(Option::unwrap_or_default)));
    }
    Some(table)
}
