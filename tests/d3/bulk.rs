//! Many bodies in one call, against the same calls one at a time.

use talux::Recording;
use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;
use crate::tour;

fn toured() -> World {
    let mut world = World::new();
    tour::build(&mut world).unwrap();
    run(&mut world, 40);
    world
}

#[test]
fn a_bulk_write_does_what_single_ones_do_and_replays() {
    let (mut bulk, mut single, dice) = (toured(), toured(), &mut Dice(5));
    bulk.start_recording(Recording::default()).unwrap();
    for round in 0..18 {
        // Few bodies have their boxes fitted one by one, and many all at once.
        let chosen = bulk.bodies().filter(|_| round % 2 == 0 || dice.below(40) == 0);
        let ids: Vec<_> = chosen.map(|body| body.id()).chain([bulk.ground(), BodyId::default()]).collect();
        let mut poses = vec![Pose::default(); ids.len()];
        assert_eq!(bulk.read_poses(&ids, &mut poses), Ok(1));
        poses.iter_mut().for_each(|pose| pose.position = pose.position + dice.vector::<3, Vec3>() * 0.05);
        let velocities: Vec<_> =
            ids.iter().map(|_| Velocity { linear: dice.vector(), angular: dice.vector() }).collect();
        let skipped = match round % 3 {
            0 => bulk.write_poses(&ids, &poses),
            1 => bulk.write_target_poses(&ids, &poses, DT),
            _ => bulk.write_velocities(&ids, &velocities),
        };
        assert_eq!(skipped, Ok(2));
        for ((&id, &pose), velocity) in ids[..ids.len() - 2].iter().zip(&poses).zip(&velocities) {
            let mut body = single.body_mut(id).unwrap();
            match round % 3 {
                0 => body.set_pose(pose),
                1 => body.set_target_pose(pose, DT),
                _ => body.set_velocity(velocity.linear).and_then(|it| it.set_angular_velocity(velocity.angular)),
            }
            .unwrap();
        }
        [&mut bulk, &mut single].into_iter().for_each(|world| run(world, 2));
        assert_eq!(bulk.diff(&single), [], "round {round}");
    }
    let mut replay = Replay::new(Journal::from_bytes(bulk.stop_recording().unwrap()).unwrap(), World::new()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!(replay.world().diff(&bulk), []);
}

#[test]
fn writing_back_what_was_read_and_any_refused_call_change_nothing() {
    let mut world = toured();
    let (snapshot, ids) = (world.snapshot(), Vec::from_iter(world.bodies().map(|body| body.id())));
    let (mut poses, mut velocities) = (vec![Pose::default(); ids.len()], vec![Velocity::default(); ids.len()]);
    world.read_poses(&ids, &mut poses).and_then(|_| world.read_velocities(&ids, &mut velocities)).unwrap();
    world.write_poses(&ids, &poses).and_then(|_| world.write_velocities(&ids, &velocities)).unwrap();

    let (ids, far) = (&ids[..2], Pose::new([1e6, 0.0, 0.0], Rotation::IDENTITY));
    let (bad, mut made) = (Pose::new([f64::NAN; 3], Rotation::IDENTITY), [BodyId::default(); 2]);
    assert!(world.write_poses(ids, &[far, bad]).is_err() && world.write_poses(ids, &[far]).is_err());
    assert!(world.write_target_poses(ids, &[Pose::default(), far], DT).is_err());
    assert!(world.write_velocities(ids, &[Velocity::default(), Velocity::new([2e3, 0.0, 0.0], Vec3::ZERO)]).is_err());
    assert!(world.create_bodies(BodyDef::dynamic(), &[cube()], &[far, bad], &mut made).is_err());
    let with_mesh = [cube(), terrain(1, |_, _| 0.0).into()];
    assert!(world.create_bodies(BodyDef::dynamic(), &with_mesh, &[far; 2], &mut made).is_err());
    assert_eq!(world.snapshot(), snapshot);
}

#[test]
fn bodies_that_are_made_in_bulk_are_those_of_a_loop_and_are_listed_until_they_stop() {
    let [mut bulk, mut single] = [(); 2].map(|()| floored(0.6));
    let poses = [0.0, 2.0, 4.0].map(|x| Pose::new([x, 0.5, 0.0], Rotation::IDENTITY));
    let mut ids = [BodyId::default(); 3];
    bulk.create_bodies(BodyDef::dynamic(), &[cube()], &poses, &mut ids).unwrap();
    assert_eq!(poses.map(|pose| add(&mut single, BodyDef::dynamic().position(pose.position), cube())), ids);
    assert_eq!(bulk.snapshot(), single.snapshot());
    while bulk.body(ids[0]).unwrap().is_awake() {
        run(&mut bulk, 1);
        assert_eq!(bulk.moved_bodies().count(), 3);
    }
    run(&mut bulk, 1);
    assert_eq!(bulk.moved_bodies().count(), 0);
}

#[test]
fn columns_say_what_the_bodies_contacts_and_joints_do() {
    let world = toured();
    let columns = world.body_columns();
    assert_eq!(columns.ids().len(), world.bodies().count() + 1);
    assert_eq!(columns.awake().ids().len(), world.bodies().filter(Body::is_awake).count());
    let rows = columns.ids().zip(columns.poses()).zip(columns.velocities().zip(columns.inverse_masses()));
    for ((id, pose), (velocity, inverse_mass)) in rows {
        let body = world.body(id).unwrap();
        assert_eq!((pose, velocity), (body.pose(), Velocity::new(body.velocity(), body.angular_velocity())));
        assert_near(inverse_mass * body.mass_data().mass, f32::from(body.body_type() == BodyType::Dynamic), 1e-5);
    }
    assert!(world.contact_columns().forces().eq(world.contacts().map(|contact| contact.force())));
    assert!(world.joint_columns().reaction_torques().eq(world.joints().map(|joint| joint.reaction_torque())));
}
