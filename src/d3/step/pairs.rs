//! Gives the [search for pairs](crate::step::pairs) the store's rules and the kernel that fits boxes.
//!
//! An awake shape's box holds the move that is foreseen for it, so one search finds the pairs that touch and those that will.

use talux_kernels::Isa;
use talux_scheduler::Team;

use crate::base::error::Result;
use crate::broad::Place;
use crate::d3::edit::placement::move_origin;
use crate::d3::store::{Store, space};
use crate::step::Context;
use crate::step::pairs::{Pairs, Search};

/// A corner of the box that holds a shape is up to √3 times as far out as any point of it, and so swings that much farther.
const CORNERS: f32 = 1.75;

/// Returns whether it sorted.
pub(super) fn sort_if_due(pairs: &mut Pairs, store: &mut Store, team: &mut Team<'_>, is_batched: bool) -> bool {
    if let Some(origin) = pairs.due_origin(&store.broad, store.shapes.slots.live, store.settings.length_unit) {
        move_origin(store, origin);
    }
    let moved = |shape: u32, index| store.shapes.info[shape as usize].place = Place::Awake(index);
    let order = pairs.sort_if_due(
        &mut store.broad.awake,
        (&store.bodies.rows.order, &mut store.walks),
        (team, is_batched),
        moved,
    );
    order.map(|order| store.bodies.rows.permute(order, &mut store.caches, team)).is_some()
}

pub(super) fn find(pairs: &mut Pairs, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
    if step.dt > store.boxed_ahead {
        fit(pairs, store, (step.isa, Some(step.team)), step.dt, 0.0);
    }
    let space = space!(store);
    let admit = |pair| space.may_touch(pair).then(|| space.shapes.orient(pair));
    pairs.find(
        &Search { isa: step.isa, broad: space.broad, graph: space.graph, admit },
        (step.team, &mut store.caches),
        None,
    )
}

/// Fits the awake boxes again if a body that moved `travel` in this step could have left its own.
pub(super) fn refit(pairs: &mut Pairs, store: &mut Store, step: &mut Context<'_, '_>, travel: f32) {
    if let Some(skin) = pairs.due_skin(store.broad.skin, CORNERS * travel, store.settings.length_unit) {
        fit(pairs, store, (step.isa, Some(step.team)), step.dt, skin);
    }
    store.boxed_ahead = step.dt;
}

/// Fits the awake boxes around their bodies' paths for `dt` seconds, on the workers of a team or else on this thread.
#[allow(unsafe_code, reason = "calls the kernel on the shapes of the broad phase")]
pub(super) fn fit(pairs: &mut Pairs, store: &mut Store, (isa, team): (Isa, Option<&mut Team<'_>>), dt: f32, skin: f32) {
    store.lift_centers();
    let (foresight, margin) = (space!(store).foresight(dt), store.settings.box_margin() + skin);
    // SAFETY: each proxy names a body that exists, and a hole names the ground.
    let (poses, origin) = (unsafe { store.bodies.rows.box_poses(&store.graph.members) }, store.broad.origin());
    pairs.fit((&mut store.broad, &mut store.caches), skin, team, |proxies, boxes, parents| {
        isa.fit_boxes_3d(&poses, origin, proxies, margin, foresight, boxes, parents);
    });
    store.boxed_ahead = dt;
}
