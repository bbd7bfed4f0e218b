//! Motion against closed forms.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;
use crate::tour::any_rotation;

#[test]
fn forces_impulses_and_damping_follow_newton() {
    let mut world = weightless();
    let [pushed, struck] = [0.0, 9.0].map(|x| add(&mut world, at(x, 0.0, 0.0), cube().density(2.0)));
    let damped = add(&mut world, at(0.0, 9.0, 0.0).velocity([0.0, 0.0, 4.0]).linear_damping(1.0), cube());
    world.body_mut(struck).unwrap().apply_impulse_at([0.0, 0.0, 1.0], [9.5, 0.0, 0.0]).unwrap();
    for _ in 0..60 {
        world.body_mut(pushed).unwrap().apply_force([0.0, 0.0, 6.0]).unwrap().apply_torque(Vec3::X).unwrap();
        run(&mut world, 1);
    }
    assert_close(position(&world, pushed), [0.0, 0.0, 1.5], 0.01);
    assert_close(world.body(pushed).unwrap().angular_velocity(), [3.0, 0.0, 0.0], 1e-3);
    assert_close(world.body(struck).unwrap().angular_velocity(), [0.0, -1.5, 0.0], 1e-3);
    assert_close(velocity(&world, struck), [0.0, 0.0, 0.5], 1e-5);
    assert_near(velocity(&world, damped).z, 4.0 / std::f32::consts::E, 0.01);
}

#[test]
fn a_spin_about_the_middle_axis_flips_and_keeps_momentum_and_energy() {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0, 0.0).angular_velocity([0.05, 6.0, 0.0]), slab(0.1, 0.5, 1.0));
    let (momentum, start, mut least) = (spin(world.body(body).unwrap()), energy(&world), 1.0_f32);
    for _ in 0..1200 {
        run(&mut world, 1);
        least = least.min((world.body(body).unwrap().rotation() * Vec3::Y).y);
    }
    assert!(least < -0.95);
    assert_close(spin(world.body(body).unwrap()), momentum, 0.005 * momentum.length());
    assert_near(energy(&world), start, 0.005 * start);
}

#[test]
fn a_box_slides_equally_far_in_every_direction() {
    for turn in 0..7 {
        let (mut world, way) = (floored(0.5), Rotation::from_axis_angle(Vec3::Y, 0.4 * turn as f32) * Vec3::X);
        let body = add(&mut world, at(0.0, 0.25, 0.0).velocity(way * 5.0), slab(0.5, 0.25, 0.5).friction(0.5));
        run(&mut world, 90);
        assert_close(position(&world, body), way * 2.5 + Vec3::Y * 0.25, 0.03);
    }
}

#[test]
fn a_slope_holds_a_box_below_the_friction_angle_and_rolls_a_ball_at_five_sevenths() {
    for angle in [0.5, 0.6] {
        let (sin, cos) = libm::sincosf(angle);
        let acceleration = (10.0 * (sin - 0.6 * cos)).max(0.0);
        let mut world = under_gravity([10.0 * sin, -10.0 * cos, 0.0]);
        add_floor(&mut world, 0.6);
        let slider = add(&mut world, at(0.0, 0.2, 0.0), slab(0.5, 0.2, 0.5));
        let roller = add(&mut world, at(0.0, 0.5, 5.0), ball(0.5));
        run(&mut world, 120);
        assert_near(position(&world, slider).x, 2.0 * acceleration, 0.03);
        assert_near(velocity(&world, roller).x, 2.0 * 10.0 * sin * 5.0 / 7.0, 0.05);
    }
}

#[test]
fn twist_friction_slows_a_spinning_box_evenly_until_it_stops() {
    let mut world = floored(0.6);
    let body = add(&mut world, at(0.0, 0.5, 0.0).angular_velocity([0.0, 10.0, 0.0]), cube());
    let speeds = [10, 10, 60].map(|steps| {
        run(&mut world, steps);
        world.body(body).unwrap().angular_velocity().y
    });
    // The mean arm lies between that of an even pressure, 0.38 m, and that of the corners, 0.71 m.
    assert!((2.2..4.3).contains(&(speeds[0] - speeds[1])), "{speeds:?}");
    assert_near(speeds[2], 0.0, 1e-3);
    assert_close(position(&world, body), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn a_bounce_reaches_the_square_of_the_restitution() {
    for restitution in [0.5, 0.8, 1.0] {
        let mut world = floored(0.6);
        let (body, mut top) = (add(&mut world, at(0.0, 5.5, 0.0), ball(0.5).restitution(restitution)), 0.0_f32);
        run(&mut world, 65);
        for _ in 0..70 {
            run(&mut world, 1);
            top = top.max(position(&world, body).y - 0.5);
        }
        assert_near(top, 5.0 * restitution * restitution, 0.1);
    }
}

#[test]
fn a_slow_elastic_hit_swaps_the_speeds() {
    let mut world = weightless();
    let mut settings = world.settings();
    settings.restitution_threshold = 0.0;
    world.set_settings(settings).unwrap();
    let first = add(&mut world, at(0.0, 0.0, 0.0).velocity([0.0, 0.0, 0.5]), ball(0.5).restitution(1.0));
    let second = add(&mut world, at(0.0, 0.0, 1.1), ball(0.5).restitution(1.0));
    run(&mut world, 25);
    assert_near(velocity(&world, first).z, 0.0, 0.01);
    assert_near(velocity(&world, second).z, 0.5, 0.01);
}

fn column(world: &mut World, origin: [f64; 3], height: u32) -> BodyId {
    let [x, y, z] = origin;
    (0..height).map(|level| add(world, at(x, y + 0.5 + f64::from(level), z), cube())).max().unwrap()
}

#[test]
fn a_column_stands_and_sleeps_near_the_origin_and_far_from_it() {
    for far in [0.0, 1e8] {
        let mut world = World::new();
        add(&mut world, BodyDef::fixed().position([far, far - 1.0, far]), slab(9.0, 1.0, 9.0));
        let top = column(&mut world, [far; 3], 15);
        run(&mut world, 400);
        let top = world.body(top).unwrap();
        assert_close(top.position() - Position::new(far, far, far), [0.0, 14.5, 0.0], 0.1);
        assert!(!top.is_awake());
    }
}

#[test]
fn a_column_stands_through_uneven_time_steps() {
    let mut world = floored(0.6);
    let top = column(&mut world, [0.0; 3], 5);
    for dt in [1.0 / 30.0, 1.0 / 240.0, DT, 1e-6].repeat(150) {
        world.body_mut(top).unwrap().wake().unwrap();
        world.step(dt, 4).unwrap();
        assert_close(position(&world, top), [0.0, 4.5, 0.0], 0.05);
    }
}

#[test]
fn a_light_box_carries_one_a_thousand_times_as_heavy() {
    let mut world = floored(0.6);
    column(&mut world, [0.0; 3], 1);
    let load = add(&mut world, at(0.0, 1.5, 0.0), cube().density(1000.0));
    run(&mut world, 300);
    assert_close(position(&world, load), [0.0, 1.5, 0.0], 0.04);
}

#[test]
fn locked_axes_neither_move_nor_turn() {
    let mut world = floored(0.6);
    let def = at(0.0, 1.0, 0.0).rotation(Rotation::from_axis_angle(Vec3::Z, 0.5));
    let body = add(&mut world, def.lock_z(true).rotation_locks([true, true, false]), cube());
    add(&mut world, at(0.3, 1.0, -3.0).velocity([0.0, 0.0, 20.0]), ball(0.4));
    run(&mut world, 180);
    let body = world.body(body).unwrap();
    assert_eq!((body.position().z, body.rotation().x, body.rotation().y), (0.0, 0.0, 0.0));
    assert_near(body.position().y as f32, 0.5, 0.01);
}

#[test]
fn bodies_that_cannot_give_way_stop_each_other() {
    let mut world = weightless();
    let locked = |x, speed| at(x, 0.0, 0.0).velocity([speed, 0.0, 0.0]).lock_y(true).lock_z(true).fixed_rotation(true);
    let [left, right] = [locked(-2.0, 3.0), locked(2.0, -3.0)].map(|def| add(&mut world, def, cube()));
    run(&mut world, 90);
    assert_near(position(&world, right).x - position(&world, left).x, 1.0, 0.03);
}

#[test]
fn a_world_in_centimetres_behaves_as_one_in_metres() {
    let [metres, centimetres] = [1.0, 100.0].map(|unit: f32| {
        let mut world = World::builder().length_unit(unit).build().unwrap();
        add(&mut world, BodyDef::fixed(), slab(20.0 * unit, unit, 20.0 * unit));
        let def = at(0.0, 3.0 * f64::from(unit), 0.0).velocity([3.0 * unit, 0.0, unit]);
        let body = add(&mut world, def, slab(0.5 * unit, 0.2 * unit, 0.5 * unit));
        run(&mut world, 150);
        assert!(!world.body(body).unwrap().is_awake());
        position(&world, body) * (1.0 / unit)
    });
    assert_close(centimetres, metres, 0.005);
}

#[test]
fn a_rider_keeps_its_distance_from_the_axis_of_a_fast_turntable() {
    let (mut world, spin) = (World::new(), [0.0, 1.5, 0.0]);
    add(&mut world, BodyDef::kinematic().position([0.0, -0.25, 0.0]).angular_velocity(spin), slab(4.0, 0.25, 4.0));
    let rider =
        add(&mut world, at(2.0, 0.1, 0.0).velocity([0.0, 0.0, -3.0]).angular_velocity(spin), slab(0.5, 0.1, 0.5));
    run(&mut world, 600);
    assert_near((position(&world, rider) - Vec3::Y * 0.1).length(), 2.0, 0.01);
}

#[test]
fn a_stack_that_only_just_slides_does_not_fall_asleep() {
    let mut world = under_gravity([1.02, -10.0, 0.0]);
    add_floor(&mut world, 0.01);
    let low = add(&mut world, at(0.0, 0.5, 0.0), cube().friction(1.0));
    add(&mut world, at(0.0, 1.5, 0.0), cube().friction(1.0));
    run(&mut world, 300);
    assert_near(velocity(&world, low).x, 0.1, 0.01);
}

#[test]
fn a_weighted_ball_rocks_no_harder_than_it_began() {
    for (friction, tilt) in [(0.0, 0.3), (1.0, 0.3), (1.0, 1.5)] {
        let mut world = floored(friction);
        let tilted = at(0.0, 0.5, 0.0).rotation(Rotation::from_axis_angle(Vec3::Z, tilt));
        let toy = add(&mut world, tilted, ball(0.5).friction(friction));
        let weight = Geometry::sphere(0.1).unwrap().translated([0.0, -0.3, 0.0]).unwrap();
        world.create_shape(toy, ShapeDef::new(weight).density(200.0)).unwrap();
        let MassData { mass, center, .. } = world.body(toy).unwrap().mass_data();
        let upright = 10.0 * mass * (0.5 - center.length());
        let first = energy(&world) - upright;
        run(&mut world, 600);
        let kept = (energy(&world) - upright) / first;
        assert!((0.5..1.05).contains(&kept), "{kept} at {tilt} rad, with a friction of {friction}");
    }
}

#[test]
fn a_slender_body_gains_no_energy_from_the_floor() {
    let sticks = [[0.5, 0.015, 0.015], [0.15, 0.015, 0.002], [0.6, 0.05, 0.01], [1.2, 0.045, 0.02]];
    for (seed, [x, y, z]) in (0..48).zip(sticks.into_iter().cycle()) {
        let (dice, mut world) = (&mut Dice(seed), floored(if seed % 3 == 0 { 0.0 } else { 0.6 }));
        // A lone stick, or a chain of them.
        let (links, turn, speed) = ([1, 1, 1, 2, 6][seed as usize % 5], any_rotation(dice), dice.between(5.0, 30.0));
        let along = |halves: u8| {
            Position::ORIGIN + Vec3::Y * (2.0 * x * f32::from(links)) + turn * Vec3::X * (x * f32::from(halves))
        };
        let mut last = None;
        for link in 0..links {
            let thrown = BodyDef::dynamic().position(along(2 * link)).rotation(turn).velocity(Vec3::Y * -speed);
            let body = add(&mut world, thrown, slab(x, y, z));
            if let Some(last) = last.replace(body) {
                world.create_joint(JointDef::ball(last, body, along(2 * link - 1))).unwrap();
            }
        }
        let first = energy(&world);
        for step in 0..90 {
            run(&mut world, 1);
            assert!(energy(&world) < 1.01 * first, "seed {seed}, step {step}");
        }
    }
}
