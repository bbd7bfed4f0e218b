//! Closed loops of dynamic bodies.

use std::f32::consts::TAU;

use super::*;

/// Adds a light bar from each corner to the next, and joins them in a ring.
fn ring(world: &mut World, corners: &[Vec3], join: impl Fn(BodyId, BodyId, Vec3) -> JointDef) -> Vec<BodyId> {
    let next = |index: usize| (index + 1) % corners.len();
    let bar = |index: usize| ghost(Geometry::capsule(corners[index], corners[next(index)], 0.03).unwrap());
    let bars: Vec<_> = (0..corners.len()).map(|index| add(world, at(0.0, 0.0, 0.0), bar(index))).collect();
    for index in 0..bars.len() {
        world.create_joint(join(bars[index], bars[next(index)], corners[next(index)])).unwrap();
    }
    bars
}

#[test]
fn a_flat_triangle_of_hinges_holds_out_a_load_thousands_of_times_its_mass() {
    let (mut world, tip) = (World::new(), Vec3::new(3.0, 0.0, 0.0));
    let bars = ring(&mut world, &[Vec3::ZERO, Vec3::Y, tip], |a, b, at| JointDef::revolute(a, b, at, Vec3::Z));
    let load = add(&mut world, BodyDef::dynamic().position(tip), ghost(cube().density(20.0)));
    world.create_joint(JointDef::weld(world.ground(), bars[0], Position::ORIGIN)).unwrap();
    world.create_joint(JointDef::ball(bars[1], load, tip)).unwrap();
    run(&mut world, 120);
    assert_close(position(&world, load), tip, 0.005);
    // The upper bar is a tie, whose pull along x balances the moment of 200 N at 3 m over 1 m.
    assert_close(world.joints().next().unwrap().reaction_force(), [-600.0, 200.0, 0.0], 6.0);
}

#[test]
fn a_free_four_bar_keeps_its_shape_and_its_energy() {
    let mut world = weightless();
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.6, 0.0], [1.8, 1.2, 0.0], [2.0, 0.0, 0.0]].map(Vec3::from);
    let bars = ring(&mut world, &corners, |a, b, at| JointDef::revolute(a, b, at, Vec3::Z));
    world.body_mut(bars[0]).unwrap().set_velocity([6.0, 0.0, 3.0]).unwrap();
    run(&mut world, 1);
    let start = energy(&world);
    for _ in 0..600 {
        run(&mut world, 1);
        assert!(widest_gap(&world) < 0.001, "{}", widest_gap(&world));
        assert_near(energy(&world), start, 0.02 * start);
    }
}

#[test]
fn a_net_of_rods_hangs_from_its_edge_and_hardly_stretches() {
    const SIDE: usize = 12;
    let (mut world, mut knots) = (World::new(), Vec::new());
    for index in 0..SIDE * SIDE {
        let place = Vec3::new((index % SIDE) as f32, 0.0, (index / SIDE) as f32);
        let def = if index < SIDE { BodyDef::fixed() } else { BodyDef::dynamic() };
        knots.push((add(&mut world, def.position(place), ghost(ball(0.1))), place));
        for other in [index.checked_sub(SIDE), (index % SIDE > 0).then(|| index - 1)].into_iter().flatten() {
            world.create_joint(JointDef::distance(knots[other].0, knots[index].0, knots[other].1, place)).unwrap();
        }
    }
    run(&mut world, 75);
    assert_eq!(world.counters().refined_bodies, 0);
    assert!(widest_gap(&world) < 0.01 && energy(&world) < 0.0, "{}", widest_gap(&world));
}

#[test]
fn a_track_of_limited_hinges_that_is_dropped_on_the_floor_stays_whole_and_gains_no_energy() {
    for (links, limit, height) in [(40_u8, 0.5, 2.5), (24, 0.4, 12.0)] {
        let corner = |index: u8| {
            Vec3::Y * height
                + Rotation::from_axis_angle(Vec3::Z, TAU * f32::from(index) / f32::from(links)) * Vec3::X * 2.0
        };
        let mut world = floored(0.6);
        let plates: Vec<_> = (0..links)
            .map(|index| {
                let (from, to) = (corner(index), corner(index + 1));
                let along = Rotation::between(Vec3::X, (to - from).normalized().unwrap());
                let def = BodyDef::dynamic().position((from + to) * 0.5).rotation(along);
                add(&mut world, def, slab(0.45 * (to - from).length(), 0.03, 0.4))
            })
            .collect();
        for index in 0..links {
            let [a, b] = [index, (index + 1) % links].map(|index| plates[usize::from(index)]);
            world.create_joint(JointDef::revolute(a, b, corner(index + 1), Vec3::Z).limits(-limit, limit)).unwrap();
        }
        let start = energy(&world);
        for _ in 0..150 {
            run(&mut world, 1);
            assert!(energy(&world) < 1.01 * start && widest_gap(&world) < 0.01);
        }
    }
}

#[test]
fn a_long_girder_of_welded_cubes_gains_no_energy_from_a_knock() {
    // Its 19 loops make it a net.
    let mut world = weightless();
    let place = |index: usize| Vec3::new((index / 2) as f32, (index % 2) as f32, 0.0);
    let def = |index| BodyDef::dynamic().position(place(index)).can_sleep(false);
    let cubes: Vec<_> =
        (0..40).map(|index| add(&mut world, def(index), cube().filter(Filter::default().group(-1)))).collect();
    for (a, b) in (2..40).map(|b| (b - 2, b)).chain((0..40).step_by(2).map(|a| (a, a + 1))) {
        world.create_joint(JointDef::weld(cubes[a], cubes[b], (place(a) + place(b)) * 0.5)).unwrap();
    }
    world.body_mut(cubes[2]).unwrap().set_velocity([0.0, 1.0, 0.3]).unwrap();
    let start = energy(&world);
    for _ in 0..600 {
        run(&mut world, 1);
        assert!(energy(&world) < start);
    }
}
