use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use talux::*;

use crate::ledger::{GLOBAL, Ledger};
use crate::{DT, pour, tour};

fn world_on(ledger: &Arc<Ledger>) -> Result<World> {
    World::builder().allocator(ledger.clone()).build()
}

#[test]
fn a_world_holds_only_its_allocators_memory_and_gives_it_all_back() {
    let ledger = Arc::default();
    let (_, before) = GLOBAL.get();
    let mut world = world_on(&ledger).unwrap();
    tour::build(&mut world).and_then(|()| pour(&mut world)).unwrap();
    for _ in 0..100 {
        tour::advance(&mut world).unwrap();
        let (calls, _) = GLOBAL.get();
        world.step(DT, 4).unwrap();
        assert_eq!(GLOBAL.get().0, calls, "a step used the global allocator");
    }
    let checkpoint = world.checkpoint().unwrap();
    world.load(&world.snapshot()).unwrap();
    // All that is left is the block that counts the references to the allocator.
    assert!(GLOBAL.get().1.wrapping_sub(before) <= 64);
    assert_eq!(world.counters().bytes, ledger.bytes.load(Relaxed));
    drop((world, checkpoint));
    assert_eq!(ledger.bytes.load(Relaxed), 0);
}

type Call = fn(&mut World) -> Result<()>;

fn body(world: &World, index: usize) -> BodyId {
    world.bodies().nth(index).unwrap().id()
}

fn step(world: &mut World) -> Result<()> {
    world.step(DT, 4)
}

/// One call of each kind that takes memory. In the end a box has slid to rest by friction.
const SCRIPT: &[Call] = &[
    |world| world.create_chain(world.ground(), &ChainDef::open([[40.0, 0.0], [30.0, 0.0], [-40.0, 0.0]])).map(drop),
    |world| world.create_body(BodyDef::dynamic().position([-20.0, 0.5]).velocity([0.5, 0.0])).map(drop),
    |world| {
        world.create_shape(body(world, 0), ShapeDef::new(Geometry::rectangle(0.5, 0.5)?).hit_events(true)).map(drop)
    },
    step,
    |world| crate::scatter(world, Geometry::circle(0.5)?, (0..24).map(|i| [0.3 * f64::from(i), 0.5])).map(drop),
    |world| world.create_joint(JointDef::weld(body(world, 1), body(world, 2), [0.0, 0.5])).map(drop),
    |world| world.create_water(WaterDef::new(Aabb::new([0.0, 0.0], [9.0, 1.0]))).map(drop),
    |world| world.create_character(CharacterDef::new([20.0, 0.0])).map(drop),
    |world| {
        world
            .fill_jelly(Geometry::rectangle(0.2, 0.2)?, Pose::new([3.0, 1.2], 0.0), ParticleDef::water(), 0.2)
            .map(drop)
    },
    |world| world.body_mut(body(world, 3))?.apply_force([0.0, 1.0]).map(drop),
    |world| world.body_mut(body(world, 4))?.set_bullet(true).map(drop),
    step,
    |world| world.body_mut(body(world, 5))?.set_body_type(BodyType::Static).map(drop),
    |world| world.apply_wind(Wind::new([0.0, 1.0]), DT),
    step,
    |world| world.restore(&world.checkpoint()?),
    step,
    |world| world.load(&world.snapshot()),
    step,
    step,
    step,
    step,
];

/// Plays the script, and makes a call again if the allocator refused it.
fn play(ledger: &Arc<Ledger>) -> World {
    let mut world = world_on(ledger).or_else(|_| world_on(ledger)).unwrap();
    let motion = |world: &World| {
        let bodies: Vec<_> = world.bodies().map(|body| (body.pose(), body.velocity())).collect();
        (world.steps(), bodies, world.particle_positions().to_vec())
    };
    for (index, call) in SCRIPT.iter().enumerate() {
        let (hash, before) = (world.hash(), motion(&world));
        if let Err(error) = call(&mut world) {
            assert_eq!((error, motion(&world)), (Error::OutOfMemory, before), "call {index}");
            let unchanged = world.hash() == hash;
            // Loading checks all that a store must keep true.
            World::new().load(&world.snapshot()).unwrap();
            let steps = world.steps();
            call(&mut world).unwrap();
            assert!(unchanged || world.steps() > steps, "call {index} is not a step, and left a trace");
        }
    }
    world
}

#[test]
fn whichever_allocation_is_refused_the_call_can_be_made_again() {
    let ledger = Arc::default();
    let expected = play(&ledger);
    let calls = ledger.calls.load(Relaxed);
    assert!(calls > 200 && expected.body(body(&expected, 0)).unwrap().velocity().x.abs() < 0.01);
    for refused in 1..=calls {
        let ledger = Arc::new(Ledger { refused: refused.into(), ..Ledger::default() });
        let world = play(&ledger);
        assert_eq!(world.diff(&expected), [], "allocation {refused} of {calls}");
        drop(world);
        assert_eq!(ledger.bytes.load(Relaxed), 0);
    }
}
