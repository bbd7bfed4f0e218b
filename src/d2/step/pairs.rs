//! Gives the [search for pairs](crate::step::pairs) the store's rules and the kernel that fits boxes.

#![allow(unsafe_code, reason = "calls the kernels on the shapes of the broad phase")]

use talux_kernels::Isa;
use talux_scheduler::Team;

use super::{Context, budget, views};
use crate::base::error::Result;
use crate::broad::Place;
use crate::d2::store::scope::scope;
use crate::d2::store::space::{Space, space};
use crate::step::pairs::{Admit, Pairs, Search};

scope! {
    /// What the sort may touch.
    SortScope {
        reads: ;
        writes: bodies, shapes, broad, walks, caches;
    }
}

scope! {
    /// What the search for pairs may touch.
    PairsScope {
        reads: settings, capacities, graph, bodies, shapes, joints, broad;
        writes: caches;
    }
}

scope! {
    /// What fitting the awake boxes may touch.
    FitScope {
        reads: settings, graph, bodies;
        writes: broad, caches;
    }
}

/// Returns whether it sorted.
pub(super) fn sort_if_due(pairs: &mut Pairs, store: &mut SortScope<'_>, team: &mut Team<'_>, is_batched: bool) -> bool {
    let moved = |shape: u32, index| store.shapes.info[shape as usize].place = Place::Awake(index);
    let order =
        pairs.sort_if_due(&mut store.broad.awake, (&store.bodies.rows.order, store.walks), (team, is_batched), moved);
    order.map(|order| store.bodies.rows.permute(order, store.caches, team)).is_some()
}

impl Admit<2> for Space<'_> {
    #[inline(always)]
    fn admit(&self, pair: [u32; 2]) -> Option<[u32; 2]> {
        self.may_touch(pair).then(|| self.shapes.orient(pair))
    }

    #[inline]
    fn ball(&self, shape: u32) -> ([f64; 2], f32) {
        let (core, center) = (&self.shapes.cores[shape as usize], self.frame_of(shape).position.into());
        (self.graph.members.lifted(core.body, [center; 2])[0], core.reach + self.settings.box_margin())
    }
}

pub(super) fn search<'a>(space: &Space<'a>, isa: Isa) -> Search<'a, 2, Space<'a>> {
    Search { isa, broad: space.broad, graph: space.graph, admit: *space }
}

pub(super) fn find(pairs: &mut Pairs, store: &mut PairsScope<'_>, step: &mut Context<'_, '_>) -> Result<()> {
    let room = store.capacities.as_ref().map(budget::candidate_room);
    pairs.find(&search(space!(store), step.isa), (step.team, store.caches), room)
}

/// Fits the awake boxes again if a body that moved `travel` in this step could have left its own.
pub(super) fn refit(pairs: &mut Pairs, store: &mut FitScope<'_>, step: &mut Context<'_, '_>, travel: f32) {
    if let Some(skin) = pairs.due_skin(store.broad.skin, travel, store.settings.length_unit) {
        fit(pairs, store, step.isa, skin, Some(step.team));
    }
}

pub(super) fn fit(pairs: &mut Pairs, store: &mut FitScope<'_>, isa: Isa, skin: f32, team: Option<&mut Team<'_>>) {
    // SAFETY: each proxy names a body that exists, and a hole names the ground.
    let (poses, margin) =
        (unsafe { views::box_poses(&store.bodies.rows, &store.graph.members) }, store.settings.box_margin());
    let origin = store.broad.origin();
    pairs.fit((store.broad, store.caches), skin, team, |proxies, boxes, parents| {
        isa.fit_boxes(&poses, origin, proxies, margin, skin, boxes, parents);
    });
}
