//! Comparing a study with an earlier one.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::study::{Case, Row};
use crate::output::Table;
use crate::stats::Summary;

/// What is needed of an earlier `--json` report.
#[derive(Deserialize)]
pub struct Baseline {
    pub cpu: Cpu,
    results: Vec<Earlier>,
}

#[derive(Deserialize)]
pub struct Cpu {
    pub name: String,
}

#[derive(Deserialize)]
struct Earlier {
    #[serde(flatten)]
    case: Case,
    rounds_us: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Faster,
    WithinNoise,
    Slower,
}

/// A change counts when the medians differ by more than `tolerance` and no round of one run reaches the other's.
fn judge(before: Summary, after: Summary, tolerance: f64) -> Verdict {
    let beats = |fast: Summary, slow: Summary| slow.min > fast.max && slow.p50 > fast.p50 * (1.0 + tolerance);
    match (beats(before, after), beats(after, before)) {
        (true, _) => Verdict::Slower,
        (_, true) => Verdict::Faster,
        _ => Verdict::WithinNoise,
    }
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let not_a_report = || format!("{} is not the output of `talux bench --json` in UTF-8", path.display());
        let baseline: Self = serde_json::from_reader(BufReader::new(file)).with_context(not_a_report)?;
        let has_times = |earlier: &Earlier| Summary::of(&earlier.rounds_us).min > 0.0;
        ensure!(baseline.results.iter().all(has_times), "{}: a result has no step times", not_a_report());
        Ok(baseline)
    }

    pub fn rounds(&self, case: &Case) -> Option<&[f64]> {
        self.results.iter().find(|earlier| earlier.case == *case).map(|earlier| earlier.rounds_us.as_slice())
    }

    /// A table of the changes, and how many of the rows are slower.
    pub fn compare(&self, rows: &[Row], tolerance: f64) -> (Table, usize) {
        let mut table = Table::new(["against the baseline", "before µs", "now µs", "change", "verdict"]);
        let mut slower = 0;
        for row in rows {
            let after = Summary::of(&row.rounds_us);
            let (label, now) = (row.case.to_string(), format!("{:.1}", after.p50));
            let Some(before) = self.rounds(&row.case).map(Summary::of) else {
                table.row([label, "-".into(), now, "-".into(), "not in the baseline".into()]);
                continue;
            };
            let verdict = judge(before, after, tolerance);
            slower += usize::from(verdict == Verdict::Slower);
            let verdict = match verdict {
                Verdict::Faster => "faster",
                Verdict::WithinNoise => "within the noise",
                Verdict::Slower => "SLOWER",
            };
            let change = format!("{:+.1}%", 100.0 * (after.p50 / before.p50 - 1.0));
            table.row([label, format!("{:.1}", before.p50), now, change, verdict.into()]);
        }
        (table, slower)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_must_pass_both_the_spread_and_the_tolerance() {
        let against_before = |after: &[f64]| judge(Summary::of(&[99.0, 100.0, 101.0]), Summary::of(after), 0.05);
        assert_eq!(against_before(&[109.0, 110.0, 111.0]), Verdict::Slower);
        assert_eq!(against_before(&[100.0, 110.0, 111.0]), Verdict::WithinNoise);
        assert_eq!(against_before(&[102.0, 103.0, 104.0]), Verdict::WithinNoise);
        assert_eq!(against_before(&[89.0, 90.0, 91.0]), Verdict::Faster);
    }
}
