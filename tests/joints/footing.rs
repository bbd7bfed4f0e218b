//! Articulations that stand on something, or carry something.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use talux::{Backend, BodyDef, BodyId, Geometry, JointDef, JointId, Motor, ShapeDef, World};

use crate::articulations::{bits, strand, widest_gap};
use crate::rig::{DT, G, Rig, assert_close, assert_near, at};

fn solid(rig: &mut Rig, def: BodyDef, geometry: talux::Result<Geometry>, mass: f32) -> BodyId {
    let (body, geometry) = (rig.create_body(def).unwrap(), geometry.unwrap());
    let shape = rig.create_shape(body, ShapeDef::new(geometry).friction(0.5)).unwrap();
    let area = rig.body(body).unwrap().mass_data().mass;
    if mass > 0.0 {
        rig.shape_mut(shape).unwrap().set_density(mass / area).unwrap();
    }
    body
}

fn floor(rig: &mut Rig, def: BodyDef) {
    solid(rig, def.position([0.0, -1.0]), Geometry::rectangle(500.0, 1.0), 0.0);
}

/// A slab of this `mass` on three legs of a tenth of a kilogram, which are welded to it, or hinged with these motors.
fn table(rig: &mut Rig, [x, y]: [f64; 2], mass: f32, motor: Option<Motor>) -> (Vec<BodyId>, Vec<JointId>) {
    let mut bodies = vec![solid(rig, at(x, y + 1.1), Geometry::rectangle(1.0, 0.1), mass)];
    let joints = [-0.9, 0.2, 0.9].map(|side| {
        let (leg, hip) = (solid(rig, at(x + side, y + 0.5), Geometry::rectangle(0.05, 0.5), 0.1), [x + side, y + 1.0]);
        bodies.push(leg);
        rig.join(match motor {
            Some(motor) => JointDef::revolute(bodies[0], leg, hip).motor(motor).limits(-0.6, 0.5),
            None => JointDef::weld(leg, bodies[0], hip),
        })
    });
    (bodies, joints.to_vec())
}

#[test]
fn a_table_of_any_mass_lands_dead_on_its_light_legs_and_the_floor_carries_its_weight() {
    for (mass, height) in [(1.0, 0.0), (30.0, 0.3), (100.0, 4.0)] {
        let mut rig = Rig::new();
        floor(&mut rig, BodyDef::fixed());
        let (bodies, _) = table(&mut rig, [0.0, height], mass, None);
        rig.run((60.0 * (2.0 * height / f64::from(G)).sqrt()) as usize + 2);
        for _ in 0..60 {
            rig.run(1);
            assert_near(rig.position(bodies[0]).y, 1.1, 3e-3);
        }
        assert_close(rig.contacts().map(|contact| contact.normal_impulse()).sum(), (mass + 0.3) * G * DT, 0.01);
    }
}

#[test]
fn a_table_slides_as_far_as_its_friction_lets_it_and_rides_on_a_moving_floor() {
    for (speed, floor_speed) in [(4.0, 0.0), (0.0, -4.0)] {
        let mut rig = Rig::new();
        floor(&mut rig, BodyDef::kinematic().velocity([floor_speed, 0.0]));
        let (bodies, _) = table(&mut rig, [0.0, 0.0], 20.0, None);
        bodies.iter().for_each(|&body| _ = rig.body_mut(body).unwrap().set_velocity([speed, 0.0]).unwrap());
        rig.run(120);
        assert_near(rig.position(bodies[0]).x - 2.0 * f64::from(floor_speed), 16.0 / (2.0 * 0.5 * G), 0.03);
        assert_near(rig.velocity(bodies[0]).x, floor_speed, 1e-3);
    }
}

#[test]
fn a_table_that_folds_up_moves_as_it_does_in_the_direct_solver() {
    let [found, expected] = [false, true].map(|may_break| {
        let mut rig = Rig::new();
        floor(&mut rig, BodyDef::fixed());
        let (mut bodies, joints) = table(&mut rig, [0.0, 0.0], 5.0, Some(Motor::new(1.0, 4.0)));
        // With three legs, mechanics would not say which carries what.
        rig.destroy_body(bodies.remove(2)).unwrap();
        // A hinge that can break makes it no articulation.
        rig.joint_mut(joints[0]).unwrap().set_break_force(may_break.then_some(1e9)).unwrap();
        rig.run(24);
        bodies.iter().map(|&body| (rig.position(body), rig.angle(body))).collect::<Vec<_>>()
    });
    for (found, expected) in found.into_iter().zip(expected) {
        assert_near((found.0 - expected.0).length(), 0.0, 1e-3);
        assert_near(found.1, expected.1, 2e-3);
    }
}

/// A palm of this `mass`, and two fingers of a metre and of 50 grams, which this `torque` turns towards each other.
fn pincers(rig: &mut Rig, [x, y]: [f64; 2], mass: f32, torque: f32) -> Vec<BodyId> {
    let palm = solid(rig, at(x, y), Geometry::rectangle(0.6, 0.1), mass);
    let fingers = [-1.0_f32, 1.0].map(|side| {
        let root = [x + 0.5 * f64::from(side), y];
        let finger = solid(rig, at(root[0], y + 0.5), Geometry::capsule([0.0, -0.5], [0.0, 0.5], 0.05), 0.05);
        rig.join(JointDef::revolute(palm, finger, root).motor(Motor::new(2.0 * side, torque)));
        finger
    });
    vec![palm, fingers[0], fingers[1]]
}

#[test]
fn light_fingers_press_on_each_other_with_the_whole_torque_of_their_motors() {
    for (mass, torque) in [(0.5, 0.1), (5.0, 30.0)] {
        let mut rig = Rig::weightless();
        let bodies = pincers(&mut rig, [0.0, 0.0], mass, torque);
        rig.run(90);
        // Their tips have each come 45 cm.
        let angle = libm::asinf(0.45);
        assert_near(rig.angle(bodies[2]) - rig.angle(bodies[1]), 2.0 * angle, 5e-3);
        assert_close(
            rig.contacts().map(|contact| contact.normal_impulse()).sum(),
            torque / libm::cosf(angle) * DT,
            0.02,
        );
        bodies.iter().for_each(|&body| assert_near(rig.velocity(body).length(), 0.0, 1e-3));
    }
}

#[test]
fn a_machine_is_not_thrown_when_friction_wedges_a_foot_that_slides() {
    let mut rig = Rig::new();
    floor(&mut rig, BodyDef::fixed());
    let mut bodies = vec![solid(&mut rig, at(0.0, 1.3), Geometry::rectangle(1.0, 0.2), 14.0)];
    let legs = [(-0.8, [(-1.5, 6.5, false), (-2.7, 8.4, false)]), (-0.25, [(1.6, 8.0, true), (-0.38, 53.0, false)])];
    for (x, hinges) in legs {
        let mut parent = bodies[0];
        for (y, (speed, torque, is_limited)) in [1.25, 0.65].into_iter().zip(hinges) {
            let limb = solid(&mut rig, at(x, y - 0.3), Geometry::rectangle(0.07, 0.3), 0.1);
            let joint = JointDef::revolute(std::mem::replace(&mut parent, limb), limb, [x, y]);
            let joint = joint.motor(Motor::new(speed, torque));
            rig.join(if is_limited { joint.limits(-0.8, 0.2) } else { joint });
            bodies.push(limb);
        }
    }
    for _ in 0..30 {
        rig.run(1);
        // As in the next test.
        bodies.iter().for_each(|&body| assert_near(rig.velocity(body).length(), 0.0, 15.0));
    }
}

#[test]
fn no_machine_is_thrown_when_its_motors_jam_it_against_the_floor_or_itself() {
    for seed in 0..120 {
        let (mut rig, mut random) = (Rig::new(), TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
        floor(&mut rig, BodyDef::fixed());
        let trunk = solid(&mut rig, at(0.0, 1.3), Geometry::rectangle(1.0, 0.2), random.random_range(0.5..20.0));
        let (ground, mut bodies) = (rig.ground(), vec![trunk]);
        if seed % 3 == 0 {
            rig.join(JointDef::revolute(ground, trunk, [0.0, 1.3]).motor(Motor::new(1.0, 100.0)));
        }
        for leg in 0..random.random_range(1..5) {
            let (x, mut parent) = (0.55 * f64::from(leg) - 0.8, trunk);
            for y in [1.25, 0.65] {
                let limb = solid(&mut rig, at(x, y - 0.3), Geometry::rectangle(0.07, 0.3), 0.1);
                let motor = Motor::new(random.random_range(-3.0..3.0), libm::exp10f(random.random_range(-1.0..3.0)));
                let joint = JointDef::revolute(std::mem::replace(&mut parent, limb), limb, [x, y]).motor(motor);
                rig.join(if random.random_range(0..2) == 0 { joint.limits(-0.8, 0.2) } else { joint });
                bodies.push(limb);
            }
        }
        for step in 0..200 {
            rig.run(1);
            // The motors and the fall together give a limb about 10 m/s.
            let fastest = bodies.iter().map(|&body| rig.velocity(body).length()).fold(0.0, f32::max);
            assert!(fastest < 15.0, "with seed {seed} a part has {fastest} m/s in step {step}");
        }
    }
}

/// Crates of six times a plank's mass, which fall on a bridge.
fn laden_bridge(rig: &mut Rig, x: f64, planks: u32) -> Vec<BodyId> {
    let (mut bodies, _) = strand(rig, [x, 20.0], planks, true);
    let place = |index: u32| at(x + 1.1 + 0.9 * f64::from(index), 20.5 + 0.15 * f64::from(index));
    bodies.extend((0..4).map(|index| solid(rig, place(index), Geometry::rectangle(0.3, 0.3), 0.6)));
    bodies
}

#[test]
fn a_bridge_stops_the_crates_that_fall_on_it_without_a_direct_solve_of_them() {
    let mut rig = Rig::new();
    let (bodies, mut refined_steps) = (laden_bridge(&mut rig, 0.0, 12), 0);
    for _ in 0..240 {
        rig.run(1);
        assert_near(widest_gap(&rig), 0.0, 5e-3);
        refined_steps += usize::from(rig.counters().refined_bodies > 12);
    }
    assert!(refined_steps < 24, "the crates were refined in {refined_steps} steps");
    bodies[12..].iter().for_each(|&body| assert_near(rig.position(body).y, 20.35, 0.1));
}

#[test]
fn a_bridge_pushes_out_a_crate_that_is_deep_in_it_without_a_direct_solve() {
    let mut rig = Rig::new();
    strand(&mut rig, [0.0, 20.0], 12, true);
    let block = solid(&mut rig, at(3.0, 20.05).velocity([0.0, -2.0]), Geometry::rectangle(0.3, 0.3), 0.6);
    for _ in 0..60 {
        rig.run(1);
        assert_near(widest_gap(&rig), 0.0, 5e-3);
        assert_eq!(rig.counters().refined_bodies, 12);
    }
    assert_near(rig.position(block).y, 20.35, 0.1);
}

#[test]
fn what_an_articulation_touches_moves_it_the_same_whichever_others_share_its_lanes() {
    let build = |rig: &mut Rig, index: u32| {
        let (x, motor) = (12.0 * f64::from(index), Motor::new(index as f32 - 9.0, 0.5 * index as f32));
        // Ballast is weighed in turns that go by slot, so each mechanism starts at the same place in the round.
        while !rig.counters().bodies.is_multiple_of(4) {
            rig.create_body(BodyDef::fixed()).unwrap();
        }
        match index % 4 {
            3 => laden_bridge(rig, x, 9 + index % 3),
            2 => strand(rig, [x, 0.5 * f64::from(index % 5 + 1)], 7 + index % 7, false).0,
            1 if index % 8 == 1 => pincers(rig, [x, 0.2 * f64::from(index)], 1.0, index as f32),
            _ => table(rig, [x, 0.1 * f64::from(index)], 3.0, Some(motor)).0,
        }
    };
    let run = |backend: Backend, indices: std::ops::Range<u32>| {
        let mut rig = Rig(World::builder().sleep(false).backend(backend).build().unwrap());
        floor(&mut rig, BodyDef::fixed());
        let all: Vec<_> = indices.map(|index| build(&mut rig, index)).collect();
        rig.run(100);
        all.iter().map(|bodies| bits(&rig, bodies)).collect::<Vec<_>>()
    };
    let alone: Vec<_> = (0..32).flat_map(|index| run(Backend::Auto, index..index + 1)).collect();
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        let differing = run(backend, 0..32).iter().zip(&alone).position(|(found, expected)| found != expected);
        assert_eq!(differing, None, "on {backend}");
    }
}
