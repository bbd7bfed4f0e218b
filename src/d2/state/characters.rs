//! Characters. Their bodies and shapes are among the others.

use crate::base::error::{Result, check};
use crate::d2::def::check_vector;
use crate::d2::store::Store;
use crate::d2::store::characters::{CharacterContact, Ground, Walker};
use crate::def::character::MAX_CARRIED;
use crate::saving::characters::character_sections;
use crate::state::field::fields;

fields! {
    Walker { shape, settings, walk, own, carried, ground, up since 2 or None, crushed_by since 2 or None }
    Ground { shape, body, point, normal, velocity }
    CharacterContact { shape, body, point, normal, surface }
}

character_sections!(Store, Walker, CharacterContact, check_walker);

/// The ground's ids may be stale, as after an edit. A step looks for the ground afresh.
fn check_walker(walker: &Walker, store: &Store) -> Result<()> {
    walker.settings.check(store.settings.length_unit)?;
    check("the walk speed", walker.walk, -store.settings.speed_limit(), store.settings.speed_limit())?;
    check_vector("the velocity", walker.own, MAX_CARRIED)?;
    check_vector("the velocity", walker.carried, MAX_CARRIED)?;
    if let Some(Ground { normal, .. }) = walker.ground {
        check("the squared length of the ground's normal", normal.dot(normal), 0.99, 1.01)?;
    }
    if let Some(up) = walker.up {
        check("the squared length of its up direction", up.dot(up), 0.999, 1.001)?;
    }
    Ok(())
}
