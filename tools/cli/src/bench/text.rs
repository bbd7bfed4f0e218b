//! A study as tables for people.

use std::fmt::{self, Display};

use super::project::{Forecast, Point, SLOW_WAITS};
use super::study::{Row, Study};
use crate::output::{Table, count};
use crate::stats::micros;

impl Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Talux {} on {}{}",
            self.machine.version,
            self.machine.cpu,
            if self.pinned { ", pinned" } else { "" }
        )?;
        for (series, projected) in self.projected_series() {
            let case = &series[0].case;
            let (steps, rounds) = (count(case.steps as usize, "step"), count(self.rounds.into(), "round"));
            writeln!(f, "\n{}: {steps} after {} of warm-up, median of {rounds}", case.series(), case.warmup)?;
            write!(f, "\n{}\n{}", scaling(series), stages(series))?;
            if let Some(table) = workers(series) {
                write!(f, "\n{table}")?;
            }
            if let Some(projected) = projected {
                writeln!(
                    f,
                    "\nProjected, not measured: blocks timed on one thread, and replayed on simulated workers"
                )?;
                write!(f, "\n{}\n{}", projection(&projected.points), projected_stages(&projected.points))?;
            }
        }
        self.projection.iter().try_for_each(|forecast| write!(f, "\n{forecast}"))
    }
}

/// What the projections rest on.
impl Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let costs = self.wait_costs;
        let [barrier, post, handoff] = [costs.barrier, costs.post, costs.handoff].map(micros);
        write!(f, "A wait costs {barrier:.2} µs, starting a loop {post:.2} µs and the hand-off {handoff:.2} µs, ")?;
        match self.waits_measured_on {
            Some(workers) => writeln!(f, "as measured on {workers} workers.")?,
            None => writeln!(f, "which is assumed: it takes two free cores to measure them.")?,
        }
        writeln!(f, "A projection leaves out the moving of data between cores, and their sharing of memory and power.")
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

fn projection(points: &[Point]) -> Table {
    let slow = format!("if waits cost {SLOW_WAITS}x");
    let projected = ["workers", "work µs", "span µs", "serial µs", "waits", "step µs", "projected speed-up", &slow];
    let mut table = Table::new(projected.into_iter().chain(["measured", "error"]));
    let times = |speedup: f64| format!("{speedup:.2}x");
    let error = |error: f64| format!("{:+.0}%", 100.0 * error);
    for point in points {
        let means = [point.work_us, point.span_us, point.serial_us, point.waits, point.step_us];
        let speedups = [point.speedup, point.speedup_with_slow_waits].map(times);
        // One worker's speed-up is 1 by definition, so there it is the step's time that can be wrong.
        let check = point.check.as_ref().map(|check| match check.measured_speedup.zip(check.speedup_error) {
            Some((measured, off)) if point.workers > 1 => [times(measured), error(off)],
            _ => [format!("{:.1} µs", check.measured_step_us), error(check.step_error)],
        });
        let cells = [point.workers.to_string()].into_iter().chain(means.map(|mean| format!("{mean:.1}")));
        table.row(cells.chain(speedups).chain(check.unwrap_or_else(|| ["-".into(), "-".into()])));
    }
    table
}

fn projected_stages(points: &[Point]) -> Table {
    let counts = points.iter().map(|point| point.workers.to_string());
    let mut table = Table::new(["projected µs on".to_owned()].into_iter().chain(counts));
    for &stage in points[0].stages_us.keys() {
        let times = points.iter().map(|point| format!("{:.1}", point.stages_us[stage]));
        table.row([stage.to_owned()].into_iter().chain(times));
    }
    table
}
