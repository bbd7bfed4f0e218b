//! Joints that start open, or that a teleport opens, close without a throw, whichever solver has them otherwise. Nothing else acts on the bodies, so
//! they must stay at rest.

use talux::{BodyDef, BodyId, Geometry, JointDef, Pose, ShapeDef, Vec2};

use crate::rig::{Rig, assert_near, at};

/// The default, which leaves ragdolls, vehicles and nets to the sweeps, and a value that leaves every joint to them.
const HERTZ: [f32; 2] = [60.0, 30.0];

fn rig_with(joint_hertz: f32) -> Rig {
    let mut rig = Rig::weightless();
    let mut settings = rig.settings();
    settings.joint_hertz = joint_hertz;
    rig.set_settings(settings).unwrap();
    rig
}

fn hinge(a: BodyId, b: BodyId, on_a: [f32; 2], on_b: [f32; 2]) -> JointDef {
    JointDef::revolute(a, b, [0.0, 0.0]).local_anchors(on_a, on_b)
}

#[track_caller]
fn assert_stays_calm(rig: &mut Rig) {
    for _ in 0..30 {
        rig.run(1);
        for body in rig.bodies() {
            assert_near(body.velocity().length() + body.angular_velocity().abs(), 0.0, 0.02);
        }
    }
}

#[track_caller]
fn assert_closes_calmly(mut rig: Rig) {
    assert_stays_calm(&mut rig);
    for [a, b] in rig.joints().map(|joint| joint.anchors()) {
        assert_near((b - a).length(), 0.0, 1e-3);
    }
}

#[test]
fn a_ragdoll_whose_limbs_start_apart_is_not_thrown() {
    for mut rig in HERTZ.map(rig_with) {
        let limbs: Vec<_> =
            (0..8).map(|limb| rig.square(1.3 * f64::from(limb), 0.3 * f64::from(limb % 2), 1.0)).collect();
        limbs.windows(2).for_each(|pair| _ = rig.join(hinge(pair[0], pair[1], [0.5, 0.0], [-0.5, 0.0])));
        assert_closes_calmly(rig);
    }
}

#[test]
fn a_cart_whose_wheels_start_off_their_axles_is_not_thrown() {
    for mut rig in HERTZ.map(rig_with) {
        let chassis = rig.square(0.0, 0.0, 4.0);
        for side in [-1.0, 1.0] {
            let wheel = rig.square(side.into(), f64::from(0.3 * side) - 1.0, 1.0);
            rig.join(hinge(chassis, wheel, [side, -0.5], [0.0, 0.0]));
        }
        assert_closes_calmly(rig);
    }
}

/// Unit squares in rows, hinged at the middles of their sides.
fn net(rig: &mut Rig, width: usize, height: usize) -> Vec<BodyId> {
    let knots: Vec<_> = (0..width * height).map(|k| rig.square((k % width) as f64, (k / width) as f64, 1.0)).collect();
    for (k, &knot) in knots.iter().enumerate() {
        if k % width > 0 {
            rig.join(hinge(knots[k - 1], knot, [0.5, 0.0], [-0.5, 0.0]));
        }
        if k >= width {
            rig.join(hinge(knots[k - width], knot, [0.0, 0.5], [0.0, -0.5]));
        }
    }
    knots
}

fn shift(rig: &mut Rig, body: BodyId, by: [f32; 2]) {
    let place = rig.position(body) + Vec2::from(by);
    rig.body_mut(body).unwrap().set_position(place).unwrap();
}

#[test]
fn a_net_that_is_pinned_to_a_point_beside_it_is_not_thrown() {
    // Both have more loops than are solved directly.
    for (width, height) in [(8, 20), (24, 24)] {
        let mut rig = Rig::weightless();
        let (ground, knots) = (rig.ground(), net(&mut rig, width, height));
        rig.join(hinge(ground, knots[0], [-0.3, 0.0], [0.0, 0.0]));
        assert_closes_calmly(rig);
    }
}

#[test]
fn a_net_is_not_thrown_when_some_of_its_knots_are_teleported() {
    for (size, moved) in [(12, 78..79), (20, 210..211), (20, 0..200)] {
        let mut rig = Rig::weightless();
        let knots = net(&mut rig, size, size);
        rig.run(1);
        knots[moved].iter().for_each(|&knot| shift(&mut rig, knot, [0.7, -2.0]));
        assert_closes_calmly(rig);
    }
}

#[test]
fn a_hanging_net_keeps_its_sag_when_a_knot_is_teleported() {
    let mut rig = Rig::new();
    let (ground, knots) = (rig.ground(), net(&mut rig, 16, 16));
    (240..256).for_each(|k| _ = rig.join(hinge(ground, knots[k], [(k % 16) as f32, 15.5], [0.0, 0.5])));
    rig.run(240);
    let lowest = rig.position(knots[0]).y;
    shift(&mut rig, knots[100], [0.4, 0.3]);
    assert_stays_calm(&mut rig);
    assert_near(rig.position(knots[0]).y, lowest, 2e-4);
}

#[test]
fn a_ragdoll_is_not_thrown_when_a_limb_is_teleported_by_any_call() {
    for (mut rig, in_bulk) in HERTZ.map(rig_with).into_iter().zip([true, false]) {
        let limbs: Vec<_> = (0..8).map(|limb| rig.square(f64::from(limb), 0.0, 1.0)).collect();
        limbs.windows(2).for_each(|pair| _ = rig.join(hinge(pair[0], pair[1], [0.5, 0.0], [-0.5, 0.0])));
        rig.run(1);
        if in_bulk {
            rig.write_poses(&limbs[2..4], &[Pose::new([2.0, 1.0], 0.0), Pose::new([3.0, 1.0], 0.0)]).unwrap();
        } else {
            shift(&mut rig, limbs[2], [0.0, 1.0]);
        }
        // The opening is part of the state.
        let snapshot = rig.snapshot();
        rig.load(&snapshot).unwrap();
        assert_closes_calmly(rig);
    }
}

#[test]
fn a_soft_joint_is_not_thrown_when_its_fixed_body_is_teleported() {
    let mut rig = rig_with(30.0);
    let (post, load) = (rig.create_body(BodyDef::fixed()).unwrap(), rig.square(1.0, 0.0, 1.0));
    rig.join(hinge(post, load, [0.5, 0.0], [-0.5, 0.0]));
    shift(&mut rig, post, [-1.0, 0.5]);
    assert_closes_calmly(rig);
}

#[test]
fn a_ragdoll_that_is_teleported_whole_stays_with_the_sweeps() {
    let mut rig = Rig::weightless();
    let limbs: Vec<_> = (0..8).map(|limb| rig.square(f64::from(limb), 0.0, 1.0)).collect();
    limbs.windows(2).for_each(|pair| _ = rig.join(hinge(pair[0], pair[1], [0.5, 0.0], [-0.5, 0.0])));
    limbs.iter().for_each(|&limb| shift(&mut rig, limb, [5.0, 3.0]));
    rig.run(1);
    assert_eq!(rig.counters().refined_bodies, 0);
}

#[test]
fn a_leg_that_closes_against_the_floor_does_not_jump() {
    for mut rig in HERTZ.map(rig_with) {
        let (ground, hip) = (rig.ground(), rig.square(0.0, 1.3, 5.0));
        rig.create_shape(ground, Geometry::segment([-5.0, 0.0], [5.0, 0.0]).unwrap()).unwrap();
        let leg = rig.create_body(at(0.0, 0.6)).unwrap();
        rig.create_shape(leg, ShapeDef::new(Geometry::rectangle(0.1, 0.5).unwrap())).unwrap();
        rig.join(hinge(hip, leg, [0.0, -0.7], [0.0, 0.5]));
        assert_closes_calmly(rig);
    }
}

#[test]
fn a_soft_joint_that_starts_past_its_limit_or_off_its_line_is_not_thrown() {
    type Case = (fn(BodyId, BodyId) -> JointDef, fn(talux::Joint<'_>) -> f32, f32);
    let cases: [Case; 4] = [
        (|a, b| JointDef::revolute(a, b, [1.0, 0.0]).limits(0.8, 1.5), |joint| joint.angle(), 0.8),
        (|a, b| JointDef::weld(a, b, [1.0, 0.0]).starting_angle(0.8), |joint| joint.angle(), 0.0),
        (|a, b| JointDef::rope(a, b, [0.0, 0.5], [2.0, -0.5], 1.5), |joint| joint.length(), 1.5),
        (
            |a, b| JointDef::prismatic(a, b, [0.0, 0.0], [1.0, 0.0]).local_anchors([0.0, 0.5], [0.0, 0.0]),
            |joint| (joint.anchors()[1] - joint.anchors()[0]).cross(joint.axis()),
            0.0,
        ),
    ];
    for (describe, measure, expected) in cases {
        let mut rig = rig_with(30.0);
        let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(2.0, 0.0, 1.0));
        let joint = rig.join(describe(a, b));
        assert_stays_calm(&mut rig);
        assert_near(measure(rig.joint(joint).unwrap()), expected, 0.01);
    }
}

#[test]
fn a_soft_joint_is_a_spring_again_once_it_has_closed() {
    let mut rig = rig_with(5.0);
    let (ground, load) = (rig.ground(), rig.square(0.0, -1.0, 1.0));
    rig.join(hinge(ground, load, [0.0, 0.0], [0.0, 0.0]));
    rig.set_gravity([0.0, -10.0]).unwrap();
    rig.run(120);
    // It sags by g / ω².
    let omega = std::f64::consts::TAU * 5.0;
    assert_near(rig.position(load).y, -10.0 / (omega * omega), 1e-3);
}
