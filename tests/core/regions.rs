//! A large island is swept in regions, and nothing that happens to it changes a bit.

use std::sync::Arc;

use talux::{BodyDef, BodyId, BodyType, Capacities, JointDef, Phase, Pool, Profiling, World, WorldBuilder};

use crate::rig::{DT, add, at, disc, floored, run, slab, square};

const COLUMNS: usize = 60;
const LEVELS: usize = 24;

/// A wall of bricks that do not sleep, each of which lies on two others.
struct Wall {
    world: World,
    bricks: Vec<BodyId>,
}

impl Wall {
    fn new(builder: WorldBuilder, workers: usize) -> Self {
        let pool = Arc::new(Pool::builder().threads(workers).oversubscribe(true).build().unwrap());
        let mut world = floored(builder.workers(workers).executor(pool).build().unwrap(), 0.6);
        let places = (0..LEVELS).flat_map(|level| (0..COLUMNS).map(move |column| Self::place(column, level)));
        let bricks = places.map(|[x, y]| add(&mut world, at(x, y).can_sleep(false), square())).collect();
        world.set_profiling(Profiling::Trace);
        Self { world, bricks }
    }

    fn place(column: usize, level: usize) -> [f64; 2] {
        [column as f64 + 0.5 * (level % 2) as f64, 0.5 + level as f64]
    }

    fn brick(&self, column: usize, level: usize) -> BodyId {
        self.bricks[level * COLUMNS + column]
    }

    /// Takes a step, and returns the blocks of its solve, of which a region is one.
    fn step(&mut self) -> u64 {
        self.world.clear_profile();
        self.world.step(DT, 4).unwrap();
        self.world.profile().phases()[Phase::Solve.index()].blocks
    }

    /// Pins each brick of some columns to the next on its level.
    fn pin(&mut self, columns: std::ops::Range<usize>) {
        for (column, level) in columns.flat_map(|column| (0..LEVELS).map(move |level| (column, level))) {
            let ([x, y], bricks) = (Self::place(column, level), [column, column + 1].map(|it| self.brick(it, level)));
            self.world.create_joint(JointDef::revolute(bricks[0], bricks[1], [x + 0.5, y])).unwrap();
        }
    }
}

/// Disturbs walls on several workers and on one, and compares them for a while.
#[track_caller]
fn check_in(builder: impl Fn() -> WorldBuilder, disturb: impl Fn(&mut Wall)) {
    let mut walls = [1, 2, 5].map(|workers| Wall::new(builder(), workers));
    for step in 0..36 {
        let [whole, halved, _] = walls.each_mut().map(Wall::step);
        assert!(walls.iter().all(|wall| wall.world.hash() == walls[0].world.hash()), "step {step}");
        if step == 5 {
            assert!(3 * halved < whole, "{halved} blocks of {whole}");
            walls.iter_mut().for_each(&disturb);
        }
    }
}

#[track_caller]
fn check(disturb: impl Fn(&mut Wall)) {
    check_in(World::builder, disturb);
}

fn shoot(wall: &mut Wall) {
    add(&mut wall.world, at(30.0, 30.0).velocity([5.0, -40.0]), disc(2.0).density(3.0).restitution(0.5));
}

#[test]
fn a_ball_can_break_through_a_border() {
    check(shoot);
    check_in(|| World::builder().capacities(Capacities::new(1500, 1500, 9000)), shoot);
}

#[test]
fn a_world_of_fixed_size_can_be_too_full_for_all_its_regions() {
    check_in(|| World::builder().capacities(Capacities::new(1500, 1500, 5900)), shoot);
}

#[test]
fn swept_and_direct_joints_can_cross_the_borders() {
    check(|wall| {
        wall.pin(10..50);
        shoot(wall);
    });
    check(|wall| {
        for (column, level) in (0..COLUMNS).flat_map(|column| (1..LEVELS).map(move |level| (column, level))) {
            let (bricks, [x, y]) = ([level - 1, level].map(|it| wall.brick(column, it)), Wall::place(column, level));
            wall.world.create_joint(JointDef::revolute(bricks[0], bricks[1], [x, y - 0.5])).unwrap();
        }
        wall.pin(0..COLUMNS - 1);
        shoot(wall);
    });
}

#[test]
fn a_kinematic_lid_can_move_over_several_regions() {
    check(|wall| {
        let lid = BodyDef::kinematic().position([30.0, LEVELS as f64 + 0.45]).velocity([0.5, -0.2]);
        add(&mut wall.world, lid, slab(25.0, 0.5));
    });
}

#[test]
fn a_crowded_body_can_lie_on_the_floor_and_under_the_wall() {
    check(|wall| {
        (10..50).for_each(|column| wall.world.destroy_body(wall.brick(column, 0)).unwrap());
        add(&mut wall.world, at(29.5, 0.5), slab(19.9, 0.5));
        run(&mut wall.world, 3);
        assert!(wall.world.counters().crowded_contacts > 0);
    });
}

#[test]
fn crowded_contacts_with_rough_ground_can_lie_in_every_tier() {
    check(|wall| {
        // Each brick of the lowest level comes to lie on eight studs as well as the floor.
        for stud in 0..8 * COLUMNS {
            add(&mut wall.world, BodyDef::fixed().position([0.125 * stud as f64 - 0.44, -0.04]), disc(0.05));
        }
        (20..40).for_each(|column| wall.world.destroy_body(wall.brick(column, 1)).unwrap());
        add(&mut wall.world, at(30.0, 1.5), slab(9.9, 0.5));
        run(&mut wall.world, 3);
        assert!(wall.world.counters().crowded_contacts > 3 * COLUMNS);
    });
}

#[test]
fn a_whole_island_can_fall_asleep_and_wake() {
    check(|wall| {
        wall.bricks.iter().for_each(|&id| _ = wall.world.body_mut(id).unwrap().set_can_sleep(true).unwrap());
        let walker = add(&mut wall.world, at(-20.0, 0.5).velocity([-1.0, 0.0]).can_sleep(false), disc(0.5));
        run(&mut wall.world, 200);
        // A brick at the end of a level may have fallen off.
        assert!((1..LEVELS).contains(&wall.world.counters().awake_bodies));
        wall.world.destroy_body(walker).unwrap();
        run(&mut wall.world, 2);
        wall.world.destroy_body(wall.brick(30, 0)).unwrap();
    });
}

#[test]
fn bodies_can_change_their_rows_and_their_types() {
    check(|wall| {
        wall.pin(55..58);
        wall.world.step(DT, 4).unwrap();
        wall.world.destroy_body(wall.brick(2, 3)).unwrap();
        wall.world.body_mut(wall.brick(30, 12)).unwrap().set_body_type(BodyType::Static).unwrap();
        wall.world.body_mut(wall.brick(29, 18)).unwrap().set_body_type(BodyType::Kinematic).unwrap();
    });
}

#[test]
fn a_checkpoint_can_bring_contacts_that_the_regions_never_saw() {
    check(|wall| {
        let mut broken = Wall::new(World::builder(), 1);
        shoot(&mut broken);
        run(&mut broken.world, 30);
        wall.world.restore(&broken.world.checkpoint().unwrap()).unwrap();
    });
}

#[test]
fn batches_can_lie_among_the_regions() {
    check(|wall| {
        for (tower, level) in (0..1200).flat_map(|tower| (0..4).map(move |level| (tower, level))) {
            add(&mut wall.world, at(-2.0 - 0.45 * f64::from(tower), 0.2 + 0.4 * f64::from(level)), slab(0.2, 0.2));
        }
        // Another number of workers has the batches made at once.
        let workers = wall.world.workers();
        wall.world.set_workers(workers + usize::from(workers > 1)).unwrap();
    });
}
