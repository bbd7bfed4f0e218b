//! Sensors report what overlaps them, and push nothing.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

fn sensor_events(world: &mut World, steps: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        run(world, 1);
        events.extend(world.events().filter(|event| matches!(event, Event::SensorBegin(..) | Event::SensorEnd(..))));
    }
    events
}

fn shape_of(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}

#[test]
fn a_ball_falls_through_a_sensor_as_through_air() {
    let mut world = World::new();
    let gate = world.create_shape(world.ground(), cube().sensor(true)).unwrap();
    let [through, beside] = [0.0, 5.0].map(|x| add(&mut world, at(x, 2.0, 0.0), ball(0.25)));
    let visitor = shape_of(&world, through);
    assert_eq!(sensor_events(&mut world, 60), [Event::SensorBegin(gate, visitor), Event::SensorEnd(gate, visitor)]);
    assert_eq!(position(&world, through).y, position(&world, beside).y);
}

#[test]
fn the_overlaps_of_a_round_sensor_are_those_of_geometry() {
    let (mut world, mut dice) = (weightless(), Dice(5));
    let zone = world.create_shape(world.ground(), ball(2.0).sensor(true)).unwrap();
    let apart = Filter::default().group(-1);
    for _ in 0..100 {
        let [place, speed] = [(); 2].map(|()| [(); 3].map(|()| dice.between(-2.5, 2.5)));
        add(&mut world, BodyDef::dynamic().position(place.map(f64::from)).velocity(speed), ball(0.3).filter(apart));
    }
    for _ in 0..60 {
        let is_inside = |shape: &Shape<'_>| shape.id() != zone && position(&world, shape.body()).length() < 2.3;
        let expected: Vec<_> = world.shapes().filter(is_inside).map(|shape| shape.id()).collect();
        run(&mut world, 1);
        let mut found: Vec<_> = world.shape(zone).unwrap().sensor_overlaps().collect();
        found.sort();
        assert_eq!(found, expected);
        assert_eq!((world.contacts().count(), world.counters().sensor_overlaps), (0, expected.len()));
    }
}

#[test]
fn a_sensor_has_no_mass_unless_it_is_given_a_density() {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0, 0.0), cube());
    let aura = world.create_shape(body, slab(1.0, 1.0, 1.0).sensor(true)).unwrap();
    let mut mass_after = |edit: fn(&mut ShapeMut<'_>) -> Result<()>| {
        edit(&mut world.shape_mut(aura).unwrap()).unwrap();
        world.body(body).unwrap().mass_data().mass
    };
    assert_eq!(mass_after(|_| Ok(())), 1.0);
    assert_eq!(mass_after(|aura| aura.set_sensor(false).map(drop)), 9.0);
    assert_eq!(mass_after(|aura| aura.set_density(2.0)?.set_sensor(true).map(drop)), 17.0);
}

#[test]
fn every_overlap_that_begins_ends_once() {
    type Ending = fn(&mut World, BodyId, ShapeId) -> Result<()>;
    let endings: [Ending; 5] = [
        |world, body, _| world.destroy_body(body),
        |world, _, zone| world.destroy_shape(zone),
        |world, body, _| world.body_mut(body)?.set_position([50.0, 0.5, 0.0]).map(drop),
        |world, _, zone| world.shape_mut(zone)?.set_filter(Filter::default().mask(0)).map(drop),
        |world, _, zone| world.shape_mut(zone)?.set_sensor(false).map(drop),
    ];
    for (steps, end) in [2, 120].into_iter().flat_map(|steps| endings.map(|end| (steps, end))) {
        let mut world = floored(0.6);
        let zone = world.create_shape(world.ground(), slab(2.0, 2.0, 2.0).sensor(true)).unwrap();
        let body = add(&mut world, at(0.0, 0.5, 0.0), cube());
        let visitor = shape_of(&world, body);
        assert_eq!(sensor_events(&mut world, steps), [Event::SensorBegin(zone, visitor)]);
        assert_eq!(world.body(body).unwrap().is_awake(), steps == 2);
        end(&mut world, body, zone).unwrap();
        assert_eq!(sensor_events(&mut world, 5), [Event::SensorEnd(zone, visitor)]);
    }
}

#[test]
fn a_kinematic_sensor_feels_a_mesh_and_leaves_sleepers_asleep() {
    let mut world = World::new();
    let floor = world.create_shape(world.ground(), terrain(1, |_, _| 0.0)).unwrap();
    let sleeper = add(&mut world, at(0.0, 0.5, 0.0), cube());
    run(&mut world, 90);
    let probe = BodyDef::kinematic().position([-6.0, -0.2, 0.0]).velocity([6.0, 0.0, 0.0]);
    let probe = add(&mut world, probe, ball(3.0).sensor(true));
    let (probe, cube) = (shape_of(&world, probe), shape_of(&world, sleeper));
    let (begin, end) = (Event::SensorBegin, Event::SensorEnd);
    let expected = [begin(probe, floor), begin(probe, cube), end(probe, cube), end(probe, floor)];
    assert_eq!(sensor_events(&mut world, 120), expected);
    assert!(!world.body(sleeper).unwrap().is_awake());
}

#[test]
fn a_mesh_cannot_be_a_sensor() {
    let (mut world, mesh) = (World::new(), terrain(1, |_, _| 0.0));
    let refusal = world.create_shape(world.ground(), ShapeDef::new(mesh.clone()).sensor(true)).unwrap_err();
    assert!(refusal.to_string().contains("cannot be a sensor"));
    let zone = world.create_shape(world.ground(), cube().sensor(true)).unwrap();
    assert!(world.shape_mut(zone).unwrap().set_geometry(mesh).is_err());
}

#[test]
fn a_fast_body_is_seen_once_by_each_sensor_that_it_crosses() {
    for (speed, kind) in [(20.0, BodyDef::dynamic()), (300.0, BodyDef::dynamic()), (300.0, BodyDef::kinematic())] {
        let mut world = weightless();
        let coin = |x: u8| ShapeDef::new(Geometry::sphere(0.1).unwrap().translated([x.into(), 0.0, 0.0]).unwrap());
        let coins: Vec<_> =
            (1..=12).map(|x| world.create_shape(world.ground(), coin(x).sensor(true)).unwrap()).collect();
        let dart = add(&mut world, kind.velocity([speed, 0.0, 0.0]), ball(0.02));
        let (dart, events) = (shape_of(&world, dart), sensor_events(&mut world, 45));
        for coin in coins {
            let own = [Event::SensorBegin(coin, dart), Event::SensorEnd(coin, dart)];
            assert!(events.iter().filter(|event| own.contains(event)).eq(&own), "at {speed} m/s");
        }
    }
}

#[test]
fn a_fast_sensor_sees_the_wall_that_it_crosses() {
    let mut world = weightless();
    let wall = world.create_shape(world.ground(), cube()).unwrap();
    let probe = add(&mut world, at(-2.0, 0.0, 0.0).velocity([200.0, 0.0, 0.0]), ball(0.1).sensor(true));
    let probe = shape_of(&world, probe);
    assert_eq!(sensor_events(&mut world, 3), [Event::SensorBegin(probe, wall), Event::SensorEnd(probe, wall)]);
}
