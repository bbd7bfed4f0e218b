//! Sensors that detect sensors.

use super::rig::*;

fn sensor(detects: bool) -> ShapeDef {
    ball(0.5).sensor(true).detects_sensors(detects)
}

fn sensed(events: Vec<Event>) -> Vec<Event> {
    events.into_iter().filter(|event| matches!(event, Event::SensorBegin(..) | Event::SensorEnd(..))).collect()
}

#[test]
fn two_sensors_that_pass_at_any_speed_have_one_begin_and_one_end_if_either_detects() {
    for (speed, steps) in [(10.0, 60), (330.0, 3)] {
        for detects in [[false, false], [true, false], [false, true], [true, true]] {
            let mut world = weightless();
            let (_, still) = add(&mut world, fixed_at(0.0, 0.0), sensor(detects[0]));
            let (_, moving) = add(&mut world, at(-3.0, 0.0).velocity(v(speed, 0.0)), sensor(detects[1]).density(1.0));
            let [a, b] = if detects[0] { [still, moving] } else { [moving, still] };
            let expected = [Event::SensorBegin(a, b), Event::SensorEnd(a, b)];
            assert_eq!(sensed(run(&mut world, steps)), expected[..if detects == [false; 2] { 0 } else { 2 }]);
        }
    }
}

#[test]
fn turning_it_on_and_off_reaches_a_sleeper_and_is_saved_and_journalled() {
    let mut world = weightless();
    let (_, zone) = add(&mut world, fixed_at(0.0, 0.0), sensor(false));
    let (_, aura) = add(&mut world, at(0.5, 0.0).asleep(true), sensor(false).density(1.0));
    let (_, rock) = add(&mut world, at(-0.7, 0.0), ball(0.3));
    assert_eq!(sensed(run(&mut world, 60)), [Event::SensorBegin(zone, rock)]);
    assert_replays(&mut world, |world| {
        let mut set = |shape, detects| {
            assert_eq!(world.shape_mut(shape).unwrap().set_detects_sensors(detects).unwrap().get().detects_sensors(), detects);
            let expected = run(&mut reloaded(world), 60);
            assert_eq!(run(world, 60), expected);
            sensed(expected)
        };
        assert_eq!(set(aura, true), [Event::SensorBegin(aura, zone)]);
        assert_eq!(set(aura, true), []);
        assert_eq!(set(zone, true), [Event::SensorEnd(aura, zone), Event::SensorBegin(zone, aura)]);
        assert_eq!(set(aura, false), [Event::SensorEnd(zone, aura), Event::SensorBegin(zone, aura)]);
        assert_eq!(set(zone, false), [Event::SensorEnd(zone, aura)]);
        assert_eq!(set(zone, true), [Event::SensorBegin(zone, aura)]);
    });
}

#[test]
fn filters_still_apply() {
    let mut world = weightless();
    add(&mut world, fixed_at(0.0, 0.0), sensor(true).filter(Filter::default().mask(2)));
    add(&mut world, at(0.5, 0.0), sensor(true));
    assert_eq!(sensed(run(&mut world, 3)), []);
}

#[test]
fn a_sensor_on_a_dashing_character_detects_every_sensor_on_its_way() {
    let mut world = World::new();
    add_floor(&mut world, |floor| floor);
    let coins = [8.0, 12.2, 16.4, 20.6].map(|x| add(&mut world, fixed_at(x, 0.0), ball(0.05).sensor(true)).1);
    let character = world.create_character(CharacterDef::new(place(0.0, 0.0)).acceleration(1e6)).unwrap();
    let body = world.character(character).unwrap().body();
    let magnet = world.create_shape(body, ball(0.1).sensor(true).detects_sensors(true)).unwrap();
    run(&mut world, 5);
    walk(&mut world, character, 90.0);
    let events = run(&mut world, 20);
    for coin in coins {
        for expected in [Event::SensorBegin(magnet, coin), Event::SensorEnd(magnet, coin)] {
            assert_eq!(events.iter().filter(|&&event| event == expected).count(), 1);
        }
    }
}
