//! A scene in a world, and the options that every command sets it up with.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use indicatif::ProgressBar;
use talux::{Backend, Phase, Pool, World, WorldBuilder};
use talux_scheduler::{MAX_WORKERS, PhaseProfile};

use crate::label::Label;
use crate::output::Named;
use crate::source::Source;
use crate::stats::micros;

pub fn worker_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_WORKERS as u64)
}

pub fn backend_names() -> impl Iterator<Item = &'static str> {
    [Backend::Auto].iter().chain(Backend::ALL).map(|backend| backend.name())
}

pub fn backend_named(name: &str) -> Backend {
    Backend::ALL.iter().copied().find(|backend| backend.name().eq_ignore_ascii_case(name)).unwrap_or(Backend::Auto)
}

pub fn backend_name() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(backend_names()).map(|name| backend_named(&name))
}

/// The back ends that this CPU can run, slowest first.
pub fn supported_backends() -> impl Iterator<Item = Backend> {
    Backend::ALL.iter().copied().filter(|backend| backend.is_supported())
}

/// The back end that runs when `wanted` is asked for.
pub fn resolve(wanted: Backend) -> Result<Backend> {
    supported_backends().filter(|&backend| wanted == Backend::Auto || wanted == backend).last().ok_or_else(|| {
        let supported: Vec<_> = supported_backends().map(Backend::name).collect();
        anyhow!("this CPU cannot run the {wanted} back end; it runs {}", supported.join(", "))
    })
}

/// How a world is run, none of which changes its results.
#[derive(Clone, Copy)]
pub struct Setup {
    pub backend: Backend,
    pub workers: usize,
    pub pin: bool,
}

impl Setup {
    pub fn builder(self) -> Result<WorldBuilder> {
        let builder = World::builder().backend(resolve(self.backend)?).workers(self.workers);
        if !self.pin || self.workers == 1 {
            return Ok(builder);
        }
        Ok(builder.executor(Arc::new(Pool::builder().threads(self.workers - 1).pin(true).build()?)))
    }
}

pub struct Simulation {
    pub world: World,
    pub label: Label,
}

impl Simulation {
    pub fn new(source: &Source, setup: Setup) -> Result<Self> {
        let (world, label) = source.build(setup.builder()?)?;
        Ok(Self { world, label })
    }

    /// Takes `steps` steps, and returns the time of each in microseconds.
    pub fn advance(&mut self, steps: u32, progress: &ProgressBar) -> Result<Vec<f64>> {
        let timed_step = |_| {
            let start = Instant::now();
            self.world.step(self.label.dt, self.label.substeps)?;
            let time = start.elapsed();
            progress.inc(1);
            Ok(micros(time))
        };
        (0..steps).map(timed_step).collect()
    }

    /// Writes a snapshot.
    pub fn save(&self, path: &Path) -> Result<()> {
        Ok(self.world.snapshot().with_attachment(&self.label.to_attachment()?).write(path)?)
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", self.world.hash())
    }

    pub fn counters(&self) -> Named<u64> {
        let counters = self.world.counters();
        macro_rules! named {
            ($($field:ident),+) => { Named::from([$((stringify!($field), counters.$field as u64)),+]) };
        }
        named!(
            bodies,
            awake_bodies,
            shapes,
            contacts,
            crowded_contacts,
            sensor_overlaps,
            joints,
            particles,
            particle_links,
            waters,
            characters,
            islands,
            colors,
            candidate_pairs,
            refined_bodies,
            dropped_contacts,
            bytes
        )
    }

    /// The name of each stage of a step, and what has been measured of it since profiling was turned on.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, &PhaseProfile)> {
        Phase::ALL.iter().map(|phase| (phase.name(), &self.world.profile().phases()[phase.index()]))
    }
}
