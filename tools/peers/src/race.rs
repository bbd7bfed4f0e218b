//! The race: built-in scenes on Talux, Box2D and Rapier.

use std::path::PathBuf;

use anyhow::{Context, Result};
use peers_protocol::race::{Lap, Plan, Threads};
use serde::Serialize;
use talux::{Backend, World};
use talux_scenes::BuiltIn;

use crate::accuracy::{Accuracy, judge, mean};
use crate::entry::Entry;
use crate::runner::{self, Engine, best, interleave};
use crate::table::{Table, machine, millis};
use crate::{chart, own};

pub const ENGINES: [Engine; 3] = [Engine::Talux, Engine::Box2D, Engine::Rapier];
pub const USUAL_SCENES: [&str; 7] = ["stack", "pyramid", "pyramids", "tumbler", "smash", "spinner", "joint-grid"];
const VARIED_SCENES: [&str; 6] = ["shuffled", "mixed", "islands", "ragdolls", "small", "tiles"];
/// How many times in a run the solution is judged.
const MOMENTS: u32 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Built-in scenes.
    #[arg(default_values = USUAL_SCENES, value_parser = BuiltIn::named)]
    scenes: Vec<&'static BuiltIn>,
    /// Runs shuffled, mixed, islands, ragdolls, small and tiles instead.
    #[arg(long, conflicts_with = "scenes")]
    varied: bool,
    /// Counts of workers.
    #[arg(long, value_delimiter = ',', default_value = "1,2", value_parser = runner::workers())]
    workers: Vec<usize>,
    /// How many times each engine runs each scene.
    #[arg(long, default_value_t = 3, value_parser = runner::count())]
    rounds: u32,
    /// The steps that are timed, in place of each scene's own number.
    #[arg(long, value_parser = runner::count())]
    steps: Option<u32>,
    /// Talux's back end. The peers keep their best.
    #[arg(long, default_value = "auto", value_parser = own::backend)]
    backend: Backend,
    /// Draws the results.
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Writes the results, in seconds and metres.
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Results {
    pub machine: String,
    pub backend: &'static str,
    pub rounds: u32,
    pub heats: Vec<Heat>,
}

/// One scene on one count of workers.
#[derive(Serialize)]
pub struct Heat {
    pub scene: &'static str,
    pub workers: usize,
    /// In the order of [`ENGINES`].
    pub marks: Vec<Mark>,
}

#[derive(Serialize)]
pub struct Mark {
    pub engine: Engine,
    /// The mean step of the best round.
    pub step: f64,
    /// The mean step of the worst round.
    pub step_at_worst: f64,
    /// The slowest step, in the round in which that was fastest.
    pub slowest: f64,
    pub accuracy: Accuracy,
    /// The settings that are not the engine's defaults.
    pub tuning: Vec<String>,
}

impl Heat {
    /// The faster peer's time over Talux's.
    pub fn ratio(&self) -> f64 {
        best(self.marks[1..].iter().map(|mark| mark.step)) / self.marks[0].step
    }

    fn cells(&self) -> Vec<String> {
        let each = |cell: fn(&Mark) -> String| Vec::from_iter(self.marks.iter().map(cell));
        let spread = self.marks.iter().map(|mark| mark.step_at_worst / mark.step - 1.0).fold(0.0, f64::max);
        let mut cells = vec![self.scene.to_owned(), self.workers.to_string()];
        cells.extend(each(|mark| millis(mark.step)));
        cells.extend([format!("{:.2}×", self.ratio()), format!("{:.0}%", 100.0 * spread)]);
        cells.push(each(|mark| millis(mark.slowest)).join(" / "));
        cells.push(each(|mark| format!("{:.2}", 1e3 * mark.accuracy.error)).join(" / "));
        cells.push(each(|mark| format!("{:.2}", mark.accuracy.travel)).join(" / "));
        cells.push(each(|mark| mark.accuracy.lost.to_string()).join(" / "));
        cells
    }
}

impl Results {
    /// The geometric mean of the ratios, and the least of them.
    pub fn ratios(&self) -> [f64; 2] {
        let ratios = || self.heats.iter().map(Heat::ratio);
        [libm::exp(mean(ratios().map(libm::log))), best(ratios())]
    }

    /// Says which settings the engine at `place` in [`ENGINES`] had on which scenes.
    fn tuning(&self, place: usize) -> String {
        let tuned = self.heats.iter().filter(|heat| !heat.marks[place].tuning.is_empty());
        let mut tuned =
            Vec::from_iter(tuned.map(|heat| format!("{} on {}", heat.marks[place].tuning.join(" and "), heat.scene)));
        tuned.dedup();
        let exceptions = if tuned.is_empty() { String::new() } else { format!(", but for {}", tuned.join(", ")) };
        format!("{:?} had its default settings{exceptions}.", ENGINES[place])
    }
}

pub fn run(args: &Args) -> Result<()> {
    let backend = World::builder().backend(args.backend).build()?.backend();
    let varied = VARIED_SCENES.into_iter().map(BuiltIn::named).collect::<Result<Vec<_>, _>>()?;
    let scenes = if args.varied { &varied } else { &args.scenes };
    let entry = |scene: &&BuiltIn| Entry::new(&scene.scene(), backend).context(scene.name);
    let entries = scenes.iter().map(entry).collect::<Result<Vec<_>>>()?;
    ENGINES.iter().try_for_each(|engine| engine.build(&args.workers))?;

    let caption = format!(
        "Milliseconds a step, the best of {} rounds. Threes are Talux / Box2D / Rapier. Talux on {backend};",
        args.rounds
    );
    let times = ["Scene", "Workers", "Talux", "Box2D", "Rapier", "Ratio", "Spread"];
    let threes = ["Slowest step (ms)", "Error (mm)", "Travel (m)"].map(|title| format!("{title:>23}"));
    let table = Table::start(&caption, &[&times[..], &threes.each_ref().map(String::as_str), &["     Lost"]].concat());
    let mut results = Results { machine: machine(), backend: backend.name(), rounds: args.rounds, heats: Vec::new() };
    for (scene, entry) in scenes.iter().zip(&entries) {
        for &workers in &args.workers {
            let heat = run_heat(args, scene, entry, workers).context(scene.name)?;
            table.row(&heat.cells());
            results.heats.push(heat);
        }
    }
    let [mean, least] = results.ratios();
    println!("\nThe faster peer's time over Talux's: {mean:.2}× in the geometric mean, and {least:.2}× at least.");
    (0..ENGINES.len()).for_each(|place| println!("{}", results.tuning(place)));

    let write = |path: &PathBuf, text| std::fs::write(path, text).with_context(|| format!("cannot write {path:?}"));
    args.json.iter().try_for_each(|path| write(path, serde_json::to_string_pretty(&results)?))?;
    args.plot.iter().try_for_each(|path| write(path, chart::render(&results)?))
}

fn run_heat(args: &Args, scene: &BuiltIn, entry: &Entry, workers: usize) -> Result<Heat> {
    let (warmup, steps) = (scene.warmup, args.steps.unwrap_or(scene.steps));
    let laps = interleave(&ENGINES, args.rounds, |&engine, round| {
        let moments = if round == 0 { MOMENTS } else { 0 };
        entry.race(engine, Plan { workers, threads: Threads::Own, warmup, steps, moments })
    })?;
    let mark = |(engine, laps): (Engine, Vec<Lap>)| Mark {
        engine,
        step: best(laps.iter().map(|lap| lap.mean)),
        step_at_worst: laps.iter().map(|lap| lap.mean).fold(0.0, f64::max),
        slowest: best(laps.iter().map(|lap| lap.slowest)),
        accuracy: judge(&entry.common, &laps[0].moments),
        tuning: laps[0].tuning.clone(),
    };
    Ok(Heat { scene: scene.name, workers, marks: ENGINES.into_iter().zip(laps).map(mark).collect() })
}
