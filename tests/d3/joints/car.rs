//! A car on wheel joints.

use super::*;

const RADIUS: f32 = 0.35;

/// A level strip of triangles along x, 40 m wide.
fn road(length: u32) -> Geometry {
    let vertices =
        (0..=length / 2).flat_map(|x| (0..21).map(move |z| [2.0 * x as f32 - 10.0, 0.0, 2.0 * z as f32 - 20.0]));
    let cells = (0..length / 2 * 21).filter(|index| index % 21 != 20);
    Geometry::mesh(vertices, cells.flat_map(|at| [[at, at + 1, at + 21], [at + 1, at + 22, at + 21]])).unwrap()
}

/// A car of 1.2 t that faces along x, with a wheelbase of 2.8 m. Returns its chassis, and its joints with the front two first.
fn add_car(world: &mut World, tyre: &Geometry) -> (BodyId, [JointId; 4]) {
    let chassis = add(world, at(0.0, 0.6, 0.0), slab(2.0, 0.25, 0.75).density(350.0));
    let joints = [[1.4, 0.85], [1.4, -0.85], [-1.4, 0.85], [-1.4, -0.85]].map(|[x, z]| {
        let hub = [x, RADIUS.into(), z];
        let wheel =
            add(world, BodyDef::dynamic().position(hub), ShapeDef::new(tyre.clone()).density(250.0).friction(1.0));
        let joint =
            JointDef::wheel(chassis, wheel, hub, Vec3::Y, -Vec3::Z).spring(Spring::new(5.0, 2.5)).limits(-0.2, 0.2);
        world.create_joint(joint).unwrap()
    });
    (chassis, joints)
}

fn drive(world: &mut World, joints: [JointId; 4], speed: f32) {
    for joint in joints {
        world.joint_mut(joint).unwrap().set_motor(Motor::new(speed / RADIUS, 500.0)).unwrap();
    }
}

fn tyres() -> [Geometry; 2] {
    [Geometry::sphere(RADIUS).unwrap(), Geometry::cylinder([0.0, 0.0, -0.12], [0.0, 0.0, 0.12], RADIUS).unwrap()]
}

#[test]
fn a_car_holds_a_level_line_at_50_metres_a_second_over_a_mesh() {
    for tyre in tyres() {
        let mut world = World::new();
        world.create_shape(world.ground(), ShapeDef::new(road(900)).friction(1.0)).unwrap();
        let (chassis, joints) = add_car(&mut world, &tyre);
        drive(&mut world, joints, 50.0);
        run(&mut world, 13 * 60);
        let start = position(&world, chassis);
        for step in 1..=240 {
            run(&mut world, 1);
            let off = position(&world, chassis) - (start + Vec3::X * (50.0 * DT * step as f32));
            assert!(off.x.abs() < 0.5 && off.y.abs() < 0.002 && off.z.abs() < 0.05, "{off:?} after {step} steps");
            assert_close(world.body(chassis).unwrap().rotation().to_scaled_axis(), Vec3::ZERO, 0.003);
            assert!(widest_gap(&world) < 0.001);
        }
    }
}

#[test]
fn a_slow_car_turns_on_the_circle_that_its_steering_gives() {
    for tyre in tyres() {
        let mut world = floored(1.0);
        let (chassis, joints) = add_car(&mut world, &tyre);
        for (joint, offset) in joints.into_iter().zip([0.85, -0.85]) {
            world.joint_mut(joint).unwrap().set_steering(Steering::new(libm::atanf(2.8 / (10.0 + offset)))).unwrap();
        }
        world.joint_mut(joints[2]).unwrap().set_motor(Motor::new(0.4 * 10.85 / RADIUS, 500.0)).unwrap();
        run(&mut world, 360);
        assert_close(spin_of(&world, chassis), [0.0, 0.4, 0.0], 0.02);
    }
}

#[test]
fn a_braked_car_stands_on_a_slope_and_falls_asleep() {
    for tyre in tyres() {
        let mut world = under_gravity([2.0, -9.5, 2.0]);
        add_floor(&mut world, 1.0);
        let (chassis, joints) = add_car(&mut world, &tyre);
        drive(&mut world, joints, 0.0);
        run(&mut world, 240);
        assert!(!world.body(chassis).unwrap().is_awake());
        assert_close(position(&world, chassis), [0.0, 0.52, 0.0], 0.05);
    }
}
