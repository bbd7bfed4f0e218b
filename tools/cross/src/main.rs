//! Runs the same scenes on each platform, for `.ci/cross` to compare.
//!
//! With no input, it runs each scene for a while, saves it and goes on. It prints a line for each: the name, the final
//! hash, and the snapshot in hexadecimal. Given such lines, it goes on from their snapshots instead. So every run, on
//! any platform and from any platform's lines, must print the same. Only a run from the start adds
//! the 3D scenes, which have a name and a hash alone.

mod dice;
mod host;
mod tour;
mod tour_3d;

use std::error::Error;
use std::fmt::Write;

use talux::{Capacities, Snapshot, World, WorldBuilder};
use talux_scenes::{BuiltIn, Scene};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Built-in scenes are scaled to this many bodies, for the emulators' sake.
const BODIES: usize = 100;
/// One that cannot be scaled is left out if it has more bodies or particles than this.
const MOST: usize = 500;
/// Steps after the snapshot.
const LATER_STEPS: u32 = 20;

/// A scene, or else the tour of every feature.
struct Case {
    name: &'static str,
    scene: Option<Scene>,
    capacities: Option<Capacities>,
    steps: u32,
}

impl Case {
    fn all() -> impl Iterator<Item = Self> {
        let scenes = BuiltIn::all().iter().filter_map(|built_in| {
            let scene = built_in.scaled(BODIES).unwrap_or_else(|_| built_in.scene());
            let is_small = scene.bodies.len() <= MOST
                && scene.build(World::builder()).is_ok_and(|(world, _)| world.counters().particles <= MOST);
            is_small.then_some(Self { name: built_in.name, scene: Some(scene), capacities: None, steps: 60 })
        });
        scenes.chain([
            Self { name: "tour", scene: None, capacities: None, steps: 400 },
            Self { name: "cramped-tour", scene: None, capacities: Some(tour::cramped()), steps: 100 },
        ])
    }

    fn start(&self, builder: WorldBuilder) -> Result<World> {
        if let Some(scene) = &self.scene {
            return Ok(scene.build(builder)?.0);
        }
        let mut world = self.capacities.into_iter().fold(builder, WorldBuilder::capacities).build()?;
        tour::build(&mut world)?;
        Ok(world)
    }

    fn advance(&self, world: &mut World, steps: u32) -> talux::Result<()> {
        (0..steps).try_for_each(|_| match &self.scene {
            Some(scene) => world.step(scene.dt, scene.substeps),
            None => tour::advance(world),
        })
    }
}

fn main() -> Result<()> {
    let (input, builder) = (host::input()?, World::builder().workers(host::WORKERS));
    let mut lines = input.lines();
    for case in Case::all() {
        let mut world;
        if input.is_empty() {
            world = case.start(builder.clone())?;
            case.advance(&mut world, case.steps)?;
        } else {
            world = builder.clone().build()?;
            world.load(&snapshot_in(lines.next().ok_or("a line is missing")?)?)?;
        }
        let snapshot = world.snapshot();
        case.advance(&mut world, LATER_STEPS)?;
        let mut line = format!("{} {:016x} ", case.name, world.hash());
        snapshot.as_bytes().iter().try_for_each(|byte| write!(line, "{byte:02x}"))?;
        host::print_line(&line);
    }
    if input.is_empty() { run_3d() } else { Ok(()) }
}

fn run_3d() -> Result<()> {
    let builder = talux::d3::World::builder().workers(host::WORKERS);
    for built_in in talux_scenes::d3::BuiltIn::all() {
        let scene = built_in.scaled(BODIES)?;
        let (mut world, _) = scene.build(builder.clone())?;
        (0..60).try_for_each(|_| world.step(scene.dt, scene.substeps))?;
        host::print_line(&format!("{} {:016x}", built_in.name, world.hash()));
    }
    let mut world = builder.build()?;
    tour_3d::build(&mut world)?;
    (0..200).try_for_each(|_| tour_3d::advance(&mut world, 0))?;
    host::print_line(&format!("tour-3d {:016x}", world.hash()));
    Ok(())
}

fn snapshot_in(line: &str) -> Result<Snapshot> {
    let digits = line.rsplit(' ').next().unwrap_or_default().as_bytes().chunks(2);
    let bytes = digits.map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?));
    Ok(Snapshot::from_bytes(bytes.collect::<Result<Vec<_>>>()?)?)
}
