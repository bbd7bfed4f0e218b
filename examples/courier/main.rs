//! A small third-person game: walk through a door and past some crates, pick up a parcel, and drive it to the depot.
//!
//! It has no window, and a [`pilot`] plays it. A second machine follows over a network that is six steps slow, by guessing
//! the input and rolling back when it guessed wrong. Both end on the same bits.

mod car;
mod game;
mod level;
mod pilot;

use std::error::Error;

use game::{Game, Input};
use talux::d3::CheckpointRing;

/// The steps by which the input arrives late.
const LAG: usize = 6;
/// The pilot has a minute.
const MOST_STEPS: usize = 3600;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut host, mut sent) = (Game::new()?, Vec::new());
    while !host.progress.is_delivered {
        assert!(sent.len() < MOST_STEPS, "the pilot is stuck at {:?}", host.player_position()?);
        let input = pilot::input(&host)?;
        for news in host.tick(input)? {
            let [x, y, z]: [f64; 3] = host.camera()?.into();
            println!("{:5.1} s  {news:40} camera at ({x:.1}, {y:.1}, {z:.1})", sent.len() as f32 / 60.0);
        }
        sent.push(input);
    }

    let (guest, rollbacks) = follow(&sent)?;
    println!("after {rollbacks} rollbacks: host {:016x}, guest {:016x}", host.world.hash(), guest.world.hash());
    assert_eq!((host.world.hash(), host.progress), (guest.world.hash(), guest.progress));
    Ok(())
}

/// Plays the game from input that comes late, and counts the rollbacks.
fn follow(sent: &[Input]) -> Result<(Game, usize), Box<dyn Error>> {
    let (mut game, mut ring, mut rollbacks) = (Game::new()?, CheckpointRing::new(LAG)?, 0);
    // The world holds only the physics, so the game keeps its own state for each step beside the checkpoints.
    let (mut guessed, mut progress) = (vec![Input::default(); sent.len()], Vec::new());
    for now in 0..sent.len() + LAG {
        if let Some(late) = now.checked_sub(LAG).filter(|&late| guessed[late] != sent[late]) {
            guessed[late..].fill(sent[late]);
            ring.rewind(&mut game.world, late as u64)?;
            game.progress = progress[late];
            progress.truncate(late);
            rollbacks += 1;
        }
        for &input in &guessed[progress.len()..sent.len().min(now + 1)] {
            ring.save(&game.world)?;
            progress.push(game.progress);
            game.tick(input)?;
        }
    }
    Ok((game, rollbacks))
}
