//! Making, changing and destroying joints, and getting the same bits from them everywhere.

use std::sync::Arc;

use talux::{
    Backend, BodyDef, BodyId, Error, Geometry, JointDef, JointKind, LinearMotor, Motor, Pool, Position, Spring, Vec2,
    World,
};

use crate::rig::{G, Rig, assert_close, assert_near, at};

/// One joint of each kind between two bodies near `(x, 0)`, with every setting that it has.
fn every_kind(a: BodyId, b: BodyId, x: f64) -> [JointDef; 13] {
    let (here, there) = ([x, 0.1], [x + 1.0, 0.3]);
    let (motor, spring) = (Motor::new(0.5, 3.0), Spring::new(2.0, 0.3));
    let driven = |def: JointDef| def.motor(motor).spring(spring).limits(0.1, 1.5);
    [
        JointDef::revolute(a, b, here),
        driven(JointDef::revolute(a, b, here)),
        driven(JointDef::prismatic(a, b, here, [1.0, 2.0])),
        driven(JointDef::wheel(a, b, there, [2.0, 1.0])),
        driven(JointDef::distance(a, b, here, there)),
        JointDef::pulley(a, b, [here, there], [[x, 5.0], [x + 2.0, 5.0]], 1.5),
        JointDef::weld(a, b, here),
        JointDef::weld(a, b, here).linear_spring(spring),
        driven(JointDef::motor_joint(a, b, there))
            .linear_motor(LinearMotor::new([1.0, 0.0], 2.0))
            .linear_spring(spring),
        JointDef::mouse(b, there).target(here),
        JointDef::gear(a, b, -1.7),
        JointDef::ratchet(a, b, 0.1),
        JointDef::filter(a, b),
    ]
}

/// The hash after a while of enough joints of each kind to fill some blocks and start another.
fn hash_of_every_kind(backend: Backend, workers: usize, locks: bool) -> u64 {
    let pool = Arc::new(Pool::builder().threads(workers).oversubscribe(true).build().unwrap());
    let mut rig = Rig(World::builder().backend(backend).workers(workers).executor(pool).build().unwrap());
    for index in 0..13 * 73 {
        let (x, phase) = (3.0 * index as f64, (index % 7) as f32);
        let def = [at(x, 0.0), BodyDef::fixed(), BodyDef::kinematic(), at(x, 0.0).lock_x(locks)][index % 4];
        let a = rig.square_of(def.position([x, 0.0]).angular_velocity(phase - 3.0), 1.0);
        let b = rig.square_of(at(x + 1.0, 0.0).velocity([0.0, phase]).rotation(phase), 1.0 + 10.0 * phase);
        rig.join(every_kind(a, b, x)[index % 13]);
    }
    rig.run(60);
    assert!(rig.bodies().all(|body| body.velocity().length() < 100.0));
    rig.hash()
}

#[test]
fn every_back_end_and_worker_count_gives_the_same_bits() {
    for locks in [false, true] {
        let expected = hash_of_every_kind(Backend::Scalar, 1, locks);
        for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
            assert_eq!(hash_of_every_kind(backend, 1, locks), expected, "{backend}");
            assert_eq!(hash_of_every_kind(backend, 3, locks), expected, "{backend} on three workers");
        }
        assert_eq!(hash_of_every_kind(Backend::Portable, 8, locks), expected, "on eight workers");
    }
}

#[test]
fn joints_between_free_bodies_keep_momentum_and_angular_momentum() {
    // The others act against the world.
    for index in [0, 1, 2, 3, 4, 6, 7, 8, 11] {
        let mut rig = Rig::weightless();
        let a = rig.square_of(at(0.0, 0.0).angular_velocity(6.0), 1.0);
        let b = rig.square_of(at(1.0, 0.0).velocity([0.0, 1.0]), 2.0);
        rig.join(every_kind(a, b, 0.0)[index]);
        let about_origin =
            |rig: &Rig, body| (rig.position(body) - Position::ORIGIN).cross(rig.velocity(body)) + rig.spin(body) / 6.0;
        // Some start beyond a limit, and are moved to it.
        rig.run(5);
        let first = about_origin(&rig, a) + 2.0 * about_origin(&rig, b);
        assert_close(first, 3.0, 0.05);
        rig.run(180);
        assert_near((rig.velocity(a) + rig.velocity(b) * 2.0 - Vec2::new(0.0, 2.0)).length(), 0.0, 1e-3);
        assert_close(about_origin(&rig, a) + 2.0 * about_origin(&rig, b), first, 0.003);
    }
}

#[test]
fn a_bad_description_is_refused_and_changes_nothing() {
    let mut rig = Rig::new();
    let (ground, a, b) = (rig.ground(), rig.square(0.0, 0.0, 1.0), rig.square(1.0, 0.0, 1.0));
    let (origin, before) = ([0.0, 0.0], rig.hash());
    let (hinge, free) = (JointDef::revolute(a, b, origin), JointDef::motor_joint(a, b, origin));
    let mut bad = vec![
        JointDef::revolute(a, a, origin),
        JointDef::revolute(a, BodyId::NULL, origin),
        JointDef::mouse(ground, origin),
        JointDef::prismatic(a, b, origin, [0.0, 0.0]),
        JointDef::rope(a, b, origin, origin, 0.0),
        JointDef::pulley(a, b, [origin; 2], [origin; 2], -1.0),
        JointDef::pulley(ground, b, [origin; 2], [origin; 2], 1.0),
        JointDef::ratchet(a, b, -0.1),
        JointDef::weld(a, b, origin).motor(Motor::new(1.0, 1.0)),
        JointDef::filter(a, b).limits(0.0, 1.0),
        hinge.limits(1.0, -1.0),
        hinge.motor(Motor::new(1.0, -1.0)),
        hinge.target(origin),
        free.linear_spring(Spring::new(1.0, 1.0).target(1.0)),
    ];
    for x in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let point = [0.0, f64::from(x)];
        bad.extend([
            JointDef::revolute(ground, b, point),
            JointDef::prismatic(a, b, origin, [x, 1.0]),
            JointDef::distance(a, b, origin, point),
            JointDef::pulley(a, b, [origin; 2], [origin, point], 1.0),
            JointDef::gear(a, b, x),
            JointDef::ratchet(a, b, x),
            hinge.local_anchors([x, 0.0], [0.0, 0.0]),
            hinge.starting_angle(x),
            hinge.limits(x, 1.0),
            hinge.limits(-1.0, x),
            hinge.motor(Motor::new(x, 1.0)),
            hinge.motor(Motor::new(1.0, x)),
            hinge.spring(Spring::new(x, 1.0)),
            hinge.spring(Spring::new(1.0, x)),
            hinge.spring(Spring::new(1.0, 1.0).target(x)),
            hinge.spring(Spring::new(1.0, 1.0).max_force(x)),
            hinge.break_force(x),
            hinge.break_torque(x),
            free.linear_motor(LinearMotor::new([0.0, x], 1.0)),
            free.target(point),
        ]);
    }
    for def in bad {
        assert!(rig.create_joint(def).is_err(), "{def:?}");
    }
    assert_eq!((rig.hash(), rig.joints().count()), (before, 0));
}

#[test]
fn settings_read_back_as_they_were_set() {
    let mut rig = Rig::new();
    let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(1.0, 0.0, 1.0));
    let id = rig.join(JointDef::rope(a, b, [0.0, 0.0], [1.0, 0.5], 2.0).user_data(9));
    let (motor, spring) = (Motor::new(1.0, 2.0), Spring::new(3.0, 0.5).target(1.5).max_force(4.0));
    let mut joint = rig.joint_mut(id).unwrap();
    joint.set_motor(motor).unwrap().set_spring(spring).unwrap().set_break_force(5.0).unwrap();
    let read = joint.get();
    assert_eq!((read.kind(), read.bodies(), read.user_data()), (JointKind::Distance, [a, b], 9));
    assert_eq!(read.anchors(), [[0.0, 0.0].into(), [1.0, 0.5].into()]);
    assert_eq!((read.motor(), read.spring(), read.limits()), (Some(motor), Some(spring), Some([0.0, 2.0])));
    assert_eq!((read.break_force(), read.break_torque()), (Some(5.0), None));

    joint.set_motor(None).unwrap().set_spring(None).unwrap().set_limits(None).unwrap();
    assert_eq!((joint.get().motor(), joint.get().spring(), joint.get().limits()), (None, None, None));
}

#[test]
fn only_a_real_change_wakes_a_joints_bodies() {
    let mut rig = Rig(World::new());
    let (ground, wheel, bystander) = (rig.ground(), rig.square(0.0, 0.0, 6.0), rig.square(5.0, 0.0, 1.0));
    let joint = rig.join(JointDef::revolute(ground, wheel, [0.0, 0.0]));
    rig.join(JointDef::weld(ground, bystander, [5.0, 0.0]));
    for _ in 0..120 {
        rig.joint_mut(joint).unwrap().set_motor(Motor::new(0.0, 5.0)).unwrap().set_user_data(3).unwrap();
        rig.run(1);
    }
    assert!(!rig.body(wheel).unwrap().is_awake());
    rig.joint_mut(joint).unwrap().set_motor(Motor::new(100.0, 5.0)).unwrap();
    assert!(!rig.body(bystander).unwrap().is_awake());
    rig.run(60);
    assert_close(rig.spin(wheel), 5.0, 0.001);
}

#[test]
fn local_anchors_that_are_apart_are_pulled_together_without_a_throw() {
    let mut rig = Rig::weightless();
    let (ground, load) = (rig.ground(), rig.square(5.0, 3.0, 1.0));
    rig.join(JointDef::weld(ground, load, [0.0, 0.0]).local_anchors([1.0, 0.0], [0.0, 0.5]));
    rig.run(60);
    assert_near((rig.position(load) - Position::new(1.0, -0.5)).length(), 0.0, 1e-4);
    assert_near(rig.velocity(load).length(), 0.0, 1e-4);
}

#[test]
fn a_joint_without_its_warm_start_finds_its_force_again() {
    let mut rig = Rig::new();
    let (ground, load) = (rig.ground(), rig.square(0.0, -1.0, 2.0));
    let joint = rig.join(JointDef::revolute(ground, load, [0.0, 0.0]));
    rig.run(30);
    assert_eq!(rig.joint_mut(joint).unwrap().reset_warm_start().unwrap().get().reaction_force(), Vec2::ZERO);
    rig.run(1);
    assert_close(rig.joint(joint).unwrap().reaction_force().y, 2.0 * G, 0.001);
}

#[test]
fn a_sleeping_load_falls_when_its_joint_or_its_holder_is_destroyed() {
    for destroy_holder in [false, true] {
        let mut rig = Rig(World::new());
        let (holder, load) = (rig.create_body(BodyDef::fixed()).unwrap(), rig.square(0.0, -1.0, 1.0));
        let joint = rig.join(JointDef::revolute(holder, load, [0.0, 0.0]));
        assert_eq!(rig.body(load).unwrap().joints().collect::<Vec<_>>(), [joint]);
        rig.run(120);
        assert!(!rig.body(load).unwrap().is_awake());
        if destroy_holder { rig.destroy_body(holder) } else { rig.destroy_joint(joint) }.unwrap();
        assert_eq!(rig.destroy_joint(joint), Err(Error::StaleId("joint")));
        assert_eq!(rig.body(load).unwrap().joints().count(), 0);
        rig.run(60);
        assert_close(rig.velocity(load).y, -G, 1e-4);
    }
}

#[test]
fn a_joint_between_bodies_that_are_not_dynamic_is_suspended() {
    let mut rig = Rig::new();
    let (ground, mover) = (rig.ground(), rig.square_of(BodyDef::kinematic().velocity([1.0, 0.0]), 1.0));
    let joint = rig.join(JointDef::weld(ground, mover, [0.0, 0.0]).break_force(0.0));
    rig.run(60);
    assert!(rig.joint(joint).unwrap().is_suspended());
    assert_near(rig.position(mover).x, 1.0, 1e-5);
}

#[test]
fn jointed_bodies_collide_only_when_asked() {
    let mut rig = Rig::weightless();
    let [a, b] = [0.0, 0.6].map(|x| {
        let body = rig.create_body(at(x, 0.0)).unwrap();
        rig.create_shape(body, Geometry::circle(0.5).unwrap()).unwrap();
        body
    });
    let joint = rig.join(JointDef::filter(a, b));
    rig.run(30);
    assert_eq!((rig.position(b).x, rig.counters().contacts), (0.6, 0));
    rig.joint_mut(joint).unwrap().set_collide_connected(true).unwrap();
    rig.run(120);
    assert!(rig.position(b).x - rig.position(a).x > 0.98);
}

#[test]
fn a_hub_carries_more_joints_than_there_are_colours() {
    let mut rig = Rig::new();
    let (ground, hub) = (rig.ground(), rig.square(0.0, 0.0, 50.0));
    let hook = rig.join(JointDef::weld(ground, hub, [0.0, 0.0]));
    for _ in 0..100 {
        let weight = rig.square(0.0, -1.0, 1.0);
        rig.join(JointDef::revolute(hub, weight, [0.0, 0.0]));
    }
    rig.run(120);
    assert_close(rig.joint(hook).unwrap().reaction_force().y, 150.0 * G, 0.01);
}
