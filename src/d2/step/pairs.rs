//! Finds the pairs that might begin to touch.
//!
//! When bodies are slow, boxes are fitted with a skin, as in a Verlet list: until some body has moved that far, the
//! boxes and the candidates stay valid and this phase costs nothing.

#![allow(unsafe_code, reason = "calls the kernels on the shapes of the broad phase")]

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::boxes::{Boxes, Overlaps};
use talux_kernels::{BLOCK, Isa};
use talux_scheduler::{Stage, Team};

use super::{Context, budget, views};
use crate::base::bits::set_bits;
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::broad::awake::Awake;
use crate::broad::{Broad, Place};
use crate::d2::def::Capacities;
use crate::d2::store::scope::scope;
use crate::d2::store::space::{Space, space};
use crate::graph::caches::{Cache, Caches, Change};
use crate::graph::islands::Walks;
use crate::graph::pair_set::key;
use crate::schedule::shared::{SharedList, for_each_part_of_two};

/// The thickest skin, in metres. A thicker one would last longer, but propose more pairs in every step.
const MAX_SKIN: f32 = 0.04;
/// A skin is worth having if it lasts this many steps.
const MIN_SKIN_STEPS: f32 = 3.0;
/// And need not last longer than this.
const MAX_SKIN_STEPS: f32 = 32.0;
/// A skin that proposes more pairs than this for each shape is too thick for such small shapes.
const MOST_CANDIDATES: usize = 12;
/// A sort costs about this many box tests for each shape.
const SORT_COST: u64 = 8;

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
        reads: settings, bodies;
        writes: broad, caches;
    }
}

pub(super) struct Pairs {
    /// Oriented pairs whose boxes overlap and that may touch. None was in contact when it was listed.
    candidates: SharedList<[u32; 2]>,
    /// How far any body may have moved since the boxes were fitted.
    travelled: f32,
    /// The share of the thickest skin that suits the sizes of the shapes.
    skin_share: f32,
    /// The box tests that the first search after a sort took.
    sorted_work: Option<u64>,
    /// The tests that searches have taken beyond that.
    wasted_work: u64,
}

impl Pairs {
    pub fn new(memory: &Memory) -> Self {
        Self { candidates: SharedList::new(memory), travelled: 0.0, skin_share: 1.0, sorted_work: None, wasted_work: 0 }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.candidates.reserve(budget::candidate_room(capacities))
    }

    pub fn candidates(&self) -> &[[u32; 2]] {
        self.candidates.items()
    }

    /// Proposes again a pair whose contact has ended.
    pub fn recall(&mut self, broad: &Broad<2>, caches: &mut Caches, pair: [u32; 2]) {
        if broad.skin == 0.0 || !self.candidates.offer(pair) {
            caches.note(Change::PairRules);
        }
    }

    /// Sorts once disorder has cost as much as a sort does, which is never worse than twice the best timing.
    /// Returns whether it did.
    pub fn sort_if_due(&mut self, store: &mut SortScope<'_>) -> bool {
        let (len, churn) = (store.broad.awake.len(), store.broad.awake.churn);
        let is_due = self.wasted_work > SORT_COST * len as u64 || churn > len / 3 + BLOCK;
        if is_due {
            sort_awake(store);
            (self.sorted_work, self.wasted_work) = (None, 0);
        }
        is_due
    }

    /// Lists the candidates, unless a world of fixed size has no room for them. They then stay stale.
    pub fn find(&mut self, store: &mut PairsScope<'_>, step: &mut Context<'_, '_>) -> Result<()> {
        while store.caches.is_stale(Cache::Candidates) {
            self.candidates.reserve(3 * store.broad.awake.len())?;
            let (space, open, work, isa) = (space!(store), self.candidates.open(), AtomicU64::new(0), step.isa);
            step.team.for_each(Stage { blocks: store.broad.awake.boxes.len(), grain: 4 }, |blocks, _| {
                let mut out = open.writer();
                work.fetch_add(search(space, isa, blocks, |pair| out.push(pair)), Relaxed);
            });
            drop(open);
            let work = work.into_inner();
            if store
                .capacities
                .is_some_and(|capacities| self.candidates.offered() > budget::candidate_room(&capacities))
            {
                self.candidates.truncate(0);
                self.note_work(work);
                break;
            }
            if self.candidates.overflowed() {
                self.candidates.reserve(self.candidates.offered())?;
                continue;
            }
            store.caches.note_rebuilt(Cache::Candidates);
            let is_too_thick =
                store.broad.skin > 0.0 && self.candidates.offered() > MOST_CANDIDATES * store.broad.awake.len();
            self.skin_share = if is_too_thick { 0.25 * self.skin_share } else { (1.02 * self.skin_share).min(1.0) };
            self.note_work(work);
        }
        Ok(())
    }

    fn note_work(&mut self, work: u64) {
        self.wasted_work += work.saturating_sub(*self.sorted_work.get_or_insert(work));
    }

    /// Fits the awake boxes again if a body that moved `travel` in this step could have left its own.
    pub fn refit(&mut self, store: &mut FitScope<'_>, step: &mut Context<'_, '_>, travel: f32) {
        self.travelled += travel;
        if self.travelled > store.broad.skin {
            let most = MAX_SKIN * store.settings.length_unit * self.skin_share;
            let skin = if travel * MIN_SKIN_STEPS < most { (travel * MAX_SKIN_STEPS).min(most) } else { 0.0 };
            self.fit(store, step.isa, skin, Some(step.team));
        }
    }

    /// Fits the awake boxes with a skin, on the workers of `team` or else on this thread.
    pub fn fit(&mut self, store: &mut FitScope<'_>, isa: Isa, skin: f32, team: Option<&mut Team<'_>>) {
        (store.broad.skin, self.travelled) = (skin, 0.0);
        store.caches.note(Change::Boxes);

        let (Awake { proxies, boxes, levels: [parents, ..], .. }, margin) =
            (&mut store.broad.awake, store.settings.box_margin());
        // SAFETY: each proxy names a body that exists, and a hole names the ground.
        let (poses, proxies) = (unsafe { views::poses(&store.bodies.rows) }, &proxies[..]);
        let fit = |groups: Range<usize>, boxes: &mut [Boxes<2>], parents: &mut [Boxes<2>]| {
            isa.fit_boxes(&poses, &proxies[groups.start * BLOCK..][..boxes.len()], margin, skin, boxes, parents);
        };
        match team {
            Some(team) => {
                for_each_part_of_two(team, Stage { blocks: parents.len(), grain: 1 }, (boxes, BLOCK), (parents, 1), fit)
            }
            None => fit(0..parents.len(), boxes, parents),
        }
        store.broad.awake.refit_from(1);
    }
}

/// Sorts the awake shapes in space, and the awake bodies' rows after them. Then a worker's share of any list lies
/// in one region, and its cache lines stay with one core.
fn sort_awake(store: &mut SortScope<'_>) {
    let SortScope { bodies, shapes, broad, walks, caches } = store;
    let (rows, Walks { marks, queue }) = (&mut bodies.rows, &mut **walks);
    marks.begin();
    queue.clear();
    let mut append = |body: u32| {
        if marks.visit(body) {
            queue.push(rows.order.of[body as usize]);
        }
    };
    broad.awake.sort(|index, shape, body| {
        shapes.info[shape as usize].place = Place::Awake(index);
        append(body);
    });
    rows.order.slots[..rows.order.awake].iter().copied().for_each(append);
    rows.permute(queue, caches);
}

/// Proposes the pairs of some blocks of awake shapes, and returns a measure of the work.
pub(super) fn search(space: &Space<'_>, isa: Isa, blocks: Range<usize>, mut out: impl FnMut([u32; 2])) -> u64 {
    let mut propose = |overlaps: &mut Overlaps| {
        overlaps.retain(|pair| !space.graph.contacts.pairs.contains(key(pair)));
        overlaps.drain().filter(|&pair| space.may_touch(pair)).for_each(|pair| out(space.shapes.orient(pair)));
    };
    let (awake, mut overlaps, mut work) = (&space.broad.awake, Overlaps::default(), 0);
    for block in blocks {
        work += u64::from(awake.find_overlaps(isa, block, &mut overlaps, &mut propose));

        // A whole block goes down each tree at once.
        let (boxes, shapes, bounds) = (&awake.boxes[block], &awake.proxies[block].shapes, awake.block_bounds(block));
        let test = |node| if bounds.overlaps(&node) { boxes.overlapping(node) } else { 0 };
        for tree in [&space.broad.statics, &space.broad.sleepers] {
            tree.descend(test, |other, slots| {
                if overlaps.is_full() {
                    propose(&mut overlaps);
                }
                set_bits(slots).for_each(|slot| overlaps.push([other, shapes[slot]]));
            });
        }
    }
    propose(&mut overlaps);
    work
}
