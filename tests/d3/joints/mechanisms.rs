//! Random mechanisms.

use super::*;
use crate::dice::Dice;
use crate::tour::any_rotation;

/// What is hard about a random mechanism.
#[derive(Clone, Copy, Debug)]
struct Hardships {
    loops: usize,
    /// How far anchors may be from their bodies, and how far one body is teleported, in units of `size`.
    arm: f32,
    jump: f32,
    has_locks: bool,
    /// How many of the kinds of joint it may have.
    kinds: usize,
    size: f32,
}

/// Some boxes that float and tumble, each jointed to an earlier one.
fn mechanism(dice: &mut Dice, Hardships { loops, arm, jump, has_locks, kinds, size }: Hardships) -> World {
    let (mut world, mut bodies, mut pairs) = (weightless(), Vec::new(), Vec::new());
    for index in 0..3 + dice.below(6) {
        let parent = dice.below(index.max(1));
        let place = bodies.get(parent).map_or(Vec3::ZERO, |&body| position(&world, body))
            + dice.vector::<3, Vec3>() * (0.6 * size);
        let def = BodyDef::dynamic().position(place).rotation(any_rotation(dice));
        let def =
            def.velocity(dice.vector::<3, Vec3>() * (3.0 * size)).angular_velocity(dice.vector::<3, Vec3>() * 5.0);
        let [x, y, z] = [(); 3].map(|()| dice.between(0.05, 0.4) * size);
        bodies.push(add(&mut world, def, ghost(slab(x, y, z).density(dice.between(1.0, 4.0)))));
        if has_locks && dice.flip() {
            let mut body = world.body_mut(bodies[index]).unwrap();
            body.set_lock_z(dice.flip()).unwrap().set_rotation_locks([dice.flip(), dice.flip(), dice.flip()]).unwrap();
        }
        pairs.extend((index > 0).then_some([parent, index]));
    }
    for _ in 0..loops {
        let first = dice.below(bodies.len());
        pairs.push([first, (first + 1 + dice.below(bodies.len() - 1)) % bodies.len()]);
    }
    for [a, b] in pairs.into_iter().map(|pair| pair.map(|index| bodies[index])) {
        let (ends, axis) = ([a, b].map(|body| position(&world, body)), dice.vector::<3, Vec3>());
        let at = (ends[0] + ends[1]) * 0.5 + dice.vector::<3, Vec3>() * (arm * size);
        let def = match dice.below(kinds) {
            0 => JointDef::ball(a, b, at),
            1 => JointDef::revolute(a, b, at, axis),
            2 => JointDef::revolute(a, b, at, axis).limits(-0.5, 0.5),
            3 => JointDef::weld(a, b, at),
            4 => JointDef::ball(a, b, at).axis(axis).cone(0.7).limits(-0.4, 0.4),
            5 => JointDef::prismatic(a, b, at, axis).limits(-0.5 * size, 0.5 * size),
            6 => JointDef::distance(a, b, at, ends[1]),
            _ => JointDef::wheel(a, b, at, axis, axis.cross(Vec3::Y)).limits(-0.2 * size, 0.2 * size),
        };
        world.create_joint(def).unwrap();
    }
    let moved = position(&world, bodies[0]) + dice.vector::<3, Vec3>() * (jump * size);
    world.body_mut(bodies[0]).unwrap().set_position(moved).unwrap();
    world
}

#[test]
fn random_mechanisms_gain_no_energy_and_stay_whole() {
    let mut dice = Dice(0);
    for (loops, kinds) in [(0, 2), (0, 8), (1, 2), (2, 4), (2, 8)].repeat(2) {
        let plain = Hardships { loops, kinds, arm: 0.1, jump: 0.0, has_locks: false, size: 1.0 };
        for hardships in [
            Hardships { arm: 2.0, ..plain },
            Hardships { has_locks: true, ..plain },
            Hardships { jump: 3.0, ..plain },
            Hardships { size: 0.03, ..plain },
            Hardships { size: 30.0, ..plain },
        ] {
            let mut world = mechanism(&mut dice, hardships);
            let start = energy(&world);
            for _ in 0..15 {
                run(&mut world, 10);
                assert!(energy(&world) < 1.1 * start, "{hardships:?}");
            }
            assert!(hardships.jump > 0.0 || widest_gap(&world) < 0.03 * hardships.size, "{hardships:?}");
        }
    }
}
