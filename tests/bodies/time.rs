//! Uneven steps, steps that move nothing, and equal steps under uneven frames.

use talux::{BodyDef, FixedStep, Geometry, JointDef, Pose, Result, World};

use crate::common::*;

#[test]
fn a_column_stands_under_an_uneven_time_step() -> Result<()> {
    let mut world = World::builder().sleep(false).build()?;
    floor(&mut world);
    let top = column(&mut world, 5)[4];
    for dt in [1.0 / 30.0, 1.0 / 240.0, 1.0 / 60.0, 1e-6].into_iter().cycle().take(600) {
        world.step(dt, 4)?;
        assert_near!(y(&world, top), 4.5, 0.05);
    }
    Ok(())
}

#[test]
fn stabilize_loads_the_contacts_and_moves_nothing() -> Result<()> {
    let mut world = World::new();
    let slab = floor(&mut world);
    let boxes = column(&mut world, 5);
    let poses = |world: &World| Vec::from_iter(world.bodies().map(|body| body.pose()));
    let before = poses(&world);
    world.stabilize(DT, 4)?;
    assert_eq!(world.events().count(), 5);
    (0..60).try_for_each(|_| world.stabilize(DT, 4))?;
    assert_eq!(poses(&world), before);
    assert_near!(world.body(slab)?.contacts().next().unwrap().force().y, 50.0, 0.1);
    assert_near!(vy(&world, boxes[4]), 0.0, 1e-3);
    assert!(is_awake(&world, boxes[4]));
    Ok(())
}

#[test]
fn stabilize_shares_momentum_through_a_joint() -> Result<()> {
    let mut world = weightless();
    let light = add(&mut world, at(0.0, 0.0).velocity([4.0, 0.0]), square());
    let heavy = add(&mut world, at(2.0, 0.0), square().density(3.0));
    world.create_joint(JointDef::weld(light, heavy, [1.0, 0.0]))?;
    world.stabilize(DT, 4)?;
    assert_eq!((x(&world, light), x(&world, heavy)), (0.0, 2.0));
    assert_near!(vx(&world, light), 1.0, 1e-3);
    assert_near!(vx(&world, heavy), 1.0, 1e-3);
    Ok(())
}

#[test]
fn the_frame_rate_changes_no_bit() -> Result<()> {
    let [mut direct, mut paced] = [(); 2].map(|()| {
        let mut world = World::new();
        floor(&mut world);
        add(&mut world, at(0.0, 3.0).rotation(0.4), square());
        world
    });
    let (mut clock, frames) = (FixedStep::new(DT, 4)?, [0.003, 0.05, 0.0, 0.0211, 0.007]);
    let steps =
        frames.into_iter().cycle().take(100).map(|frame| clock.advance(&mut paced, frame)).sum::<Result<u32>>()?;
    assert_eq!(steps, (20.0 * frames.iter().sum::<f32>() / DT) as u32);
    run(&mut direct, steps as usize);
    assert_eq!(paced.hash(), direct.hash());
    Ok(())
}

#[test]
fn time_past_the_cap_is_dropped() -> Result<()> {
    let (mut world, mut clock) = (World::new(), FixedStep::new(0.25, 4)?.max_steps(3)?);
    assert_eq!(clock.advance(&mut world, 100.125)?, 3);
    assert_eq!((clock.advance(&mut world, 0.0)?, clock.fraction()), (0, 0.5));
    assert_eq!(clock.advance(&mut world, f32::MAX)?, 3);
    assert!([f32::NAN, -1.0, f32::INFINITY].into_iter().all(|elapsed| clock.add_time(elapsed).is_err()));
    assert!(clock.max_steps(0).is_err());
    Ok(())
}

#[test]
fn drawn_poses_follow_the_true_path_one_step_behind() -> Result<()> {
    let mut world = weightless();
    // Its origin circles its centre of mass, which a straight line between two origins would cut.
    let def = at(-3.0, 0.0).velocity([2.0, 0.0]).angular_velocity(20.0);
    let body = add(&mut world, def, Geometry::circle(0.5)?.translated([3.0, 0.0])?);
    let mut clock = FixedStep::new(DT, 4)?;
    clock.advance(&mut world, DT)?;
    let mut time = 0.0;
    for frame in [0.004, 0.011, 0.04].into_iter().cycle().take(30) {
        time += frame;
        clock.advance(&mut world, frame)?;
        let expected = Pose::new([f64::from(2.0 * time), 0.0], 20.0 * time).to_world([-3.0, 0.0]);
        assert_near!((clock.pose(world.body(body)?).position - expected).length(), 0.0, 1e-3);
    }
    Ok(())
}

#[test]
fn new_teleported_and_resting_bodies_are_drawn_where_they_are() -> Result<()> {
    let mut world = World::new();
    let [jumper, doomed] = [0.0, 5.0].map(|x| add(&mut world, at(x, 0.0), disc()));
    let still = add(&mut world, BodyDef::fixed().position([9.0, 0.0]), disc());
    let mut clock = FixedStep::new(DT, 4)?;
    clock.advance(&mut world, 2.5 * DT)?;
    assert!(clock.pose(world.body(jumper)?).position.y > y(&world, jumper));
    world.body_mut(jumper)?.set_position([50.0, 0.0])?;
    world.destroy_body(doomed)?;
    let heir = add(&mut world, at(-5.0, 0.0), disc());
    for id in [jumper, heir, still] {
        assert_eq!(clock.pose(world.body(id)?), world.body(id)?.pose());
    }
    Ok(())
}
