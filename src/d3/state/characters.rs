//! Characters. Their bodies and shapes are among the others.

use crate::base::error::{Result, check};
use crate::d3::def::{CharacterDef, CharacterSettings};
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::d3::store::characters::{CharacterContact, Ground, Walker};
use crate::def::character::MAX_CARRIED;
use crate::def::check_vector;
use crate::saving::characters::character_sections;
use crate::state::field::fields;

fields! {
    CharacterSettings {
        max_slope, step_height, snap_distance, acceleration, air_acceleration, gravity_scale, mass, push_force, gravity,
    }
    CharacterDef { position, radius, height, filter, settings, user_data, given, up }
    Walker { shape, settings, walk, own, carried, ground, up, crushed_by }
    Ground { shape, body, point, normal, velocity, triangle, material }
    CharacterContact { shape, body, point, normal, surface, triangle, material }
}

character_sections!(Store, Walker, CharacterContact, check_walker);

/// The ground's ids may be stale, as after an edit. A step looks for the ground afresh.
fn check_walker(walker: &Walker, store: &Store) -> Result<()> {
    let is_unit = |what, direction: Vec3| check(what, direction.dot(direction), 0.999, 1.001).map(drop);
    walker.settings.check(store.settings.length_unit)?;
    check_vector("the walk velocity", walker.walk, store.settings.speed_limit())?;
    check_vector("the velocity", walker.own, MAX_CARRIED)?;
    check_vector("the velocity", walker.carried, MAX_CARRIED)?;
    walker.ground.map_or(Ok(()), |ground| is_unit("the squared length of the ground's normal", ground.normal))?;
    is_unit("the squared length of its up direction", walker.up())
}
