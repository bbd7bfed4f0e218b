//! Gives any bytes to the readers of the dimension whose module includes this one, and says whether they were accepted.

use talux::Snapshot;

use super::{Journal, Replay, World, use_up};
use crate::framing;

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

pub fn assert_reloads(world: &World) {
    let (snapshot, mut copy) = (world.snapshot(), World::new());
    copy.load(&snapshot).unwrap();
    assert_eq!(copy.snapshot(), snapshot, "{:?}", world.diff(&copy));
}
