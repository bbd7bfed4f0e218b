//! A car on two sprung, driven wheels crosses some bumps and brakes. It prints the same numbers on every machine.

use talux::{BodyDef, BodyId, Geometry, JointDef, JointId, Motor, Result, ShapeDef, Spring, World};

const STEPS_PER_SECOND: u32 = 60;
const WHEEL_RADIUS: f32 = 0.4;
/// For each wheel, in N·m.
const TORQUE: f32 = 400.0;
/// In m/s.
const CRUISING_SPEED: f32 = 10.0;

fn lay_road(world: &mut World) -> Result<()> {
    let road = world.create_body(BodyDef::fixed())?;
    world.create_shape(road, Geometry::rectangle(200.0, 1.0)?.translated([150.0, -1.0])?)?;
    for x in [25.0, 35.0, 42.0] {
        world.create_shape(road, Geometry::circle(3.0)?.translated([x, -2.85])?)?;
    }
    Ok(())
}

fn add_wheel(world: &mut World, chassis: BodyId, x: f64) -> Result<JointId> {
    let hub = [x, WHEEL_RADIUS.into()];
    let wheel = world.create_body(BodyDef::dynamic().position(hub))?;
    world.create_shape(wheel, ShapeDef::new(Geometry::circle(WHEEL_RADIUS)?).density(60.0).friction(1.5))?;
    let suspension = JointDef::wheel(chassis, wheel, hub, [0.0, 1.0]).spring(Spring::new(5.0, 1.5)).limits(-0.25, 0.25);
    world.create_joint(suspension)
}

fn main() -> Result<()> {
    let mut world = World::new();
    lay_road(&mut world)?;
    let chassis = world.create_body(BodyDef::dynamic().position([0.0, 0.9]))?;
    world.create_shape(chassis, ShapeDef::new(Geometry::rectangle(1.8, 0.25)?).density(250.0))?;
    let axles = [add_wheel(&mut world, chassis, -1.2)?, add_wheel(&mut world, chassis, 1.2)?];

    println!("time (s)   x (m)  speed (m/s)  pitch (rad)  rear, front travel (m)  torque (N·m)");
    for second in 1..=12 {
        // Rolling to the right is turning clockwise. A motor that aims for no speed is a brake.
        let spin = if second <= 8 { -CRUISING_SPEED / WHEEL_RADIUS } else { 0.0 };
        for axle in axles {
            world.joint_mut(axle)?.set_motor(Motor::new(spin, TORQUE))?;
        }
        for _ in 0..STEPS_PER_SECOND {
            world.step(1.0 / STEPS_PER_SECOND as f32, 4)?;
        }
        let (car, rear, front) = (world.body(chassis)?, world.joint(axles[0])?, world.joint(axles[1])?);
        println!(
            "{second:8} {:7.2} {:12.2} {:12.3} {:15.3} {:7.3} {:13.0}",
            car.position().x,
            car.velocity().x,
            car.angle(),
            rear.translation(),
            front.translation(),
            rear.motor_force() + front.motor_force(),
        );
    }
    println!("hash {:016x}", world.hash());
    Ok(())
}
