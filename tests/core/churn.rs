//! Large worlds in which bodies sleep, wake, come and go keep every constraint, and the same bits.

use std::sync::Arc;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use talux::{Backend, BodyId, JointDef, Pool, World};

use crate::rig::{DT, add, at, disc, floored, run, square};

/// Boxes that stand apart, and so are batched.
const LONE: usize = 1100;
/// Boxes that touch in a row, and so are one island.
const ROW: usize = 500;

struct Field {
    world: World,
    bodies: Vec<BodyId>,
    random: TestRng,
}

impl Field {
    fn new(seed: u8, backend: Backend, workers: usize) -> Self {
        let pool = Arc::new(Pool::builder().threads(2).oversubscribe(true).build().unwrap());
        let mut world =
            floored(World::builder().backend(backend).workers(workers).executor(pool).build().unwrap(), 0.6);
        world.create_shape(world.ground(), talux::Geometry::segment([600.0, 0.0], [2000.0, 0.0]).unwrap()).unwrap();
        let lone = (0..LONE).map(|index| at(1.5 * index as f64, 0.5).can_sleep(index % 8 == 0 && seed > 0));
        let row = (0..ROW).map(|index| at(-10.0 - 1.005 * index as f64, 0.5));
        let bodies = lone.chain(row).map(|body| add(&mut world, body, square())).collect();
        Self { world, bodies, random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]) }
    }

    fn disturb(&mut self) {
        let index = self.random.random_range(0..self.bodies.len());
        let (world, body) = (&mut self.world, self.bodies[index]);
        let place = world.body(body).unwrap().position();
        let above = at(place.x + 0.1, place.y + 1.5);
        match self.random.random_range(0..5) {
            0 => world.destroy_body(self.bodies.swap_remove(index)).unwrap(),
            1 => world.body_mut(body).unwrap().set_velocity([0.5, 3.0]).map(drop).unwrap(),
            2 => self.bodies.push(add(world, above, square().density(200.0))),
            3 => self.bodies.push(add(world, above.velocity([0.0, -30.0]), disc(0.2).restitution(0.7))),
            _ => {
                self.bodies.push(add(world, above, disc(0.3)));
                world.create_joint(JointDef::revolute(body, self.bodies[self.bodies.len() - 1], place)).unwrap();
            }
        }
    }

    /// The hashes after each of some spells of edits, which are far enough apart for the row to sleep.
    fn play(mut self, reloads: bool) -> Vec<u64> {
        let (mut hashes, mut refined, mut slept) = (Vec::new(), false, false);
        for _ in 0..3 {
            run(&mut self.world, 45);
            slept |= self.world.counters().awake_bodies <= self.bodies.len() - ROW / 2;
            for _ in 0..12 {
                (0..3).for_each(|_| self.disturb());
                self.world.step(DT, 4).unwrap();
                refined |= self.world.counters().refined_bodies > 0;
            }
            if reloads {
                self.world.load(&self.world.snapshot()).unwrap();
            }
            hashes.push(self.world.hash());
        }
        assert!(refined && slept);
        let lowest = self.bodies.iter().map(|&body| self.world.body(body).unwrap().position().y);
        assert!(lowest.fold(f64::MAX, f64::min) > 0.1, "a body is in the floor");
        hashes
    }
}

#[test]
fn sleeping_waking_making_and_destroying_give_the_same_bits_everywhere() {
    for seed in 0..2 {
        let expected = Field::new(seed, Backend::Auto, 1).play(false);
        for (backend, workers, reloads) in [(Backend::Auto, 2, false), (Backend::Portable, 3, true)] {
            assert_eq!(Field::new(seed, backend, workers).play(reloads), expected, "{seed}, {backend}, {workers}");
        }
    }
}
