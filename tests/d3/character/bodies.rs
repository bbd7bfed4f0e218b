//! Platforms, crates, boulders and other characters.

use std::f32::consts::PI;

use super::*;

fn deck() -> Geometry {
    block([-5.0, -0.1, -5.0], [5.0, 0.0, 5.0])
}

fn crushes(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Crush(..))).count()
}

/// Rolls a boulder towards the origin along x, from 1 m short of the character.
fn boulder(level: &mut Level, radius: f32, mass: f32, speed: f32) -> BodyId {
    let def = at((-1.4 - radius).into(), radius.into(), 0.0).velocity([speed, 0.0, 0.0]);
    let shape = ball(radius).density(0.75 * mass / (PI * radius * radius * radius));
    add(&mut level.world, def.angular_velocity([0.0, 0.0, -speed / radius]), shape)
}

#[test]
fn it_rides_a_platform_in_any_direction_and_through_a_sudden_turn() {
    for velocity in [[3.0, 0.0, -1.0], [0.0, 40.0, 0.0], [-2.0, -8.0, 5.0]].map(Vec3::from) {
        for shape in [deck(), mesh_of([deck()])] {
            let mut level = Level::empty();
            let platform = add(&mut level.world, BodyDef::kinematic(), shape);
            level.run(1);
            for velocity in [velocity, velocity * -2.0] {
                level.world.body_mut(platform).unwrap().set_velocity(velocity).unwrap();
                level.walk_on_the_ground(Vec3::ZERO, 60);
                assert_close(level.at(), position(&level.world, platform), 1e-3);
                assert_eq!(level.hero().velocity(), velocity);
            }
        }
    }
}

#[test]
fn it_goes_round_with_a_turntable_without_drifting_outwards() {
    let mut level = Level::new(CharacterDef::new([3.0, 0.0, 0.0]));
    let table = add(&mut level.world, BodyDef::kinematic(), deck());
    level.run(1);
    level.world.body_mut(table).unwrap().set_angular_velocity([0.0, PI, 0.0]).unwrap();
    level.walk_on_the_ground(Vec3::ZERO, 270);
    assert_close(level.at(), [0.0, 0.0, -3.0], 2e-3);
    assert_close(level.hero().velocity(), [-3.0 * PI, 0.0, 0.0], 0.01);
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() {
    let mut level = Level::empty();
    let platform = add(&mut level.world, BodyDef::kinematic(), deck());
    level.run(1);
    level.world.body_mut(platform).unwrap().set_velocity([4.0, 2.0, -3.0]).unwrap();
    level.run(10);
    level.steer().jump(5.0).unwrap();
    level.watch(55, |level| assert_eq!(level.hero().ground(), None));
    level.run(20);
    assert_close(level.at(), position(&level.world, platform), 0.09);
}

#[test]
fn a_moving_wall_pushes_it_but_never_through_a_static_one() {
    for made in BOTH_WAYS {
        let mut level = Level::with(made, [block([5.0, 0.0, -9.0], [5.01, 5.0, 9.0])]);
        add(
            &mut level.world,
            BodyDef::kinematic().velocity([2.0, 0.0, 0.0]),
            block([-1.4, -3.0, -9.0], [-0.4, 9.0, 9.0]),
        );
        assert_eq!(crushes(&level.run(60)), 0);
        assert_close(level.at(), [2.0, 0.0, 0.0], 1e-3);
        assert_eq!(crushes(&level.run(90)), 1);
        level.watch(90, |level| assert!(level.at().x < 4.602 && level.at().y > -0.002, "{:?}", level.at()));
    }
}

#[test]
fn a_fast_thin_wall_drives_it_along_even_against_a_dash() {
    let sheet = || block([-3.02, -3.0, -9.0], [-3.0, 9.0, 9.0]);
    for (shape, walk) in
        [sheet(), mesh_of([sheet()])].into_iter().flat_map(|shape| [(shape.clone(), 0.0), (shape, -50.0)])
    {
        let mut level = Level::flat();
        let wall = add(&mut level.world, BodyDef::kinematic().velocity([100.0, 0.0, 0.0]), shape);
        level.steer().set_velocity([walk, 0.0, 0.0]).unwrap();
        assert_eq!(crushes(&level.walk([walk, 0.0, 0.0], 20)), 0);
        assert_close(level.at() - position(&level.world, wall), [-2.6, 0.0, 0.0], 2e-3);
    }
}

#[test]
fn a_thin_blade_that_turns_fast_keeps_it_ahead_until_it_is_past_the_tip() {
    let blade = || block([0.0, -3.0, -0.01], [12.0, 9.0, 0.01]);
    for (shape, spin) in [blade(), mesh_of([blade()])].into_iter().flat_map(|it| [(it.clone(), 15.0), (it, 45.0)]) {
        let mut level = Level::flat();
        let def = BodyDef::kinematic().position([-4.0, 0.0, 0.0]).rotation(Rotation::from_axis_angle(Vec3::Y, -0.35));
        let body = add(&mut level.world, def.angular_velocity([0.0, spin, 0.0]), shape);
        level.watch(6, |level| {
            // A turn about y takes the blade towards its own −z.
            let seen = level.world.body(body).unwrap().pose().to_local(level.hero().position());
            assert!(seen.z < -0.3 || seen.length() > 12.0, "at {seen:?} from a blade at {spin} rad/s");
        });
    }
}

#[test]
fn it_pushes_a_light_crate_at_its_own_speed_and_cannot_move_a_heavy_one() {
    // Friction is 6 N/kg, against a push of 30 N.
    for (mass, moves) in [(0.01, true), (1.0, true), (4.0, true), (6.0, false), (1000.0, false)] {
        let mut level = Level::flat();
        let load = add(&mut level.world, at(2.0, 0.5, 0.0).rotation_locks([false, true, false]), cube().density(mass));
        level.run(60);
        assert!(!level.world.body(load).unwrap().is_awake());
        level.walk_on_the_ground([3.0, 0.0, 0.0], 300);
        assert_close(position(&level.world, load) - level.at(), [0.9, 0.5, 0.0], 0.05);
        assert_near(level.hero().velocity().x, if moves { 3.0 } else { 0.0 }, 0.3);
        assert!(moves || (position(&level.world, load).x - 2.0).abs() < 0.02, "{mass} kg crept");
    }
}

#[test]
fn crates_that_it_runs_into_a_wall_are_not_crushed() {
    let mut level = Level::with(Made::OfSolids, [block([10.0, 0.0, -9.0], [11.0, 5.0, 9.0])]);
    for x in [2.0, 3.0, 4.0] {
        add(&mut level.world, at(x, 0.5, 0.0).lock_z(true).fixed_rotation(true), cube().density(0.5));
    }
    level.steer().walk([6.0, 0.0, 0.0]).unwrap();
    level.watch(240, |level| assert!(level.at().x < 6.7, "{:?}", level.at()));
    assert_close(level.at(), [6.6, 0.0, 0.0], 0.03);
}

#[test]
fn its_weight_and_its_inertia_bear_on_a_seesaw() {
    // Its 2 kg at 2 m give 40 N·m, and add 8 kg·m² to the plank's 3.6.
    for torque in [30.0, 40.0, 50.0] {
        let mut level = Level::new(CharacterDef::new([2.0, 0.05, 0.0]));
        let plank = add(&mut level.world, BodyDef::dynamic(), slab(3.0, 0.05, 1.0));
        level.world.create_joint(JointDef::revolute(level.world.ground(), plank, Position::ORIGIN, Vec3::Z)).unwrap();
        for _ in 0..30 {
            level.world.body_mut(plank).unwrap().apply_torque(Vec3::Z * torque).unwrap();
            level.walk_on_the_ground(Vec3::ZERO, 1);
        }
        assert_near(level.at().y - 0.05, 2.0 * 0.5 * 0.25 * (torque - 40.0) / 11.6, 0.02);
    }
}

#[test]
fn it_stands_calmly_on_a_crate_far_lighter_than_itself() {
    let mut level = Level::new(CharacterDef::new([0.2, 1.5, 0.1]).mass(80.0));
    add_floor(&mut level.world, 0.6);
    let stool = add(&mut level.world, at(0.0, 0.5, 0.0), cube().density(0.05));
    level.run(180);
    assert_close(level.at(), [0.2, 1.0, 0.1], 0.01);
    assert!(!level.world.body(stool).unwrap().is_awake());
}

#[test]
fn a_crate_on_its_head_rests_there_and_follows_it_down() {
    let mut level = Level::flat();
    let load = add(&mut level.world, at(0.0, 3.0, 0.0).fixed_rotation(true), cube().density(5.0));
    assert_eq!(crushes(&level.run(120)), 0);
    assert_close(level.at(), Vec3::ZERO, 1e-4);
    assert!(!level.world.body(load).unwrap().is_awake());
    assert_near(position(&level.world, load).y, 2.3, 0.02);
    level.steer().set_size(0.4, 1.0).unwrap();
    level.run(90);
    assert_near(position(&level.world, load).y, 1.5, 0.02);
}

#[test]
fn a_boulder_carries_it_along_and_loses_only_what_it_resists_with() {
    for (radius, mass, speed) in [(1.0, 3000.0, 5.0), (3.0, 3000.0, 2.0), (0.5, 200.0, 8.0), (0.6, 500.0, 30.0)] {
        let mut level = Level::flat();
        let boulder = boulder(&mut level, radius, mass, speed);
        assert_eq!(crushes(&level.run(120)), 0);
        // It gives 2 kg its speed, and works against 30 N for under 2 s.
        let (left, most) = (velocity(&level.world, boulder).x, (2.0 * speed + 60.0) / mass);
        assert_near(speed - left, 0.6 * most, 0.6 * most + 0.02);
        assert_near(level.hero().velocity().x, left, 0.05);
    }
}

#[test]
fn in_the_air_it_and_a_heavier_body_go_on_with_their_common_momentum() {
    // They meet at a different moment of a step each time.
    for start in [-2.0, -2.03, -2.06, -2.09] {
        let mut level = Level::new(CharacterDef::new(Position::ORIGIN).air_acceleration(0.0).gravity(0.0));
        let load = at(0.0, 0.9, start).velocity([0.0, 0.0, 8.0]).fixed_rotation(true).gravity_scale(0.0);
        let load = add(&mut level.world, load, cube().density(6.0));
        level.run(20);
        assert_close(velocity(&level.world, load), [0.0, 0.0, 6.0], 0.02);
        assert_close(level.hero().velocity(), [0.0, 0.0, 6.0], 0.02);
    }
}

#[test]
fn a_boulder_crushes_it_against_a_wall_and_stops() {
    let mut level = Level::with(Made::AsOneMesh, [block([10.0, 0.0, -9.0], [11.0, 9.0, 9.0])]);
    let boulder = boulder(&mut level, 1.0, 3000.0, 5.0);
    assert_eq!(crushes(&level.run(100)), 0);
    let shape = level.world.body(boulder).unwrap().shapes().next().unwrap();
    assert!(level.run(60).contains(&Event::Crush(level.id, shape)));
    assert_close(level.at(), [9.6, 0.0, 0.0], 0.1);
    assert!(position(&level.world, boulder).x < level.at().x - 1.2);
}

#[test]
fn characters_block_each_other() {
    let mut level = Level::flat();
    let other = level.world.create_character(CharacterDef::new([0.0, 0.0, 5.0])).unwrap();
    let shapes = [level.hero().shape(), level.world.character(other).unwrap().shape()];
    let events = level.walk([0.0, 0.0, 4.0], 80);
    assert_close(level.at(), [0.0, 0.0, 4.21], 2e-3);
    assert_eq!(events.iter().filter(|&&event| event == Event::ContactBegin(shapes[0], shapes[1])).count(), 1);
    level.world.destroy_character(other).unwrap();
    assert!(level.run(1).contains(&Event::ContactEnd(shapes[0], shapes[1])));
}
