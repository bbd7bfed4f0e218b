//! Linkages that have closed loops: four-bar linkages, trusses, legs and welded frames.

use talux::{Backend, BodyDef, BodyId, Filter, Geometry, JointDef, JointId, Motor, ShapeDef, World};

use crate::articulations::{bits, widest_gap};
use crate::rig::{DT, G, Rig, assert_close, assert_near, at};

type Point = [f64; 2];

fn floor_only() -> Filter {
    Filter::default().category(2).mask(1)
}

/// A thin bar of this `mass` between two points. It collides with a [`floor`] alone.
fn bar(rig: &mut Rig, [from, to]: [Point; 2], mass: f32) -> BodyId {
    let (x, y) = ((to[0] - from[0]) as f32, (to[1] - from[1]) as f32);
    let def = at(0.5 * (from[0] + to[0]), 0.5 * (from[1] + to[1])).rotation(libm::atan2f(y, x));
    let (body, length) = (rig.create_body(def).unwrap(), libm::hypotf(x, y));
    let shape = ShapeDef::new(Geometry::rectangle(0.5 * length, 0.02).unwrap()).density(mass / (0.04 * length));
    rig.create_shape(body, shape.filter(floor_only())).unwrap();
    body
}

fn floor(rig: &mut Rig) {
    let floor = rig.create_body(BodyDef::fixed().position([0.0, -1.0])).unwrap();
    rig.create_shape(floor, Geometry::rectangle(500.0, 1.0).unwrap()).unwrap();
}

/// A level frame that is welded to the ground, and a beam of 4 kg that hangs from it by so many parallel `rods` of a metre and of 0.3 kg,
/// at this `angle` from the vertical. Returns the beam and the rods, and the hinges on the frame.
fn swing(rig: &mut Rig, x: f64, rods: u32, angle: f64) -> (Vec<BodyId>, Vec<JointId>) {
    let (ground, (sin, cos)) = (rig.ground(), libm::sincos(angle));
    let frame = bar(rig, [[x, 5.0], [x + 2.0, 5.0]], 2.0);
    rig.join(JointDef::weld(ground, frame, [x + 1.0, 5.0]));
    let mut bodies = vec![bar(rig, [[x + sin, 5.0 - cos], [x + 2.0 + sin, 5.0 - cos]], 4.0)];
    let hinges = (0..rods).map(|index| {
        let x = x + 2.0 * f64::from(index) / f64::from(rods - 1);
        let ends @ [top, foot] = [[x, 5.0], [x + sin, 5.0 - cos]];
        let rod = bar(rig, ends, 0.3);
        bodies.push(rod);
        rig.join(JointDef::revolute(rod, bodies[0], foot));
        rig.join(JointDef::revolute(frame, rod, top))
    });
    let hinges = hinges.collect();
    (bodies, hinges)
}

#[test]
fn a_beam_on_parallel_rods_swings_like_a_pendulum_even_if_one_rod_is_spare() {
    for rods in [2, 3] {
        let mut rig = Rig::new();
        let ((bodies, _), mass) = (swing(&mut rig, 0.0, rods, 0.6), 0.3 * rods as f32);
        let energy = rig.energy(&bodies, G);
        // To the fourth order in the amplitude.
        let period = std::f32::consts::TAU * ((4.0 + mass / 3.0) / (G * (4.0 + mass / 2.0))).sqrt() * 1.023;
        assert_close(rig.period(600, |rig| rig.velocity(bodies[0]).x), period, 2e-3);
        assert_near(rig.energy(&bodies, G), energy, 0.15);
        assert_near(rig.angle(bodies[0]), 0.0, 1e-4);
        assert_near(widest_gap(&rig), 0.0, 1e-4);
    }
}

#[test]
fn the_stronger_of_two_motors_in_a_loop_has_its_way() {
    for (rods, strength) in [(2, 20.0), (2, 2000.0), (3, 20.0)] {
        let mut rig = Rig::weightless();
        let (bodies, hinges) = swing(&mut rig, 0.0, rods, 0.0);
        rig.joint_mut(hinges[0]).unwrap().set_motor(Motor::new(-1.0, strength)).unwrap();
        rig.joint_mut(hinges[1]).unwrap().set_motor(Motor::new(0.5, 3.0 * strength)).unwrap();
        for _ in 0..30 {
            rig.run(1);
            assert_near(widest_gap(&rig), 0.0, 1e-4);
        }
        assert_close(rig.spin(bodies[1]), 0.5, 1e-3);
        assert_close(rig.joint(hinges[0]).unwrap().motor_force(), -strength, 1e-3);
        assert_close(rig.joint(hinges[1]).unwrap().motor_force(), strength, 1e-2);
    }
}

#[test]
fn a_limit_in_a_loop_stalls_the_motor_of_another_hinge() {
    for speed in [0.2, 4.0] {
        let mut rig = Rig::weightless();
        let (bodies, hinges) = swing(&mut rig, 0.0, 2, 0.0);
        rig.joint_mut(hinges[0]).unwrap().set_motor(Motor::new(speed, 100.0)).unwrap();
        rig.joint_mut(hinges[1]).unwrap().set_limits([-0.1, 0.1]).unwrap();
        for _ in 0..60 {
            rig.run(1);
            assert_near(widest_gap(&rig), 0.0, 3e-4);
        }
        assert_near(rig.joint(hinges[0]).unwrap().angle(), 0.1, 1e-3);
        assert_near(rig.velocity(bodies[0]).length(), 0.0, 1e-3);
        assert_close(rig.joint(hinges[1]).unwrap().reaction_torque(), -100.0, 1e-2);
    }
}

#[test]
fn the_bars_of_a_light_bracket_carry_a_heavy_load_as_statics_says() {
    for load in [10.0, 1000.0, 1e5] {
        let mut rig = Rig::new();
        let (ground, [foot, top, tip]) = (rig.ground(), [[0.0, 0.0], [0.0, 3.0], [4.0, 0.0]]);
        let [post, strut, tie] = [[foot, top], [foot, tip], [top, tip]].map(|ends| bar(&mut rig, ends, 1.0));
        let weight = rig.square(4.0, -1.0, load);
        rig.join(JointDef::weld(ground, post, foot));
        rig.join(JointDef::revolute(strut, weight, tip));
        let hinges = [(post, strut, foot), (post, tie, top), (strut, tie, tip)];
        let hinges = hinges.map(|(a, b, anchor)| rig.join(JointDef::revolute(a, b, anchor)));
        rig.run(60);
        // The tip also carries half of each bar.
        let thrust = (load + 1.0) * G * 4.0 / 3.0;
        for (hinge, sign) in hinges.into_iter().zip([1.0, -1.0, 1.0]) {
            assert_close(rig.joint(hinge).unwrap().reaction_force().x, sign * thrust, 2e-3);
        }
        assert_near(rig.position(weight).y, -1.0, 5e-4);
    }
}

/// A trunk of this `mass` on four legs of Hoecken's linkage, whose cranks turn at this `speed`. Returns its bodies and a crank's hinge.
fn strider(rig: &mut Rig, x: f64, mass: f32, speed: f32) -> (Vec<BodyId>, JointId) {
    let mut bodies = vec![bar(rig, [[x - 1.6, 1.1], [x + 1.6, 1.1]], mass)];
    let cranks = [(-1.3, 1.0), (-1.2, -1.0), (0.9, -1.0), (1.0, 1.0)].map(|(hip, way)| {
        let [axle, pivot, pin] = [0.0, 0.4, 0.2 * way].map(|along| [x + hip + along, 1.0]);
        let half = 0.5 * (pivot[0] - pin[0]);
        let knee = [pin[0] + half, 1.0 - (0.25 - half * half).sqrt()];
        let foot = [2.0 * knee[0] - pin[0], 2.0 * knee[1] - pin[1]];
        let [crank, leg, rocker] = [[axle, pin], [pin, foot], [pivot, knee]].map(|ends| bar(rig, ends, 0.08));
        bodies.extend([crank, leg, rocker]);
        for (a, b, anchor) in [(crank, leg, pin), (leg, rocker, knee), (rocker, bodies[0], pivot)] {
            rig.join(JointDef::revolute(a, b, anchor));
        }
        rig.join(JointDef::revolute(bodies[0], crank, axle).motor(Motor::new(speed, 30.0)))
    });
    (bodies, cranks[0])
}

#[test]
fn a_machine_stands_on_legs_that_are_loops_and_the_floor_carries_its_weight() {
    for mass in [0.5, 10.0] {
        let mut rig = Rig::new();
        floor(&mut rig);
        let (bodies, _) = strider(&mut rig, 0.0, mass, 0.0);
        rig.run(60);
        assert_close(rig.contacts().map(|contact| contact.normal_impulse()).sum(), (mass + 0.96) * G * DT, 0.01);
        bodies.iter().for_each(|&body| assert_near(rig.velocity(body).length(), 0.0, 2e-3));
    }
}

#[test]
fn such_a_machine_walks_as_it_does_in_the_direct_solver() {
    let [found, expected] = [false, true].map(|may_break| {
        let mut rig = Rig::new();
        floor(&mut rig);
        let (bodies, crank) = strider(&mut rig, 0.0, 2.0, 2.0);
        // A hinge that can break makes it no articulation.
        rig.joint_mut(crank).unwrap().set_break_force(may_break.then_some(1e9)).unwrap();
        for _ in 0..180 {
            rig.run(1);
            assert_near(widest_gap(&rig), 0.0, 3e-4);
        }
        rig.position(bodies[0])
    });
    assert!(expected.x.abs() > 0.5, "it has come only {} m", expected.x);
    assert_near((found - expected).length(), 0.0, 0.05);
}

/// Unit squares of a kilogram in rows from a `corner`, each welded to all its neighbours. Returns them, and the welds between columns.
fn block(rig: &mut Rig, [x, y]: Point, [columns, rows]: [usize; 2], filter: Filter) -> (Vec<BodyId>, Vec<JointId>) {
    let (mut bodies, mut welds) = (Vec::new(), Vec::new());
    for index in 0..columns * rows {
        let (x, y) = (x + (index % columns) as f64 + 0.5, y + (index / columns) as f64 + 0.5);
        let body = rig.create_body(at(x, y)).unwrap();
        let shape = ShapeDef::new(Geometry::rectangle(0.5, 0.5).unwrap());
        rig.create_shape(body, shape.filter(filter)).unwrap();
        if index % columns > 0 {
            welds.push(rig.join(JointDef::weld(bodies[index - 1], body, [x - 0.5, y])));
        }
        if index >= columns {
            rig.join(JointDef::weld(body, bodies[index - columns], [x, y - 0.5]));
        }
        bodies.push(body);
    }
    (bodies, welds)
}

#[test]
fn a_welded_block_takes_a_blow_as_one_body_and_keeps_its_spin() {
    let mut rig = Rig::weightless();
    let (bodies, _) = block(&mut rig, [0.0, 0.0], [4, 3], floor_only());
    rig.body_mut(bodies[0]).unwrap().set_velocity([0.0, 40.0]).unwrap();
    rig.run(300);
    // Its inertia is m (4² + 3²) / 12.
    bodies.iter().for_each(|&body| assert_close(rig.spin(body), -1.5 * 40.0 / 25.0, 2e-3));
    assert_near(widest_gap(&rig), 0.0, 1e-4);
}

#[test]
fn a_frame_whose_welds_can_break_is_not_strained_or_slowed_by_spinning_gently() {
    for spin in [0.02, 0.1, 0.3, 0.9, 2.5] {
        let mut rig = Rig::new();
        let (bodies, welds) = block(&mut rig, [-2.0, -2.0], [4, 4], floor_only());
        for &body in &bodies {
            let position = rig.position(body);
            let velocity = [-spin * position.y as f32, spin * position.x as f32];
            rig.body_mut(body).unwrap().set_velocity(velocity).unwrap().set_angular_velocity(spin).unwrap();
        }
        // One half pulls on the other with 8 ω² newtons.
        welds.iter().for_each(|&weld| _ = rig.joint_mut(weld).unwrap().set_break_force(Some(100.0)).unwrap());
        rig.run(240);
        assert_eq!(rig.joints().count(), 24, "at {spin} rad/s");
        assert_close(rig.spin(bodies[0]), spin, 5e-3);
    }
}

#[test]
fn the_welds_of_a_symmetric_block_share_its_weight_evenly() {
    let mut rig = Rig::new();
    let ((bodies, welds), ground) = (block(&mut rig, [0.0, 0.0], [4, 3], floor_only()), rig.ground());
    rig.join(JointDef::weld(ground, bodies[4], [0.0, 1.5]));
    for step in 0..60 {
        rig.run(1);
        // However they share it, those in one section carry all that is beyond.
        for column in 0..3 {
            let joints = [0, 3, 6].map(|row| rig.joint(welds[row + column]).unwrap());
            let [forces, torques] = [joints.map(|it| it.reaction_force().y), joints.map(|it| it.reaction_torque())];
            let beyond = (3 - column) as f32;
            assert_close(forces.iter().sum(), 3.0 * beyond * G, 1e-3);
            let couple = joints[0].reaction_force().x - joints[2].reaction_force().x;
            assert_close(torques.iter().sum::<f32>() + couple, 1.5 * beyond * beyond * G, 1e-3);
            if step > 30 {
                assert_close(forces[0], forces[2], 0.01);
                assert_close(torques[0], torques[2], 0.01);
            }
        }
    }
}

#[test]
fn a_wall_of_welded_blocks_that_is_too_large_to_solve_directly_stands_and_stays_shut() {
    let mut rig = Rig::new();
    floor(&mut rig);
    let corners = (0..6).flat_map(|row| {
        (0..6 - row).map(move |at| [2.1 * f64::from(at) + 1.05 * f64::from(row), 2.0 * f64::from(row)])
    });
    let bodies: Vec<_> = corners.flat_map(|corner| block(&mut rig, corner, [2, 2], Filter::default()).0).collect();
    let starts: Vec<_> = bodies.iter().map(|&body| rig.position(body)).collect();
    rig.run(180);
    assert_near(widest_gap(&rig), 0.0, 1e-4);
    bodies.iter().zip(starts).for_each(|(&body, start)| assert_near((rig.position(body) - start).length(), 0.0, 0.02));
}

#[test]
fn a_weld_that_is_at_odds_with_its_loop_is_not_left_to_gape_alone() {
    let mut rig = Rig::weightless();
    let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(1.0, 0.0, 1.0));
    rig.join(JointDef::weld(a, b, [0.5, 0.0]));
    rig.join(JointDef::weld(a, b, [0.5, 0.0]).local_anchors([0.506, 0.0], [-0.5, 0.0]));
    rig.run(30);
    for _ in 0..30 {
        rig.run(1);
        assert_near(rig.position(b).x - rig.position(a).x, 1.003, 5e-4);
    }
}

#[test]
fn a_loop_goes_on_from_a_snapshot_after_the_hinge_that_closed_it_has_been_given_a_motor() {
    let mut rig = Rig::new();
    let (bodies, hinges) = swing(&mut rig, 0.0, 2, 0.3);
    rig.run(10);
    rig.joint_mut(hinges[1]).unwrap().set_motor(Motor::new(-0.5, 100.0)).unwrap();
    let mut copy = Rig::new();
    copy.load(&rig.snapshot()).unwrap();
    [&mut rig, &mut copy].into_iter().for_each(|rig| rig.run(30));
    assert_close(rig.spin(bodies[1]), -0.5, 1e-3);
    assert_eq!(bits(&rig, &bodies), bits(&copy, &bodies));
}

#[test]
fn a_linkage_with_loops_moves_the_same_whichever_others_share_its_lanes() {
    let build = |rig: &mut Rig, index: u32| match (12.0 * f64::from(index), index % 3) {
        (x, 0) => strider(rig, x, 0.5 + index as f32, 0.3 * index as f32 - 4.0).0,
        (x, 1) => {
            let bodies = block(rig, [x, 0.1 * f64::from(index)], [3, 2 + index as usize % 2], floor_only()).0;
            rig.body_mut(bodies[0]).unwrap().set_velocity([0.0, index as f32]).unwrap();
            bodies
        }
        (x, _) => {
            let (bodies, hinges) = swing(rig, x, 2 + index % 2, 0.02 * f64::from(index));
            rig.joint_mut(hinges[0]).unwrap().set_motor(Motor::new(1.0, 2.0 * index as f32)).unwrap();
            rig.joint_mut(hinges[1]).unwrap().set_limits([-0.3, 0.2]).unwrap();
            bodies
        }
    };
    let run = |backend: Backend, workers: usize, indices: std::ops::Range<u32>| {
        let mut rig = Rig(World::builder().sleep(false).backend(backend).workers(workers).build().unwrap());
        floor(&mut rig);
        let all: Vec<_> = indices.map(|index| build(&mut rig, index)).collect();
        rig.run(80);
        all.iter().map(|bodies| bits(&rig, bodies)).collect::<Vec<_>>()
    };
    let alone: Vec<_> = (0..36).flat_map(|index| run(Backend::Auto, 1, index..index + 1)).collect();
    for (&backend, workers) in Backend::ALL.iter().filter(|backend| backend.is_supported()).zip([1, 2].repeat(2)) {
        let differing = run(backend, workers, 0..36).iter().zip(&alone).position(|(found, alone)| found != alone);
        assert_eq!(differing, None, "on {backend}");
    }
}
