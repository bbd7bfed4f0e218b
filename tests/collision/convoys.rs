//! Bodies that fly in a row stay in their order when the first is stopped, and do not spring back far.

use talux::{BodyDef, BodyId, Geometry, ShapeDef, World};

use crate::common::*;

/// A row of bodies that fly towards the face at x = 0 of whatever is there.
#[derive(Clone, Copy, Debug)]
struct Convoy {
    count: u16,
    /// Half the length of each.
    size: f32,
    /// As a share of that length.
    gap: f32,
    speed: f32,
}

impl Convoy {
    fn launch(&self, world: &mut World, shape: impl Fn(u16) -> ShapeDef) -> Vec<BodyId> {
        let place = |index: u16| 2.0 + 2.0 * self.size * (1.0 + self.gap) * f32::from(index);
        // The last is made first, so that the order of their slots is no help.
        let launch = |index| add(world, moving([place(index).into(), 0.0], [-self.speed, 0.0]), shape(index));
        let mut bodies = Vec::from_iter((0..self.count).rev().map(launch));
        bodies.reverse();
        bodies
    }

    /// The mean share of its energy that a body has kept.
    fn energy_kept(&self, world: &World, bodies: &[BodyId]) -> f32 {
        let square = |&body: &BodyId| world.body(body).map(|it| it.velocity().dot(it.velocity())).unwrap();
        bodies.iter().map(square).sum::<f32>() / (f32::from(self.count) * self.speed * self.speed)
    }

    /// Takes a second of steps, and returns the greatest overlap of two neighbours, as a share of their length.
    fn worst_overlap(&self, world: &mut World, bodies: &[BodyId]) -> f64 {
        (0..60).fold(0.0, |worst, _| {
            run(world, 1);
            let apart = bodies.windows(2).map(|pair| state(world, pair[1])[0] - state(world, pair[0])[0]);
            apart.map(|apart| 1.0 - apart / f64::from(2.0 * self.size)).fold(worst, f64::max)
        })
    }
}

fn box_and_disc(size: f32) -> [Geometry; 2] {
    [rectangle(size, size), circle(size)]
}

fn walled() -> World {
    let mut world = weightless();
    add(&mut world, fixed_at(-1.0, 0.0), rectangle(1.0, 5.0));
    world
}

#[test]
fn a_short_convoy_stops_at_a_wall() {
    let rows = [
        (3, 0.25, 0.2, 20.0),
        (4, 0.25, 0.01, 100.0),
        (8, 0.25, 1.0, 100.0),
        (8, 0.05, 0.5, 12.0),
        (12, 1.0, 0.005, 40.0),
    ];
    for (count, size, gap, speed) in rows {
        for shape in box_and_disc(size) {
            let (convoy, mut world) = (Convoy { count, size, gap, speed }, walled());
            let bodies = convoy.launch(&mut world, |index| ShapeDef::new(shape).density(f32::from(2 + index % 2)));
            let overlap = convoy.worst_overlap(&mut world, &bodies);
            assert!(overlap < 0.1, "{convoy:?} of {shape:?} overlaps by {overlap}");
            let kept = convoy.energy_kept(&world, &bodies);
            assert!(kept < 0.005, "{convoy:?} of {shape:?} keeps {kept}");
        }
    }
}

#[test]
fn a_long_convoy_keeps_its_order_and_most_of_its_energy_is_lost() {
    for shape in box_and_disc(0.25) {
        let (convoy, mut world) = (Convoy { count: 30, size: 0.25, gap: 0.1, speed: 15.0 }, walled());
        let bodies = convoy.launch(&mut world, |_| shape.into());
        assert!(convoy.worst_overlap(&mut world, &bodies) < 0.25, "{shape:?}");
        assert!(convoy.energy_kept(&world, &bodies) < 0.1, "{shape:?}");
    }
}

#[test]
fn a_convoy_that_runs_into_a_free_block_goes_on_with_it() {
    let (convoy, mut world) = (Convoy { count: 6, size: 0.25, gap: 0.3, speed: 60.0 }, weightless());
    let block =
        add(&mut world, BodyDef::dynamic().position([-1.0, 0.0]), ShapeDef::new(rectangle(1.0, 1.0)).density(5.0));
    let bodies = convoy.launch(&mut world, |_| rectangle(0.25, 0.25).into());
    assert!(convoy.worst_overlap(&mut world, &bodies) < 0.5);
    let momentum =
        20.0 * state(&world, block)[2] + bodies.iter().map(|&body| 0.25 * state(&world, body)[2]).sum::<f64>();
    near!(momentum, -6.0 * 0.25 * 60.0, 0.01);
    bodies.into_iter().for_each(|body| near!(state(&world, body)[2], momentum / 21.5, 0.5));
}

#[test]
fn what_flies_beside_a_body_that_is_stopped_loses_no_time() {
    let mut world = weightless();
    add(&mut world, fixed_at(-1.0, -1.0), rectangle(1.0, 1.25));
    add(&mut world, moving([2.0, 0.0], [-60.0, 0.0]), rectangle(0.25, 0.25));
    let passer = add(&mut world, moving([2.6, 0.53], [-60.0, 0.0]), rectangle(0.25, 0.25));
    run(&mut world, 10);
    near!(state(&world, passer)[0], -7.4, 1e-4);
}

#[test]
fn a_plank_holds_up_all_that_falls_behind_it_alike_on_any_workers() {
    let hashes = [1, 3].map(|workers| {
        let mut world = World::builder().workers(workers).build().unwrap();
        add(&mut world, fixed_at(0.0, -1.0), rectangle(30.0, 1.0));
        let plank = add(&mut world, moving([0.0, 2.0], [0.0, -50.0]), rectangle(20.0, 0.2));
        let place = |index: u8| [f64::from(index % 50) * 0.7 - 17.0, 2.5 + 0.6 * f64::from(index / 50)];
        let crates =
            Vec::from_iter((0..150).map(|at| add(&mut world, moving(place(at), [0.0, -50.0]), rectangle(0.25, 0.25))));
        run(&mut world, 3);
        for (at, &body) in crates.iter().enumerate() {
            near!(state(&world, body)[1] - state(&world, plank)[1], 0.45 + 0.5 * (at / 50) as f64, 0.01, "crate {at}");
        }
        run(&mut world, 20);
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_follower_that_cannot_turn_does_not_turn_with_its_leader() {
    let mut world = walled();
    // The leader reaches the wall in the first step, and is checked and turned flat by it in the second.
    add(&mut world, moving([1.28, 0.0], [-60.0, 0.0]).rotation(0.1), rectangle(0.25, 0.25));
    let follower = add(&mut world, moving([1.9, 0.0], [-60.0, 0.0]).fixed_rotation(true), rectangle(0.25, 0.1));
    run(&mut world, 2);
    assert!(state(&world, follower)[0] > 0.0, "it was not held up");
    run(&mut world, 5);
    assert_eq!(world.body(follower).unwrap().angle(), 0.0);
}
