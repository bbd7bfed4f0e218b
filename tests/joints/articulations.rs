//! Ropes, bridges and other trees on hinges, which share the lanes of a kernel of their own.

use talux::{Backend, BodyDef, BodyId, Geometry, JointDef, JointId, Motor, ShapeDef, World};

use crate::rig::{G, Rig, assert_close, assert_near, at};

/// Links of half a metre and a tenth of a kilogram in a level row from `start`, which is pinned to the ground. Every third
/// hinge is made the other way round.
pub fn strand(rig: &mut Rig, start: [f64; 2], links: u32, is_bridge: bool) -> (Vec<BodyId>, Vec<JointId>) {
    let (mut bodies, end) = (vec![rig.ground()], |index: u32| [start[0] + 0.5 * f64::from(index), start[1]]);
    for index in 0..links {
        let link = rig.create_body(at(end(index)[0] + 0.25, start[1])).unwrap();
        rig.create_shape(link, ShapeDef::new(Geometry::rectangle(0.25, 0.05).unwrap()).density(2.0)).unwrap();
        bodies.push(link);
    }
    bodies.extend(is_bridge.then_some(rig.ground()));
    let hinges = (0..).zip(bodies.windows(2)).map(|(index, pair)| {
        let [a, b] = if index % 3 == 2 { [pair[1], pair[0]] } else { [pair[0], pair[1]] };
        rig.join(JointDef::revolute(a, b, end(index)))
    });
    let hinges = hinges.collect();
    (bodies[1..=links as usize].to_vec(), hinges)
}

/// Gives some hinges limits, some a motor, some both, and some neither.
fn drive(rig: &mut Rig, hinges: &[JointId]) {
    for (index, &hinge) in hinges.iter().enumerate() {
        let mut hinge = rig.joint_mut(hinge).unwrap();
        if index % 4 < 2 {
            hinge.set_limits([-0.1, 0.25]).unwrap();
        }
        if index % 2 == 0 {
            hinge.set_motor(Motor::new(1.5, 0.1 * index as f32 + 0.05)).unwrap();
        }
    }
}

pub fn widest_gap(rig: &Rig) -> f32 {
    rig.joints().map(|joint| joint.anchors()).map(|[a, b]| (b - a).length()).fold(0.0, f32::max)
}

pub fn bits(rig: &Rig, bodies: &[BodyId]) -> Vec<[u64; 5]> {
    let of = |&body: &BodyId| {
        let (position, velocity) = (rig.position(body), rig.velocity(body));
        [position.x, position.y, velocity.x.into(), velocity.y.into(), rig.spin(body).into()].map(f64::to_bits)
    };
    bodies.iter().map(of).collect()
}

#[test]
fn a_strand_moves_the_same_whichever_others_share_its_lanes() {
    let build = |rig: &mut Rig, index: u32| {
        let (bodies, hinges) = strand(rig, [40.0 * f64::from(index), 0.0], 1 + index * 7 % 23, index % 4 == 3);
        drive(rig, if index.is_multiple_of(3) { &hinges } else { &[] });
        bodies
    };
    let alone = (0..30).map(|index| {
        let mut rig = Rig::new();
        let bodies = build(&mut rig, index);
        rig.run(150);
        bits(&rig, &bodies)
    });
    let alone: Vec<_> = alone.collect();
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        let mut rig = Rig(World::builder().sleep(false).backend(backend).build().unwrap());
        let all: Vec<_> = (0..30).map(|index| build(&mut rig, index)).collect();
        rig.run(150);
        assert!(all.iter().map(|bodies| bits(&rig, bodies)).eq(alone.iter().cloned()), "on {backend}");
    }
}

#[test]
fn a_strand_moves_as_it_does_in_the_direct_solver() {
    for (links, is_driven) in [(3, false), (9, false), (1, true), (4, true), (9, true)] {
        let [(strand, hinges), (oracle, _)] = [false, true].map(|may_break| {
            let mut rig = Rig::new();
            let (_, hinges) = strand(&mut rig, [0.0, 0.0], links, false);
            drive(&mut rig, if is_driven { &hinges } else { &[] });
            // A hinge that can break makes it no articulation.
            rig.joint_mut(hinges[0]).unwrap().set_break_force(may_break.then_some(1e9)).unwrap();
            rig.run(40);
            (rig, hinges)
        });
        for hinge in hinges {
            let [found, expected] = [&strand, &oracle].map(|rig| rig.joint(hinge).unwrap());
            assert_near((found.anchors()[0] - expected.anchors()[0]).length(), 0.0, 2e-3);
            assert_near(found.angle(), expected.angle(), 0.01);
            assert_near((found.reaction_force() - expected.reaction_force()).length(), 0.0, 0.03 * f64::from(links));
            assert_near(found.reaction_torque(), expected.reaction_torque(), 0.03 * f64::from(links));
        }
    }
}

#[test]
fn a_rope_stays_shut_while_it_cracks_like_a_whip() {
    let mut rig = Rig::new();
    strand(&mut rig, [1e6, 0.0], 30, false);
    for _ in 0..600 {
        rig.run(1);
        assert_near(widest_gap(&rig), 0.0, 1e-3);
    }
}

#[test]
fn each_hinge_of_a_hanging_rope_carries_what_is_below_it() {
    for load in [0.1, 100.0, 1e5] {
        let mut rig = Rig::new();
        let (bodies, hinges) = strand(&mut rig, [0.0, 0.0], 12, false);
        let weight = rig.square(6.5, 0.0, load);
        rig.join(JointDef::revolute(bodies[11], weight, [6.0, 0.0]));
        rig.set_gravity([G, 0.0]).unwrap();
        rig.run(30);
        for (index, hinge) in hinges.into_iter().enumerate() {
            let sign = if index % 3 == 2 { 1.0 } else { -1.0 };
            assert_close(
                rig.joint(hinge).unwrap().reaction_force().x,
                sign * G * (load + 0.1 * (12 - index) as f32),
                1e-3,
            );
        }
        assert_near(rig.position(weight).x, 6.5, 1e-3);
    }
}

#[test]
fn a_rope_follows_the_kinematic_body_that_it_hangs_from() {
    let mut rig = Rig::weightless();
    let crane = rig.create_body(BodyDef::kinematic().velocity([-3.0, 0.0])).unwrap();
    let mut last = crane;
    for index in 0..8 {
        let link = rig.square(f64::from(index) + 0.5, 0.0, 1.0);
        rig.join(JointDef::revolute(std::mem::replace(&mut last, link), link, [f64::from(index), 0.0]));
    }
    rig.run(60);
    assert_near(rig.position(last).x, 4.5, 1e-3);
}

#[test]
fn a_bridge_whose_ends_are_drawn_too_far_apart_stays_calm() {
    for excess in [0.02, 0.1, 1.0] {
        let mut rig = Rig::new();
        let (bodies, _) = strand(&mut rig, [0.0, 0.0], 16, false);
        let winch = rig.create_body(BodyDef::kinematic().position([8.0, 0.0]).velocity([excess, 0.0])).unwrap();
        rig.join(JointDef::revolute(bodies[15], winch, [8.0, 0.0]));
        rig.run(60);
        rig.body_mut(winch).unwrap().set_velocity([0.0, 0.0]).unwrap();
        rig.run(30);
        for _ in 0..60 {
            rig.run(1);
            bodies.iter().for_each(|&body| assert_near(rig.position(body).y, 0.0, 0.03));
        }
    }
}

#[test]
fn a_rope_that_falls_on_a_floor_lies_on_it_and_sleeps() {
    for height in [0.1, 1.0, 4.0] {
        let mut rig = Rig(World::new());
        let floor = rig.create_body(BodyDef::fixed().position([0.0, -1.0])).unwrap();
        rig.create_shape(floor, Geometry::rectangle(30.0, 1.0).unwrap()).unwrap();
        let (bodies, _) = strand(&mut rig, [0.0, height], 24, false);
        // The part that hangs would swing for ever.
        bodies.iter().for_each(|&body| {
            _ = rig.body_mut(body).unwrap().set_linear_damping(0.7).unwrap().set_angular_damping(2.0).unwrap()
        });
        for _ in 0..1500 {
            rig.run(1);
            assert!(bodies.iter().all(|&body| rig.position(body).y > 0.04), "from {height} m");
            assert_near(widest_gap(&rig), 0.0, 1e-3);
        }
        assert!(bodies.iter().all(|&body| !rig.body(body).unwrap().is_awake()), "from {height} m");
    }
}
