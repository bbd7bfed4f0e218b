//! Adding, listing and driving joints.

use talux::{BodyId, JointId, Motor};

use super::call::{exports, take_text};
use super::simulation::Simulation;
use crate::space::engine::Position;
use crate::space::name_of;
use crate::space::scenes::Joint;

exports! {
    /// The id of the static body that every world has.
    fn ground(sim: &Simulation) -> out {
        out.id(sim.world.ground().to_bits());
    }

    /// The input is a joint, as in a scene file. Its own `a` and `b` are not used.
    fn add_joint(sim: &mut Simulation, a: BodyId, b: BodyId) -> out {
        out.id(take_text()?.parse::<Joint>()?.add_to(&mut sim.world, [a, b])?.to_bits());
    }

    fn remove_joint(sim: &mut Simulation, id: JointId) -> _ {
        sim.world.destroy_joint(id)?;
    }

    /// For each joint: its id, kind and two bodies.
    fn joints(sim: &Simulation) -> out {
        for joint in sim.world.joints() {
            let [a, b] = joint.bodies();
            out.id(joint.id().to_bits()).bytes(name_of(joint.kind())).id(a.to_bits()).id(b.to_bits());
        }
    }

    fn set_motor(sim: &mut Simulation, id: JointId, speed: f32, max_force: f32) -> _ {
        sim.world.joint_mut(id)?.set_motor(Motor::new(speed, max_force))?;
    }

    fn set_target(sim: &mut Simulation, id: JointId; target: Position) -> _ {
        sim.world.joint_mut(id)?.set_target(target)?;
    }
}
