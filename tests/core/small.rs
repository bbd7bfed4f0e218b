//! Small things need no setting: a shape's tolerances follow its size.

use talux::World;

use crate::rig::*;

#[test]
fn small_cubes_stack() {
    for size in [0.008, 0.02, 0.05] {
        let mut world = floored(World::new(), 0.6);
        let cube = slab(0.5 * size as f32, 0.5 * size as f32);
        let place = |level: u8| at(0.04 * size * f64::from(level % 3), size * (0.5 + f64::from(level)));
        let cubes = Vec::from_iter((0..5).map(|level| add(&mut world, place(level), cube)));
        run(&mut world, 240);
        let top = world.body(cubes[4]).unwrap().position();
        assert_near(top.x / size, 0.04, 0.1);
        assert_near(top.y / size, 4.5, 0.15);
    }
}

#[test]
fn a_grain_has_contacts_only_with_its_neighbours() {
    let mut world = under_gravity(0.0, 0.0);
    for index in 0..900 {
        add(&mut world, at(0.002 * f64::from(index % 30), 0.002 * f64::from(index / 30)), disc(0.001));
    }
    run(&mut world, 2);
    // In a square grid each touches four others, and is near four more.
    assert!((2 * 29 * 30..=4 * 900).contains(&world.contacts().count()), "{}", world.contacts().count());
}
