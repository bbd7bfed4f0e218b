//! Reading and steering characters.

use talux::{CharacterId, Surface};

use crate::call::exports;
use crate::simulation::Simulation;

exports! {
    /// For each character: its id, body, walking speed, and whether it stands on something, touches a wall and touches a
    /// ceiling.
    fn characters(sim: &Simulation) -> out {
        for character in sim.world.characters() {
            out.id(character.id().to_bits()).id(character.body().to_bits());
            out.number(character.walk_speed()).number(character.ground().is_some());
            for surface in [Surface::Wall, Surface::Ceiling] {
                out.number(character.contacts().any(|contact| contact.surface == surface));
            }
        }
    }

    fn walk(sim: &mut Simulation, id: CharacterId, speed: f32) -> _ {
        sim.world.character_mut(id)?.walk(speed)?;
    }

    fn jump(sim: &mut Simulation, id: CharacterId, speed: f32) -> _ {
        sim.world.character_mut(id)?.jump(speed)?;
    }

    fn set_up(sim: &mut Simulation, id: CharacterId, x: f32, y: f32) -> _ {
        sim.world.character_mut(id)?.set_up([x, y])?;
    }

    fn drop_through(sim: &mut Simulation, id: CharacterId) -> _ {
        sim.world.character_mut(id)?.drop_through()?;
    }
}
