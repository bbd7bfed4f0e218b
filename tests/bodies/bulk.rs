//! Many bodies in one call, columns, and `clear`.

use std::collections::BTreeSet;

use talux::{BodyDef, BodyId, Error, Event, Geometry, JointDef, Pose, QueryFilter, Result, Rotation, Velocity, World};

use crate::common::*;

/// Boxes on a floor, whose centres of mass are off their origins.
fn yard(world: &mut World, count: u32) -> Vec<BodyId> {
    floor(world);
    let geometry = Geometry::rectangle(0.5, 0.5).unwrap().translated([0.1, 0.3]).unwrap();
    let place = |index: u32| at(f64::from(index % 20) * 2.0, 0.3 + f64::from(index / 20) * 1.1).rotation(0.01);
    (0..count).map(|index| add(world, place(index), geometry)).collect()
}

#[test]
fn pushing_back_what_was_pulled_changes_nothing() -> Result<()> {
    let (mut world, mut untouched) = (World::new(), World::new());
    let ids = yard(&mut world, 40);
    yard(&mut untouched, 40);
    let (mut poses, mut velocities) = ([Pose::default(); 40], [Velocity::default(); 40]);
    for _ in 0..120 {
        assert_eq!(world.read_poses(&ids, &mut poses)? + world.read_velocities(&ids, &mut velocities)?, 0);
        assert_eq!(world.write_poses(&ids, &poses)? + world.write_velocities(&ids, &velocities)?, 0);
        assert_eq!(world.hash(), untouched.hash());
        assert_eq!(run(&mut world, 1), run(&mut untouched, 1));
    }
    assert_eq!(world.counters().awake_bodies, 0);
    Ok(())
}

#[test]
fn bulk_writes_do_what_single_ones_do() -> Result<()> {
    for (steps, count) in [(5, 2), (5, 80), (150, 2), (150, 80)] {
        let (mut bulk, mut single) = (World::new(), World::new());
        let ids = &yard(&mut bulk, 80)[..count];
        yard(&mut single, 80);
        assert_eq!(run(&mut bulk, steps), run(&mut single, steps));

        let poses = Vec::from_iter(ids.iter().map(|&id| Pose::new([x(&bulk, id) - 45.0, y(&bulk, id) + 0.2], 0.1)));
        bulk.write_poses(ids, &poses)?;
        let mut found = Vec::new();
        for (&id, &pose) in ids.iter().zip(&poses) {
            single.body_mut(id)?.set_pose(pose)?;
            bulk.overlap_point(pose.position, QueryFilter::new(), &mut found)?;
            assert!(found.contains(&shape_of(&bulk, id)), "a query sees the new pose at once");
        }
        assert_eq!(run(&mut bulk, 10), run(&mut single, 10));

        bulk.write_velocities(ids, &vec![Velocity::new([1.0, 2.0], 3.0); count])?;
        ids.iter()
            .try_for_each(|&id| single.body_mut(id)?.set_velocity([1.0, 2.0])?.set_angular_velocity(3.0).map(drop))?;
        assert_eq!(run(&mut bulk, 10), run(&mut single, 10));

        bulk.write_target_poses(ids, &poses, DT)?;
        ids.iter().zip(poses).try_for_each(|(&id, pose)| single.body_mut(id)?.set_target_pose(pose, DT).map(drop))?;
        assert_eq!(run(&mut bulk, 10), run(&mut single, 10));
        assert_eq!(bulk.hash(), single.hash());
    }
    Ok(())
}

#[test]
fn bulk_poses_and_targets_among_sleepers_platforms_and_stale_ids_do_what_single_ones_do() -> Result<()> {
    let build = || -> Result<_> {
        let mut world = World::new();
        let sleepers = yard(&mut world, 4);
        let platform = add(&mut world, BodyDef::kinematic().position([-20.0, 5.0]), disc());
        add(&mut world, at(-20.0, 6.0), disc());
        settle(&mut world);
        let [a, b, c, gone] = [0.0, 2.0, 4.0, 6.0].map(|x| add(&mut world, at(x, 20.0), disc()));
        run(&mut world, 1);
        world.destroy_body(gone)?;
        assert!(!is_awake(&world, sleepers[0]) && is_awake(&world, a));
        let ids = [a, sleepers[0], b, gone, platform, world.ground(), c, a, sleepers[0], platform];
        Ok((world, ids))
    };
    let ((mut bulk, ids), (mut single, _)) = (build()?, build()?);
    let poses = Vec::from_iter((0..10).map(|index| Pose::new([3.0 * f64::from(index), 9.0], 0.2)));
    assert_eq!(bulk.write_poses(&ids, &poses)?, 2);
    for (id, pose) in ids.into_iter().zip(poses) {
        if single.contains_body(id) && id != single.ground() {
            single.body_mut(id)?.set_pose(pose)?;
        }
    }
    assert_eq!(bulk.hash(), single.hash());
    assert_eq!(run(&mut bulk, 10), run(&mut single, 10));
    assert_eq!(bulk.hash(), single.hash());

    // The shorter step asks for more than the cap on speed.
    for dt in [1.0, 1e-3] {
        let ((mut bulk, ids), (mut single, _)) = (build()?, build()?);
        let targets = Vec::from_iter((0..10).map(|index| Pose::new([3.0 * f64::from(index), 9.0], 0.2)));
        assert_eq!(bulk.write_target_poses(&ids, &targets, dt)?, 2);
        for (id, target) in ids.into_iter().zip(targets) {
            if single.contains_body(id) && id != single.ground() {
                single.body_mut(id)?.set_target_pose(target, dt)?;
            }
        }
        assert_eq!(bulk.hash(), single.hash());
    }
    Ok(())
}

#[test]
fn stale_ids_are_skipped_and_counted() -> Result<()> {
    let mut world = World::new();
    let [gone, live] = [1.0, 2.0].map(|x| add(&mut world, at(x, 0.0), disc()));
    world.destroy_body(gone)?;
    let heir = add(&mut world, at(7.0, 0.0), disc());
    let (ids, junk) = ([gone, live, BodyId::NULL, BodyId::from_bits(u64::MAX)], Pose::new([f64::INFINITY; 2], 0.0));
    let mut poses = [junk; 4];
    assert_eq!(world.read_poses(&ids, &mut poses)?, 3);
    assert_eq!(poses, [junk, Pose::new([2.0, 0.0], 0.0), junk, junk]);
    poses[1].position.x = 3.0;
    assert_eq!(world.write_poses(&ids, &poses)?, 3);
    assert_eq!((x(&world, live), x(&world, heir)), (3.0, 7.0));
    assert_eq!(world.write_poses(&[world.ground()], &poses[1..2])?, 1);
    assert_eq!(x(&world, world.ground()), 0.0);
    Ok(())
}

#[test]
fn one_bad_value_refuses_a_whole_bulk_write() {
    let mut world = World::new();
    let (ids, hash) = (yard(&mut world, 2), world.hash());
    let poses = [Pose::new([5.0, 5.0], 0.0), Pose::new([0.0, 0.0], f32::NAN)];
    assert!(matches!(world.write_poses(&ids, &poses), Err(Error::OutOfRange { .. })));
    assert!(matches!(world.write_poses(&ids, &poses[..1]), Err(Error::Invalid(_))));
    assert!(matches!(world.read_poses(&ids, &mut []), Err(Error::Invalid(_))));
    assert_eq!(world.hash(), hash);
}

#[test]
fn the_moved_list_keeps_a_mirror_up_to_date() -> Result<()> {
    let mut world = World::new();
    let ids = yard(&mut world, 40);
    add(&mut world, at(0.0, 30.0), disc());
    let mut mirror = Vec::from_iter(world.bodies().map(|body| (body.id(), body.pose())));
    let mut was_alone = false;
    for _ in 0..200 {
        run(&mut world, 1);
        let moved = BTreeSet::from_iter(world.moved_bodies());
        assert_eq!(moved.len(), world.moved_bodies().count());
        for (id, pose) in &mut mirror {
            let now = world.body(*id)?.pose();
            assert!(std::mem::replace(pose, now) == now || moved.contains(id));
        }
        was_alone |= moved.len() == 1;
    }
    assert!(was_alone && !is_awake(&world, ids[10]), "for a while only the ball moves");
    Ok(())
}

#[test]
fn columns_line_up_with_their_ids() -> Result<()> {
    let mut world = World::new();
    let ids = yard(&mut world, 40);
    settle(&mut world);
    world.create_joint(JointDef::revolute(world.ground(), ids[25], [10.0, 9.0]))?;
    world.body_mut(ids[3])?.set_user_data(3)?.set_velocity([1.0, 0.0])?;
    world.destroy_body(ids[7])?;
    run(&mut world, 3);

    let bodies = world.body_columns();
    assert_eq!(bodies.ids().len(), world.counters().bodies + 1);
    assert_eq!(BTreeSet::from_iter(bodies.awake().ids()), BTreeSet::from_iter(world.moved_bodies()));
    let each = || bodies.ids().map(|id| world.body(id).unwrap());
    assert!(bodies.poses().eq(each().map(|body| body.pose())));
    assert!(bodies.velocities().eq(each().map(|body| Velocity::new(body.velocity(), body.angular_velocity()))));
    assert!(bodies.user_data().eq(each().map(|body| body.user_data())));
    assert_eq!(bodies.inverse_masses().sum::<f32>(), 39.0);

    let contacts = world.contact_columns();
    assert_eq!(contacts.shapes().count(), world.counters().contacts);
    for (([a, b], [_, body]), force) in contacts.shapes().zip(contacts.bodies()).zip(contacts.forces()) {
        assert!(world.body(body)?.contacts().any(|contact| (contact.shapes(), contact.force()) == ([a, b], force)));
    }
    assert_eq!(Vec::from_iter(world.joint_columns().bodies()), [[world.ground(), ids[25]]]);
    Ok(())
}

#[test]
fn a_cleared_world_runs_a_scene_as_a_new_one_does() -> Result<()> {
    let (mut used, mut fresh) = (World::new(), World::new());
    let old = yard(&mut used, 60);
    let (shape, joint) =
        (used.create_shape(used.ground(), disc())?, used.create_joint(JointDef::weld(old[0], old[9], [0.0, 0.0]))?);
    add(&mut used, BodyDef::dynamic().position([0.0, 50.0]).asleep(true), disc());
    run(&mut used, 101);
    let contacts = used.counters().contacts;
    used.clear()?;
    assert_eq!((used.counters().bodies, used.counters().shapes, used.counters().joints), (0, 0, 0));

    let (again, new) = (yard(&mut used, 60), yard(&mut fresh, 60));
    assert!(!used.contains_body(old[0]) && !used.contains_shape(shape) && !used.contains_joint(joint));
    assert!(used.contains_body(used.ground()) && used.contains_body(again[0]));
    let events = run(&mut used, 100);
    assert!(events[..contacts].iter().all(|event| matches!(event, Event::ContactEnd(..))));
    assert_eq!(events.len() - contacts, run(&mut fresh, 100).len());
    for (again, new) in again.into_iter().zip(new) {
        assert_eq!(used.body(again)?.pose(), fresh.body(new)?.pose());
    }
    Ok(())
}

#[test]
fn many_angles_give_the_rotations_that_each_gives_alone() -> Result<()> {
    let any = (0..=u32::MAX).step_by(10_007).map(f32::from_bits).filter(|angle| angle.is_finite());
    let quarters = (-40..40).map(|quarter| quarter as f32 * std::f32::consts::FRAC_PI_2);
    let usual = (-200_000..200_000).map(|step| step as f32 * 3.37e-5);
    let angles = Vec::from_iter(any.chain(quarters).chain(usual).chain([-0.0]));
    let mut rotations = vec![Rotation::IDENTITY; angles.len()];
    Rotation::from_angles(&angles, &mut rotations)?;
    let bits = |rotation: Rotation| [rotation.cos, rotation.sin].map(f32::to_bits);
    for (angle, rotation) in angles.into_iter().zip(rotations) {
        assert_eq!(bits(rotation), bits(Rotation::from_angle(angle)), "{angle}");
    }
    assert!(matches!(Rotation::from_angles(&[0.0], &mut []), Err(Error::Invalid(_))));
    Ok(())
}

#[test]
fn bulk_targets_take_the_extra_inertia_of_a_tower_as_single_ones_do() -> Result<()> {
    // Its boxes are out of line, so they are steadied, and it is tall enough for ballast.
    let build = || {
        let mut world = World::new();
        floor(&mut world);
        let ids =
            Vec::from_iter((0..40).map(|i| add(&mut world, at(0.01 * f64::from(i % 3), 0.5 + f64::from(i)), square())));
        run(&mut world, 20);
        (world, ids)
    };
    let ((mut bulk, ids), (mut single, _)) = (build(), build());
    let targets = Vec::from_iter(ids.iter().map(|&id| Pose::new([x(&bulk, id) + 0.002, y(&bulk, id)], 0.0)));
    bulk.write_target_poses(&ids, &targets, DT)?;
    ids.iter().zip(targets).try_for_each(|(&id, pose)| single.body_mut(id)?.set_target_pose(pose, DT).map(drop))?;
    assert_eq!(bulk.hash(), single.hash());
    Ok(())
}
