//! Work grows with what touches, and with nothing else. `benches/growth.rs` times the same worlds.

use talux::Counters;

use crate::rig::{add, at, disc, run};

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
