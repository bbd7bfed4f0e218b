//! What the mutation tests and the fuzz targets do with any bytes: read them, and use whatever is accepted.
//!
//! Each function returns whether they were accepted. None may panic.

#[path = "readers.rs"]
mod readers;

use talux::{Error, Journal, Replay, World};
use talux_scenes::Scene;

use crate::tour::{self, Dice};
use readers::assert_reloads;
pub use readers::{journal, snapshot};

/// One number in a scene can ask for millions, which is allowed and takes long to step.
const MAX_PARTICLES: usize = 5000;

pub fn scene(bytes: &[u8]) -> bool {
    let Ok(scene) = Scene::from_bytes(bytes) else { return false };
    let Ok((mut world, _)) = scene.build(World::builder()) else { return false };
    if world.counters().particles > MAX_PARTICLES {
        return true;
    }
    assert_eq!(scene.to_json().parse::<Scene>().unwrap(), scene);
    assert_reloads(&world);
    (0..3).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
    use_up(world);
    true
}

/// Steps, reads and edits the world, and takes it apart, which follows every list in it.
fn use_up(mut world: World) {
    for _ in 0..4 {
        // The script's own arguments can be out of range in a strange world.
        let mut dice = Dice(world.steps());
        let _ = tour::edit(&mut world, &mut dice);
        world.step(1.0 / 60.0, 2).unwrap();
    }
    std::hint::black_box((world.counters(), world.events().count()));
    // With fixed capacities, there may be no room for its events.
    if let Err(error) = world.clear() {
        return assert!(matches!(error, Error::Full(_)), "{error}");
    }
    world.step(1.0 / 60.0, 1).unwrap();
    let left = world.counters();
    assert_eq!([left.bodies, left.shapes, left.contacts, left.joints, left.particles], [0; 5]);
}
