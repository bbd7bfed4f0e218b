//! Records a game into a file as it runs, then plays the file on another back end and looks at its middle.
//!
//! `cargo run --example record_and_replay -- FILE` keeps the file, which `talux replay` plays too.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use talux::{Backend, BodyDef, Explosion, Geometry, Journal, Recording, Replay, World};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Returns the final hash.
fn record(path: &Path) -> Result<u64> {
    let (mut world, mut file) = (World::new(), File::create(path)?);
    world.create_shape(world.ground(), Geometry::segment([-50.0, 0.0], [50.0, 0.0])?)?;
    world.start_recording(Recording::default())?;
    for step in 0..300 {
        if step % 10 == 0 {
            let block = world.create_body(BodyDef::dynamic().position([0.0, 8.0]).rotation(step as f32))?;
            world.create_shape(block, Geometry::rectangle(0.5, 0.3)?)?;
        }
        if step == 200 {
            world.explode(Explosion::new([0.0, -0.5], 3.0, 5.0))?;
        }
        world.step(1.0 / 60.0, 4)?;
        // If the game crashed here, the file would still play up to this step.
        world.drain_recording(&mut file)?;
    }
    file.write_all(&world.stop_recording()?)?;
    Ok(world.hash())
}

fn main() -> Result<()> {
    let kept = std::env::args_os().nth(1).map(PathBuf::from);
    let path = kept.clone().unwrap_or_else(|| std::env::temp_dir().join(format!("{}.journal", std::process::id())));
    let recorded = record(&path)?;
    let journal = Journal::read(&path)?;
    println!("{} steps in {} bytes", journal.steps(), fs::metadata(&path)?.len());
    if kept.is_none() {
        fs::remove_file(&path)?;
    }

    let mut replay = Replay::new(journal, World::builder().backend(Backend::Scalar).build()?)?;
    while replay.step()? {}
    println!("recorded {recorded:016x}, replayed {:016x}", replay.world().hash());
    assert_eq!((replay.divergence(), replay.world().hash()), (None, recorded));

    replay.seek(150)?;
    println!("after step 150 there were {} bodies", replay.world().counters().bodies);
    Ok(())
}
