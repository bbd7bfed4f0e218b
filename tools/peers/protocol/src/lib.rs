//! The jobs that an engine's runner is given, and the clock that times them.
//!
//! A runner is a program. Its one argument is the [name](Job::NAME) of a job, which it reads as JSON from standard
//! input, and it writes the report to standard output. The timing loops are here, so every engine gets the same ones.

pub mod dam_break;
pub mod queries;
pub mod race;
pub mod scene;
pub mod scene3d;

use std::io::{Write, read_to_string, stdin, stdout};
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Something to measure.
pub trait Job: Serialize + DeserializeOwned {
    const NAME: &str;
    type Report: Serialize + DeserializeOwned;
}

/// Reads a job, does it and writes its report.
pub fn serve<J: Job>(work: impl FnOnce(J) -> Result<J::Report>) -> Result<()> {
    let report = work(serde_json::from_str(&read_to_string(stdin())?)?)?;
    Ok(stdout().write_all(&serde_json::to_vec(&report)?)?)
}

/// The time that `work` takes, and its result.
fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    let result = work()?;
    Ok((start.elapsed().as_secs_f64(), result))
}

/// Whether the step that follows `done` of `steps` is the last of one of `parts` even parts of them.
fn ends_a_part(done: u32, steps: u32, parts: u32) -> bool {
    let parts_after = |count: u32| u64::from(count) * u64::from(parts) / u64::from(steps);
    parts_after(done + 1) > parts_after(done)
}
