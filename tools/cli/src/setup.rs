//! The options that every command sets a world up with.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use talux::{Backend, Executor, Pool, Snapshot, World, WorldBuilder, d3};
use talux_scheduler::MAX_WORKERS;

use crate::simulation::Simulation;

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
    pub fn host(self) -> Result<Host> {
        let host = Host { backend: resolve(self.backend)?, workers: self.workers, executor: None };
        if !self.pin || self.workers == 1 {
            return Ok(host);
        }
        Ok(Host { executor: Some(Arc::new(Pool::builder().threads(self.workers - 1).pin(true).build()?)), ..host })
    }
}

/// What a world of either dimensions runs on.
pub struct Host {
    pub backend: Backend,
    pub workers: usize,
    /// Who lends the workers, if the world is not to start its own.
    pub executor: Option<Arc<dyn Executor>>,
}

impl Host {
    /// A world of the snapshot's dimensions, in its state.
    pub fn load(self, snapshot: &Snapshot) -> talux::Result<Box<dyn Simulation>> {
        let mut world: Box<dyn Simulation> = match snapshot.dimensions() {
            3 => Box::new(self.builder_3d().build()?),
            _ => Box::new(self.builder_2d().build()?),
        };
        world.load(snapshot).map(|()| world)
    }

    pub fn builder_2d(self) -> WorldBuilder {
        let builder = World::builder().backend(self.backend).workers(self.workers);
        self.executor.into_iter().fold(builder, WorldBuilder::executor)
    }

    pub fn builder_3d(self) -> d3::WorldBuilder {
        let builder = d3::World::builder().backend(self.backend).workers(self.workers);
        self.executor.into_iter().fold(builder, d3::WorldBuilder::executor)
    }
}
