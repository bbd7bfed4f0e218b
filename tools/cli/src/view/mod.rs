//! `talux view`
//!
//! One thread has the window, and never waits for a step. Another has the world, and steps it and draws it by turns, so that
//! drawing takes no core from the workers while a step is timed. They meet in [`runner`].

mod app;
mod input;
mod message;
mod panels;
mod plot;
mod runner;
mod session;
#[cfg(test)]
mod tests;
mod timeline;
mod viewport;
mod window;
mod world;

use std::path::PathBuf;

use anyhow::Result;
use talux::Backend;

use crate::output;
use crate::setup;
use crate::sight::Sight;
use crate::source::Source;
use app::App;
use message::{Engine, Settings};
use runner::{Runner, Scene};

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, a snapshot, or the name of a built-in scene
    #[arg(default_value = "tumbler")]
    scene: PathBuf,
    /// Wait at the first step
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    sight: Sight,
    /// Scale a built-in scene to about this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<usize>,
    /// Threads that share a step at first
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = setup::worker_count())]
    workers: usize,
    /// The instruction set to run on at first
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, value_parser = setup::backend_name())]
    backend: Backend,
}

pub fn main(args: &Args) -> Result<()> {
    let source = Source::open(&args.scene, args.bodies)?;
    let camera = args.sight.camera(&source)?;
    let engine = Engine { backend: setup::resolve(args.backend)?, workers: args.workers };
    let settings = Settings::new(engine, &args.sight.show, args.sight.size.map(f32::from));
    let player = session::start(source, Some(camera), &settings, args.paused)?;

    let events = window::connect()?;
    let scene = Scene { path: args.scene.clone(), bodies: args.bodies };
    let runner = Runner::spawn(player, scene, settings.clone(), window::waker(&events))?;
    let mut app = App::new(runner, settings);
    window::run(events, app.first_size(), |context| app.update(context))?;
    let status = app.close()?;
    output::print(format_args!(
        "{}: step {} on {}, hash {:016x}\n",
        status.scene, status.step, status.engine, status.hash
    ))
}
