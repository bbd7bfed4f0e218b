//! Builds each engine at its best, and gives it a job in a process of its own.

use std::env::{current_exe, var_os};
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use peers_protocol::Job;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Engine {
    Talux,
    Box2D,
    Box3D,
    Rapier,
    Rapier3D,
    Salva,
}

impl Engine {
    /// Builds a peer for each of these worker counts, unless that has been done.
    pub fn build(self, workers: &[usize]) -> Result<()> {
        for &workers in workers.iter().filter(|_| self != Self::Talux) {
            let status = self.cargo("build", workers)?.status().context("cannot start cargo")?;
            ensure!(status.success(), "cannot build {self:?}");
        }
        Ok(())
    }

    pub fn run<J: Job>(self, workers: usize, job: &J) -> Result<J::Report> {
        let mut command = if self == Self::Talux { Command::new(current_exe()?) } else { self.cargo("run", workers)? };
        command.args(if self == Self::Talux { &["serve"][..] } else { &["--quiet", "--"] }).arg(J::NAME);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        // A runner reads all of its job before it writes anything. If it fails first, its status says more.
        let sent = child.stdin.take().context("no pipe to the runner")?.write_all(&serde_json::to_vec(job)?);
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{self:?} failed ({})", output.status);
        sent?;
        serde_json::from_slice(&output.stdout)
            .with_context(|| format!("{self:?} reported no result, or one not finite"))
    }

    fn cargo(self, verb: &str, workers: usize) -> Result<Command> {
        let exe = current_exe()?;
        let target = exe.ancestors().nth(2).context("this program is not in a target folder")?;
        let mut cargo = Command::new(var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([verb, "--profile", "peer", "--package", &format!("peers-{self:?}").to_lowercase()]);
        cargo.args(["--manifest-path", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"), "--target-dir"]).arg(target);
        if workers > 1 && !matches!(self, Self::Box2D | Self::Box3D) {
            cargo.args(["--features", "parallel"]);
        }
        // The peers choose their instructions when they are built. Talux chooses when it runs, and gets no such flags.
        cargo.env("RUSTFLAGS", "-C target-cpu=native").env("CFLAGS", "-O3 -march=native -DNDEBUG");
        cargo.env_remove("CARGO_ENCODED_RUSTFLAGS");
        Ok(cargo)
    }
}

/// Runs each of `entrants` in turn, `rounds` times over, so that a busy spell of the machine falls on all of them.
/// Returns each one's results.
pub fn interleave<E, T>(entrants: &[E], rounds: u32, mut run: impl FnMut(&E, u32) -> Result<T>) -> Result<Vec<Vec<T>>> {
    let mut results: Vec<_> = entrants.iter().map(|_| Vec::new()).collect();
    for round in 0..rounds {
        for (entrant, results) in entrants.iter().zip(&mut results) {
            results.push(run(entrant, round)?);
        }
    }
    Ok(results)
}

/// The least of some times. Noise only ever adds to one.
pub fn best(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}

/// Parses a count of workers.
pub fn workers() -> clap::builder::RangedU64ValueParser<usize> {
    /// The most that Box2D and Box3D take.
    const MOST: u64 = 32;
    (1..=MOST).into()
}

/// Parses a count that is not zero.
pub fn count() -> clap::builder::RangedI64ValueParser<u32> {
    (1..=1_000_000).into()
}
