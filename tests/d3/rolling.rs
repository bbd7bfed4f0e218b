//! Cylinders and cones roll true, and stand still.

use std::f32::consts::{FRAC_PI_3, TAU};

use talux::d3::*;

use crate::collision::support;
use crate::dice::Dice;
use crate::rig::*;
use crate::tour::any_rotation;

/// Worlds whose floor, at zero, is a box, a hull, a mesh, the end of a cylinder, and a row of flush boxes.
fn floors() -> [World; 5] {
    let block = |x: f32, half: f32| Geometry::cuboid(half, 1.0, 30.0).unwrap().translated([x, -1.0, 0.0]).unwrap();
    let corner = |at: u8| {
        Rotation::from_axis_angle(Vec3::Y, f32::from(at) * FRAC_PI_3) * Vec3::new(35.0, -f32::from(at / 6), 0.0)
    };
    let floors = [
        vec![block(0.0, 30.0)],
        vec![Geometry::hull((0..12).map(corner)).unwrap()],
        vec![terrain(30, |_, _| 0.0)],
        vec![Geometry::cylinder(-Vec3::Y, Vec3::ZERO, 30.0).unwrap()],
        (-15..=15_i8).map(|tile| block(2.0 * f32::from(tile), 1.0)).collect(),
    ];
    floors.map(|parts| {
        let mut world = World::new();
        for part in parts {
            world.create_shape(world.ground(), part).unwrap();
        }
        world
    })
}

/// A cylinder about the origin, along z.
fn wheel(half_width: f32, radius: f32) -> Geometry {
    Geometry::cylinder(Vec3::Z * -half_width, Vec3::Z * half_width, radius).unwrap()
}

#[track_caller]
fn assert_sleeps_within(world: &mut World, steps: u32) {
    let mut step = || {
        run(world, 1);
        world.bodies().all(|body| !body.is_awake())
    };
    assert!((0..steps).any(|_| step()));
}

#[test]
fn a_wheel_rolls_straight_and_level_at_any_speed_on_any_floor() {
    for (floor, mut world) in floors().into_iter().enumerate() {
        for (speed, rounding) in [(0.5, 0.0), (5.0, 0.05), (50.0, 0.0), (50.0, 0.05)] {
            let turn = Rotation::from_axis_angle(Vec3::Y, 0.3);
            let (launch, start) = (turn * Vec3::X * speed, turn * Vec3::new(-25.0, 0.3, 0.0));
            let def = BodyDef::dynamic().position(start).rotation(turn).velocity(launch);
            let def = def.angular_velocity(turn * Vec3::Z * (-speed / 0.3));
            let body = add(&mut world, def, wheel(0.1, 0.3 - rounding).rounded(rounding).unwrap());
            for step in 1..=60 {
                run(&mut world, 1);
                let (slip, place) = (velocity(&world, body) - launch, position(&world, body));
                assert!(step < 5 || slip.length() < 0.01, "floor {floor} at {speed} m/s, step {step}: {slip:?}");
                assert_close(place, start + launch * (step as f32 * DT), 0.005);
                assert_near(place.y, 0.3, 3e-4);
            }
            world.destroy_body(body).unwrap();
        }
    }
}

#[test]
fn a_cylinder_rolls_down_a_slope_at_two_thirds_of_a_free_slide() {
    for slope in [0.02_f32, 0.4] {
        for mut world in floors() {
            let gravity = Rotation::from_axis_angle(Vec3::Z, slope) * Vec3::new(0.0, -10.0, 0.0);
            world.set_gravity(gravity).unwrap();
            let body = add(&mut world, at(0.3, 0.4, 0.0), wheel(0.7, 0.4));
            run(&mut world, 120);
            let speed = 2.0 / 3.0 * gravity.x * 2.0;
            assert_close(velocity(&world, body), [speed, 0.0, 0.0], 0.005 * speed);
        }
    }
}

#[test]
fn a_cone_rolls_in_a_circle_about_its_apex() {
    for mut world in floors() {
        // It lies along x and turns about that line, which takes it once round in four seconds.
        let (apex, base) = (Vec3::new(0.3, 0.0, 0.2), Vec3::new(1.0, 0.4, 0.0).normalized().unwrap());
        let body = add(&mut world, BodyDef::dynamic().position(apex), Geometry::cone(base, Vec3::ZERO, 0.4).unwrap());
        let spin = Vec3::X * (-TAU / 4.0 / 0.4);
        world
            .body_mut(body)
            .unwrap()
            .set_angular_velocity(spin)
            .unwrap()
            .set_velocity(spin.cross(base * 0.75))
            .unwrap();
        for quarter in [-Vec3::Z, -Vec3::X, Vec3::Z, Vec3::X] {
            run(&mut world, 60);
            assert_close(position(&world, body), apex, 0.02);
            assert_close(world.body(body).unwrap().rotation() * base, quarter * base.x + Vec3::Y * base.y, 0.2);
        }
    }
}

#[test]
fn a_column_of_cylinders_with_a_cone_on_top_stands_and_sleeps() {
    let mut dice = Dice(1);
    for mut world in floors() {
        let mut place = |level: u8, geometry: talux::Result<Geometry>| {
            let start = Vec3::new(dice.between(-0.03, 0.03), level.into(), 0.0);
            let def = BodyDef::dynamic().position(start).rotation(Rotation::from_axis_angle(Vec3::Y, level.into()));
            (add(&mut world, def, geometry.unwrap()), start)
        };
        for level in 0..6 {
            place(level, Geometry::cylinder(Vec3::ZERO, Vec3::Y, 0.5));
        }
        let (top, start) = place(6, Geometry::cone(Vec3::ZERO, Vec3::Y, 0.4));
        assert_sleeps_within(&mut world, 90);
        assert_close(position(&world, top), start, 0.01);
    }
}

#[test]
fn a_cylinder_topples_just_where_its_weight_passes_its_rim() {
    for (heading, share) in [0.0, 0.4, 0.8].into_iter().flat_map(|heading| [(heading, 0.85), (heading, 1.05)]) {
        let mut world = under_gravity(Rotation::from_axis_angle(Vec3::Y, heading) * Vec3::new(4.0 * share, -10.0, 0.0));
        add_floor(&mut world, 1.0);
        let body = add(&mut world, at(0.0, 0.0, 0.0), Geometry::cylinder(Vec3::ZERO, Vec3::Y, 0.2).unwrap());
        run(&mut world, 120);
        let upright = (world.body(body).unwrap().rotation() * Vec3::Y).y;
        assert_eq!(upright > 0.999, share < 1.0, "{heading}, {share}: {upright}");
    }
}

#[test]
fn a_barrel_and_a_post_stand_still_on_a_slope() {
    let post = Geometry::cuboid(0.14, 0.5, 0.14).unwrap().translated(Vec3::Y * 0.5).unwrap();
    // The weight of each falls four fifths of the way to its edge.
    for (geometry, pull) in [(Geometry::cylinder(Vec3::ZERO, Vec3::Y, 0.2).unwrap(), 3.2), (post, 2.24)] {
        for heading in [0.0, 0.1, 0.4, 0.8] {
            let mut world = under_gravity(Rotation::from_axis_angle(Vec3::Y, heading) * Vec3::new(pull, -10.0, 0.0));
            add_floor(&mut world, 1.0);
            let body = add(&mut world, at(0.0, 0.0, 0.0), geometry.clone());
            assert_sleeps_within(&mut world, 90);
            assert_close(position(&world, body), Vec3::ZERO, 0.003);
        }
    }
}

#[test]
fn a_barrel_that_is_kept_awake_does_not_creep_on_a_slope_that_nearly_tips_it() {
    for (share, heading) in [0.9, 0.95].into_iter().flat_map(|share| [0.0, 0.4, 0.8, 2.0].map(|it| (share, it))) {
        for floor in [Geometry::cuboid(9.0, 1.0, 9.0).unwrap().translated(-Vec3::Y).unwrap(), terrain(4, |_, _| 0.0)] {
            let mut world =
                under_gravity(Rotation::from_axis_angle(Vec3::Y, heading) * Vec3::new(4.0 * share, -10.0, 0.0));
            add(&mut world, BodyDef::fixed().position([0.1, 0.0, 0.05]), ShapeDef::new(floor).friction(1.0));
            let barrel = Geometry::cylinder(Vec3::ZERO, Vec3::Y, 0.2).unwrap();
            let body = add(&mut world, at(0.0, 0.0, 0.0).can_sleep(false), barrel);
            run(&mut world, 600);
            assert!(position(&world, body).length() < 0.001, "{share}, {heading}: {:?}", position(&world, body));
        }
    }
}

#[test]
fn logs_lie_side_by_side_and_in_each_others_grooves() {
    for mut world in floors() {
        for side in [-1.5, 1.5] {
            add(&mut world, BodyDef::fixed().position([side, 0.0, 0.0]), slab(0.5, 0.4, 3.0));
        }
        let places = (0..4_u8).flat_map(|row| (0..4 - row).map(move |log| (f32::from(row), f32::from(log))));
        let places = places.map(|(row, log)| Vec3::new(0.25 * row + 0.5 * log - 0.75, 0.25 + 0.433 * row, 0.05 * log));
        let logs: Vec<_> = places
            .map(|start| (add(&mut world, BodyDef::dynamic().position(start), wheel(1.0, 0.25)), start))
            .collect();
        assert_sleeps_within(&mut world, 90);
        logs.into_iter().for_each(|(log, start)| assert_close(position(&world, log), start, 0.005));
    }
}

#[test]
fn a_small_box_rests_at_the_rim_of_a_wide_disc() {
    let mut world = World::new();
    add(&mut world, BodyDef::fixed(), Geometry::cylinder(-Vec3::Y, Vec3::ZERO, 20.0).unwrap());
    let starts =
        (0..12_u8).map(|at| Rotation::from_axis_angle(Vec3::Y, 0.5 * f32::from(at)) * Vec3::new(19.9, 0.2, 0.0));
    let boxes: Vec<_> =
        starts.map(|start| (add(&mut world, BodyDef::dynamic().position(start), slab(0.2, 0.2, 0.2)), start)).collect();
    assert_sleeps_within(&mut world, 60);
    boxes.into_iter().for_each(|(body, start)| assert_close(position(&world, body), start, 0.002));
}

#[test]
fn turning_rollers_carry_a_plank_and_a_pipe_without_a_bump() {
    let pipe = Geometry::cylinder(Vec3::X * -8.0, Vec3::X * 8.0, 0.1).unwrap();
    for load in [slab(8.0, 0.1, 0.3), pipe.into()] {
        let mut world = World::new();
        for x in -3..8 {
            let def = BodyDef::kinematic().position([f64::from(x), -0.2, 0.0]).angular_velocity([0.0, 0.0, -20.0]);
            add(&mut world, def, wheel(0.5, 0.2));
        }
        let body = add(&mut world, at(0.1, 0.1, 0.0).velocity([4.0, 0.0, 0.0]), load);
        for _ in 0..60 {
            run(&mut world, 1);
            assert_close(velocity(&world, body), [4.0, 0.0, 0.0], 0.05);
        }
    }
}

#[test]
fn a_spun_coin_never_gains_energy_and_comes_to_lie_flat() {
    for mut world in floors() {
        for (radius, tilt, spin) in [(0.012, 0.4, 30.0), (0.1, 0.5, 15.0), (0.5, 1.1, 8.0), (0.1, 1.55, 100.0)] {
            let (coin, turn) = (wheel(0.08 * radius, radius), Rotation::from_axis_angle(Vec3::X, tilt));
            let height = -support(&coin, Pose::new(Position::ORIGIN, turn), -Vec3::Y).y;
            let body =
                add(&mut world, at(0.3, height.into(), 0.2).rotation(turn).angular_velocity(Vec3::Y * spin), coin);
            let start = energy(&world);
            for _ in 0..300 {
                run(&mut world, 1);
                assert!(energy(&world) < 1.01 * start);
            }
            assert!(!world.body(body).unwrap().is_awake(), "{radius}, {tilt}");
            assert_near(position(&world, body).y, 0.08 * radius, 3e-4);
            world.destroy_body(body).unwrap();
        }
    }
}

#[test]
fn a_weighted_cylinder_that_rocks_gains_no_energy_even_without_continuous_collision() {
    let mut world = floored(1.0);
    let mut settings = world.settings();
    settings.continuous = false;
    world.set_settings(settings).unwrap();
    let body = add(&mut world, at(0.0, 0.2, 0.0).rotation(Rotation::from_axis_angle(Vec3::Z, 0.15)), wheel(0.3, 0.2));
    let inertia = [[0.03, 0.0, 0.0], [0.0, 0.03, 0.0], [0.0, 0.0, 0.004]];
    world.body_mut(body).unwrap().set_mass_data(MassData::new(1.0, [0.0, -0.12, 0.0], inertia)).unwrap();
    for _ in 0..300 {
        run(&mut world, 1);
        assert!((world.body(body).unwrap().rotation() * Vec3::X).y.abs() < 0.155);
    }
}

/// In about one heap of seven, a log is still rocking gently after twenty seconds.
#[test]
fn most_heaps_of_cylinders_and_cones_fall_asleep() {
    assert!((0..6).filter(|&seed| heap_falls_asleep(seed)).count() >= 3);
}

fn heap_falls_asleep(seed: u64) -> bool {
    let (mut world, mut dice) = (floored(0.6), Dice(seed));
    for [x, z] in [[2.0, 0.0], [-2.0, 0.0], [0.0, 2.0], [0.0, -2.0]] {
        add(&mut world, BodyDef::fixed().position([x, 0.0, z]), slab(1.0, 20.0, 1.0));
    }
    for level in 1..=24 {
        let (end, radius) = (Vec3::X * dice.between(0.05, 0.5), dice.between(0.15, 0.45));
        let geometry =
            if dice.flip() { Geometry::cylinder(-end, end, radius) } else { Geometry::cone(-end, end, radius) };
        let def = at(dice.between(-0.3, 0.3).into(), f64::from(level), 0.0).angular_damping(0.3);
        add(&mut world, def.rotation(any_rotation(&mut dice)), geometry.unwrap());
    }
    run(&mut world, 1200);
    // The masses differ up to a hundredfold, so a small cone under a large log is pressed by over a centimetre.
    assert!(world.contacts().flat_map(|contact| contact.points()).all(|point| point.separation > -0.025));
    assert!(world.bodies().all(|body| body.velocity().length() < 0.3));
    world.counters().awake_bodies == 0
}

#[test]
fn two_cones_that_barely_overlap_side_to_side_are_found_to() {
    let mut dice = Dice(4);
    for trial in 0..2000 {
        let (mut world, normal) = (weightless(), any_rotation(&mut dice) * Vec3::X);
        // Each has the middle of a line of its side 1 mm beyond the origin, and lies along the plane there.
        for inwards in [normal, -normal] {
            let (height, radius) = (dice.between(0.1, 1.0), dice.between(0.15, 0.45));
            let side = Vec3::new(radius, height, 0.0).normalized().unwrap();
            let turn = Rotation::from_axis_angle(inwards, dice.between(0.0, TAU)) * Rotation::between(side, -inwards);
            let place = inwards * -0.001 - turn * Vec3::new(0.5 * height, 0.5 * radius, 0.0);
            let cone = Geometry::cone(Vec3::ZERO, Vec3::X * height, radius).unwrap();
            add(&mut world, BodyDef::dynamic().position(place).rotation(turn), cone);
        }
        run(&mut world, 1);
        let least = world.contacts().flat_map(|contact| contact.points()).map(|it| it.separation).fold(1.0, f32::min);
        assert!((-0.005..0.001).contains(&least), "trial {trial}: {least}");
        assert!(world.bodies().all(|body| body.velocity().length() < 0.05), "trial {trial}");
    }
}
