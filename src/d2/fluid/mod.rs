//! Water without particles: boxes in which bodies float, slow down and drift.

pub(crate) mod buoyancy;

use crate::base::error::Result;
use crate::d2::def::WaterDef;
use crate::d2::edit::disturb::wake_within;
use crate::d2::geometry::Aabb;
use crate::d2::store::Store;

pub(crate) fn create_water(store: &mut Store, def: &WaterDef) -> Result<u32> {
    store.waters.reserve(1)?;
    wake_in_water(store, &[*def]);
    Ok(store.waters.insert(def))
}

pub(crate) fn destroy_water(store: &mut Store, slot: u32) {
    store.waters.slots.release(slot);
    wake_in_water(store, &[store.waters.defs[slot as usize]]);
}

pub(crate) fn change_water(store: &mut Store, slot: u32, new: &WaterDef) {
    let old = std::mem::replace(&mut store.waters.defs[slot as usize], *new);
    let mut levelled = WaterDef { user_data: new.user_data, ..old };
    levelled.region.max.y = new.region.max.y;
    if levelled != *new {
        wake_in_water(store, &[old, *new]);
    } else if old.region != new.region {
        // What lies deeper than both surfaces feels no change.
        let (from, to) = (old.region.max.y, new.region.max.y);
        let band = Aabb::new([new.region.min.x, from.min(to)], [new.region.max.x, from.max(to)]);
        wake_in_water(store, &[WaterDef { region: band, ..*new }]);
    }
}

/// Wakes the dynamic bodies that are in any of these waters.
fn wake_in_water(store: &mut Store, waters: &[WaterDef]) {
    let Some(bounds) = waters.iter().map(|water| water.region).reduce(Aabb::union) else { return };
    wake_within(store, bounds, |space, shape| {
        let (geometry, pose) = space.placed(shape);
        waters.iter().any(|water| water.affects(space, shape) && geometry.overlaps_box(pose, water.region))
    });
}
