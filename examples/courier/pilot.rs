//! Stands in for a player.

use talux::d3::{Result, Surface, Vec3};

use crate::game::{Game, Input, REACH};
use crate::level::{DEPOT, PARCEL};

/// Heads for the parcel, then the van, then the depot, and jumps at whatever will not give way.
pub fn input(game: &Game) -> Result<Input> {
    let (van, player) = (game.world.body(game.car.chassis)?, game.world.character(game.player)?);
    let sign = |value: f32| i8::from(value > 0.3) - i8::from(value < -0.3);
    if game.progress.is_driving {
        // It steers by where the van will be in a second.
        let aside = (DEPOT - van.position() - van.velocity()).dot(Vec3::Z);
        return Ok(Input { forward: 1, right: sign(aside), ..Input::default() });
    }
    let way = if game.progress.has_parcel { van.position() } else { PARCEL } - player.position();
    let is_blocked = player.contacts().any(|contact| contact.surface == Surface::Wall);
    Ok(Input {
        forward: sign(way.x),
        right: sign(way.z),
        jump: is_blocked && game.progress.has_opened_door && player.velocity().length() < 0.5,
        get_in: game.progress.has_parcel && way.length() < REACH,
    })
}
