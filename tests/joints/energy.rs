//! Joints do no work: a mechanism with no motor never gains energy, and one with no stop loses next to none.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use talux::{BodyDef, BodyId, Geometry, JointDef, ShapeDef};

use crate::rig::{G, Rig, assert_close, at};

#[test]
fn a_blade_that_is_hinged_at_its_end_keeps_its_spin() {
    for spin in [8.0, 50.0] {
        let mut rig = Rig::weightless();
        let def = at(0.8, 0.0).velocity([0.0, 0.8 * spin]).angular_velocity(spin);
        let (ground, blade) = (rig.ground(), rig.add(def, Geometry::rectangle(0.8, 0.03).unwrap(), 1.0));
        rig.join(JointDef::revolute(ground, blade, [0.0, 0.0]));
        rig.run(300);
        assert_close(rig.spin(blade), spin, 0.03);
    }
}

#[test]
fn a_triple_pendulum_keeps_its_energy() {
    let mut rig = Rig::new();
    let mut bodies = vec![rig.ground()];
    for index in 0..3 {
        let arm = rig.add(at(f64::from(index) + 0.5, 0.0), Geometry::rectangle(0.5, 0.1).unwrap(), 5.0);
        rig.join(JointDef::revolute(bodies[index as usize], arm, [f64::from(index), 0.0]));
        bodies.push(arm);
    }
    // Each arm weighs a kilogram, and would hang half a metre lower than its hinge.
    let drop = G * (0.5 + 1.5 + 2.5);
    rig.run(600);
    assert_close(drop + rig.energy(&bodies[1..], G), drop, 0.05);
}

/// Steps, and returns the most by which the energy ever rose above its lowest so far. A snap may borrow some
/// for a step or two, so a low counts only once it has lasted for three.
fn greatest_gain(rig: &mut Rig, bodies: &[BodyId], steps: usize) -> f32 {
    let (mut lowest, mut gain) = (rig.energy(bodies, G), 0.0_f32);
    let mut recent = [lowest; 3];
    for step in 0..steps {
        rig.run(1);
        let energy = rig.energy(bodies, G);
        assert!(energy.is_finite());
        recent[step % 3] = energy;
        (lowest, gain) = (lowest.min(recent.into_iter().fold(energy, f32::max)), gain.max(energy - lowest));
    }
    gain
}

fn mass_of(rig: &Rig, bodies: &[BodyId]) -> f32 {
    bodies.iter().map(|&body| rig.body(body).unwrap().mass_data().mass).sum()
}

fn seeds() -> impl Iterator<Item = (u8, TestRng)> {
    (0..40).map(|seed| (seed, TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])))
}

#[test]
fn no_chain_gains_energy() {
    for (seed, mut random) in seeds() {
        let mut rig = Rig::new();
        let (count, pitch, kind) =
            (random.random_range(3..50), random.random_range(0.1..1.0), random.random_range(0..4));
        let (mut last, mut bodies, load) = (rig.ground(), Vec::new(), libm::exp10f(random.random_range(0.0..3.0)));
        for index in 0..count {
            let (from, to) = ([pitch * f64::from(index), 0.0], [pitch * f64::from(index + 1), 0.0]);
            let link = Geometry::rectangle(0.5 * pitch as f32, 0.1 * pitch as f32).unwrap();
            let x = if kind < 2 { 0.5 * (from[0] + to[0]) } else { to[0] };
            let next = rig.add(at(x, 0.0), link, if index + 1 == count { load } else { 1.0 });
            rig.join(match kind {
                0 => JointDef::revolute(last, next, from),
                1 => JointDef::revolute(last, next, from).limits(-0.6, 0.6),
                2 => JointDef::distance(last, next, from, to),
                _ => JointDef::rope(last, next, from, to, pitch as f32),
            });
            bodies.push(next);
            last = next;
        }
        let drop = G * mass_of(&rig, &bodies) * pitch as f32 * count as f32;
        let share = greatest_gain(&mut rig, &bodies, 400) / drop;
        assert!(share < 0.015, "with seed {seed} it gains {share} of its drop");
    }
}

#[test]
fn no_heap_of_mechanisms_gains_energy() {
    for (seed, mut random) in seeds() {
        let (mut rig, mut bodies) = (Rig::new(), Vec::new());
        let floor = rig.create_body(BodyDef::fixed().position([0.0, -1.0])).unwrap();
        rig.create_shape(floor, Geometry::rectangle(200.0, 1.0).unwrap()).unwrap();
        let levels = random.random_range(1..5);
        for level in 0..levels {
            let (first, y) = (bodies.len(), 1.0 + 1.5 * f64::from(level));
            for index in 0..random.random_range(2..7) {
                let (x, size) = (f64::from(index) - 2.0, random.random_range(0.08..0.45));
                let geometry = [Geometry::circle(size), Geometry::rectangle(size, 0.6 * size)].map(Result::unwrap);
                let shape = ShapeDef::new(geometry[random.random_range(0..2)]);
                let here = [x, y + random.random_range(-0.2..0.2)];
                let next = rig.create_body(at(here[0], here[1])).unwrap();
                rig.create_shape(next, shape.density(libm::exp10f(random.random_range(0.0..2.0)))).unwrap();
                if index > 0 {
                    let (parent, between) = (bodies[random.random_range(first..bodies.len())], [x - 0.5, y]);
                    let from = rig.position(parent);
                    let joint = match random.random_range(0..6) {
                        0 => JointDef::revolute(parent, next, between),
                        1 => JointDef::revolute(parent, next, between).limits(-0.4, 0.7),
                        2 => JointDef::weld(parent, next, between),
                        3 => JointDef::prismatic(parent, next, between, [1.0, 0.3]).limits(-0.2, 0.2),
                        4 => JointDef::distance(parent, next, from, here),
                        _ => JointDef::rope(parent, next, from, here, (rig.position(next) - from).length()),
                    };
                    rig.join(joint);
                }
                bodies.push(next);
            }
        }
        let drop = rig.energy(&bodies, G);
        let share = greatest_gain(&mut rig, &bodies, 300) / drop;
        assert!(share < 0.015, "with seed {seed} it gains {share} of its drop");
    }
}

#[test]
fn a_taut_bridge_neither_tears_nor_throws_its_load_higher_than_it_fell_from() {
    for (seed, mut random) in seeds().take(16) {
        let (mut rig, count, pitch) = (Rig::new(), random.random_range(5..36), random.random_range(0.25..1.0));
        let (mut bodies, mut hinges, mut last) = (Vec::new(), Vec::new(), rig.ground());
        let end = |index: u32| [f64::from(pitch) * f64::from(index), 0.0];
        for index in 0..count {
            let plank = rig.create_body(at(end(index)[0] + 0.5 * f64::from(pitch), 0.0)).unwrap();
            rig.create_shape(plank, Geometry::rectangle(0.5 * pitch, 0.1 * pitch).unwrap()).unwrap();
            hinges.push(rig.join(JointDef::revolute(last, plank, end(index))));
            bodies.push(plank);
            last = plank;
        }
        let ground = rig.ground();
        hinges.push(rig.join(JointDef::revolute(last, ground, end(count))));
        let load = rig.create_body(at(random.random_range(0.3..0.7) * end(count)[0], 3.0)).unwrap();
        let shape = ShapeDef::new(Geometry::rectangle(0.4, 0.4).unwrap());
        rig.create_shape(load, shape.density(libm::exp10f(random.random_range(0.0..2.5)))).unwrap();
        bodies.push(load);

        let drop = 3.0 * G * mass_of(&rig, &bodies);
        let share = greatest_gain(&mut rig, &bodies, 180) / drop;
        assert!(share < 0.05, "with seed {seed} it gains {share} of its drop");
        for hinge in hinges {
            let [a, b] = rig.joint(hinge).unwrap().anchors();
            assert!((b - a).length() < 0.005, "with seed {seed} a hinge is open by {}", (b - a).length());
        }
    }
}
