//! The race: built-in scenes on Talux and on the two peers of their dimensions.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use peers_protocol::race::{Lap, Plan, Threads};
use peers_protocol::scene3d;
use serde::Serialize;
use talux::{Backend, World};
use talux_scenes::{AnyBuiltIn, AnyScene};

use crate::accuracy::{Accuracy, Judged, judge, mean};
use crate::entry::Entry;
use crate::runner::{self, Engine, best, interleave};
use crate::table::{Table, machine, millis};
use crate::{chart, own};

/// Talux, and then its peers.
pub type Engines = [Engine; 3];

const ENGINES_2D: Engines = [Engine::Talux, Engine::Box2D, Engine::Rapier];
const ENGINES_3D: Engines = [Engine::Talux, Engine::Box3D, Engine::Rapier3D];
pub const USUAL_SCENES: [&str; 7] = ["stack", "pyramid", "pyramids", "tumbler", "smash", "spinner", "joint-grid"];
const VARIED_SCENES: [&str; 6] = ["shuffled", "mixed", "islands", "ragdolls", "small", "tiles"];
/// How many times in a run the solution is judged.
const MOMENTS: u32 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Built-in scenes, either all 2D or all 3D.
    #[arg(default_values = USUAL_SCENES, value_parser = AnyBuiltIn::named)]
    scenes: Vec<&'static AnyBuiltIn>,
    /// Runs shuffled, mixed, islands, ragdolls, small and tiles instead.
    #[arg(long, conflicts_with = "scenes")]
    varied: bool,
    /// Runs the 3D scenes instead, against Box3D and Rapier.
    #[arg(long = "3d", conflicts_with_all = ["scenes", "varied"])]
    in_3d: bool,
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
    pub engines: Engines,
    pub heats: Vec<Heat>,
}

/// One scene on one count of workers.
#[derive(Serialize)]
pub struct Heat {
    pub scene: &'static str,
    pub workers: usize,
    /// In the order of [`Results::engines`].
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

    /// Says which settings the engine at `place` among its engines had on which scenes.
    fn tuning(&self, place: usize) -> String {
        let tuned = self.heats.iter().filter(|heat| !heat.marks[place].tuning.is_empty());
        let mut tuned =
            Vec::from_iter(tuned.map(|heat| format!("{} on {}", heat.marks[place].tuning.join(" and "), heat.scene)));
        tuned.dedup();
        let exceptions = if tuned.is_empty() { String::new() } else { format!(", but for {}", tuned.join(", ")) };
        format!("{:?} had its default settings{exceptions}.", self.engines[place])
    }
}

impl Args {
    fn chosen_scenes(&self) -> Result<Vec<&'static AnyBuiltIn>> {
        let names = match (self.varied, self.in_3d) {
            (true, _) => VARIED_SCENES.to_vec(),
            (_, true) => {
                let can_race =
                    |built_in: &&talux_scenes::d3::BuiltIn| Entry::new_3d(&built_in.scene(), self.backend).is_ok();
                talux_scenes::d3::BuiltIn::all().iter().filter(can_race).map(|scene| scene.name).collect()
            }
            _ => return Ok(self.scenes.clone()),
        };
        Ok(names.into_iter().map(AnyBuiltIn::named).collect::<Result<_, _>>()?)
    }
}

enum AnyEntry {
    D2(Entry),
    D3(Entry<scene3d::Scene>),
}

impl AnyEntry {
    fn new(scene: &AnyScene, backend: Backend) -> Result<Self> {
        match scene {
            AnyScene::D2(scene) => Entry::new(scene, backend).map(Self::D2),
            AnyScene::D3(scene) => Entry::new_3d(scene, backend).map(Self::D3),
        }
    }

    fn engines(&self) -> Engines {
        match self {
            Self::D2(_) => ENGINES_2D,
            Self::D3(_) => ENGINES_3D,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let backend = World::builder().backend(args.backend).build()?.backend();
    let scenes = args.chosen_scenes()?;
    let entry = |scene: &&AnyBuiltIn| AnyEntry::new(&scene.scene(), backend).context(scene.name);
    let entries = scenes.iter().map(entry).collect::<Result<Vec<_>>>()?;
    let engines = entries.first().map_or(ENGINES_2D, AnyEntry::engines);
    let is_one_field = entries.iter().all(|entry| entry.engines() == engines);
    ensure!(is_one_field, "2D and 3D scenes have different peers; race them one kind at a time");
    engines.iter().try_for_each(|engine| engine.build(&args.workers))?;

    let (names, rounds) = (engines.map(|engine| format!("{engine:?}")), args.rounds);
    let caption = format!(
        "Milliseconds a step, the best of {rounds} rounds. Threes are {}. Talux on {backend};",
        names.join(" / ")
    );
    let times = ["Scene", "Workers", &names[0], &names[1], &names[2], "Ratio", "Spread"];
    let threes = ["Slowest step (ms)", "Error (mm)", "Travel (m)"].map(|title| format!("{title:>23}"));
    let table = Table::start(&caption, &[&times[..], &threes.each_ref().map(String::as_str), &["     Lost"]].concat());
    let mut results = Results { machine: machine(), backend: backend.name(), rounds, engines, heats: Vec::new() };
    for (scene, entry) in scenes.iter().zip(&entries) {
        for &workers in &args.workers {
            let heat = match entry {
                AnyEntry::D2(entry) => run_heat(args, scene, entry, engines, workers),
                AnyEntry::D3(entry) => run_heat(args, scene, entry, engines, workers),
            };
            let heat = heat.context(scene.name)?;
            table.row(&heat.cells());
            results.heats.push(heat);
        }
    }
    let [mean, least] = results.ratios();
    println!("\nThe faster peer's time over Talux's: {mean:.2}× in the geometric mean, and {least:.2}× at least.");
    (0..engines.len()).for_each(|place| println!("{}", results.tuning(place)));

    let write = |path: &PathBuf, text: String| anyhow::Ok(talux::write_file(path, text.as_bytes())?);
    args.json.iter().try_for_each(|path| write(path, serde_json::to_string_pretty(&results)?))?;
    args.plot.iter().try_for_each(|path| write(path, chart::render(&results)?))
}

fn run_heat<S: Judged<N> + Clone, const N: usize>(
    args: &Args,
    scene: &AnyBuiltIn,
    entry: &Entry<S>,
    engines: Engines,
    workers: usize,
) -> Result<Heat> {
    let (warmup, steps) = (scene.warmup, args.steps.unwrap_or(scene.steps));
    let laps = interleave(&engines, args.rounds, |&engine, round| {
        let moments = if round == 0 { MOMENTS } else { 0 };
        entry.race(engine, Plan { workers, threads: Threads::Own, warmup, steps, moments })
    })?;
    let mark = |(engine, laps): (Engine, Vec<Lap<S::Pose>>)| Mark {
        engine,
        step: best(laps.iter().map(|lap| lap.mean)),
        step_at_worst: laps.iter().map(|lap| lap.mean).fold(0.0, f64::max),
        slowest: best(laps.iter().map(|lap| lap.slowest)),
        accuracy: judge(&entry.common, &laps[0].moments),
        tuning: laps[0].tuning.clone(),
    };
    Ok(Heat { scene: scene.name, workers, marks: engines.into_iter().zip(laps).map(mark).collect() })
}
