//! What the mutation tests and the fuzz targets do with a 3D world that any bytes have given. None of it may panic.

#[path = "../state/readers.rs"]
mod readers;

use talux::d3::{Journal, Replay, World};

use crate::tour_3d;
pub use readers::{journal, snapshot};

/// Steps, reads and edits the world, and takes it apart, which follows every list in it.
fn use_up(mut world: World) {
    for _ in 0..2 {
        // The script's own arguments can be out of range in a strange world.
        let _ = tour_3d::advance(&mut world, 0);
        world.step(1.0 / 60.0, 2).unwrap();
    }
    let points: usize = world.contacts().map(|contact| contact.points().count()).sum();
    std::hint::black_box((points, world.counters(), world.events().count()));
    world.clear().unwrap();
    world.step(1.0 / 60.0, 1).unwrap();
    let left = world.counters();
    assert_eq!([left.bodies, left.shapes, left.contacts, left.joints], [0; 4]);
}
