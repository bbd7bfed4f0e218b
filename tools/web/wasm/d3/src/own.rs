//! The calls that only three dimensions have.

use talux::d3::{AngularMotor, JointId, Position, QueryFilter, Ray, Rotation, Steering, Vec3};

use crate::common::call::exports;
use crate::common::queries::write_hit;
use crate::common::simulation::Simulation;

exports! {
    /// Every hit, from first to last.
    fn cast_ray_all(sim: &Simulation; from: Position, to: Position) -> out {
        let mut hits = Vec::new();
        sim.world.cast_ray_all(Ray::between(from, to), QueryFilter::new(), &mut hits)?;
        for hit in &hits {
            write_hit(out, hit);
        }
    }

    /// Its anchors, its axis, its reaction force and torque, and the angle to which it steers, or else NaN.
    fn joint(sim: &Simulation, id: JointId) -> out {
        let joint = sim.world.joint(id)?;
        let [a, b] = joint.anchors();
        out.vector(a).vector(b).vector(joint.axis()).vector(joint.reaction_force()).vector(joint.reaction_torque());
        out.number(joint.steering().map_or(f32::NAN, |steering| steering.angle));
    }

    /// Keeps the speed and the strength that the steering has.
    fn set_steering(sim: &mut Simulation, id: JointId, angle: f32) -> _ {
        let mut steering = sim.world.joint(id)?.steering().unwrap_or(Steering::new(angle));
        steering.angle = angle;
        sim.world.joint_mut(id)?.set_steering(steering)?;
    }

    fn set_angular_motor(sim: &mut Simulation, id: JointId, max_force: f32; velocity: Vec3) -> _ {
        sim.world.joint_mut(id)?.set_angular_motor(AngularMotor::new(velocity, max_force))?;
    }

    fn set_target_rotation(sim: &mut Simulation, id: JointId; rotation: Rotation) -> _ {
        sim.world.joint_mut(id)?.set_target_rotation(rotation)?;
    }
}
