//! A step of no time.

use super::rig::*;

fn update(world: &mut World) -> Vec<Event> {
    world.update_contacts().unwrap();
    world.events().collect()
}

#[test]
fn a_body_that_is_dragged_about_a_paused_world_begins_and_ends_each_contact_once() {
    let mut world = World::new();
    let (_, floor) = add_floor(&mut world, |floor| floor);
    let (_, zone) = add(&mut world, fixed_at(9.0, 5.0), ball(1.0).sensor(true));
    let (body, shape) = add(&mut world, at(0.0, 5.0), cube());
    assert_replays(&mut world, |world| {
        let mut drag = |x, y| {
            world.body_mut(body).unwrap().set_position(place(x, y)).unwrap();
            update(world)
        };
        assert_eq!(drag(0.0, 0.4), [Event::ContactBegin(floor, shape)]);
        assert_eq!(drag(1.0, 0.4), []);
        assert_eq!(drag(9.0, 5.0), [Event::ContactEnd(floor, shape), Event::SensorBegin(zone, shape)]);
        assert_eq!(drag(0.0, 0.5), [Event::SensorEnd(zone, shape), Event::ContactBegin(floor, shape)]);
        assert_eq!(world.contacts().count(), 1);
        assert_eq!(run(&mut reloaded(world), 5), []);
        world.destroy_body(body).unwrap();
        assert_eq!(update(world), [Event::ContactEnd(floor, shape)]);
    });
}

#[test]
fn it_changes_no_pose_no_velocity_no_force_and_no_clock() {
    let mut world = World::new();
    add_floor(&mut world, |floor| floor);
    let (body, _) = add(&mut world, at(0.0, 0.3).velocity(v(1.0, -2.0)).angular_velocity(turn(3.0)), cube());
    world.create_character(CharacterDef::new(place(5.0, 3.0))).unwrap();
    world.body_mut(body).unwrap().apply_force(v(7.0, 0.0)).unwrap();
    let read = |world: &World| -> Vec<_> {
        world.bodies().map(|it| (it.pose(), it.velocity(), it.angular_velocity(), it.force(), it.is_awake())).collect()
    };
    let before = read(&world);
    (0..2).for_each(|_| drop(update(&mut world)));
    let settled = world.snapshot();
    (0..100).for_each(|_| drop(update(&mut world)));
    assert_eq!((read(&world), world.steps(), world.snapshot()), (before, 0, settled));
}

#[test]
fn a_pause_before_every_step_spoils_neither_a_bounce_nor_a_stack_nor_a_bullet() {
    let mut world = World::builder().sleep(false).build().unwrap();
    add_floor(&mut world, |floor| floor);
    add(&mut world, fixed_at(30.0, 5.0), block(0.1, 5.0));
    let (bouncer, _) = add(&mut world, at(-5.0, 2.5), ball(0.5).restitution(1.0));
    let (bullet, _) = add(&mut world, at(10.0, 0.1).velocity(v(200.0, 0.0)), ball(0.1));
    let stack = [0.5, 1.5, 2.5, 3.5].map(|y| add(&mut world, at(0.0, y), cube()).0);
    let mut unpaused = world.clone();
    for _ in 0..150 {
        update(&mut world);
        run(&mut world, 1);
    }
    run(&mut unpaused, 150);
    let position = |world: &World, body| world.body(body).unwrap().position();
    for (body, tolerance) in [(bouncer, 0.02), (stack[3], 0.002)] {
        assert_near((position(&world, body) - position(&unpaused, body)).length(), 0.0, tolerance);
    }
    assert!(position(&world, bullet).x < 30.0);
}

#[test]
fn a_paused_world_has_the_same_future_as_its_snapshot_on_other_workers() {
    let mut world = World::builder().workers(2).build().unwrap();
    add_floor(&mut world, |floor| floor);
    for index in 0..200 {
        add(&mut world, at((index % 40) as f32 * 1.3 - 25.0, 0.6 + (index / 40) as f32 * 1.1), cube());
    }
    for _ in 0..12 {
        update(&mut world);
        let mut other = reloaded(&world);
        assert_eq!(run(&mut world, 3), run(&mut other, 3));
        assert_eq!(world.diff(&other), []);
    }
}
