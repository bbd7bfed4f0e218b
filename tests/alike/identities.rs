//! Bodies and user data in events.

use std::collections::BTreeMap;

use super::rig::*;

type Known = (ShapeId, BodyId, u64, u64);

fn known(it: Identity) -> Known {
    (it.shape, it.body, it.shape_user_data, it.body_user_data)
}

/// The identities of the first event that is `wanted`.
#[track_caller]
fn find(world: &World, wanted: impl Fn(&Event) -> bool) -> [Known; 2] {
    world.events_with_identities().find(|(event, _)| wanted(event)).expect("there is such an event").1.map(known)
}

/// Adds a shape whose user data is one more than its body's.
fn add_tagged(world: &mut World, body: BodyDef, shape: ShapeDef, tag: u64) -> Known {
    let (body, shape) = add(world, body.user_data(tag), shape.user_data(tag + 1));
    (shape, body, tag + 1, tag)
}

#[test]
fn the_events_of_a_shape_know_it_after_it_has_gone_and_its_slot_is_used_again() {
    let destroyers: [fn(&mut World, Known); 3] = [
        |world, (shape, ..)| world.destroy_shape(shape).unwrap(),
        |world, (_, body, ..)| world.destroy_body(body).unwrap(),
        |world, _| world.clear().unwrap(),
    ];
    for destroy in destroyers {
        let mut world = World::new();
        let floor = add_tagged(&mut world, fixed_at(0.0, -1.0), block(50.0, 1.0), 10);
        let cube = add_tagged(&mut world, at(0.0, 0.5), cube(), 20);
        run(&mut world, 1);
        destroy(&mut world, cube);
        for tag in [30, 40] {
            let (_, passing, ..) = add_tagged(&mut world, at(0.0, 9.0), ball(0.5), tag);
            world.destroy_body(passing).unwrap();
        }
        let heir = add_tagged(&mut world, at(0.0, 9.0), ball(0.5), 50);
        for mut world in [reloaded(&world), world.clone(), world] {
            assert_eq!(find(&world, |event| matches!(event, Event::ContactBegin(..))), [floor, cube]);
            run(&mut world, 1);
            world.destroy_body(heir.1).unwrap();
            for world in [&world, &reloaded(&world)] {
                assert_eq!(find(world, |event| matches!(event, Event::ContactEnd(..))), [floor, cube]);
            }
        }
    }
}

#[test]
fn every_event_of_a_world_that_keeps_changing_has_the_identities_that_were_given() {
    let mut world = World::new();
    let floor = add_tagged(&mut world, fixed_at(0.0, -1.0), block(50.0, 1.0).hit_events(true), 2);
    let zone = add_tagged(&mut world, fixed_at(0.0, 0.0), block(9.0, 1.0).sensor(true), 4);
    let mut given = BTreeMap::from([floor, zone].map(|it| (it.0, it)));
    let (mut living, mut of_the_dead) = (Vec::new(), 0);
    for step in 0..120_u64 {
        let body = at((step % 5) as f32, 0.6).velocity(v(0.0, -4.0));
        living.push(add_tagged(&mut world, body, ball(0.5), 10 + 2 * step));
        given.extend(living.last().map(|&it| (it.0, it)));
        run(&mut world, 1);
        if living.len() > 4 {
            world.destroy_body(living.swap_remove(step as usize * 7 % 5).1).unwrap();
        }
        for (event, identities) in world.events_with_identities() {
            let shapes = match event {
                Event::ContactBegin(a, b) | Event::ContactEnd(a, b) => [a, b],
                Event::SensorBegin(a, b) | Event::SensorEnd(a, b) => [a, b],
                Event::Hit(hit) => hit.shapes,
                _ => continue,
            };
            assert_eq!(identities.map(known), shapes.map(|shape| given[&shape]));
            of_the_dead += shapes.iter().filter(|&&shape| !world.contains_shape(shape)).count();
        }
    }
    assert!(of_the_dead > 100);
}

#[test]
fn a_break_a_sleep_and_a_wake_know_their_bodies_after_those_have_gone() {
    let mut world = World::new();
    let (_, post, ..) = add_tagged(&mut world, fixed_at(0.0, 5.0), ball(0.1), 10);
    let (_, load, ..) = add_tagged(&mut world, at(0.0, 0.0), cube(), 20);
    let (_, sleeper, ..) = add_tagged(&mut world, at(9.0, 0.0), cube(), 30);
    world.create_joint(hinge(post, load, place(0.0, 5.0)).break_force(1.0)).unwrap();
    world.body_mut(sleeper).unwrap().sleep().unwrap().wake().unwrap();
    run(&mut world, 1);
    [post, load, sleeper].into_iter().for_each(|body| world.destroy_body(body).unwrap());
    let body = |body, tag| (ShapeId::NULL, body, 0, tag);
    for world in [&world, &reloaded(&world)] {
        assert_eq!(find(world, |event| matches!(event, Event::JointBreak(..))), [body(post, 10), body(load, 20)]);
        for event in [Event::Sleep(sleeper), Event::Wake(sleeper)] {
            assert_eq!(find(world, |other| *other == event), [body(sleeper, 30), known(Identity::default())]);
        }
    }
}

#[test]
fn the_end_of_a_characters_contact_knows_the_floor_that_was_destroyed() {
    let mut world = World::new();
    let floor = add_tagged(&mut world, fixed_at(0.0, -1.0), block(50.0, 1.0), 10);
    world.create_character(CharacterDef::new(place(0.0, 0.0)).user_data(7)).unwrap();
    run(&mut world, 5);
    world.destroy_body(floor.1).unwrap();
    run(&mut world, 1);
    let [ground, character] = find(&world, |event| matches!(event, Event::ContactEnd(..)));
    assert_eq!((ground, character.2, character.3), (floor, 7, 7));
}

#[test]
fn what_is_remembered_changes_no_hash_and_is_forgotten_with_its_events() {
    let [mut one, mut other] = [1, 100].map(|tag| {
        let mut world = World::new();
        add_floor(&mut world, |floor| floor);
        let (_, body, ..) = add_tagged(&mut world, at(0.0, 0.5), cube(), tag);
        run(&mut world, 1);
        world.body_mut(body).unwrap().sleep().unwrap();
        world.destroy_body(body).unwrap();
        run(&mut world, 1);
        world
    });
    assert!(one.hash() == other.hash() && one.snapshot() != other.snapshot());
    [&mut one, &mut other].into_iter().for_each(|world| drop(run(world, 1)));
    assert_eq!(one.snapshot(), other.snapshot());
}
