//! Rays, casts and overlaps among awake bodies, on Talux and Box2D.

use std::f64::consts::TAU;

use anyhow::{Context, Result, ensure};
use peers_protocol::queries::{Batch, Plan, Probe};
use peers_protocol::scene::{BodyKind, Scene};
use talux::Backend;
use talux_scenes::BuiltIn;

use crate::entry::Entry;
use crate::own;
use crate::runner::{self, Engine, best, interleave};
use crate::table::{Table, millis};

const ENGINES: [Engine; 2] = [Engine::Talux, Engine::Box2D];
/// Half a second: the bodies fall at 5 m/s, and the two worlds are still nearly the same.
const WARMUP: u32 = 30;
const BATCHES: u32 = 5;
/// How far from a body's starting place a query starts, at most, in metres.
const SCATTER: f64 = 2.0;
/// The share by which the engines' answers may differ, since their bodies are not in quite the same places.
const AGREEMENT: f64 = 0.1;

#[derive(clap::Args)]
pub struct Args {
    /// Built-in scenes that scale.
    #[arg(default_values = ["stack", "shuffled", "mixed"], value_parser = BuiltIn::named)]
    scenes: Vec<&'static BuiltIn>,
    /// The bodies in each scene.
    #[arg(long, default_value_t = 50_000)]
    bodies: usize,
    /// The queries in each batch.
    #[arg(long, default_value_t = 10_000, value_parser = runner::count())]
    count: u32,
    /// The length of a ray or a cast, in metres.
    #[arg(long, default_value_t = 20, value_parser = runner::count())]
    length: u32,
    /// How many times each engine runs each scene.
    #[arg(long, default_value_t = 3, value_parser = runner::count())]
    rounds: u32,
    /// Talux's back end.
    #[arg(long, default_value = "auto", value_parser = own::backend)]
    backend: Backend,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { bodies, count, rounds, .. } = *args;
    Engine::Box2D.build(&[1])?;
    let table = Table::start(
        &format!(
            "Milliseconds for {count} queries among {bodies} bodies on one thread, the best of {rounds} rounds. \
             Pairs are Talux / Box2D;"
        ),
        &["Scene", "Queries ", "Talux", "Box2D", "Ratio", "         Upkeep", "Ratio with upkeep", "    Mean answer"],
    );
    let mut agree = true;
    for built_in in &args.scenes {
        let mut scene = built_in.scaled(bodies)?;
        scene.sleep = false;
        scene.bodies.iter_mut().for_each(|body| body.asleep = false);
        let entry = Entry::new(&scene, args.backend).context(built_in.name)?;
        let plan = Plan { warmup: WARMUP, batches: BATCHES, probes: probes(&entry.common, args) };
        let reports = interleave(&ENGINES, rounds, |&engine, _| entry.queries(engine, plan.clone()))?;
        for (kind, name) in ["rays", "casts", "overlaps"].into_iter().enumerate() {
            let [own, peer] = [0, 1].map(|engine| {
                let least = |time: fn(&Batch) -> f64| best(reports[engine].iter().map(|batches| time(&batches[kind])));
                Batch {
                    queries: least(|batch| batch.queries),
                    upkeep: least(|batch| batch.upkeep),
                    ..reports[engine][0][kind]
                }
            });
            agree &= (own.answer - peer.answer).abs() <= AGREEMENT * peer.answer;
            table.row(&[
                built_in.name.to_owned(),
                name.to_owned(),
                millis(own.queries),
                millis(peer.queries),
                format!("{:.2}×", peer.queries / own.queries),
                format!("{} / {}", millis(own.upkeep), millis(peer.upkeep)),
                format!("{:.2}×", (peer.queries + peer.upkeep) / (own.queries + own.upkeep)),
                format!("{:.3} / {:.3}", own.answer, peer.answer),
            ]);
        }
    }
    ensure!(agree, "the mean answers differ by over {}%, so the engines did not do the same work", 100.0 * AGREEMENT);
    Ok(())
}

/// Queries that start among the dynamic bodies and point every way. One is far from the last, so caches help little.
fn probes(scene: &Scene, args: &Args) -> Vec<Probe> {
    let bodies = Vec::from_iter(scene.bodies.iter().filter(|body| body.kind == BodyKind::Dynamic));
    let probe = |index: u32| {
        // The multiples of the roots of primes fill a cube evenly.
        let [pick, x, y, turn] = [2.0, 3.0, 5.0, 7.0].map(|prime: f64| (f64::from(index) * prime.sqrt()).fract());
        let near = bodies[(pick * bodies.len() as f64) as usize].pose.position;
        let (sin, cos) = libm::sincos(TAU * turn);
        Probe {
            origin: [(near[0], x), (near[1], y)].map(|(near, share)| (near + SCATTER * (2.0 * share - 1.0)) as f32),
            translation: [cos, sin].map(|part| (f64::from(args.length) * part) as f32),
        }
    };
    (0..args.count).map(probe).collect()
}
