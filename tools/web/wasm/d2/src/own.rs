//! The calls that only two dimensions have.

use talux::{CharacterId, World};
use talux_scenes::Map;

use crate::common::call::{exports, take_bytes};
use crate::common::simulation::Simulation;
use crate::common::worlds::hand_over;

exports! {
    /// The input is a map file. Writes a world for each layer.
    fn worlds_of_map() -> out {
        let map = Map::from_bytes(&take_bytes())?;
        for (built, scene) in map.build(&World::builder())?.into_iter().zip(map.layers) {
            hand_over(out, scene, built)?;
        }
    }

    fn drop_through(sim: &mut Simulation, id: CharacterId) -> _ {
        sim.world.character_mut(id)?.drop_through()?;
    }
}
