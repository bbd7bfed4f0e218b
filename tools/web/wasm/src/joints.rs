//! Adding, listing and driving joints.

use talux::{BodyId, JointId, JointKind, Motor};
use talux_scenes::Joint;

use crate::call::{exports, take_text};
use crate::simulation::Simulation;

/// What a scene file calls the kind.
fn name(kind: JointKind) -> &'static str {
    match kind {
        JointKind::Revolute => "revolute",
        JointKind::Prismatic => "prismatic",
        JointKind::Distance => "distance",
        JointKind::Weld => "weld",
        JointKind::Wheel => "wheel",
        JointKind::Motor => "motor",
        JointKind::Mouse => "mouse",
        JointKind::Gear => "gear",
        JointKind::Pulley => "pulley",
        JointKind::Ratchet => "ratchet",
        JointKind::Filter => "filter",
        _ => "",
    }
}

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
            out.id(joint.id().to_bits()).bytes(name(joint.kind())).id(a.to_bits()).id(b.to_bits());
        }
    }

    fn set_motor(sim: &mut Simulation, id: JointId, speed: f32, max_force: f32) -> _ {
        sim.world.joint_mut(id)?.set_motor(Motor::new(speed, max_force))?;
    }

    fn set_target(sim: &mut Simulation, id: JointId, x: f64, y: f64) -> _ {
        sim.world.joint_mut(id)?.set_target([x, y])?;
    }
}
