//! A figure of fifteen parts, whose joints have cones and twist limits.

use super::*;
use crate::dice::Dice;
use crate::tour::any_rotation;

/// In its own frame it stands with its arms spread, and faces along z. It weighs about 70 kg.
fn add_ragdoll(world: &mut World, pose: Pose, velocity: Vec3) {
    let def = BodyDef::dynamic().position(pose.position).rotation(pose.rotation).velocity(velocity);
    let part = |world: &mut World, from: [f32; 3], to: [f32; 3], radius| {
        add(world, def, ShapeDef::new(Geometry::capsule(from, to, radius).unwrap()).density(1000.0))
    };
    let socket = |world: &mut World, [a, b]: [BodyId; 2], at: [f32; 3], axis: Vec3, cone: f32| {
        let joint = JointDef::ball(a, b, pose.to_world(at)).axis(pose.rotation * axis).cone(cone).limits(-0.5, 0.5);
        world.create_joint(joint.angular_motor(AngularMotor::new(Vec3::ZERO, 1.0))).unwrap();
    };
    let hinge = |world: &mut World, [a, b]: [BodyId; 2], at: [f32; 3], axis: Vec3| {
        let joint = JointDef::revolute(a, b, pose.to_world(at), pose.rotation * axis).limits(0.0, 2.3);
        world.create_joint(joint.motor(Motor::new(0.0, 1.0))).unwrap();
    };
    let pelvis = part(world, [-0.06, 0.06, 0.0], [0.06, 0.06, 0.0], 0.11);
    let chest = part(world, [0.0, 0.3, 0.0], [0.0, 0.43, 0.0], 0.14);
    let head = part(world, [0.0, 0.68, 0.0], [0.0, 0.72, 0.0], 0.1);
    socket(world, [pelvis, chest], [0.0, 0.18, 0.0], Vec3::Y, 0.5);
    socket(world, [chest, head], [0.0, 0.58, 0.0], Vec3::Y, 0.7);
    for side in [-1.0, 1.0] {
        let (x, out) = (0.1 * side, Vec3::X * side);
        let [thigh, shin] = [-0.1, -0.53].map(|y| part(world, [x, y, 0.0], [x, y - 0.29, 0.0], 0.07));
        let foot = part(world, [x, -0.94, 0.0], [x, -0.94, 0.14], 0.04);
        socket(world, [pelvis, thigh], [x, -0.03, 0.0], -Vec3::Y, 1.2);
        hinge(world, [thigh, shin], [x, -0.46, 0.0], Vec3::X);
        socket(world, [shin, foot], [x, -0.9, 0.0], -Vec3::Y, 0.5);
        let [arm, forearm] =
            [0.23, 0.52].map(|x| part(world, [x * side, 0.49, 0.0], [(x + 0.19) * side, 0.49, 0.0], 0.05));
        let hand = part(world, [0.8 * side, 0.49, 0.0], [0.87 * side, 0.49, 0.0], 0.035);
        socket(world, [chest, arm], [0.18 * side, 0.49, 0.0], out, 1.5);
        hinge(world, [arm, forearm], [0.47 * side, 0.49, 0.0], Vec3::Y * -side);
        socket(world, [forearm, hand], [0.76 * side, 0.49, 0.0], out, 0.8);
    }
}

#[test]
fn a_ragdoll_keeps_its_joints_in_a_crash_at_30_metres_a_second_and_comes_to_rest() {
    for seed in 0..6 {
        let (mut world, mut dice) = (floored(0.6), Dice(seed));
        add(&mut world, BodyDef::fixed().position([4.0, 5.0, 0.0]), slab(1.0, 5.0, 20.0));
        let heading = [Vec3::X, -Vec3::Y, Vec3::new(0.8, -0.6, 0.0)][seed as usize % 3];
        add_ragdoll(&mut world, Pose::new([0.0, 2.0, 0.0], any_rotation(&mut dice)), heading * 30.0);
        for step in 0.. {
            run(&mut world, 1);
            assert!(widest_gap(&world) < 0.02, "seed {seed}: {}", widest_gap(&world));
            assert!(
                world.joints().all(|joint| joint.cone().is_none_or(|cone| joint.swing() < cone + 0.1)),
                "seed {seed}"
            );
            if world.counters().awake_bodies == 0 {
                break;
            }
            assert!(step < 600, "seed {seed} does not come to rest");
        }
        let mut parts =
            world.bodies().filter(|body| body.body_type() == BodyType::Dynamic).map(|body| body.center_of_mass());
        assert!(parts.all(|center| center.y > 0.02 && center.x < 3.0), "seed {seed}");
    }
}

#[test]
fn a_ragdoll_has_the_same_bits_whether_or_not_others_share_its_lanes() {
    let crash = |count: u64| {
        let mut world = floored(0.6);
        for index in 0..count {
            let pose = Pose::new([10.0 * index as f64, 1.5 + index as f64, 0.0], any_rotation(&mut Dice(index)));
            add_ragdoll(&mut world, pose, Vec3::Y * -30.0);
        }
        run(&mut world, 30);
        let parts = world.bodies().filter(|body| body.body_type() == BodyType::Dynamic).take(15);
        parts.map(|body| (body.position(), body.rotation(), body.velocity())).collect::<Vec<_>>()
    };
    assert_eq!(crash(1), crash(4));
}
