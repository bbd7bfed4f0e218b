//! Platforms, crates, water, and other characters.

use talux::{Aabb, BodyDef, CharacterDef, Event, Geometry, Result, ShapeDef, Vec2, WaterDef};

use super::{Level, assert_near, block};

fn crate_of(mass: f32) -> Result<ShapeDef> {
    Ok(ShapeDef::new(Geometry::rectangle(0.5, 0.5)?).density(mass))
}

#[test]
fn it_rides_a_platform_in_any_direction_and_through_a_sudden_turn() -> Result<()> {
    for velocity in [[3.0, 0.0], [0.0, 40.0], [-2.0, -8.0]].map(Vec2::from) {
        let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
        let platform = level.body(BodyDef::kinematic(), block([-1.0, -0.1], [1.0, 0.0])?)?;
        level.run(1)?;
        for velocity in [velocity, -velocity * 2.0] {
            level.world.body_mut(platform)?.set_velocity(velocity)?;
            level.watch(60, |hero| {
                assert_eq!(hero.ground().map(|it| (it.body, it.velocity)), Some((platform, velocity)))
            })?;
            level.assert_at(level.world.body(platform)?.position().into(), 1e-3);
            assert_eq!(level.hero().velocity(), velocity);
        }
    }
    Ok(())
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    let platform = level.body(BodyDef::kinematic(), block([-1.0, -0.1], [1.0, 0.0])?)?;
    level.run(1)?;
    level.world.body_mut(platform)?.set_velocity([5.0, 2.0])?;
    level.run(10)?;
    level.steer().jump(5.0)?;
    level.watch(55, |hero| assert_eq!(hero.ground(), None))?;
    level.run(20)?;
    level.assert_at(level.world.body(platform)?.position().into(), 0.09);
    Ok(())
}

#[test]
fn it_turns_with_a_platform_and_is_carried_by_a_conveyor_until_a_wall() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([3.0, 0.0]))?;
    level.body(BodyDef::kinematic().angular_velocity(0.25), block([-5.0, -0.1], [5.0, 0.0])?)?;
    level.run(120)?;
    let point = level.hero().ground().unwrap().point;
    assert_near(point.y / point.x, 0.5463, 1e-3);
    assert_near((point.x * point.x + point.y * point.y).sqrt(), 3.0, 0.21);

    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    level.fixed(ShapeDef::new(block([-5.0, -1.0], [9.0, 0.0])?).conveyor_speed(2.0))?;
    level.fixed(block([5.0, 0.0], [6.0, 3.0])?)?;
    level.run(60)?;
    level.assert_at([2.0, 0.0], 0.02);
    level.run(120)?;
    level.assert_at([4.6, 0.0], 1e-3);
    Ok(())
}

#[test]
fn a_moving_wall_pushes_it_but_never_through_a_static_one() -> Result<()> {
    let mut level = Level::flat()?;
    level.fixed(Geometry::segment([5.0, 0.0], [5.0, 5.0])?)?;
    level.body(BodyDef::kinematic().velocity([2.0, 0.0]), block([-1.4, 0.0], [-0.4, 3.0])?)?;
    level.run(60)?;
    level.assert_at([2.0, 0.0], 1e-3);
    level.watch(240, |hero| assert!(hero.position().x < 4.601 && hero.position().y > -0.001))
}

#[test]
fn it_pushes_a_light_crate_at_its_own_speed_and_cannot_move_a_heavy_one() -> Result<()> {
    // Friction is 6 N/kg, against a push of 30 N.
    for (mass, moves) in [(0.01, true), (1.0, true), (4.0, true), (6.0, false), (1000.0, false)] {
        let mut level = Level::flat()?;
        let load = level.body(BodyDef::dynamic().position([2.0, 0.5]), crate_of(mass)?)?;
        level.run(60)?;
        assert!(!level.world.body(load)?.is_awake());
        level.walk_on_the_ground(3.0, 300)?;
        let load = level.world.body(load)?;
        assert_near(load.position().x - level.hero().position().x, 0.9, 0.05);
        assert_near(load.angle(), 0.0, 0.01);
        assert_near(level.hero().velocity().x, if moves { 3.0 } else { 0.0 }, 0.3);
        assert!(moves || (load.position().x - 2.0).abs() < 0.02, "{mass} kg crept to {:?}", load.position());
    }
    Ok(())
}

#[test]
fn crates_that_it_runs_into_a_wall_are_not_crushed() -> Result<()> {
    let mut level = Level::flat()?;
    level.fixed(block([10.0, 0.0], [11.0, 5.0])?)?;
    for x in [2.0, 3.0, 4.0] {
        level.body(BodyDef::dynamic().position([x, 0.5]), crate_of(0.5)?)?;
    }
    level.steer().walk(6.0)?;
    level.watch(240, |hero| assert!(hero.position().x < 6.7, "{:?}", hero.position()))?;
    level.assert_at([6.6, 0.0], 0.03);
    Ok(())
}

#[test]
fn a_crate_on_its_head_rests_there_and_falls_when_it_leaves() -> Result<()> {
    let mut level = Level::flat()?;
    let load = level.body(BodyDef::dynamic().position([0.0, 3.0]).fixed_rotation(true), crate_of(5.0)?)?;
    level.run(120)?;
    level.assert_at([0.0, 0.0], 1e-4);
    assert!(!level.world.body(load)?.is_awake());
    assert_near(level.world.body(load)?.position().y, 2.3, 0.02);
    level.steer().set_size(0.4, 1.0)?;
    level.run(90)?;
    assert_near(level.world.body(load)?.position().y, 1.5, 0.02);
    level.world.destroy_character(level.id)?;
    (0..60).try_for_each(|_| level.world.step(super::DT, 4))?;
    assert_near(level.world.body(load)?.position().y, 0.5, 0.01);
    Ok(())
}

#[test]
fn its_weight_sinks_a_raft_which_sleeps_under_it_and_rises_when_it_goes() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.25]))?;
    level.world.create_water(WaterDef::new(Aabb::new([-50.0, -50.0], [50.0, 0.0])))?;
    let raft = level.body(BodyDef::dynamic(), ShapeDef::new(Geometry::rectangle(3.0, 0.25)?).density(0.2))?;
    level.walk_on_the_ground(0.0, 600)?;
    // 2.6 kg, and then 0.6 kg, on a deck of 6 m in water of density 2.
    assert_near(0.25 - level.world.body(raft)?.position().y, 2.6 / 12.0, 0.01);
    assert!(!level.world.body(raft)?.is_awake());
    level.walk(6.0, 60)?;
    level.walk(0.0, 600)?;
    assert_near(0.25 - level.world.body(raft)?.position().y, 0.05, 0.005);
    Ok(())
}

#[test]
fn it_stands_calmly_on_a_crate_far_lighter_than_itself() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.2, 1.5]).mass(80.0))?;
    level.fixed(block([-5.0, -1.0], [5.0, 0.0])?)?;
    let stool = level.body(BodyDef::dynamic().position([0.0, 0.5]), crate_of(0.05)?)?;
    level.run(180)?;
    level.assert_at([0.2, 1.0], 0.01);
    assert!(!level.world.body(stool)?.is_awake());
    Ok(())
}

#[test]
fn it_floats_in_water_and_wades_ashore() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 1.0]).mass(1.0))?;
    let water = level.world.create_water(WaterDef::new(Aabb::new([-50.0, -50.0], [50.0, 0.0])))?;
    level.fixed(Geometry::segment([2.0, -5.0], [32.0, 10.0])?)?;
    level.run(600)?;
    assert_near(level.world.water(water)?.submerged_area(level.hero().body())?, 0.5, 0.01);
    level.walk(4.0, 360)?;
    assert!(level.hero().position().y > 1.0 && level.hero().ground().is_some(), "{:?}", level.hero().position());
    Ok(())
}

#[test]
fn characters_block_each_other_and_sensors_see_them() -> Result<()> {
    let mut level = Level::flat()?;
    let other = level.world.create_character(CharacterDef::new([5.0, 0.0]))?;
    let gate = level.fixed(ShapeDef::new(block([2.0, 0.0], [2.2, 3.0])?).sensor(true))?;
    let (shape, mut events) = (level.hero().shape(), Vec::new());
    for _ in 0..120 {
        level.walk(4.0, 1)?;
        events.extend(level.world.events().filter(|event| !matches!(event, Event::ContactBegin(..))));
    }
    level.assert_at([4.21, 0.0], 2e-3);
    assert_eq!(level.world.character(other)?.position().x, 5.0);
    assert_eq!(events, [Event::SensorBegin(gate, shape), Event::SensorEnd(gate, shape)]);
    Ok(())
}
