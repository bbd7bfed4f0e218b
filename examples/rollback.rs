//! Rollback for a networked game: guess the other player's input, and when the real one comes late, go back and play
//! the steps since then again.

use talux::{BodyDef, BodyId, CheckpointRing, Geometry, Result, World};

/// The steps by which the other player's input arrives late.
const LAG: usize = 6;
const STEPS: usize = 240;

fn arena() -> Result<(World, BodyId)> {
    let mut world = World::new();
    world.create_shape(world.ground(), Geometry::segment([-50.0, 0.0], [50.0, 0.0])?)?;
    for level in 0..5 {
        let block = world.create_body(BodyDef::dynamic().position([4.0, 0.5 + f64::from(level)]))?;
        world.create_shape(block, Geometry::rectangle(0.5, 0.5)?)?;
    }
    let player = world.create_body(BodyDef::dynamic().position([0.0, 0.5]))?;
    world.create_shape(player, Geometry::circle(0.5)?)?;
    Ok((world, player))
}

fn tick(world: &mut World, player: BodyId, push: f32) -> Result<()> {
    world.body_mut(player)?.apply_force([push, 0.0])?;
    world.step(1.0 / 60.0, 4)
}

fn main() -> Result<()> {
    // The other player, on their own machine, changes their mind twice a second.
    let sent: Vec<f32> = (0..STEPS).map(|step| [20.0, 0.0, -10.0][step / 30 % 3]).collect();
    let (mut theirs, player) = arena()?;
    sent.iter().try_for_each(|&push| tick(&mut theirs, player, push))?;

    let (mut ours, player) = arena()?;
    let (mut ring, mut pushes, mut rollbacks) = (CheckpointRing::new(LAG)?, vec![0.0; STEPS], 0);
    for now in 0..STEPS + LAG {
        if let Some(late) = now.checked_sub(LAG).filter(|&late| pushes[late] != sent[late]) {
            // The best guess for the steps after it is that they hold the same key.
            pushes[late..].fill(sent[late]);
            ring.rewind(&mut ours, late as u64)?;
            rollbacks += 1;
        }
        for &push in &pushes[ours.steps() as usize..STEPS.min(now + 1)] {
            ring.save(&ours)?;
            tick(&mut ours, player, push)?;
        }
    }

    println!("after {rollbacks} rollbacks: ours {:016x}, theirs {:016x}", ours.hash(), theirs.hash());
    assert_eq!(ours.hash(), theirs.hash());
    Ok(())
}
