//! Towers of any build stand if their weight is over their foot, and topple if it is not.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

/// Layers of bars that lie side by side, each across the one below.
#[derive(Clone, Copy, Debug)]
struct Bond {
    /// The half extents of a bar.
    half: [f32; 3],
    /// The middle of each along x.
    places: &'static [f32],
}

const CUBES: Bond = Bond { half: [0.5; 3], places: &[0.0] };
const DICE: Bond = Bond { half: [0.1; 3], places: &[0.0] };
const BARS: Bond = Bond { half: [0.25, 0.25, 1.0], places: &[0.0] };
const THREES: Bond = Bond { half: [0.25, 0.15, 0.75], places: &[-0.51, 0.0, 0.51] };
const PAIRS: Bond = Bond { half: [0.5, 0.25, 1.0], places: &[-0.51, 0.51] };
const LOGS: Bond = Bond { half: [0.1, 0.1, 0.6], places: &[-0.4, 0.4] };

/// Its bodies from the lowest up, which never sleep. Under each layer is a `gap`, as a share of its height.
fn tower(world: &mut World, Bond { half: [x, y, z], places }: Bond, layers: u16, gap: f32) -> Vec<BodyId> {
    let (mut dice, mut bodies) = (Dice(3), Vec::new());
    for layer in 0..layers {
        for &place in places {
            let [across, along] = [place, 0.0].map(|it| it + x * dice.between(-0.02, 0.02));
            let height = y * (2.0 * (1.0 + gap) * f32::from(layer + 1) - 1.0);
            let (center, bar) = if layer % 2 == 1 && places.len() > 1 {
                (Vec3::new(along, height, across), slab(z, y, x))
            } else {
                (Vec3::new(across, height, along), slab(x, y, z))
            };
            bodies.push(add(world, BodyDef::dynamic().position(center).can_sleep(false), bar));
        }
    }
    bodies
}

#[test]
fn a_tower_that_is_built_in_place_or_dropped_stands_and_comes_to_rest() {
    let columns = [(CUBES, 60, 0.2), (CUBES, 100, 0.02), (DICE, 40, 0.02), (BARS, 30, 0.05)];
    let others = [THREES, PAIRS, LOGS].into_iter().flat_map(|bond| [(bond, 60, 0.0), (bond, 45, 0.03)]);
    for case @ (bond, layers, gap) in columns.into_iter().chain(others) {
        let mut world = floored(0.6);
        let top = *tower(&mut world, bond, layers, gap).last().unwrap();
        let start = position(&world, top);
        run(&mut world, 720);
        let (end, speed) = (position(&world, top), velocity(&world, top).length());
        let lean = Vec3 { y: 0.0, ..end - start }.length();
        assert!(
            end.y > 1.8 * bond.half[1] * f32::from(layers) && lean < 0.2 && speed < 0.1,
            "{case:?}: {end:?} {speed}"
        );
    }
}

#[test]
fn a_tower_stands_on_a_slope_only_while_its_weight_is_over_its_foot() {
    for (bond, width) in [(CUBES, 1.0), (THREES, 1.52)] {
        // The slope comes all at once, so the tower sways twice as far as it would lean.
        for share in [0.2, 1.1] {
            let height = 80.0 * bond.half[1];
            let mut world = under_gravity([10.0 * share * width / height, -10.0, 0.0]);
            add_floor(&mut world, 0.6);
            let top = *tower(&mut world, bond, 40, 0.01).last().unwrap();
            run(&mut world, 900);
            assert_eq!(position(&world, top).y > 0.9 * height, share < 1.0, "{bond:?} at {share}");
        }
    }
}

#[test]
fn a_snapshot_of_a_tower_that_is_landing_goes_on_as_the_world_does() {
    let mut world = floored(0.6);
    let bodies = tower(&mut world, THREES, 40, 0.05);
    for round in 0..10 {
        if round == 7 {
            // Their slots are taken again.
            bodies[20..24].iter().for_each(|&body| world.destroy_body(body).unwrap());
            add(&mut world, at(5.0, 0.5, 0.0), cube());
        }
        let mut copy = World::builder().workers(2).build().unwrap();
        copy.load(&world.snapshot()).unwrap();
        [&mut world, &mut copy].into_iter().for_each(|world| run(world, 12));
        assert_eq!(world.hash(), copy.hash());
    }
}
