//! Runs the same scenes on each platform, for `.ci/cross` to compare.
//!
//! With no input, it runs each scene for a while, saves it and goes on. It prints a line for each: the name, the final
//! hash, and the snapshot in hexadecimal. Given such lines, it goes on from their snapshots instead. So every run, on
//! any platform and from any platform's lines, must print the same.

mod dice;
mod host;
mod tour;
mod tour_3d;

use std::error::Error;
use std::fmt::Write;

use talux::{Snapshot, World, d3};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Built-in scenes are scaled to this many bodies, for the emulators' sake.
const BODIES: usize = 100;
/// One that cannot be scaled is left out if it has more bodies or particles than this.
const MOST: usize = 500;
/// Steps after the snapshot.
const LATER_STEPS: u32 = 20;

/// What is needed of a world of either dimensions.
trait Saved: Sized {
    fn loaded(snapshot: &Snapshot) -> talux::Result<Self>;
    fn snapshot(&self) -> Snapshot;
    fn hash(&self) -> u64;
}

macro_rules! saved {
    ($($world:ty),+) => {$(
        impl Saved for $world {
            fn loaded(snapshot: &Snapshot) -> talux::Result<Self> {
                let mut world = Self::builder().workers(host::WORKERS).build()?;
                world.load(snapshot).map(|()| world)
            }

            fn snapshot(&self) -> Snapshot {
                self.snapshot()
            }

            fn hash(&self) -> u64 {
                self.hash()
            }
        }
    )+};
}

saved!(World, d3::World);

/// The lines of the input that are still to be read, unless it is empty.
struct Input<'a>(Option<std::str::Lines<'a>>);

impl Input<'_> {
    /// Prints the line of a scene. Its `world` is advanced by so many `steps`, or else gives way to the input's.
    fn run<W: Saved>(
        &mut self,
        name: &str,
        (mut world, steps): (W, u32),
        advance: impl Fn(&mut W) -> talux::Result<()>,
    ) -> Result<()> {
        match &mut self.0 {
            None => (0..steps).try_for_each(|_| advance(&mut world))?,
            Some(lines) => world = W::loaded(&snapshot_in(lines.next().ok_or("a line is missing")?)?)?,
        }
        let snapshot = world.snapshot();
        (0..LATER_STEPS).try_for_each(|_| advance(&mut world))?;
        let mut line = format!("{name} {:016x} ", world.hash());
        snapshot.as_bytes().iter().try_for_each(|byte| write!(line, "{byte:02x}"))?;
        host::print_line(&line);
        Ok(())
    }
}

/// Runs each of a dimension's built-in scenes that is small enough.
macro_rules! run_scenes {
    ($input:ident, $built_in:ty, $builder:ident) => {
        for built_in in <$built_in>::all() {
            let scene = built_in.scaled(BODIES).unwrap_or_else(|_| built_in.scene());
            if scene.bodies.len() > MOST {
                continue;
            }
            let (world, _) = scene.build($builder.clone())?;
            if world.counters().particles <= MOST {
                $input.run(built_in.name, (world, 60), |world| world.step(scene.dt, scene.substeps))?;
            }
        }
    };
}

fn main() -> Result<()> {
    let text = host::input()?;
    let mut input = Input((!text.is_empty()).then(|| text.lines()));

    let builder = World::builder().workers(host::WORKERS);
    run_scenes!(input, talux_scenes::BuiltIn, builder);
    for (name, builder, steps) in
        [("tour", builder.clone(), 400), ("cramped-tour", builder.capacities(tour::cramped()), 100)]
    {
        let mut world = builder.build()?;
        tour::build(&mut world)?;
        input.run(name, (world, steps), tour::advance)?;
    }

    let builder = d3::World::builder().workers(host::WORKERS);
    run_scenes!(input, talux_scenes::d3::BuiltIn, builder);
    let mut world = builder.build()?;
    tour_3d::build(&mut world)?;
    input.run("tour-3d", (world, 200), |world| tour_3d::advance(world, 0))
}

fn snapshot_in(line: &str) -> Result<Snapshot> {
    let digits = line.rsplit(' ').next().unwrap_or_default().as_bytes().chunks(2);
    let bytes = digits.map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?));
    Ok(Snapshot::from_bytes(bytes.collect::<Result<Vec<_>>>()?)?)
}
