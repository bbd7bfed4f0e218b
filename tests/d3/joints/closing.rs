//! Joints that start open, or that a teleport opens, close without a throw in both solvers. Nothing else acts on the bodies, so
//! they must stay at rest.

use talux::d3::*;

use super::{both_solvers, ghost, widest_gap};
use crate::rig::*;

type Join = fn(BodyId, BodyId) -> JointDef;

const BALL: Join = |a, b| JointDef::ball(a, b, Position::ORIGIN);
const HINGE: Join = |a, b| JointDef::revolute(a, b, Position::ORIGIN, Vec3::Z);
const KINDS: [Join; 5] = [
    BALL,
    HINGE,
    |a, b| JointDef::weld(a, b, Position::ORIGIN),
    |a, b| JointDef::ball(a, b, Position::ORIGIN).axis(Vec3::X).cone(0.5),
    |a, b| JointDef::prismatic(a, b, Position::ORIGIN, Vec3::Z),
];

#[track_caller]
fn assert_closes_calmly(world: &mut World, case: impl std::fmt::Debug) {
    let (mut fastest, hertz) = (0.0_f32, world.settings().joint_hertz);
    for _ in 0..150 {
        run(world, 1);
        let speeds = world.bodies().map(|body| body.velocity().length() + body.angular_velocity().length());
        fastest = speeds.fold(fastest, f32::max);
    }
    let gap = widest_gap(world);
    assert!(fastest < 0.02 && gap < 1e-3, "{case:?} at {hertz} Hz: speed {fastest}, gap {gap}");
}

/// Cubes in a row along x, each of which is `off` from where its joint would have it, to one side and then the other.
fn row(world: &mut World, count: u8, off: Vec3, join: Join) -> Vec<BodyId> {
    let place = |index| Vec3::X * f32::from(index) + off * f32::from(index % 2);
    let bodies: Vec<_> =
        (0..count).map(|it| add(world, BodyDef::dynamic().position(place(it)), ghost(cube()))).collect();
    for pair in bodies.windows(2) {
        world.create_joint(join(pair[0], pair[1]).local_anchors([0.5, 0.0, 0.0], [-0.5, 0.0, 0.0])).unwrap();
    }
    bodies
}

#[test]
fn limbs_that_start_apart_are_not_thrown() {
    for (kind, join) in KINDS.into_iter().enumerate() {
        for count in [2, 8] {
            for mut world in both_solvers(0.0) {
                row(&mut world, count, Vec3::new(0.3, 0.3, -0.2), join);
                assert_closes_calmly(&mut world, (kind, count));
            }
        }
    }
}

#[test]
fn a_limb_that_is_teleported_and_turned_is_drawn_back_without_a_throw() {
    for (kind, join) in KINDS.into_iter().enumerate() {
        for (count, jump) in [(2, 2.0), (8, 2.0), (8, 0.4)] {
            for mut world in both_solvers(0.0) {
                let limb = row(&mut world, count, Vec3::ZERO, join)[1];
                run(&mut world, 2);
                let turn = Rotation::from_axis_angle(Vec3::new(0.6, 0.8, 0.0), 0.5 * jump);
                let place = Position::ORIGIN + Vec3::new(1.0, 0.8 * jump, 0.6 * jump);
                world.body_mut(limb).unwrap().set_position(place).unwrap().set_rotation(turn).unwrap();
                assert_closes_calmly(&mut world, (kind, count, jump));
            }
        }
    }
}

#[test]
fn a_cart_whose_wheels_start_off_their_axles_is_not_thrown() {
    for mut world in both_solvers(0.0) {
        let chassis = add(&mut world, at(0.0, 0.0, 0.0), slab(1.5, 0.25, 0.7));
        for [x, z] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let wheel = add(&mut world, BodyDef::dynamic().position(Vec3::new(1.3 * x, -0.5, 1.2 * z)), ball(0.3));
            let def = JointDef::wheel(chassis, wheel, Position::ORIGIN, Vec3::Y, Vec3::Z).limits(-0.1, 0.1);
            world.create_joint(def.local_anchors([x, -0.2, z], Vec3::ZERO)).unwrap();
        }
        assert_closes_calmly(&mut world, "cart");
    }
}

#[test]
fn a_ring_or_a_net_that_is_pinned_to_a_point_beside_it_is_not_thrown() {
    // The larger has 49 loops, which is more than are solved directly.
    for side in [2, 8] {
        for mut world in both_solvers(0.0) {
            let place = |knot: usize| at((knot % side) as f64, (knot / side) as f64, 0.0);
            let knots: Vec<_> = (0..side * side).map(|knot| add(&mut world, place(knot), ghost(cube()))).collect();
            for (index, &knot) in knots.iter().enumerate() {
                for (is_joined, back, way) in [(index % side > 0, 1, Vec3::X), (index >= side, side, Vec3::Y)] {
                    if is_joined {
                        let def = BALL(knots[index - back], knot).local_anchors(way * 0.5, way * -0.5);
                        world.create_joint(def).unwrap();
                    }
                }
            }
            world.create_joint(BALL(world.ground(), knots[0]).local_anchors([-0.3, 0.0, 0.2], Vec3::ZERO)).unwrap();
            assert_closes_calmly(&mut world, side);
        }
    }
}

/// The floor pushes the leg back out as it does any body, and a share of that speed stays with the heavier hip.
#[test]
fn a_leg_that_closes_against_the_floor_leaves_it_no_faster_than_overlaps_are_pushed_out() {
    for mut world in both_solvers(0.0) {
        add_floor(&mut world, 0.6);
        let hip = add(&mut world, at(0.0, 1.3, 0.0), cube().density(5.0));
        let leg = add(&mut world, at(0.0, 0.6, 0.0), slab(0.1, 0.5, 0.1).density(25.0));
        world.create_joint(HINGE(hip, leg).local_anchors([0.0, -0.7, 0.0], [0.0, 0.5, 0.0])).unwrap();
        for _ in 0..60 {
            run(&mut world, 1);
            assert!(velocity(&world, hip).length() < world.settings().push_speed);
        }
        assert!(widest_gap(&world) < 1e-3);
    }
}

#[test]
fn a_joint_that_starts_past_its_limit_is_not_thrown() {
    type Case = (Join, fn(Joint<'_>) -> f32, f32);
    let cases: [Case; 3] = [
        (|a, b| JointDef::revolute(a, b, [1.0, 0.0, 0.0], Vec3::Z).limits(0.8, 1.5), |joint| joint.angle(), 0.8),
        (|a, b| JointDef::rope(a, b, [0.0, 0.5, 0.0], [2.0, -0.5, 0.3], 1.5), |joint| joint.length(), 1.5),
        (|a, b| JointDef::prismatic(a, b, [1.0, 0.3, 0.0], Vec3::X).limits(0.5, 1.0), |joint| joint.translation(), 0.5),
    ];
    for (index, (join, measure, expected)) in cases.into_iter().enumerate() {
        for mut world in both_solvers(0.0) {
            let [a, b] = [0.0, 2.0].map(|x| add(&mut world, at(x, 0.0, 0.0), cube()));
            let joint = world.create_joint(join(a, b)).unwrap();
            assert_closes_calmly(&mut world, index);
            assert_near(measure(world.joint(joint).unwrap()), expected, 0.01);
        }
    }
}

#[test]
fn a_soft_joint_is_a_spring_again_once_it_has_closed() {
    let mut world = World::new();
    let mut settings = world.settings();
    settings.joint_hertz = 5.0;
    world.set_settings(settings).unwrap();
    let load = add(&mut world, at(0.0, -1.0, 0.0).can_sleep(false), cube());
    world.create_joint(BALL(world.ground(), load).local_anchors(Vec3::ZERO, Vec3::ZERO)).unwrap();
    run(&mut world, 120);
    // It sags by g / ω².
    let omega = std::f32::consts::TAU * 5.0;
    assert_near(position(&world, load).y, -10.0 / (omega * omega), 1e-3);
}

#[test]
fn a_snapshot_of_a_figure_that_is_closing_goes_on_as_the_world_does() {
    let mut world = weightless();
    let limb = row(&mut world, 8, Vec3::ZERO, BALL)[3];
    run(&mut world, 2);
    world.body_mut(limb).unwrap().set_position([3.0, 0.6, 0.0]).unwrap().set_velocity(Vec3::Z).unwrap();
    for _ in 0..30 {
        let mut copy = World::new();
        copy.load(&world.snapshot()).unwrap();
        [&mut world, &mut copy].into_iter().for_each(|world| run(world, 1));
        assert_eq!(world.hash(), copy.hash());
    }
    assert_eq!(world.counters().refined_bodies, 0);
}
