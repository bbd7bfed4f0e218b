//! Work grows with what touches, and with nothing else. `benches/growth.rs` times the same worlds.

use talux::Counters;

use crate::rig::{add, at, disc, run, slab, under_gravity};

#[path = "../../benches/awkward/mod.rs"]
mod awkward;

fn after_a_step(mut world: talux::World) -> Counters {
    run(&mut world, 1);
    world.counters()
}

#[test]
fn coincident_bodies_are_paired_once_each() {
    let counters = after_a_step(awkward::coincident(250));
    assert_eq!((counters.candidate_pairs, counters.contacts), (250 * 249 / 2, 250 * 249 / 2));
}

#[test]
fn the_parts_of_one_body_are_never_paired_with_each_other() {
    for parts in [1000, 4000] {
        let counters = after_a_step(awkward::many_parts(parts).0);
        assert_eq!((counters.candidate_pairs, counters.contacts), (parts, parts));
    }
}

#[test]
fn a_body_among_the_coincident_parts_of_another_touches_them_all() {
    for parts in [15, 16, 300, 5000] {
        let mut world = awkward::coincident_parts(parts);
        run(&mut world, 1);
        add(&mut world, at(0.9, 0.0), disc(0.5));
        assert_eq!(after_a_step(world).contacts, parts);
    }
}

#[test]
fn a_plank_has_one_contact_for_each_rider() {
    for riders in [1000, 4000] {
        let counters = after_a_step(awkward::plank(riders).0);
        assert_eq!((counters.candidate_pairs, counters.contacts), (riders + 1, riders + 1));
    }
}

#[test]
fn a_tile_map_pairs_only_the_tiles_under_the_ball() {
    for side in [20, 100] {
        let mut map = awkward::TileMap::new(side);
        for _ in 0..3 {
            map.replace(100);
            run(&mut map.world, 1);
            let counters = map.world.counters();
            assert!(counters.candidate_pairs <= 1 && counters.contacts == 1, "{counters:?}");
        }
    }
}

#[test]
fn a_ball_on_a_fine_chain_is_paired_only_with_the_links_that_it_nearly_touches() {
    let mut world = talux::World::new();
    // A slope of 45°, in links of 1.4 cm, crosses the ball's box for 59 of them.
    let points = (0..400).rev().map(|index| [0.01 * index as f32 - 2.0; 2]);
    world.create_chain(world.ground(), &talux::ChainDef::open(points)).unwrap();
    add(&mut world, at(-0.36, 0.36), disc(0.5));
    assert!((1..35).contains(&after_a_step(world).candidate_pairs));
}

#[test]
fn bodies_that_lie_apart_at_the_edge_of_the_world_are_not_paired_and_are_found_where_they_are() {
    const FAR: f64 = 9.9e8;
    let mut world = talux::World::new();
    let floor = add(&mut world, talux::BodyDef::fixed().position([FAR, -FAR]), slab(100.0, 0.5));
    let place = |index: u32| [FAR + f64::from(index % 30 * 2), f64::from(index / 30 * 2) + 1.0 - FAR];
    let balls = Vec::from_iter((0..900).map(place).map(|[x, y]| add(&mut world, at(x, y), disc(0.5))));
    run(&mut world, 1);
    assert_eq!((world.counters().candidate_pairs, world.counters().contacts), (30, 30));
    let first_hit = |from: [f64; 2], by: [f32; 2]| {
        world.cast_ray(talux::Ray::new(from, by), talux::QueryFilter::default()).unwrap().map(|hit| hit.body)
    };
    assert_eq!(first_hit([FAR + 5.0, 1.0 - FAR], [9.0, 0.0]), Some(balls[3]));
    assert_eq!(first_hit([FAR + 5.0, 9.0 - FAR], [0.0, -20.0]), Some(floor));
}

#[test]
fn fine_grains_that_drift_slowly_are_not_paired_with_all_their_neighbours() {
    // They are slow enough for a skin, and the thickest would pair each with the eight around it.
    let mut world = under_gravity(0.0, 0.0);
    for grain in 0..900 {
        let place = at(0.08 * f64::from(grain % 30), 0.08 * f64::from(grain / 30));
        add(&mut world, place.velocity([0.1, 0.0]).can_sleep(false), disc(0.025));
    }
    let step = |_| {
        run(&mut world, 1);
        world.counters().candidate_pairs
    };
    let mean = (0..200).map(step).sum::<usize>() / 200;
    assert!(mean < 2 * 900, "{mean} candidates");
}
