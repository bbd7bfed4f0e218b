//! `talux bench`: a study of step time over scenes, body counts, back ends and worker counts.

mod baseline;
mod csv;
mod measure;
mod noise;
mod plot;
mod project;
mod study;
mod text;
mod trace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::value_parser;
use talux::Backend;
use talux_scheduler::{MAX_WORKERS, topology};

use crate::destination::{self, Kind};
use crate::info::Machine;
use crate::output::{self, count, remark};
use crate::setup;
use crate::source::Source;
use baseline::{Baseline, Comparison};
use measure::Job;
use study::Study;
use trace::Trace;

#[derive(clap::Args)]
pub struct Args {
    /// Scene files, or names of built-in scenes
    #[arg(value_name = "SCENE", default_value = "stack")]
    scenes: Vec<PathBuf>,
    /// Worker counts [default: 1, 2, 4 ... up to the physical cores]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = setup::worker_count())]
    workers: Vec<usize>,
    /// Back ends; `all` is every one that this CPU supports
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "auto", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(setup::backend_names().chain(["all"])))]
    backend: Vec<String>,
    /// Body counts to scale built-in scenes to [default: each scene's own]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    bodies: Vec<usize>,
    /// Untimed steps to take first [default: a built-in scene's own, or 0]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,
    /// Timed steps [default: a built-in scene's own, or 600]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// How many times each case is timed, taking turns with the others
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..))]
    rounds: u16,
    /// Keep each worker on a physical core of its own, performance cores first
    #[arg(long)]
    pin: bool,
    /// Project the speed-up to these worker counts, or to 2, 4 ... 64 [default: without --workers, and in a plot of several]
    #[arg(long, value_name = "N,...", value_delimiter = ',', num_args = 0..=1, require_equals = true)]
    #[arg(value_parser = setup::worker_count())]
    project: Option<Vec<usize>>,
    /// Print one JSON object, with the time of every step
    #[arg(long)]
    json: bool,
    /// Print a row of comma-separated values for each case
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the speed-up, the time against --bodies, and the stages
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write a timeline of each worker, which ui.perfetto.dev opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Compare with an earlier --json report, and exit with status 1 on a slowdown beyond the noise
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The slowdown that --baseline lets pass, on top of the noise
    #[arg(long, value_name = "PERCENT", default_value_t = 5, requires = "baseline")]
    tolerance: u16,
}

pub fn main(args: &Args) -> Result<ExitCode> {
    // Whatever can be refused is refused before the minutes of measuring.
    if let Some(path) = &args.plot {
        let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(is_svg, "the plot is an SVG picture, so its name must end in .svg, which {} does not", path.display());
    }
    let machine = Machine::detect();
    let sources = args.sources()?;
    args.check_outputs(&sources)?;
    let jobs = args.jobs(&sources, machine.cpu.physical_cores)?;
    let baseline = args.baseline(&jobs, &machine)?;
    warn_of_conditions(&jobs, &machine);
    if args.pin {
        topology::pin_current_thread(0).context("--pin cannot be used here")?;
    }

    let mut trace = args.trace.is_some().then(Trace::default);
    let results = measure::all(&jobs, args.rounds, trace.as_mut())?;
    let mut study = Study::new(machine, args.pin, args.rounds, results);
    study.projection = args.projected_workers().map(|workers| project::all(&study, &jobs, workers)).transpose()?;

    match (args.json, args.csv) {
        (true, _) => output::print_json(&study)?,
        (_, true) => output::print(csv::render(&study)?)?,
        _ => output::print(&study)?,
    }
    if let Some(path) = &args.plot {
        output::write_file(path, plot::render(&study)?)?;
    }
    if let (Some(path), Some(trace)) = (&args.trace, trace) {
        output::write_file(path, trace.finish()?)?;
    }
    args.judge(&study, baseline.as_ref())
}

impl Args {
    fn sources(&self) -> Result<Vec<Source>> {
        let sizes = if self.bodies.is_empty() { vec![None] } else { self.bodies.iter().copied().map(Some).collect() };
        self.scenes.iter().flat_map(|scene| sizes.iter().map(|&bodies| Source::open(scene, bodies))).collect()
    }

    fn check_outputs(&self, sources: &[Source]) -> Result<()> {
        let baseline = self.baseline.as_deref().map(|path| (Kind::Report, path));
        let outputs =
            [("--plot", Kind::Picture, self.plot.as_deref()), ("--trace", Kind::Timeline, self.trace.as_deref())];
        destination::check(sources.iter().filter_map(Source::input).chain(baseline), &outputs)
    }

    fn backends(&self) -> Result<Vec<Backend>> {
        if self.backend.iter().any(|name| name.eq_ignore_ascii_case("all")) {
            return Ok(setup::supported_backends().collect());
        }
        self.backend.iter().map(|name| setup::resolve(setup::backend_named(name))).collect()
    }

    /// Every combination once, with the worker counts of one scene and back end side by side and rising.
    fn jobs<'a>(&self, sources: &'a [Source], cores: usize) -> Result<Vec<Job<'a>>> {
        let mut workers =
            if self.workers.is_empty() { doublings(cores.min(MAX_WORKERS)) } else { self.workers.clone() };
        workers.sort_unstable();
        let backends = self.backends()?;
        let mut jobs = Vec::<Job>::new();
        for source in sources {
            let (warmup, steps) = source.usual_span();
            let span = (self.warmup.unwrap_or(warmup), self.steps.unwrap_or(steps));
            for (&backend, &workers) in backends.iter().flat_map(|backend| workers.iter().map(move |n| (backend, n))) {
                let job = Job::new(source, setup::Setup { backend, workers, pin: self.pin }, span);
                if jobs.iter().all(|earlier| earlier.case != job.case) {
                    jobs.push(job);
                }
            }
        }
        Ok(jobs)
    }

    /// Recording takes several more rounds, so a study that names its worker counts has to ask for it.
    fn projected_workers(&self) -> Option<&[usize]> {
        match self.project.as_deref() {
            Some([]) => Some(&project::USUAL_WORKERS),
            Some(workers) => Some(workers),
            None if self.workers.is_empty() || (self.plot.is_some() && self.workers.len() > 1) => {
                Some(&project::USUAL_WORKERS)
            }
            None => None,
        }
    }

    fn baseline(&self, jobs: &[Job], machine: &Machine) -> Result<Option<Baseline>> {
        let Some(path) = &self.baseline else { return Ok(None) };
        let baseline = Baseline::load(path)?;
        ensure!(
            jobs.iter().any(|job| baseline.timing(&job.case).is_some()),
            "{} has none of these cases: scene, bodies, back end, workers, warm-up and steps must all match",
            path.display()
        );
        if baseline.cpu.name != machine.cpu.name {
            remark("warning", format_args!("the baseline was measured on another CPU, {:?}", baseline.cpu.name));
        }
        Ok(Some(baseline))
    }

    /// Fails the study if results depended on how they were run, or if it is slower than the baseline.
    fn judge(&self, study: &Study, baseline: Option<&Baseline>) -> Result<ExitCode> {
        let mut status = ExitCode::SUCCESS;
        for row in study.results.iter().filter(|row| row.counters["awake_bodies"] == 0) {
            remark("warning", format_args!("{}: no body is awake at the end, so idle steps were timed", row.case));
        }
        if let Some(row) = study.divergent() {
            remark("error", format_args!("{}: the hash differs between runs, which is a fault in Talux", row.case));
            status = ExitCode::FAILURE;
        }
        if let Some(baseline) = baseline {
            let Comparison { table, slower, undecided } =
                baseline.compare(&study.results, f64::from(self.tolerance) / 100.0);
            if self.json || self.csv {
                remark("comparison", format_args!("\n{}", table.to_string().trim_end()));
            } else {
                output::print(format_args!("\n{table}"))?;
            }
            if undecided > 0 {
                let cases = count(undecided, "case");
                remark(
                    "warning",
                    format_args!(
                        "the noise hides the answer in {cases}; take more --rounds in both runs, on an idle machine"
                    ),
                );
            }
            if slower > 0 {
                remark("error", format_args!("slower than the baseline in {}", count(slower, "case")));
                status = ExitCode::FAILURE;
            }
        }
        Ok(status)
    }
}

/// 1, 2, 4 and so on, ending with `most` itself.
fn doublings(most: usize) -> Vec<usize> {
    std::iter::successors(Some(1), |&workers| (workers < most).then(|| most.min(2 * workers))).collect()
}

fn warn_of_conditions(jobs: &[Job], machine: &Machine) {
    if machine.debug_build {
        remark("warning", "this is a debug build, several times slower than one made with --release");
    }
    let (most, cpu) = (jobs.iter().map(|job| job.case.workers).max().unwrap_or(1), &machine.cpu);
    if most > cpu.physical_cores {
        remark("warning", format_args!("{most} workers outnumber the {}", count(cpu.physical_cores, "physical core")));
    } else if most > cpu.performance_cores {
        let cores = count(cpu.performance_cores, "performance core");
        remark("warning", format_args!("{most} workers outnumber the {cores}, so some run on slower ones"));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_default_worker_counts_double_and_end_at_the_core_count() {
        assert_eq!(super::doublings(1), [1]);
        assert_eq!(super::doublings(8), [1, 2, 4, 8]);
        assert_eq!(super::doublings(6), [1, 2, 4, 6]);
    }
}
