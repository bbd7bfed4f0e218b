//! A van on four sprung wheels.

use talux::d3::{
    BodyDef, BodyId, Geometry, JointDef, JointId, Motor, Position, Result, ShapeDef, Spring, Steering, Vec3, World,
};

const WHEEL_RADIUS: f32 = 0.35;
/// For each wheel, in N·m.
const TORQUE: f32 = 400.0;

/// It faces along its own x.
pub struct Car {
    pub chassis: BodyId,
    /// The front ones first.
    wheels: Vec<JointId>,
}

impl Car {
    pub fn park(world: &mut World, place: Position) -> Result<Self> {
        let chassis = world.create_body(BodyDef::dynamic().position(place + Vec3::Y * 0.7))?;
        world.create_shape(chassis, ShapeDef::new(Geometry::cuboid(2.0, 0.3, 0.75)?).density(300.0))?;
        let tyre = Geometry::cylinder(Vec3::Z * -0.1, Vec3::Z * 0.1, WHEEL_RADIUS)?;
        let mut add_wheel = |(x, z)| {
            let hub = place + Vec3::new(x, WHEEL_RADIUS, z);
            let wheel = world.create_body(BodyDef::dynamic().position(hub))?;
            world.create_shape(wheel, ShapeDef::new(tyre.clone()).density(400.0).friction(1.0))?;
            let joint = JointDef::wheel(chassis, wheel, hub, Vec3::Y, -Vec3::Z);
            world.create_joint(joint.spring(Spring::new(5.0, 2.5)).limits(-0.2, 0.2))
        };
        let wheels = [(1.4, -0.9), (1.4, 0.9), (-1.4, -0.9), (-1.4, 0.9)].into_iter().map(&mut add_wheel);
        Ok(Self { chassis, wheels: wheels.collect::<Result<_>>()? })
    }

    /// Aims for a `speed` in m/s, which is a brake if the car is faster, and turns left by `steering` radians.
    pub fn drive(&self, world: &mut World, speed: f32, steering: f32) -> Result<()> {
        for (index, &wheel) in self.wheels.iter().enumerate() {
            let mut wheel = world.joint_mut(wheel)?;
            wheel.set_motor(Motor::new(speed / WHEEL_RADIUS, TORQUE))?;
            if index < 2 {
                wheel.set_steering(Steering::new(steering))?;
            }
        }
        Ok(())
    }
}
