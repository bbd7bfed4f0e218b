//! What a character touches, and the sensors that it passes.

use talux::Event::{ContactBegin, ContactEnd, SensorBegin, SensorEnd};
use talux::Surface::{Ceiling, Ground, Wall};
use talux::{BodyDef, BodyType, Capacities, CharacterDef, Geometry, Result, ShapeDef, ShapeId, Surface, Vec2, World};

use super::{Level, assert_near, block};

fn surfaces(level: &Level) -> Vec<(ShapeId, Surface)> {
    level.hero().contacts().map(|contact| (contact.shape, contact.surface)).collect()
}

#[test]
fn the_floor_a_wall_and_a_ceiling_are_listed_and_each_begins_and_ends_once() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    let floor = level.fixed(block([-9.0, -1.0], [9.0, 0.0])?)?;
    let wall = level.fixed(block([2.0, 0.0], [3.0, 9.0])?)?;
    let ceiling = level.fixed(block([-9.0, 2.5], [2.0, 3.0])?)?;
    let hero = level.hero().shape();
    level.steer().walk(4.0)?;
    assert_eq!(level.events(60)?, [ContactBegin(floor, hero), ContactBegin(wall, hero)]);
    level.world.load(&level.world.snapshot())?;
    assert_eq!(surfaces(&level), [(floor, Ground), (wall, Wall)]);
    let touch = level.hero().contacts().last().unwrap();
    assert_eq!((touch.normal, touch.body), (Vec2::new(-1.0, 0.0), level.world.ground()));
    assert_near(touch.point.x, 2.0, 1e-4);

    level.steer().walk(-1.0)?;
    assert_eq!(level.events(10)?, [ContactEnd(wall, hero)]);
    level.steer().jump(60.0)?;
    assert_eq!(level.events(1)?, [ContactEnd(floor, hero), ContactBegin(ceiling, hero)]);
    assert_eq!(surfaces(&level), [(ceiling, Ceiling)]);
    assert_eq!(level.events(60)?, [ContactEnd(ceiling, hero), ContactBegin(floor, hero)]);
    Ok(())
}

#[test]
fn a_spike_that_it_only_glances_off_within_a_step_is_reported() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]).gravity_scale(0.0))?;
    let spike = level.fixed(Geometry::circle(0.1)?.translated([1.0, 1.8])?)?;
    level.steer().walk(200.0)?.set_velocity([200.0, 0.0])?;
    let hero = level.hero().shape();
    assert_eq!(level.events(2)?, [ContactBegin(spike, hero), ContactEnd(spike, hero)]);
    Ok(())
}

#[test]
fn two_characters_have_one_contact_which_ends_when_one_is_destroyed() -> Result<()> {
    let mut level = Level::flat()?;
    let other = level.world.create_character(CharacterDef::new([2.0, 0.0]))?;
    level.run(1)?;
    level.steer().walk(4.0)?;
    let (hero, shape) = (level.hero().shape(), level.world.character(other)?.shape());
    assert_eq!(level.events(60)?, [ContactBegin(hero, shape)]);
    assert!(surfaces(&level).contains(&(shape, Wall)));
    assert!(level.world.character(other)?.contacts().any(|contact| contact.shape == hero));

    level.world.destroy_character(other)?;
    assert_eq!(surfaces(&level).len(), 1);
    assert!(level.events(1)?.contains(&ContactEnd(hero, shape)));
    level.world.clear()?;
    assert!(matches!(level.events(2)?[..], [ContactEnd(_, shape)] if shape == hero));
    Ok(())
}

#[test]
fn begins_and_ends_alternate_while_a_wall_changes_its_type() -> Result<()> {
    let (mut level, mut events) = (Level::flat()?, Vec::new());
    let body = level.body(BodyDef::fixed(), ShapeDef::new(block([0.4, 0.0], [2.0, 2.0])?).density(100.0))?;
    let (wall, hero) = (level.world.body(body)?.shapes().next().unwrap(), level.hero().shape());
    for kind in [BodyType::Static, BodyType::Dynamic, BodyType::Kinematic] {
        level.world.body_mut(body)?.set_body_type(kind)?;
        events.extend(level.events(5)?.into_iter().filter_map(|event| match event {
            ContactBegin(a, b) | ContactEnd(a, b) if [a, b].contains(&wall) && [a, b].contains(&hero) => {
                Some(matches!(event, ContactBegin(..)))
            }
            _ => None,
        }));
        assert!(surfaces(&level).contains(&(wall, Wall)), "{kind:?}");
    }
    assert_eq!(events, [true, false, true, false, true]);
    Ok(())
}

#[test]
fn a_dash_passes_every_coin_once_and_takes_no_memory_in_a_world_of_fixed_size() -> Result<()> {
    for (speed, height, size) in [(90.0, 0.0, 0.1), (90.0, 5.0, 0.1), (37.0, 0.0, 0.25), (1500.0, 0.0, 0.01)] {
        let mut world = World::builder().capacities(Capacities::new(1, 43, 16).characters(1)).build()?;
        let id = world.create_character(CharacterDef::new([0.0, height]).gravity_scale(0.0))?;
        let (bytes, mut level) = (world.counters().bytes, Level { world, id });
        level.fixed(block([-9.0, -1.0], [9000.0, 0.0])?)?;
        let coin = |x: f32, y: f32| Geometry::circle(size)?.translated([x, y]).map(|it| ShapeDef::new(it).sensor(true));
        let coins = (0..40).map(|index| level.fixed(coin(2.0 + 0.7 * index as f32, height as f32 + 1.0)?));
        let coins = coins.collect::<Result<Vec<_>>>()?;
        let missed = level.fixed(coin(9.0, height as f32 + 2.1)?)?;
        level.steer().walk(speed)?.set_velocity([speed, 0.0])?;
        let (events, hero) = (level.events(60)?, level.hero().shape());
        for coin in coins {
            let own = events.iter().filter(|event| [SensorBegin(coin, hero), SensorEnd(coin, hero)].contains(event));
            assert!(own.eq(&[SensorBegin(coin, hero), SensorEnd(coin, hero)]), "{coin:?} at {speed} m/s");
        }
        assert!(!events.contains(&SensorBegin(missed, hero)));
        level.assert_at([speed.into(), height], 0.01);
        assert_eq!(level.world.counters().bytes, bytes);
    }
    Ok(())
}

#[test]
fn a_sensor_that_rides_along_behind_it_is_not_crossed() -> Result<()> {
    let mut level = Level::new(CharacterDef::new([0.0, 0.0]))?;
    let train = level.body(BodyDef::kinematic(), block([-3.0, -0.1], [3.0, 0.0])?)?;
    level.world.create_shape(train, ShapeDef::new(block([-1.0, 0.0], [-0.6, 2.0])?).sensor(true))?;
    level.run(1)?;
    level.world.body_mut(train)?.set_velocity([60.0, 0.0])?;
    assert_eq!(level.events(30)?, []);
    Ok(())
}
