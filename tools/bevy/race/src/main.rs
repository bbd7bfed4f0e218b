//! Times whole frames of a headless Bevy app, under bevy_talux, Avian and bevy_rapier. `docs/bevy.md` has the method.

mod engines;
mod scenes;

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder, available_parallelism};
use bevy::time::TimeUpdateStrategy;
use clap::{Parser, ValueEnum};

use crate::engines::{Dynamic, Engine, STEPS_PER_SECOND};
use crate::scenes::{BODIES, Scene};

/// These frames create the bodies and start the clock, and are not timed.
const SETUP_FRAMES: u32 = 3;

/// Without `--engine`, races all three on each scene and prints a table.
#[derive(Parser)]
struct Options {
    /// Runs this one alone, and prints its milliseconds a frame and its bodies' mean height.
    #[arg(long)]
    engine: Option<Engine>,
    /// The scene of a lone run.
    #[arg(long, default_value = "pile")]
    scene: Scene,
    /// The dimensions of a lone run.
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=3))]
    dimensions: u8,
    /// The compute threads of a lone run.
    #[arg(long, default_value = "1")]
    threads: std::num::NonZeroUsize,
    /// The number of frames that are timed.
    #[arg(long, default_value_t = 240, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    match options.engine {
        Some(engine) => run(engine, &options),
        None => race(options.frames)?,
    }
    Ok(())
}

fn run(engine: Engine, options: &Options) {
    let threads = options.threads.get();
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_secs_f64(STEPS_PER_SECOND.recip())))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let install = if options.dimensions == 3 { engines::install_3d } else { engines::install_2d };
    install(engine, &mut app, &options.scene.things(options.dimensions == 3), threads);
    app.finish();
    app.cleanup();

    (0..SETUP_FRAMES).for_each(|_| app.update());
    let start = Instant::now();
    (0..options.frames).for_each(|_| app.update());
    let milliseconds = start.elapsed().as_secs_f64() * 1e3 / f64::from(options.frames);

    let mut bodies = app.world_mut().query_filtered::<&GlobalTransform, With<Dynamic>>();
    let height = bodies.iter(app.world()).map(|it| it.translation().y).sum::<f32>() / BODIES as f32;
    println!("{milliseconds} {height}");
}

/// Runs an engine in a process of its own, since Bevy's task pools are made once. Returns what it prints.
fn measure(
    engine: Engine,
    scene: Scene,
    dimensions: u8,
    threads: usize,
    frames: u32,
) -> Result<[f64; 2], Box<dyn Error>> {
    let arguments = format!(
        "--engine {engine:?} --scene {scene:?} --dimensions {dimensions} --threads {threads} --frames {frames}"
    );
    let mut command = Command::new(std::env::current_exe()?);
    let output = command.args(arguments.to_lowercase().split(' ')).stderr(Stdio::inherit()).output()?;
    let printed = String::from_utf8(output.stdout)?;
    let (time, height) = printed.trim().split_once(' ').ok_or_else(|| format!("the run with {arguments} failed"))?;
    Ok([time.parse()?, height.parse()?])
}

fn race(frames: u32) -> Result<(), Box<dyn Error>> {
    println!("| Scene | Talux, ms | Avian, ms | Rapier, ms | Ratio to the faster peer | Mean heights at the end, m |");
    println!("|---|---|---|---|---|---|");
    for dimensions in [2, 3] {
        for &scene in Scene::value_variants() {
            let mut results = Vec::new();
            for &engine in Engine::value_variants() {
                // Each engine gets the better of one compute thread and one for each core.
                let one = measure(engine, scene, dimensions, 1, frames)?;
                let all = measure(engine, scene, dimensions, available_parallelism(), frames)?;
                results.push(if one[0] < all[0] { one } else { all });
            }
            let [talux, avian, rapier] = [0, 1, 2].map(|engine| results[engine][0]);
            let heights: Vec<_> = results.iter().map(|[_, height]| format!("{height:.2}")).collect();
            let (ratio, heights) = (avian.min(rapier) / talux, heights.join(", "));
            println!("| {scene:?}, {dimensions}D | {talux:.2} | {avian:.2} | {rapier:.2} | {ratio:.1} | {heights} |");
        }
    }
    Ok(())
}
