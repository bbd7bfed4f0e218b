//! What the mutation tests and the fuzz targets do with any bytes: read them, and use whatever is accepted.
//!
//! Each function returns whether they were accepted. None may panic.

use talux::{Error, Journal, Replay, Snapshot, World};
use talux_scenes::Scene;

use crate::framing;
use crate::tour::{self, Dice};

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

pub fn snapshot(bytes: &[u8]) -> bool {
    let mut world = World::new();
    let accepted = Snapshot::from_bytes(framing::rewritten(bytes, |_| {})).and_then(|read| world.load(&read)).is_ok();
    if accepted {
        assert_reloads(&world);
        use_up(world);
    }
    accepted
}

pub fn journal(bytes: &[u8]) -> bool {
    let journal = Journal::from_bytes(framing::rewritten(bytes, |_| {}));
    let Ok(mut replay) = journal.and_then(|journal| Replay::new(journal, World::new())) else { return false };
    while replay.step().unwrap_or(false) {}
    let _ = replay.seek(replay.position().min(1));
    use_up(replay.into_world());
    true
}

fn assert_reloads(world: &World) {
    let (snapshot, mut copy) = (world.snapshot(), World::new());
    copy.load(&snapshot).unwrap();
    assert_eq!(copy.snapshot(), snapshot, "{:?}", world.diff(&copy));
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

/// Changes a few numbers in a snapshot or a journal, to ones that are likely to matter. The length stays.
pub fn mutate(file: &mut [u8], dice: &mut Dice) {
    const FLOATS: [f32; 12] = [0.0, 1e-42, 1e-9, 1e-3, 1.0, 64.0, 1e4, 1e5, 1e15, f32::MAX, f32::INFINITY, f32::NAN];
    const DOUBLES: [f64; 7] = [0.0, 5e-324, 1e-9, 1e5, 1e9, 1e15, f64::MAX];
    for _ in 0..1 + dice.below(4) {
        let Some(last) = file.len().checked_sub(8) else { return };
        let (at, sign) = (dice.below(last + 1), [1.0, -1.0][dice.below(2)]);
        let new = match dice.below(8) {
            0 => vec![file[at] ^ 1 << dice.below(8)],
            1 => vec![dice.below(36) as u8],
            2 => vec![file[at].wrapping_add_signed(sign as i8)],
            3 => vec![0xff; 4],
            4 => file[dice.below(last + 1)..][..4].to_vec(),
            5 => (f64::from(sign) * DOUBLES[dice.below(DOUBLES.len())]).to_le_bytes().to_vec(),
            _ => (sign * FLOATS[dice.below(FLOATS.len())]).to_le_bytes().to_vec(),
        };
        file[at..at + new.len()].copy_from_slice(&new);
    }
}
