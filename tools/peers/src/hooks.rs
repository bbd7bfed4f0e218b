//! Box2D as an outside client of Talux's pool.

use anyhow::{Context, Result, ensure};
use peers_protocol::race::{Lap, Plan, Threads};
use talux::Backend;
use talux_scenes::BuiltIn;

use crate::entry::Entry;
use crate::race::USUAL_SCENES;
use crate::runner::{self, Engine, best, interleave};
use crate::table::{Table, millis};

#[derive(clap::Args)]
pub struct Args {
    /// Built-in scenes.
    #[arg(default_values = USUAL_SCENES, value_parser = BuiltIn::named)]
    scenes: Vec<&'static BuiltIn>,
    /// The count of workers.
    #[arg(long, default_value_t = 2, value_parser = runner::workers())]
    workers: usize,
    /// How many times each scene runs on each kind of thread.
    #[arg(long, default_value_t = 3, value_parser = runner::count())]
    rounds: u32,
    /// The steps that are timed, in place of each scene's own number.
    #[arg(long, value_parser = runner::count())]
    steps: Option<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    let workers = args.workers;
    Engine::Box2D.build(&[workers])?;
    let caption = format!("Box2D's milliseconds a step on {workers} workers, the best of {} rounds;", args.rounds);
    let table =
        Table::start(&caption, &["Scene", "One thread", "Its own threads", "Talux's pool", "Poses that differ"]);
    let mut all_equal = true;
    for scene in &args.scenes {
        let entry = Entry::new(&scene.scene(), Backend::Auto).context(scene.name)?;
        let (warmup, steps) = (scene.warmup, args.steps.unwrap_or(scene.steps));
        let entrants = [(1, Threads::Own), (workers, Threads::Own), (workers, Threads::TaluxPool)];
        let laps = interleave(&entrants, args.rounds, |&(workers, threads), _| {
            entry.race(Engine::Box2D, Plan { workers, threads, warmup, steps, moments: 1 })
        })?;
        let differences = laps[2].iter().map(|lap| differences(&laps[0][0], lap)).max().unwrap_or(0);
        all_equal &= differences == 0;
        let times = laps.iter().map(|laps| millis(best(laps.iter().map(|lap| lap.mean))));
        table.row(&[vec![scene.name.to_owned()], times.collect(), vec![differences.to_string()]].concat());
    }
    ensure!(all_equal, "Box2D's poses on the pool are not those from one thread");
    Ok(())
}

/// How many bodies end in poses that are not exactly equal.
fn differences(a: &Lap, b: &Lap) -> usize {
    a.moments[0].iter().zip(&b.moments[0]).filter(|(a, b)| a != b).count()
}
