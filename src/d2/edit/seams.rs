//! Which shapes continue each other: the links of a chain, and static shapes that lie together.

use crate::base::id::NONE;
use crate::d2::def::Sides;
use crate::d2::geometry::seam::SEAM;
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::Vec2;
use crate::d2::store::Store;
use crate::d2::store::shapes::flags::SIDED;

/// Marks the seams between a static shape, whose box is `bounds`, and those around it.
pub(super) fn mark_seams(store: &mut Store, shape: u32, bounds: Aabb) {
    if store.shapes.cores[shape as usize].class == 0 {
        return;
    }
    let (mut info, space) = (store.shapes.info.take(), store.space());
    let (geometry, frame) = (store.shapes.geometry(shape), space.frame_of(shape));
    let mut mark = |shape: u32, own: &Geometry, other: Geometry| {
        let seams = &mut info[shape as usize].seams;
        seams.abuts = true;
        for (index, face) in own.edges().enumerate() {
            seams.faces |= u8::from(other.rises_above(&face, store.settings.length_unit)) << index;
        }
    };
    store.broad.statics.query(space.lifted(shape, bounds), |other| {
        if space.can_abut(shape, other) {
            mark(shape, &geometry, space.seen_from(other, frame));
            mark(other, &store.shapes.geometry(other), space.seen_from(shape, space.frame_of(other)));
        }
        true
    });
    store.shapes.info = info;
}

/// Replaces the sides from which a shape is solid, and nothing that follows from them.
pub(crate) fn write_sides(store: &mut Store, shape: u32, sides: Sides) {
    store.shapes.info[shape as usize].sides = sides;
    store.shapes.write_flag(shape, SIDED, sides != Sides::All);
}

/// Opens a chain at a link that is about to go or to change, so that its neighbours end there. The link becomes a
/// plain segment.
pub(crate) fn unlink(store: &mut Store, shape: u32) {
    let Sides::Link { onward } = store.shapes.info[shape as usize].sides else { return };
    write_sides(store, shape, Sides::All);
    let geometry = store.shapes.geometry(shape);
    for end in (0..2).filter(|&end| onward[end] != Vec2::ZERO) {
        let joint = geometry.center() + geometry.vertices()[end];
        let slack = SEAM * store.settings.length_unit + 4.0 * f32::EPSILON * joint.length();
        let continues = |&other: &u32| {
            let joined = |link: Geometry| (link.center() + link.vertices()[1 - end] - joint).length() <= slack;
            other != NONE
                && matches!(store.shapes.info[other as usize].sides, Sides::Link { .. })
                && joined(store.shapes.geometry(other))
        };
        // Links are made in order, so only the one that closes a loop takes a search.
        let beside = store.graph.shapes[shape as usize].siblings[1 - end];
        let neighbor = std::iter::once(beside).chain(store.graph.shapes_of(store.shapes.body(shape))).find(continues);
        if let Some(Sides::Link { onward }) = neighbor.map(|other| &mut store.shapes.info[other as usize].sides) {
            onward[1 - end] = Vec2::ZERO;
        }
    }
}
