//! What a study found. These structures are also its JSON report.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::project::{Forecast, Series};
use crate::info::Machine;
use crate::output::{Named, count};
use crate::stats::Summary;

#[derive(Serialize)]
pub struct Study {
    #[serde(flatten)]
    pub machine: Machine,
    pub pinned: bool,
    pub rounds: u16,
    pub results: Vec<Row>,
    pub projection: Option<Forecast>,
}

/// One thing that is measured.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub scene: String,
    pub bodies: usize,
    pub backend: String,
    pub workers: usize,
    pub warmup: u32,
    pub steps: u32,
}

impl Case {
    /// What this case has in common with those that differ in their worker count alone.
    pub fn series(&self) -> String {
        format!("{}, {} bodies, {}", self.scene, self.bodies, self.backend)
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.series(), count(self.workers, "worker"))
    }
}

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub case: Case,
    /// Over the steps of the median round.
    pub step_us: Summary,
    /// The mean step of each round.
    pub rounds_us: Vec<f64>,
    /// The median time of a fixed piece of work after each round, which shows how fast the machine was.
    pub yardstick_us: f64,
    /// The slowest round less the fastest, over the median.
    pub spread: f64,
    /// Against one worker, if that was measured.
    pub speedup: Option<f64>,
    pub efficiency: Option<f64>,
    #[serde(flatten)]
    pub breakdown: Breakdown,
    pub counters: Named<u64>,
    pub hash: String,
    /// Whether every round ended on `hash`.
    #[serde(skip)]
    pub repeatable: bool,
    /// Each step of the median round.
    pub steps_us: Vec<f64>,
}

/// Where a step's time goes. It comes from a round of its own, since tracing slows a step a little.
#[derive(Serialize)]
pub struct Breakdown {
    /// The share of a step that more workers cannot shorten.
    pub serial_share: f64,
    pub stages: Vec<Stage>,
    pub worker_times: Vec<WorkerTime>,
}

/// Means per step.
#[derive(Serialize)]
pub struct Stage {
    pub name: &'static str,
    pub us: f64,
    /// The part of `us` in sequential code, in loops too small to share, and at barriers.
    pub serial_us: f64,
    /// Parallel loops, each of which ends at a barrier.
    pub loops: f64,
    /// Blocks in all those loops together.
    pub blocks: f64,
}

/// Means per step.
#[derive(Serialize)]
pub struct WorkerTime {
    pub busy_us: f64,
    pub waiting_us: f64,
}

fn same_series(a: &Row, b: &Row) -> bool {
    a.case.series() == b.case.series()
}

impl Study {
    /// Takes rows whose worker counts rise within each series, and works out their speed-ups.
    pub fn new(machine: Machine, pinned: bool, rounds: u16, mut results: Vec<Row>) -> Self {
        for series in results.chunk_by_mut(same_series).filter(|series| series[0].case.workers == 1) {
            let alone = series[0].step_us.mean;
            for row in series.iter_mut().filter(|row| row.step_us.mean > 0.0) {
                row.speedup = Some(alone / row.step_us.mean);
                row.efficiency = row.speedup.map(|speedup| speedup / row.case.workers as f64);
            }
        }
        Self { machine, pinned, rounds, results, projection: None }
    }

    /// The rows, in runs that differ in their worker count alone.
    pub fn series(&self) -> impl Iterator<Item = &[Row]> {
        self.results.chunk_by(same_series)
    }

    /// Each series, with its projection if one was made.
    pub fn projected_series(&self) -> impl Iterator<Item = (&[Row], Option<&Series>)> {
        self.series().zip(0..).map(|(rows, index)| (rows, self.projection.as_ref().map(|all| &all.series[index])))
    }

    /// A row whose result differs from another run of the same scene.
    pub fn divergent(&self) -> Option<&Row> {
        let same_scene = |a: &Row, b: &Row| (&a.case.scene, a.case.bodies) == (&b.case.scene, b.case.bodies);
        let mut scenes = self.results.chunk_by(same_scene);
        scenes.find_map(|rows| rows.iter().find(|row| !row.repeatable || row.hash != rows[0].hash))
    }
}
