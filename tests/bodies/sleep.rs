//! What wakes a sleeper, and what does not.

use talux::{BodyDef, BodyId, BodyType, Error, Event, Filter, Geometry, JointDef, Motor, Result, ShapeDef, World};

use crate::common::*;

type Change = fn(&mut World, BodyId) -> Result<()>;

const WAYS_TO_LOSE_A_FLOOR: [(&str, Change); 8] = [
    ("destroy the body", |world, floor| world.destroy_body(floor)),
    ("destroy the shape", |world, floor| world.destroy_shape(shape_of(world, floor))),
    ("move", |world, floor| world.body_mut(floor)?.set_position([0.0, -100.0]).map(drop)),
    ("shrink", |world, floor| {
        let speck = Geometry::circle(0.1)?.translated([20.0, 0.0])?;
        world.shape_mut(shape_of(world, floor))?.set_geometry(speck).map(drop)
    }),
    ("mask", |world, floor| world.shape_mut(shape_of(world, floor))?.set_filter(Filter::default().mask(0)).map(drop)),
    ("sense", |world, floor| world.shape_mut(shape_of(world, floor))?.set_sensor(true).map(drop)),
    ("disable", |world, floor| world.body_mut(floor)?.set_enabled(false).map(drop)),
    ("let fall", |world, floor| world.body_mut(floor)?.set_body_type(BodyType::Dynamic).map(drop)),
];

#[test]
fn sleepers_fall_when_their_support_goes_away() -> Result<()> {
    for (way, lose) in WAYS_TO_LOSE_A_FLOOR {
        for kind in [BodyType::Static, BodyType::Kinematic] {
            for start in ["fell asleep", "created asleep", "put to sleep"] {
                let mut world = World::new();
                let slab = add(&mut world, BodyDef::new(kind).position([0.0, -0.5]), Geometry::rectangle(50.0, 0.5)?);
                let heights = [0.5, 1.5, 2.5];
                let boxes = heights.map(|y| add(&mut world, at(0.0, y).asleep(start == "created asleep"), square()));
                if start == "put to sleep" {
                    boxes.iter().try_for_each(|&body| world.body_mut(body)?.sleep().map(drop))?;
                }
                settle(&mut world);
                lose(&mut world, slab)?;
                run(&mut world, 60);
                for (body, height) in boxes.into_iter().zip(heights) {
                    assert_near!(height - y(&world, body), 5.0, 0.2, "{way}, {kind:?}, {start}");
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_body_that_has_long_been_still_does_not_sleep_in_mid_air() -> Result<()> {
    for phase in 0..8 {
        let mut world = World::builder().sleep(false).build()?;
        let slab = floor(&mut world);
        let body = column(&mut world, 1)[0];
        run(&mut world, 60 + phase);
        tune(&mut world, |settings| settings.sleep = true);
        world.destroy_body(slab)?;
        (0..200).try_for_each(|_| world.step(0.001, 1))?;
        assert_near!(vy(&world, body), -2.0, 0.01);
    }
    Ok(())
}

#[test]
fn new_gravity_wakes_and_the_same_gravity_does_not() -> Result<()> {
    let mut world = weightless();
    floor(&mut world);
    let ball = add(&mut world, at(0.0, 3.0), disc());
    settle(&mut world);
    for _ in 0..120 {
        world.set_gravity([0.0, -10.0])?;
        run(&mut world, 1);
    }
    assert_near!(y(&world, ball), 0.5, 0.002);
    assert!(!is_awake(&world, ball));
    Ok(())
}

#[test]
fn a_static_box_that_appears_in_a_sleeper_pushes_it_out() -> Result<()> {
    let start = |def: BodyDef| {
        let mut world = weightless();
        let ball = add(&mut world, at(0.0, 0.0), disc());
        settle(&mut world);
        let block = add(&mut world, def, square());
        (world, ball, block)
    };
    let inside = BodyDef::fixed().position([-0.8, 0.0]);
    let ways: [(BodyDef, Change); 3] = [
        (inside, |_, _| Ok(())),
        (inside.enabled(false), |world, block| world.body_mut(block)?.set_enabled(true).map(drop)),
        (inside.position([9.0, 9.0]), |world, block| world.body_mut(block)?.set_position([-0.8, 0.0]).map(drop)),
    ];
    for (def, appear) in ways {
        let (mut world, ball, block) = start(def);
        appear(&mut world, block)?;
        let begin = Event::ContactBegin(shape_of(&world, block), shape_of(&world, ball));
        assert_eq!(run(&mut world, 2), [Event::Wake(ball), begin]);
        run(&mut world, 60);
        assert_near!(x(&world, ball), 0.2, 0.01);
    }
    Ok(())
}

#[test]
fn a_masked_body_flies_through_a_sleeper_unnoticed() -> Result<()> {
    let mut world = weightless();
    let sleeper = add(&mut world, at(0.0, 0.0), square());
    settle(&mut world);
    let pose = world.body(sleeper)?.pose();
    let ghost =
        add(&mut world, at(-3.0, 0.0).velocity([6.0, 0.0]).bullet(true), disc().filter(Filter::default().mask(0)));
    assert_eq!(run(&mut world, 60), []);
    assert_eq!(world.body(sleeper)?.pose(), pose);
    assert_near!(x(&world, ghost), 3.0, 1e-4);
    Ok(())
}

#[test]
fn a_sleeping_ball_follows_the_kinematic_body_that_it_hangs_from() -> Result<()> {
    let moves: [Change; 2] = [
        |world, hook| world.body_mut(hook)?.set_velocity([0.0, 1.0]).map(drop),
        |world, hook| world.body_mut(hook)?.set_position([0.0, 1.0]).map(drop),
    ];
    for start_to_move in moves {
        let mut world = World::new();
        let hook = world.create_body(BodyDef::kinematic())?;
        let ball = add(&mut world, at(0.0, -2.0), disc());
        world.create_joint(JointDef::revolute(hook, ball, [0.0, 0.0]))?;
        settle(&mut world);
        start_to_move(&mut world, hook)?;
        run(&mut world, 60);
        assert_near!(y(&world, ball), -1.0, 0.01);
    }
    Ok(())
}

#[test]
fn edits_that_change_nothing_wake_nothing() -> Result<()> {
    let mut world = World::new();
    let slab = floor(&mut world);
    let boxes = column(&mut world, 2);
    settle(&mut world);
    let hash = world.hash();
    for id in [slab, boxes[0]] {
        let (pose, kind) = (world.body(id)?.pose(), world.body(id)?.body_type());
        let mut body = world.body_mut(id)?;
        body.set_pose(pose)?.set_target_pose(pose, DT)?.set_velocity([0.0, 0.0])?.set_body_type(kind)?;
        body.set_enabled(true)?.set_gravity_scale(1.0)?.set_mass_data(None)?.sleep()?;
        body.apply_force([0.0, 0.0])?.apply_impulse([0.0, 0.0])?;
        let mut shape = world.shape_mut(shape_of(&world, id))?;
        let (geometry, material, filter) = (shape.get().geometry(), shape.get().material(), shape.get().filter());
        shape.set_geometry(geometry)?.set_material(material)?.set_filter(filter)?.set_sensor(false)?;
    }
    world.set_settings(world.settings())?;
    assert_eq!(world.hash(), hash);
    world.body_mut(boxes[0])?.set_user_data(5)?.set_bullet(true)?;
    assert_eq!(run(&mut world, 1), []);
    Ok(())
}

#[test]
fn a_body_that_may_not_sleep_keeps_its_island_awake() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let boxes = column(&mut world, 2);
    let apart = add(&mut world, at(5.0, 0.5), square());
    settle(&mut world);
    world.body_mut(boxes[1])?.set_can_sleep(false)?;
    run(&mut world, 120);
    assert!(is_awake(&world, boxes[0]) && !is_awake(&world, apart));
    assert!(matches!(world.body_mut(boxes[0])?.sleep(), Err(Error::Invalid(_))));
    world.body_mut(boxes[1])?.set_can_sleep(true)?;
    settle(&mut world);
    Ok(())
}

#[test]
fn a_body_sleeps_after_the_set_time_under_its_own_speed() -> Result<()> {
    let mut world = weightless();
    tune(&mut world, |settings| settings.time_to_sleep = 1.0);
    let [drowsy, alert] = [0.0, 5.0].map(|y| add(&mut world, at(0.0, y).velocity([0.2, 0.0]), disc()));
    world.body_mut(drowsy)?.set_sleep_speed(0.3)?;
    run(&mut world, 120);
    assert!(!is_awake(&world, drowsy) && is_awake(&world, alert));
    assert_near!(x(&world, drowsy), 0.2, 0.015);
    Ok(())
}

#[test]
fn sleep_and_wake_act_on_a_whole_island() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let boxes = column(&mut world, 2);
    run(&mut world, 5);
    world.body_mut(boxes[0])?.sleep()?;
    assert_eq!(run(&mut world, 1), [Event::Sleep(boxes[0]), Event::Sleep(boxes[1])]);
    world.body_mut(boxes[1])?.wake()?;
    assert_eq!(run(&mut world, 1), [Event::Wake(boxes[0]), Event::Wake(boxes[1])]);
    Ok(())
}

#[test]
fn a_body_that_is_teleported_and_put_to_sleep_leaves_its_old_island_awake() -> Result<()> {
    let mut world = World::new();
    floor(&mut world);
    let boxes = column(&mut world, 2);
    settle(&mut world);
    world.body_mut(boxes[0])?.set_position([9.0, 9.0])?.sleep()?;
    assert_eq!(world.body(boxes[0])?.contacts().count(), 0);
    settle(&mut world);
    assert_eq!(y(&world, boxes[0]), 9.0);
    assert_near!(y(&world, boxes[1]), 0.5, 0.002);
    Ok(())
}

#[test]
fn turning_sleep_off_wakes_nobody_and_lets_nobody_sleep() -> Result<()> {
    let mut world = weightless();
    let [left, woken] = [0.0, 5.0].map(|x| add(&mut world, at(x, 0.0), disc()));
    settle(&mut world);
    tune(&mut world, |settings| settings.sleep = false);
    world.body_mut(woken)?.wake()?;
    assert_eq!(run(&mut world, 120), [Event::Wake(woken)]);
    assert!(!is_awake(&world, left));
    Ok(())
}

#[test]
fn what_is_driven_stays_awake_however_slowly_it_goes() -> Result<()> {
    let mut world = World::new();
    let belt = ShapeDef::new(Geometry::rectangle(5.0, 0.5)?).conveyor_speed(0.01);
    add(&mut world, BodyDef::fixed().position([0.0, -0.5]), belt);
    let (parcel, hand) = (add(&mut world, at(0.0, 0.5), square()), add(&mut world, at(0.0, 9.0), square()));
    world.create_joint(JointDef::revolute(world.ground(), hand, [0.0, 9.0]).motor(Motor::new(0.005, 10.0)))?;
    run(&mut world, 360);
    assert_near!(x(&world, parcel), 0.06, 0.002);
    assert_near!(world.body(hand)?.angle(), 0.03, 0.001);
    Ok(())
}

#[test]
fn a_slow_swing_does_not_freeze_at_its_top() -> Result<()> {
    let mut world = World::new();
    let bob = add(&mut world, at(0.1, -22.5), disc());
    world.create_joint(JointDef::revolute(world.ground(), bob, [0.0, 0.0]))?;
    // Half of its period, which is 2π √(22.5 / 10) seconds.
    run(&mut world, 283);
    assert_near!(x(&world, bob), -0.1, 0.005);
    Ok(())
}
