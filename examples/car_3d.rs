//! A car on four sprung wheels speeds up to 50 m/s over a mesh, brakes, and turns. It prints the same numbers on every machine.

use talux::d3::{BodyDef, BodyId, Geometry, JointDef, JointId, Motor, Result, ShapeDef, Spring, Steering, Vec3, World};

const STEPS_PER_SECOND: u32 = 60;
const WHEEL_RADIUS: f32 = 0.35;
/// For each wheel, in N·m.
const TORQUE: f32 = 500.0;

/// A level field of triangles, 1200 m long and 200 m wide.
fn lay_road(world: &mut World) -> Result<()> {
    const ROW: u32 = 21;
    let vertices = (0..121 * ROW).map(|at| [10.0 * (at / ROW) as f32 - 50.0, 0.0, 10.0 * (at % ROW) as f32 - 100.0]);
    let corners = (0..120 * ROW).filter(|at| at % ROW != ROW - 1);
    let triangles = corners.flat_map(|at| [[at, at + 1, at + ROW], [at + 1, at + ROW + 1, at + ROW]]);
    world.create_shape(world.ground(), ShapeDef::new(Geometry::mesh(vertices, triangles)?).friction(1.0)).map(drop)
}

/// The car faces along x, so a wheel rolls it forwards by turning about −z.
fn add_wheel(world: &mut World, chassis: BodyId, x: f64, z: f64) -> Result<JointId> {
    let hub = [x, WHEEL_RADIUS.into(), z];
    let wheel = world.create_body(BodyDef::dynamic().position(hub))?;
    let tyre = Geometry::cylinder([0.0, 0.0, -0.12], [0.0, 0.0, 0.12], WHEEL_RADIUS)?;
    world.create_shape(wheel, ShapeDef::new(tyre).density(250.0).friction(1.0))?;
    let joint = JointDef::wheel(chassis, wheel, hub, Vec3::Y, -Vec3::Z);
    world.create_joint(joint.spring(Spring::new(5.0, 2.5)).limits(-0.2, 0.2))
}

fn main() -> Result<()> {
    let mut world = World::new();
    lay_road(&mut world)?;
    let chassis = world.create_body(BodyDef::dynamic().position([0.0, 0.6, 0.0]))?;
    world.create_shape(chassis, ShapeDef::new(Geometry::cuboid(2.0, 0.25, 0.75)?).density(350.0))?;
    let front = [add_wheel(&mut world, chassis, 1.4, -0.85)?, add_wheel(&mut world, chassis, 1.4, 0.85)?];
    let rear = [add_wheel(&mut world, chassis, -1.4, -0.85)?, add_wheel(&mut world, chassis, -1.4, 0.85)?];

    println!("time (s)   x (m)   y (m)   z (m)  speed (m/s)  front, rear travel (m)");
    for second in 1..=32 {
        // A motor that aims for less than the car's speed is a brake.
        let (speed, angle) = match second {
            ..=15 => (50.0, 0.0),
            16..=26 => (10.0, 0.0),
            _ => (10.0, 0.1),
        };
        for wheel in front.into_iter().chain(rear) {
            world.joint_mut(wheel)?.set_motor(Motor::new(speed / WHEEL_RADIUS, TORQUE))?;
        }
        for wheel in front {
            world.joint_mut(wheel)?.set_steering(Steering::new(angle))?;
        }
        for _ in 0..STEPS_PER_SECOND {
            world.step(1.0 / STEPS_PER_SECOND as f32, 4)?;
        }
        let car = world.body(chassis)?;
        let [x, y, z]: [f64; 3] = car.position().into();
        let travel = [world.joint(front[0])?.translation(), world.joint(rear[0])?.translation()];
        println!(
            "{second:8} {x:7.2} {y:7.3} {z:7.2} {:12.2} {:15.3} {:7.3}",
            car.velocity().length(),
            travel[0],
            travel[1]
        );
    }
    println!("hash {:016x}", world.hash());
    Ok(())
}
