//! Mechanisms hold their shape, whatever the masses of their parts.

use std::f64::consts::TAU;

use std::f32::consts::PI;

use talux::{BodyDef, BodyId, Geometry, JointDef, JointId, Motor, ShapeDef};

use crate::rig::{G, Rig, assert_close, assert_near, at};

fn bar(half_length: f32) -> Geometry {
    Geometry::rectangle(half_length, 0.05).unwrap()
}

/// A body that collides.
fn solid(rig: &mut Rig, def: BodyDef, geometry: Geometry, density: f32) -> BodyId {
    let body = rig.create_body(def).unwrap();
    rig.create_shape(body, ShapeDef::new(geometry).density(density)).unwrap();
    body
}

fn gap(rig: &Rig, joint: JointId) -> f32 {
    let [a, b] = rig.joint(joint).unwrap().anchors();
    (b - a).length()
}

#[test]
fn a_beam_of_welded_bars_stays_level_and_its_root_carries_the_whole_moment() {
    for count in [3, 12, 30] {
        let mut rig = Rig::new();
        let (mut last, mut welds) = (rig.ground(), Vec::new());
        for index in 0..count {
            let next = rig.add(at(0.6 * f64::from(index) + 0.3, 0.0), bar(0.3), 1.0);
            welds.push(rig.join(JointDef::weld(last, next, [0.6 * f64::from(index), 0.0])));
            last = next;
        }
        rig.run(120);
        let (span, weight) = (0.6 * count as f32, G * 0.06 * count as f32);
        assert_near(rig.position(last).y, 0.0, 0.002 * f64::from(span));
        assert_close(rig.joint(welds[0]).unwrap().reaction_torque().abs(), 0.5 * span * weight, 0.01);
    }
}

#[test]
fn a_small_part_between_a_wall_and_a_load_is_no_weak_link() {
    for slides in [false, true] {
        let mut rig = Rig::new();
        let (ground, pin) = (rig.ground(), rig.add(at(0.0, 0.0), Geometry::circle(0.03).unwrap(), 1.0));
        let load = rig.square(2.5, 0.0, 20.0);
        rig.join(JointDef::weld(ground, pin, [0.0, 0.0]));
        rig.join(match slides {
            true => JointDef::prismatic(pin, load, [0.0, 0.0], [1.0, 0.0]).limits(-1.0, 1.0),
            false => JointDef::weld(pin, load, [0.0, 0.0]),
        });
        rig.run(180);
        assert_near(rig.position(load).y, 0.0, 0.01);
        assert_near(rig.velocity(load).length(), 0.0, 0.02);
    }
}

#[test]
fn spokes_welded_to_a_hub_turn_as_one_wheel() {
    for count in [3, 7, 20] {
        let mut rig = Rig::weightless();
        let (ground, hub) = (rig.ground(), rig.add(at(0.0, 0.0), Geometry::circle(0.1).unwrap(), 1.0));
        rig.join(JointDef::revolute(ground, hub, [0.0, 0.0]));
        let mut parts = vec![hub];
        for index in 0..count {
            let angle = TAU * f64::from(index) / f64::from(count);
            parts.push(rig.add(at(libm::cos(angle), libm::sin(angle)).rotation(angle as f32), bar(0.9), 1.0));
            rig.join(JointDef::weld(hub, parts[parts.len() - 1], [0.1 * libm::cos(angle), 0.1 * libm::sin(angle)]));
        }
        rig.body_mut(parts[1]).unwrap().set_velocity([0.0, 6.0]).unwrap();
        let [middle, spoke] = [hub, parts[1]].map(|body| rig.body(body).unwrap().mass_data());
        let spin = spoke.mass * 6.0 / (middle.inertia + count as f32 * (spoke.inertia + spoke.mass));
        rig.run(180);
        parts.iter().for_each(|&part| assert_close(rig.spin(part), spin, 0.02));
    }
}

#[test]
fn any_number_of_weights_hang_still_from_one_ring() {
    for count in [5, 40] {
        let mut rig = Rig::new();
        let (ground, ring) = (rig.ground(), rig.add(at(0.0, 0.0), Geometry::circle(0.2).unwrap(), 1.0));
        let hanger = rig.join(JointDef::weld(ground, ring, [0.0, 0.0]));
        for index in 0..count {
            let x = 0.005 * f64::from(index) - 0.1;
            let weight = rig.square(x, -2.0, 3.0);
            rig.join(JointDef::revolute(ring, weight, [x, 0.0]));
        }
        rig.run(120);
        assert!(rig.bodies().all(|body| body.velocity().length() < 0.01));
        let mass = 3.0 * count as f32 + rig.body(ring).unwrap().mass_data().mass;
        assert_close(rig.joint(hanger).unwrap().reaction_force().length(), G * mass, 0.01);
    }
}

#[test]
fn a_brake_holds_a_long_arm_out() {
    let mut rig = Rig::new();
    let mut last = rig.ground();
    for index in 0..7 {
        let next = rig.add(at(f64::from(index) + 0.5, 0.0), bar(0.5), 1.0);
        rig.join(JointDef::revolute(last, next, [f64::from(index), 0.0]).motor(Motor::new(0.0, 100.0)));
        last = next;
    }
    rig.run(300);
    assert_near(rig.position(last).y, 0.0, 0.02);
}

/// The greatest upward speed of a body in the next second.
fn rebound(rig: &mut Rig, body: BodyId) -> f32 {
    (0..60).fold(0.0, |fastest, _| {
        rig.run(1);
        fastest.max(rig.velocity(body).y)
    })
}

#[test]
fn neither_axles_nor_limits_throw_a_load_back() {
    for density in [10.0, 1000.0] {
        let mut rig = Rig::new();
        solid(&mut rig, BodyDef::fixed().position([0.0, -1.0]), Geometry::rectangle(9.0, 1.0).unwrap(), 1.0);
        let wagon = solid(&mut rig, at(0.0, 2.6), Geometry::rectangle(1.5, 0.2).unwrap(), density);
        for x in [-1.2, 0.0, 1.2] {
            let wheel = solid(&mut rig, at(x, 2.3), Geometry::circle(0.3).unwrap(), 1.0);
            rig.join(JointDef::revolute(wagon, wheel, [x, 2.3]));
        }
        assert_near(rebound(&mut rig, wagon), 0.0, 0.3);
        assert_near(rig.position(wagon).y, 0.6, 0.01);

        let mut rig = Rig::new();
        let (ground, lift) = (rig.ground(), solid(&mut rig, at(0.0, -0.05), bar(1.0), 1.0));
        rig.join(JointDef::prismatic(ground, lift, [0.0, 0.0], [0.0, 1.0]).limits(0.0, 3.0));
        let load = solid(&mut rig, at(0.0, 2.4), Geometry::rectangle(0.4, 0.4).unwrap(), density);
        assert_near(rebound(&mut rig, load), 0.0, 0.3);
        assert_near(rig.position(load).y, 0.4, 0.01);
    }
}

/// A cart on two wheels of one kilogram, just above a floor, with its axles.
fn cart(rig: &mut Rig, mass: f32, velocity: [f32; 2]) -> (BodyId, [JointId; 2]) {
    solid(rig, BodyDef::fixed().position([0.0, -1.0]), Geometry::rectangle(90.0, 1.0).unwrap(), 1.0);
    let body = solid(rig, at(0.0, 0.51).velocity(velocity), Geometry::rectangle(1.0, 0.125).unwrap(), 2.0 * mass);
    let axles = [-0.8, 0.8].map(|x| {
        let wheel = solid(rig, at(x, 0.31).velocity(velocity), Geometry::circle(0.3).unwrap(), 1.0 / (0.09 * PI));
        rig.join(JointDef::revolute(body, wheel, [x, 0.31]))
    });
    (body, axles)
}

#[test]
fn a_cart_of_any_build_lands_dead_from_any_height() {
    for (mass, speed) in
        [1.0, 3.0, 8.0, 15.0, 40.0].into_iter().flat_map(|it| [0.3, 0.7, 1.5, 3.0, 7.0].map(|v| (it, v)))
    {
        let mut rig = Rig::new();
        let (body, _) = cart(&mut rig, mass, [0.0, -speed]);
        rig.run(3);
        for _ in 0..40 {
            rig.run(1);
            assert_near(rig.position(body).y, 0.5, 0.01);
        }
    }
}

#[test]
fn the_axles_of_a_cart_of_any_build_do_not_sag() {
    for (mass, speed) in [1.0, 4.0, 15.0, 40.0].into_iter().flat_map(|it| [(it, 0.0), (it, 3.0)]) {
        let mut rig = Rig::new();
        let (_, axles) = cart(&mut rig, mass, [speed, 0.0]);
        rig.run(60);
        assert!(axles.iter().all(|&axle| gap(&rig, axle) < 2e-5), "at {mass} kg and {speed} m/s");
    }
}

#[test]
fn a_cart_that_rolls_needs_no_direct_solve_until_it_carries_a_far_heavier_load() {
    let mut rig = Rig::new();
    let (body, axles) = cart(&mut rig, 4.0, [3.0, 0.0]);
    rig.run(60);
    assert_eq!(rig.counters().refined_bodies, 0);
    // Two discs of a sixth of the mass each take a seventh of the speed to spin up.
    assert_near(rig.velocity(body).x, 3.0 * 6.0 / 7.0, 0.01);
    assert!(axles.iter().all(|&axle| gap(&rig, axle) < 1e-3));

    let above = at(rig.position(body).x, 1.13).velocity(rig.velocity(body));
    solid(&mut rig, above, Geometry::rectangle(0.5, 0.5).unwrap(), 2000.0);
    rig.run(60);
    assert_near(rig.position(body).y, 0.5, 0.005);
    assert!(axles.iter().all(|&axle| gap(&rig, axle) < 1e-3));
}

#[test]
fn hinges_stay_shut_in_a_crash() {
    for speed in [10.0, 40.0] {
        let mut rig = Rig::weightless();
        solid(&mut rig, BodyDef::fixed().position([4.0, 0.0]), Geometry::rectangle(0.5, 20.0).unwrap(), 1.0);
        // A folding rule, with a heavy piece in the middle.
        let (mut last, mut hinges) = (None, Vec::new());
        for index in 0..7 {
            let (start, rise) = ([0.3 * f64::from(index), 0.3 * f64::from(index % 2)], [0.3, -0.3][index as usize % 2]);
            let limb = Geometry::capsule([0.0, 0.0], [0.3, rise], 0.04).unwrap();
            let def = at(start[0], start[1]).velocity([speed, 0.0]);
            let next = solid(&mut rig, def, limb, if index == 3 { 8.0 } else { 1.0 });
            hinges.extend(
                last.replace(next).map(|last| rig.join(JointDef::revolute(last, next, start).limits(-1.0, 1.0))),
            );
        }
        for _ in 0..40 {
            rig.run(1);
            hinges.iter().for_each(|&hinge| assert_near(gap(&rig, hinge), 0.0, 0.03));
        }
    }
}
