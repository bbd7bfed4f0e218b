//! Reading and steering characters.

use talux::{CharacterId, Surface};

use super::call::exports;
use super::simulation::Simulation;
use crate::space::{Vector, Walk, walk_of};

exports! {
    /// For each character: its id, its body, whether it stands on something, touches a wall and touches a ceiling, and how
    /// fast it walks.
    fn characters(sim: &Simulation) -> out {
        for character in sim.world.characters() {
            out.id(character.id().to_bits()).id(character.body().to_bits());
            out.number(character.ground().is_some());
            for surface in [Surface::Wall, Surface::Ceiling] {
                out.number(character.contacts().any(|contact| contact.surface == surface));
            }
            out.vector(walk_of(&character));
        }
    }

    fn walk(sim: &mut Simulation, id: CharacterId; walk: Walk) -> _ {
        sim.world.character_mut(id)?.walk(walk)?;
    }

    fn jump(sim: &mut Simulation, id: CharacterId, speed: f32) -> _ {
        sim.world.character_mut(id)?.jump(speed)?;
    }

    fn set_up(sim: &mut Simulation, id: CharacterId; up: Vector) -> _ {
        sim.world.character_mut(id)?.set_up(up)?;
    }
}
