//! Heaps of bodies whose masses differ.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

#[test]
fn light_balls_among_heavy_ones_are_not_crushed_and_the_heap_comes_to_rest() {
    for (ratio, layers) in [(20.0, 12), (100.0, 6), (100.0, 12), (300.0, 8)] {
        let (mut world, mut dice) = (floored(0.6), Dice(5));
        for [x, z] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0_f32]] {
            let wall = slab(4.0 - 3.5 * x.abs(), 9.0, 4.0 - 3.5 * z.abs());
            add(&mut world, BodyDef::fixed().position(Vec3::new(3.2 * x, 9.0, 3.2 * z)), wall);
        }
        let drop = |index: u16| {
            let [x, z] = [index % 4, index / 4 % 4].map(|it| 1.25 * (f32::from(it) - 1.5) + dice.between(-0.1, 0.1));
            let def = BodyDef::dynamic().position(Vec3::new(x, 0.8 + 1.3 * f32::from(index / 16), z));
            add(&mut world, def, ball(0.5).density([1.0, ratio][dice.below(2)]))
        };
        let balls: Vec<_> = (0..16 * layers).map(drop).collect();
        run(&mut world, 600);
        for (index, &ball) in balls.iter().enumerate() {
            let apart = |&other: &BodyId| (position(&world, ball) - position(&world, other)).length();
            let (nearest, speed) =
                (balls[..index].iter().map(apart).fold(1.0, f32::min), velocity(&world, ball).length());
            // A heap of like balls sinks by about half as much. One with nothing on it may still roll.
            assert!(nearest > 0.97 && speed < 0.5, "{ratio}, {layers}: {nearest} apart at {speed}");
        }
    }
}

#[test]
fn a_heap_of_light_and_heavy_crates_shoots_none_out() {
    for (ratio, seed) in [(1000.0, 1), (1000.0, 2), (3000.0, 3)] {
        let (mut world, mut dice) = (floored(0.6), Dice(seed));
        for [x, z] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0_f32]] {
            let wall = slab(4.0 - 3.5 * x.abs(), 20.0, 4.0 - 3.5 * z.abs());
            add(&mut world, BodyDef::fixed().position(Vec3::new(3.4 * x, 20.0, 3.4 * z)), wall);
        }
        let drop = |index: u16| {
            let [x, z] = [index % 4, index / 4 % 4].map(|it| 1.3 * (f32::from(it) - 1.5) + dice.between(-0.1, 0.1));
            let def = BodyDef::dynamic().position(Vec3::new(x, 0.6 + 1.2 * f32::from(index / 16), z));
            add(&mut world, def, slab(0.5, 0.4, 0.5).density([1.0, ratio][dice.below(2)]))
        };
        let crates: Vec<_> = (0..192).map(drop).collect();
        // The last land at 10 m/s, and one that is nipped by another may leave at a few times that.
        for step in 0..240 {
            run(&mut world, 1);
            let fastest = crates.iter().map(|&it| velocity(&world, it).length()).fold(0.0, f32::max);
            assert!(fastest < 50.0, "{ratio}, {seed}: {fastest} in step {step}");
        }
    }
}
