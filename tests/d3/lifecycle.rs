//! Sleep and events, as things come and go.

use std::collections::HashSet;

use talux::d3::*;

use crate::rig::*;
use crate::tour;

fn shape_of(world: &World, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shapes().next().unwrap()
}

const REMOVALS: [fn(&mut World, BodyId) -> Result<()>; 6] = [
    |world, body| world.destroy_body(body),
    |world, body| world.destroy_shape(shape_of(world, body)),
    |world, body| world.body_mut(body)?.set_position([500.0, 0.0, 0.0]).map(drop),
    |world, body| world.body_mut(body)?.set_enabled(false).map(drop),
    |world, body| world.shape_mut(shape_of(world, body))?.set_filter(Filter::default().mask(0)).map(drop),
    |world, body| world.shape_mut(shape_of(world, body))?.set_geometry(Geometry::sphere(0.1)?).map(drop),
];

#[test]
fn sleepers_fall_and_their_contact_ends_however_their_support_goes() {
    for remove in REMOVALS {
        let mut world = World::new();
        let floor = add_floor(&mut world, 0.6);
        let boxes = [0.5, 1.5, 2.5].map(|y| add(&mut world, at(5.0, y, 0.0), cube()));
        let pair = world.shapes().map(|shape| shape.id()).take(2).collect::<HashSet<_>>();
        run(&mut world, 120);
        assert!(boxes.iter().all(|&body| !world.body(body).unwrap().is_awake()));
        remove(&mut world, floor).unwrap();
        run(&mut world, 1);
        let ends = world.events().filter(|event| matches!(*event, Event::ContactEnd(a, b) if pair == [a, b].into()));
        assert_eq!(ends.count(), 1);
        run(&mut world, 59);
        assert_near(position(&world, boxes[2]).y, -2.5, 0.2);
    }
}

#[test]
fn only_a_real_change_of_gravity_wakes() {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0, 0.0), ball(0.5));
    for _ in 0..60 {
        world.set_gravity(Vec3::ZERO).unwrap();
        run(&mut world, 1);
    }
    assert!(!world.body(body).unwrap().is_awake());
    world.set_gravity([0.0, 0.0, 10.0]).unwrap();
    run(&mut world, 60);
    assert_near(position(&world, body).z, 5.0, 0.2);
}

#[test]
fn a_sleeper_ignores_a_masked_body_and_is_pushed_out_of_a_new_static_one() {
    let mut world = weightless();
    let sleeper = add(&mut world, at(0.0, 0.0, 0.0).asleep(true), ball(0.5));
    add(&mut world, at(-2.0, 0.0, 0.0).velocity([9.0, 0.0, 0.0]), cube().filter(Filter::default().mask(0)));
    for _ in 0..30 {
        run(&mut world, 1);
        assert_eq!((world.events().count(), position(&world, sleeper)), (0, Vec3::ZERO));
    }
    add(&mut world, BodyDef::fixed().position([0.0, -0.8, 0.0]), cube());
    run(&mut world, 1);
    assert_eq!(world.events().filter(|event| matches!(event, Event::ContactBegin(..))).count(), 1);
    run(&mut world, 30);
    assert!(position(&world, sleeper).y > 0.19);
}

#[test]
fn a_hit_tells_its_speed_and_its_whole_impulse() {
    for height in [0.5, 2.0, 5.0, 10.0] {
        let mut world = floored(0.6);
        let body = add(&mut world, at(0.0, 0.5 + height, 0.0), cube().hit_events(true));
        let found = (0..120).find_map(|_| {
            let before = velocity(&world, body).y;
            run(&mut world, 1);
            let hit = world.events().find_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })?;
            Some((hit, velocity(&world, body).y - before + 10.0 * DT))
        });
        let (hit, change) = found.unwrap();
        assert_near(hit.speed, (20.0 * height as f32).sqrt(), 0.35);
        assert_near(hit.normal_impulse, change, 0.02 * change);
    }
}

#[test]
fn through_any_edits_begins_and_ends_pair_up_and_all_stays_finite() {
    for seed in 0..12 {
        let (mut world, mut open) = (World::new(), HashSet::new());
        tour::build(&mut world).unwrap();
        for step in 0..=500 {
            let seen: Vec<_> = world.events().collect();
            if step == 500 { world.clear() } else { tour::edit(&mut world, seed) }.unwrap();
            // An edit that stabilizes the world has events of its own.
            let stabilized: Vec<_> = world.events().filter(|_| !world.events().eq(seen.iter().copied())).collect();
            run(&mut world, 1);
            for event in stabilized.into_iter().chain(world.events()) {
                match event {
                    Event::ContactBegin(a, b) => assert!(open.insert([a, b])),
                    Event::ContactEnd(a, b) => assert!(open.remove(&[a, b])),
                    _ => {}
                }
            }
            let is_dynamic = |body| world.body(body).unwrap().body_type() == BodyType::Dynamic;
            let mut touching: HashSet<_> = world.contacts().map(|contact| contact.shapes()).collect();
            for character in world.characters() {
                let unsolved = character.contacts().filter(|contact| !is_dynamic(contact.body));
                touching.extend(unsolved.map(|contact| [contact.shape, character.shape()]));
            }
            assert_eq!(open.symmetric_difference(&touching).next(), None, "seed {seed}, step {step}");
            assert!(energy(&world).is_finite());
        }
        assert!(open.is_empty());
    }
}

#[test]
fn static_tiles_make_no_pairs_and_a_body_of_many_parts_makes_none_with_itself() {
    let mut world = World::new();
    let raft = world.create_body(at(0.0, 50.0, 0.0)).unwrap();
    for tile in 0..2500 {
        let [x, z] = [tile % 50, tile / 50].map(|at| at as f32);
        add(&mut world, BodyDef::fixed().position(Vec3::new(x, -0.5, z)), cube());
        world.create_shape(raft, Geometry::sphere(0.7).unwrap().translated([x, 0.0, z]).unwrap()).unwrap();
    }
    add(&mut world, at(20.0, 0.3, 20.0), ball(0.3));
    run(&mut world, 5);
    assert_eq!(world.counters().contacts, 1);
    assert!(world.counters().candidate_pairs < 20);
}
