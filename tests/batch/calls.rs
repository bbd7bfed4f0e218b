//! The calls of a batch: arrays, resets, errors and workers.

use talux::*;

const DT: f32 = 1.0 / 60.0;

/// A ball of 1 kg that hangs at a height over a floor, and a wheel on a motor. There is no gravity.
fn rig(height: f64) -> (World, BodyId, JointId) {
    let mut world = World::builder().gravity([0.0, 0.0]).build().unwrap();
    world.create_shape(world.ground(), Geometry::segment([-50.0, 0.0], [50.0, 0.0]).unwrap()).unwrap();
    let [ball, wheel] = [[0.0, height], [20.0, 5.0]].map(|at| {
        let body = world.create_body(BodyDef::dynamic().position(at)).unwrap();
        world.create_shape(body, Geometry::rectangle(0.5, 0.5).unwrap()).unwrap();
        body
    });
    let axle = JointDef::revolute(world.ground(), wheel, [20.0, 5.0]).motor(Motor::new(0.0, 1000.0));
    let axle = world.create_joint(axle).unwrap();
    (world, ball, axle)
}

fn batch(count: usize) -> (WorldBatch, BodyId, JointId) {
    let (_, ball, axle) = rig(1.0);
    (WorldBatch::new((0..count).map(|index| rig(1.0 + index as f64).0)).unwrap(), ball, axle)
}

fn hashes(batch: WorldBatch) -> Vec<u64> {
    batch.into_worlds().unwrap().iter().map(World::hash).collect()
}

#[test]
fn each_row_of_actions_reaches_its_own_world() {
    let (mut batch, ball, axle) = batch(3);
    batch.step(DT, 4).unwrap();
    batch.write_motor_speeds(&[axle], &[1.0, 2.0, -3.0]).unwrap();
    batch.apply_forces(&[ball], &[0.0, 60.0, 120.0].map(|x| Vec2::new(x, 0.0))).unwrap();
    batch.step(DT, 4).unwrap();
    let (mut velocities, mut speeds) = ([Velocity::default(); 3], [0.0; 3]);
    batch.read_velocities(&[ball], &mut velocities).unwrap();
    batch.read_joint_speeds(&[axle], &mut speeds).unwrap();
    for (index, speed) in [1.0, 2.0, -3.0].into_iter().enumerate() {
        assert!((velocities[index].linear.x - index as f32).abs() < 1e-4, "{velocities:?}");
        assert!((speeds[index] - speed).abs() < 1e-3, "{speeds:?}");
    }
    assert_eq!(batch.sharing_lanes(), 3);
}

#[test]
fn lidar_sees_only_its_own_world_and_not_its_carrier() {
    let (mut batch, ball, _) = batch(4);
    batch.step(DT, 4).unwrap();
    let (rays, mut fractions) = ([-100.0, 100.0].map(|y| Ray::new([0.0, 0.0], [0.0, y])), [0.0; 8]);
    batch.cast_lidar(ball, &rays, QueryFilter::new(), &mut fractions).unwrap();
    for (height, row) in (1..).zip(fractions.chunks(2)) {
        assert!((row[0] - height as f32 / 100.0).abs() < 1e-6 && row[1] == 1.0, "{fractions:?}");
    }
}

#[test]
fn a_mask_resets_only_the_worlds_that_it_names() {
    let (mut batch, ball, _) = batch(3);
    batch.apply_forces(&[ball], &[Vec2::new(60.0, 0.0); 3]).unwrap();
    batch.step(DT, 4).unwrap();
    batch.reset(&[false, true, false]).unwrap();
    assert_eq!([0, 1, 2].map(|index| batch.member(index).unwrap().steps()), [1, 0, 1]);
    assert_eq!(batch.world_mut(1).unwrap().hash(), rig(2.0).0.hash());
}

#[test]
fn a_refused_action_names_its_world_which_does_not_step_and_spoils_no_other() {
    let ((mut spoilt, ball, _), mut clean) = (batch(3), batch(3).0);
    let push = |member: &mut Member<'_>, x: &mut f32| member.body_mut(ball)?.apply_force([*x, 0.0]).map(drop);
    [&mut spoilt, &mut clean].into_iter().for_each(|batch| batch.step(DT, 4).unwrap());
    let before = spoilt.world_mut(1).unwrap().hash();
    let error = spoilt.step_with(DT, 4, &mut [1.0, f32::NAN, 3.0], push, |_, _| Ok(())).unwrap_err();
    assert!(error.to_string().starts_with("world 1: the force is NaN"), "{error}");
    clean.step_with(DT, 4, &mut [1.0, 2.0, 3.0], push, |_, _| Ok(())).unwrap();
    let clean = hashes(clean);
    assert_eq!(hashes(spoilt), [clean[0], before, clean[2]]);
}

#[test]
fn an_id_of_a_larger_world_reaches_no_neighbour() {
    let (mut batch, ball, _) = batch(3);
    batch.step(DT, 4).unwrap();
    for slot in 3..40 {
        let id = BodyId::from_bits(ball.to_bits() >> 32 << 32 | slot);
        assert_eq!(batch.member(0).unwrap().body(id).err(), Some(Error::StaleId("body")));
    }
}

#[test]
fn a_call_with_a_wrong_length_step_or_index_is_refused_whole() {
    let (mut batch, ball, _) = batch(3);
    assert!(matches!(batch.apply_forces(&[ball], &[Vec2::new(1.0, 0.0); 2]), Err(BatchError::Refused(_))));
    assert!(matches!(batch.reset(&[true; 4]), Err(BatchError::Refused(_))));
    assert!(matches!(batch.step(f32::NAN, 4), Err(BatchError::Refused(_))));
    assert!(batch.member(3).is_err());
    assert_eq!(hashes(batch), [1.0, 2.0, 3.0].map(|height| rig(height).0.hash()));
    let mut empty = WorldBatch::new([]).unwrap();
    assert!(empty.step(DT, 4).is_ok() && empty.member(0).is_err());
}

#[test]
fn a_world_that_outgrows_its_place_or_gains_water_or_a_journal_goes_on_as_it_would_alone() {
    let (mut batch, ball, _) = batch(4);
    let mut alone: Vec<_> = (1..=4).map(|height| rig(height.into()).0).collect();
    let change = |index: usize, world: &mut World| match index {
        0 => (0..40).try_for_each(|_| world.create_body(BodyDef::dynamic().velocity([1.0, 0.0])).map(drop)),
        1 => world.create_water(WaterDef::new(Aabb::new([-5.0, 0.0], [5.0, 9.0]))).map(drop),
        2 => world.start_recording(Recording::default()),
        _ => Ok(()),
    };
    for step in 0..6 {
        batch.apply_forces(&[ball], &[Vec2::new(60.0, 0.0); 4]).unwrap();
        for (index, world) in alone.iter_mut().enumerate() {
            world.body_mut(ball).unwrap().apply_force([60.0, 0.0]).unwrap();
            if step == 2 {
                change(index, world).and(change(index, batch.world_mut(index).unwrap())).unwrap();
            }
            world.step(DT, 4).unwrap();
        }
        batch.step(DT, 4).unwrap();
    }
    assert_eq!(batch.sharing_lanes(), 2);
    assert_eq!(batch.world_mut(2).unwrap().stop_recording(), alone[2].stop_recording());
    assert_eq!(hashes(batch), alone.iter().map(World::hash).collect::<Vec<_>>());
}

#[test]
fn worlds_share_lanes_again_after_a_short_step_and_a_reset() {
    let (mut batch, ..) = batch(3);
    batch.step(0.1 * DT, 4).and(batch.reset(&[true; 3])).and(batch.step(DT, 4)).unwrap();
    assert_eq!(batch.sharing_lanes(), 3);
}

#[test]
fn the_most_common_kind_of_world_shares_lanes_wherever_the_odd_one_is() {
    let (mut batch, ..) = batch(5);
    batch.world_mut(0).unwrap().set_gravity([0.0, -1.0]).unwrap();
    batch.step(DT, 4).unwrap();
    assert_eq!(batch.sharing_lanes(), 4);
    (1..4).for_each(|index| batch.world_mut(index).unwrap().set_gravity([0.0, -1.0]).unwrap());
    batch.step(DT, 4).unwrap();
    assert_eq!(batch.sharing_lanes(), 4);
}

#[test]
fn neither_workers_nor_back_end_nor_order_change_a_bit() {
    let run = |workers: usize, backend: Backend, is_reversed: bool| {
        let mut heights: Vec<_> = (0..400).map(|index| 0.5 + f64::from(index) / 1000.0).collect();
        if is_reversed {
            heights.reverse();
        }
        let mut batch = WorldBatch::new(heights.into_iter().map(|height| rig(height).0)).unwrap();
        batch.set_workers(workers).and(batch.set_backend(backend)).unwrap();
        for _ in 0..8 {
            batch.apply_forces(&[rig(1.0).1], &[Vec2::new(10.0, -100.0); 400]).unwrap();
            batch.step(DT, 4).unwrap();
        }
        let mut hashes = hashes(batch);
        if is_reversed {
            hashes.reverse();
        }
        hashes
    };
    assert_eq!(run(1, Backend::Auto, false), run(3, Backend::Portable, true));
}
