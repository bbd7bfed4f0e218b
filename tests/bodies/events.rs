//! Which events come, and in what order.

use talux::{BodyDef, BodyId, BodyType, Event, Filter, JointDef, Result, World};

use crate::common::*;

/// The ends that must follow some begins.
fn ends_of(events: &[Event]) -> Vec<Event> {
    let ends = events.iter().filter_map(|event| match *event {
        Event::ContactBegin(a, b) => Some(Event::ContactEnd(a, b)),
        Event::SensorBegin(a, b) => Some(Event::SensorEnd(a, b)),
        _ => None,
    });
    ends.collect()
}

#[test]
fn every_begin_gets_one_end_with_the_old_ids() -> Result<()> {
    type Change = fn(&mut World, BodyId) -> Result<()>;
    let ways: [(&str, Change); 8] = [
        ("destroy", |world, body| world.destroy_body(body)),
        ("destroy the shape", |world, body| world.destroy_shape(shape_of(world, body))),
        ("disable", |world, body| world.body_mut(body)?.set_enabled(false).map(drop)),
        ("mask", |world, body| world.shape_mut(shape_of(world, body))?.set_filter(Filter::default().mask(0)).map(drop)),
        ("teleport", |world, body| world.body_mut(body)?.set_position([0.0, 100.0]).map(drop)),
        ("fix", |world, body| world.body_mut(body)?.set_body_type(BodyType::Static).map(drop)),
        ("clear", |world, _| world.clear()),
        ("reuse the slot", |world, body| {
            world.destroy_body(body)?;
            assert_eq!(add(world, at(0.0, 100.0), square()).slot(), body.slot());
            Ok(())
        }),
    ];
    for (way, end) in ways {
        for steps in [5, 120] {
            let mut world = World::new();
            floor(&mut world);
            add(&mut world, BodyDef::fixed().position([0.5, 1.0]), square().sensor(true));
            let body = column(&mut world, 1)[0];
            let mut before = run(&mut world, steps);
            assert_eq!(is_awake(&world, body), steps == 5);
            before.retain(|event| !matches!(event, Event::Sleep(_)));
            let expected = ends_of(&before);
            assert_eq!((before.len(), expected.len()), (2, 2), "falling asleep ends nothing");

            end(&mut world, body)?;
            let mut after = run(&mut world, 10);
            after.retain(|event| !matches!(event, Event::Wake(_)));
            assert!(after.len() == 2 && expected.iter().all(|end| after.contains(end)), "{way}, {steps}: {after:?}");
        }
    }
    Ok(())
}

#[test]
fn a_contact_begins_once_in_a_world_where_nothing_moves() {
    let mut world = weightless();
    floor(&mut world);
    add(&mut world, at(0.0, 0.51), square());
    assert_eq!(run(&mut world, 5).len(), 1);
}

#[test]
fn a_static_sensor_that_moves_off_a_sleeper_ends_its_overlap() -> Result<()> {
    let mut world = weightless();
    let sensor = add(&mut world, BodyDef::fixed(), square().sensor(true));
    add(&mut world, at(0.0, 0.0), disc());
    let ends = ends_of(&settle(&mut world));
    world.body_mut(sensor)?.set_position([9.0, 0.0])?;
    assert!(run(&mut world, 1).contains(&ends[0]));
    Ok(())
}

#[test]
fn a_hit_reports_where_and_how_fast() -> Result<()> {
    for (listening, threshold, heard) in [(true, 1.0, true), (false, 1.0, false), (true, 7.0, false)] {
        let mut world = World::new();
        tune(&mut world, |settings| settings.hit_speed = threshold);
        let slab = floor(&mut world);
        let ball = add(&mut world, at(2.0, 0.5 + 1.8), disc());
        world.shape_mut(shape_of(&world, ball))?.set_hit_events(listening)?;
        let events = run(&mut world, 90);
        let hits = Vec::from_iter(
            events.iter().filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None }),
        );
        assert_eq!(hits.len(), usize::from(heard));
        for hit in hits {
            assert_eq!(hit.shapes, [shape_of(&world, slab), shape_of(&world, ball)]);
            assert_near!(hit.speed, (2.0 * 10.0 * 1.8_f32).sqrt(), 0.2);
            assert_near!(hit.normal.y, 1.0, 1e-5);
            assert_near!(hit.point.x, 2.0, 1e-4);
            assert_near!(hit.point.y, 0.0, 0.06);
        }
    }
    Ok(())
}

#[test]
fn one_step_s_events_come_in_the_documented_order() -> Result<()> {
    let mut world = weightless();
    tune(&mut world, |settings| settings.time_to_sleep = 0.05);
    let mut row = (0..).map(|index| 10.0 * f64::from(index));
    let mut pair = |world: &mut World, apart: f64| {
        let y = row.next().unwrap();
        [0.0, apart].map(|x| add(world, at(x, y), disc().hit_events(true)))
    };
    // Created in the reverse of the order in which their events come.
    let [tired, hanging] = pair(&mut world, 5.0);
    let [struck, striker] = pair(&mut world, 5.0);
    let [_, leaving] = pair(&mut world, 1.0);
    let [_, destroyed] = pair(&mut world, 1.0);
    let joint =
        world.create_joint(JointDef::weld(world.ground(), hanging, [5.0, 0.0]).break_force(1.0).user_data(9))?;
    settle(&mut world);

    world.body_mut(striker)?.set_position([1.0, 10.0])?.set_velocity([-5.0, 0.0])?;
    world.body_mut(leaving)?.set_position([5.0, 20.0])?;
    world.destroy_body(destroyed)?;
    world.body_mut(hanging)?.apply_force([1000.0, 0.0])?;
    world.body_mut(tired)?.wake()?;
    world.step(0.1, 8)?;

    let events = Vec::from_iter(world.events());
    let from_edits = events.iter().position(|&event| event == Event::Wake(tired)).unwrap() + 1;
    assert_eq!(
        events[..from_edits].iter().filter(|event| matches!(event, Event::ContactEnd(..))).count(),
        1,
        "{events:?}"
    );
    let [Event::ContactEnd(..), Event::ContactBegin(..), wake, Event::Hit(_), broken, sleeps @ ..] =
        &events[from_edits..]
    else {
        panic!("{events:?}");
    };
    assert_eq!([*wake, *broken], [Event::Wake(struck), Event::JointBreak(joint, 9)]);
    assert!(sleeps[0] == Event::Sleep(tired) && sleeps.iter().all(|event| matches!(event, Event::Sleep(_))));
    Ok(())
}

#[test]
fn begins_come_in_the_order_of_their_shapes_wherever_those_are() {
    let mut world = World::new();
    let slab = floor(&mut world);
    let boxes =
        Vec::from_iter((0..40).map(|index| add(&mut world, at(f64::from(index * 17 % 40 * 2 - 40), 0.5), square())));
    let expected = boxes.iter().map(|&body| Event::ContactBegin(shape_of(&world, slab), shape_of(&world, body)));
    assert_eq!(Vec::from_iter(expected), run(&mut world, 1));
}

#[test]
fn events_stay_readable_while_the_world_is_edited() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let body = column(&mut world, 1)[0];
    let begins = run(&mut world, 1);
    world.destroy_body(body)?;
    assert_eq!(Vec::from_iter(world.events()), begins);
    assert_eq!(run(&mut world, 2), ends_of(&begins));
    Ok(())
}
