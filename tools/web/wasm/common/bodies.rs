//! Adding, reading and pushing bodies.

use talux::{BodyId, BodyType};

use super::call::{exports, take_text};
use super::simulation::Simulation;
use crate::space::engine::{Body, Pose, Position, Rotation};
use crate::space::{Spin, Vector};

/// Its `BodyState` in the table of poses, where zero is a slot without a body.
pub fn state(body: &Body<'_>) -> u8 {
    match body.body_type() {
        _ if !body.is_enabled() => 5,
        BodyType::Static => 1,
        BodyType::Kinematic => 2,
        BodyType::Dynamic if body.is_awake() => 3,
        BodyType::Dynamic => 4,
    }
}

exports! {
    /// The input is a body, as in a scene file.
    fn add_body(sim: &mut Simulation) -> out {
        out.id(sim.add_body(take_text()?.parse()?)?.to_bits());
    }

    fn remove_body(sim: &mut Simulation, id: BodyId) -> _ {
        sim.remove_body(id)?;
    }

    /// For each body: its id and its name.
    fn bodies(sim: &Simulation) -> out {
        for (id, name) in sim.named_bodies() {
            out.id(id.to_bits()).bytes(name);
        }
    }

    fn body(sim: &Simulation, id: BodyId) -> out {
        let body = sim.world.body(id)?;
        out.vector(body.position()).vector(body.rotation()).vector(body.velocity()).vector(body.angular_velocity());
        out.number(body.mass_data().mass).number(body.is_awake());
    }

    fn set_pose(sim: &mut Simulation, id: BodyId; position: Position, rotation: Rotation) -> _ {
        sim.world.body_mut(id)?.set_pose(Pose::new(position, rotation))?;
    }

    fn set_velocity(sim: &mut Simulation, id: BodyId; velocity: Vector) -> _ {
        sim.world.body_mut(id)?.set_velocity(velocity)?;
    }

    fn set_angular_velocity(sim: &mut Simulation, id: BodyId; velocity: Spin) -> _ {
        sim.world.body_mut(id)?.set_angular_velocity(velocity)?;
    }

    fn apply_force(sim: &mut Simulation, id: BodyId; force: Vector) -> _ {
        sim.world.body_mut(id)?.apply_force(force)?;
    }

    fn apply_torque(sim: &mut Simulation, id: BodyId; torque: Spin) -> _ {
        sim.world.body_mut(id)?.apply_torque(torque)?;
    }

    fn apply_impulse(sim: &mut Simulation, id: BodyId; impulse: Vector) -> _ {
        sim.world.body_mut(id)?.apply_impulse(impulse)?;
    }

    fn apply_impulse_at(sim: &mut Simulation, id: BodyId; impulse: Vector, point: Position) -> _ {
        sim.world.body_mut(id)?.apply_impulse_at(impulse, point)?;
    }
}
