//! `talux info`

use std::fmt::{self, Display};

use anyhow::Result;
use serde::Serialize;
use talux::Backend;
use talux_scheduler::topology::Topology;

use crate::output::{self, Named, count};
use crate::setup::resolve;

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The build and the CPU: what a measurement means nothing without.
#[derive(Serialize)]
pub struct Machine {
    pub version: &'static str,
    pub compiler: &'static str,
    pub debug_build: bool,
    pub cpu: Cpu,
}

#[derive(Serialize)]
pub struct Cpu {
    pub name: &'static str,
    pub physical_cores: usize,
    pub performance_cores: usize,
    pub logical_cores: usize,
    caches: Vec<Cache>,
}

#[derive(Serialize)]
struct Cache {
    level: u8,
    bytes: usize,
}

impl Machine {
    pub fn detect() -> Self {
        let Topology { name, caches, logical_cores, physical_cores, performance_cores, .. } = Topology::get();
        let cpu = Cpu {
            name,
            physical_cores: *physical_cores,
            performance_cores: *performance_cores,
            logical_cores: *logical_cores,
            caches: caches.iter().map(|cache| Cache { level: cache.level, bytes: cache.bytes }).collect(),
        };
        let (version, compiler) = (env!("CARGO_PKG_VERSION"), env!("TALUX_COMPILER"));
        Self { version, compiler, debug_build: cfg!(debug_assertions), cpu }
    }
}

impl Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.name, count(self.physical_cores, "physical core"))?;
        if self.performance_cores < self.physical_cores {
            write!(f, " ({} for performance)", self.performance_cores)?;
        }
        if self.logical_cores > self.physical_cores {
            write!(f, ", {} threads", self.logical_cores)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Info {
    #[serde(flatten)]
    machine: Machine,
    /// Whether each is supported.
    backends: Named<bool>,
    auto: &'static str,
}

impl Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Machine { version, compiler, debug_build, cpu } = &self.machine;
        writeln!(f, "talux      {version}, {} build, {compiler}", if *debug_build { "debug" } else { "release" })?;
        writeln!(f, "CPU        {cpu}")?;
        let caches: Vec<_> =
            cpu.caches.iter().map(|cache| format!("L{} {} KiB", cache.level, cache.bytes >> 10)).collect();
        writeln!(f, "caches     {}", if caches.is_empty() { "unknown".to_owned() } else { caches.join(", ") })?;
        for (place, (&name, &supported)) in self.backends.iter().enumerate() {
            let state = match supported {
                true if name == self.auto => "supported; `auto` picks it",
                true => "supported",
                false => "not supported",
            };
            writeln!(f, "{:11}{name:10}{state}", if place == 0 { "back ends" } else { "" })?;
        }
        Ok(())
    }
}

pub fn main(args: &Args) -> Result<()> {
    let backends = Backend::ALL.iter().map(|backend| (backend.name(), backend.is_supported())).collect();
    let info = Info { machine: Machine::detect(), backends, auto: resolve(Backend::Auto)?.name() };
    if args.json { output::print_json(&info) } else { output::print(info) }
}
