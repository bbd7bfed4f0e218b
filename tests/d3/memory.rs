//! What a world takes from its allocator.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use talux::d3::*;
use talux_scenes::d3::BuiltIn;

use crate::ledger::{GLOBAL, Ledger};
use crate::rig::*;
use crate::tour;

fn build(name: &str, bodies: usize, ledger: &Arc<Ledger>) -> World {
    let scene = BuiltIn::named(name).unwrap().scaled(bodies).unwrap();
    scene.build(World::builder().allocator(ledger.clone()).workers(2)).unwrap().0
}

#[test]
fn a_warmed_up_step_allocates_nothing() {
    for name in ["stack-3d", "pyramid-3d", "drum-3d", "terrain-3d", "ragdolls-3d", "joint-grid-3d"] {
        let ledger = Arc::default();
        let mut world = build(name, 500, &ledger);
        run(&mut world, 30);
        // A step allocates when some count passes its peak, so the same steps are rehearsed first.
        let start = world.checkpoint().unwrap();
        for _ in 0..2 {
            run(&mut world, 30);
            world.restore(&start).unwrap();
        }
        let warm = (ledger.calls.load(Relaxed), GLOBAL.get());
        run(&mut world, 30);
        assert_eq!((ledger.calls.load(Relaxed), GLOBAL.get()), warm, "{name}");
    }
}

#[test]
fn the_stack_takes_under_3000_bytes_a_body_and_gives_them_back() {
    let ledger = Arc::default();
    let mut world = build("stack-3d", 5000, &ledger);
    run(&mut world, 240);
    let counters = world.counters();
    assert_eq!(counters.bytes, ledger.bytes.load(Relaxed));
    assert!(counters.bytes < 3000 * counters.bodies, "{} bytes a body", counters.bytes / counters.bodies);
    drop(world);
    assert_eq!(ledger.bytes.load(Relaxed), 0);
}

#[test]
fn whichever_allocation_a_step_is_refused_it_can_be_taken_again() {
    let play = |refused: usize| {
        let ledger = Arc::new(Ledger::default());
        let mut world = World::builder().allocator(ledger.clone()).build().unwrap();
        tour::build(&mut world).unwrap();
        ledger.calls.store(0, Relaxed);
        ledger.refused.store(refused, Relaxed);
        let motion = |world: &World| world.bodies().map(|body| (body.pose(), body.velocity())).collect::<Vec<_>>();
        for _ in 0..40 {
            let before = motion(&world);
            if let Err(error) = world.step(DT, 4) {
                assert_eq!((error, motion(&world)), (Error::OutOfMemory, before), "allocation {refused}");
                run(&mut world, 1);
            }
        }
        (motion(&world), ledger.calls.load(Relaxed))
    };
    let (expected, calls) = play(0);
    assert!(calls > 20);
    (1..=calls).for_each(|refused| assert!(play(refused).0 == expected, "allocation {refused} of {calls}"));
}
