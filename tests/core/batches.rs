//! Small islands are solved in batches, and nothing that ties them together or moves them changes a bit.

use std::sync::Arc;

use talux::{BodyDef, BodyId, BodyType, Capacities, JointDef, Phase, Pool, Profiling, World, WorldBuilder};

use crate::rig::{DT, add, at, disc, floored, run, slab, square};

const TOWERS: usize = 400;
const LEVELS: usize = 4;
/// So many workers that the towers are too few to batch.
const TOO_MANY: usize = 16;

/// A row of towers, two metres apart, that do not sleep. Every tenth is welded at its foot.
struct Yard {
    world: World,
    boxes: Vec<BodyId>,
}

impl Yard {
    fn new(builder: WorldBuilder, workers: usize) -> Self {
        let pool = Arc::new(Pool::builder().threads(2).oversubscribe(true).build().unwrap());
        let (mut world, mut boxes) = (floored(builder.workers(workers).executor(pool).build().unwrap(), 0.6), vec![]);
        for tower in 0..TOWERS {
            for level in 0..LEVELS {
                boxes.push(add(&mut world, at(Self::x(tower), 0.5 + level as f64).can_sleep(false), square()));
            }
            if tower % 10 == 0 {
                let weld = JointDef::weld(boxes[tower * LEVELS], boxes[tower * LEVELS + 1], [Self::x(tower), 1.0]);
                world.create_joint(weld).unwrap();
            }
        }
        world.set_profiling(Profiling::Trace);
        Self { world, boxes }
    }

    fn x(tower: usize) -> f64 {
        2.0 * tower as f64 - TOWERS as f64
    }

    fn top(&self, tower: usize) -> BodyId {
        self.boxes[(tower + 1) * LEVELS - 1]
    }

    /// Takes a step, and returns the stages of its solve.
    fn step(&mut self) -> u64 {
        self.world.clear_profile();
        self.world.step(DT, 4).unwrap();
        self.world.profile().phases()[Phase::Solve.index()].stages
    }
}

/// Disturbs a yard that is all in batches and one that has none, and compares them for a while.
#[track_caller]
fn check_in(builder: impl Fn() -> WorldBuilder, disturb: impl Fn(&mut Yard)) {
    let (mut batched, mut plain) = (Yard::new(builder(), 2), Yard::new(builder(), TOO_MANY));
    for step in 0..50 {
        let stages = [batched.step(), plain.step()];
        assert_eq!(batched.world.hash(), plain.world.hash(), "step {step}");
        if step == 2 {
            assert!(stages[0] == 1 && stages[1] > 8, "{stages:?}");
            disturb(&mut batched);
            disturb(&mut plain);
        }
    }
}

#[track_caller]
fn check(disturb: impl Fn(&mut Yard)) {
    check_in(World::builder, disturb);
}

fn topple(yard: &mut Yard) {
    for tower in TOWERS / 4..3 * TOWERS / 4 {
        yard.world.body_mut(yard.top(tower)).unwrap().set_velocity([6.0, 0.0]).unwrap();
    }
}

#[test]
fn towers_can_fall_on_each_other() {
    check(topple);
    check_in(|| World::builder().capacities(Capacities::new(1601, 1601, 4000).joints(40)), topple);
}

#[test]
fn a_joint_can_tie_the_first_tower_to_the_last() {
    check(|yard| {
        let (a, b) = (yard.top(0), yard.top(TOWERS - 1));
        let rope = JointDef::distance(a, b, [Yard::x(0), 3.5], [Yard::x(TOWERS - 1), 3.5]);
        yard.world.create_joint(rope).unwrap();
        yard.world.body_mut(a).unwrap().set_velocity([-3.0, 0.0]).unwrap();
    });
}

#[test]
fn bodies_can_come_and_go() {
    check(|yard| {
        yard.world.destroy_body(yard.top(3)).unwrap();
        yard.world.body_mut(yard.top(120)).unwrap().set_body_type(BodyType::Static).unwrap();
        add(&mut yard.world, at(Yard::x(250), 5.0).velocity([0.0, -5.0]), disc(0.5).restitution(0.8));
    });
}

#[test]
fn a_jointed_body_can_take_the_row_of_another() {
    check(|yard| {
        let pendulum = add(&mut yard.world, at(0.0, 20.0), square());
        yard.world.create_joint(JointDef::revolute(yard.world.ground(), pendulum, [2.0, 20.0])).unwrap();
        run(&mut yard.world, 2);
        yard.world.destroy_body(yard.top(5)).unwrap();
    });
}

#[test]
fn towers_can_sleep_and_wake() {
    check(|yard| {
        yard.boxes[..30 * LEVELS].iter().for_each(|&id| {
            yard.world.body_mut(id).unwrap().set_can_sleep(true).unwrap();
        });
        run(&mut yard.world, 45);
        assert!(!yard.world.body(yard.top(7)).unwrap().is_awake());
        yard.world.body_mut(yard.top(7)).unwrap().set_velocity([5.0, 0.0]).unwrap();
    });
}

#[test]
fn a_kinematic_lid_can_move_over_towers_of_several_batches() {
    check(|yard| {
        add(&mut yard.world, BodyDef::kinematic().position([0.0, 4.49]).velocity([0.5, 0.0]), slab(150.0, 0.5));
    });
}

#[test]
fn a_tower_can_become_crowded_or_strained() {
    check(|yard| {
        for pebble in 0..16 {
            let place = at(Yard::x(50) - 0.45 + 0.06 * f64::from(pebble), 4.3);
            add(&mut yard.world, place, disc(0.015).density(500.0));
        }
        add(&mut yard.world, at(Yard::x(300), 4.5), square().density(200.0));
        // Another number of workers has the batches made again, with the pebbles in the tower's.
        let workers = yard.world.workers();
        yard.world.set_workers(workers + 1).unwrap();
        run(&mut yard.world, 30);
        let counters = yard.world.counters();
        assert!(counters.crowded_contacts > 0 && counters.refined_bodies > 0, "{counters:?}");
    });
}

#[test]
fn a_checkpoint_can_bring_back_ties_that_the_batches_never_saw() {
    check(|yard| {
        let mut toppled = Yard::new(World::builder(), 1);
        topple(&mut toppled);
        run(&mut toppled.world, 30);
        yard.world.restore(&toppled.world.checkpoint().unwrap()).unwrap();
    });
}

#[test]
fn batches_that_were_given_up_are_made_again() {
    let mut yard = Yard::new(World::builder(), 2);
    yard.step();
    let ties: Vec<_> = (1..TOWERS).map(|tower| JointDef::gear(yard.top(tower - 1), yard.top(tower), 1.0)).collect();
    let ties: Vec<_> = ties.into_iter().map(|tie| yard.world.create_joint(tie).unwrap()).collect();
    assert!(yard.step() > 1);
    ties.into_iter().for_each(|tie| yard.world.destroy_joint(tie).unwrap());
    assert!((0..30).any(|_| yard.step() == 1));
}
