//! Comparing a study with an earlier one.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::noise::{Change, Timing, Verdict};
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
    yardstick_us: Option<f64>,
}

/// The changes since the baseline.
pub struct Comparison {
    pub table: Table,
    pub slower: usize,
    /// Cases whose noise hides the answer.
    pub undecided: usize,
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

    pub fn timing(&self, case: &Case) -> Option<Timing<'_>> {
        let earlier = self.results.iter().find(|earlier| earlier.case == *case)?;
        Some(Timing { rounds_us: &earlier.rounds_us, yardstick_us: earlier.yardstick_us })
    }

    pub fn compare(&self, rows: &[Row], tolerance: f64) -> Comparison {
        let mut table = Table::new(["against the baseline", "before µs", "now µs", "change", "noise", "verdict"]);
        let (mut slower, mut undecided) = (0, 0);
        for row in rows {
            let after = Timing { rounds_us: &row.rounds_us, yardstick_us: Some(row.yardstick_us) };
            let (label, now) = (row.case.to_string(), format!("{:.1}", after.typical_us()));
            let Some(before) = self.timing(&row.case) else {
                table.row([label, "-".into(), now, "-".into(), "-".into(), "not in the baseline".into()]);
                continue;
            };
            let change = Change::between(before, after);
            let verdict = change.verdict(tolerance);
            slower += usize::from(verdict == Verdict::Slower);
            undecided += usize::from(verdict == Verdict::CannotTell);
            let verdict = match verdict {
                Verdict::Faster => "faster",
                Verdict::NoSlower => "no slower",
                Verdict::CannotTell => "cannot tell",
                Verdict::Slower => "SLOWER",
            };
            let noise = change.noise.map_or("unknown".into(), |noise| format!("{:.1}%", 100.0 * (noise - 1.0)));
            let change = format!("{:+.1}%", 100.0 * (change.ratio - 1.0));
            table.row([label, format!("{:.1}", before.typical_us()), now, change, noise, verdict.into()]);
        }
        Comparison { table, slower, undecided }
    }
}
