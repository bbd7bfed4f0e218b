//! Finds the pairs that might begin to touch.
//!
//! When bodies are slow, boxes are fitted with a skin, as in a Verlet list: until some body has moved that far, the
//! boxes and the candidates stay valid and this phase costs nothing.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use talux_kernels::boxes::Overlaps;
use talux_kernels::{BLOCK, Isa};
use talux_scheduler::Stage;

use super::shared::{Shared, Spool, divided};
use super::{Context, budget};
use crate::base::bits::set_bits;
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::d2::def::Capacities;
use crate::d2::store::Store;
use crate::d2::store::pair_set::key;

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

pub(super) struct Pairs {
    /// Oriented pairs whose boxes overlap and that may touch. None was in contact when it was listed.
    candidates: Spool<[u32; 2]>,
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
        Self { candidates: Spool::new(memory), travelled: 0.0, skin_share: 1.0, sorted_work: None, wasted_work: 0 }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.candidates.reserve(budget::candidate_room(capacities))
    }

    pub fn candidates(&self) -> &[[u32; 2]] {
        self.candidates.items()
    }

    /// Proposes again a pair whose contact has ended.
    pub fn recall(&mut self, store: &mut Store, pair: [u32; 2]) {
        store.outdated.pairs |= store.broad.skin == 0.0 || !self.candidates.offer(pair);
    }

    /// Sorts once disorder has cost as much as a sort does, which is never worse than twice the best timing.
    /// Returns whether it did.
    pub fn sort_if_due(&mut self, store: &mut Store) -> bool {
        let (len, churn) = (store.broad.awake.len(), store.broad.awake.churn);
        let is_due = self.wasted_work > SORT_COST * len as u64 || churn > len / 3 + BLOCK;
        if is_due {
            store.sort_awake();
            (self.sorted_work, self.wasted_work) = (None, 0);
        }
        is_due
    }

    /// Lists the candidates, unless a world of fixed size has no room for them. They then stay outdated.
    pub fn find(&mut self, store: &mut Store, step: &mut Context<'_, '_>) -> Result<()> {
        while store.outdated.pairs {
            self.candidates.reserve(3 * store.broad.awake.len())?;
            let (inlet, work, isa) = (self.candidates.open(), AtomicU64::new(0), step.isa);
            step.team.for_each(Stage { blocks: store.broad.awake.boxes.len(), grain: 4 }, |blocks, _| {
                let mut out = inlet.writer();
                work.fetch_add(search(store, isa, blocks, |pair| out.push(pair)), Relaxed);
            });
            drop(inlet);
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
            store.outdated.pairs = false;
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
    pub fn refit(&mut self, store: &mut Store, step: &mut Context<'_, '_>, travel: f32) {
        self.travelled += travel;
        if self.travelled <= store.broad.skin {
            return;
        }
        let most = MAX_SKIN * store.settings.length_unit * self.skin_share;
        let skin = if travel * MIN_SKIN_STEPS < most { (travel * MAX_SKIN_STEPS).min(most) } else { 0.0 };
        self.fit(store, step.isa, skin, |stage, work| step.team.for_each(stage, |groups, _| work(groups)));
    }

    /// Fits the awake boxes with a skin. `run` is to do the work on each block of the stage, on any threads.
    pub fn fit(
        &mut self,
        store: &mut Store,
        isa: Isa,
        skin: f32,
        run: impl FnOnce(Stage, &(dyn Fn(Range<usize>) + Sync)),
    ) {
        (store.broad.skin, self.travelled, store.outdated.pairs) = (skin, 0.0, true);

        let awake = &mut store.broad.awake;
        let (mut boxes, mut parents) = (awake.boxes.take(), awake.levels[0].take());
        let (stage, leaves) = (Stage { blocks: parents.len(), grain: 1 }, boxes.len());
        let (shared, boxes_out, parents_out) = (Shared::new(store), divided(&mut boxes), divided(&mut parents));
        run(stage, &|groups| {
            let blocks = groups.start * BLOCK..leaves.min(groups.end * BLOCK);
            let proxies = &shared.store.broad.awake.proxies[blocks.clone()];
            isa.fit_boxes(
                &shared.bodies,
                proxies,
                shared.store.box_margin(),
                skin,
                boxes_out.slice_mut(blocks),
                parents_out.slice_mut(groups),
            );
        });
        let awake = &mut store.broad.awake;
        (awake.boxes, awake.levels[0]) = (boxes, parents);
        awake.refit_from(1);
    }
}

/// Proposes the pairs of some blocks of awake shapes, and returns a measure of the work.
pub(super) fn search(store: &Store, isa: Isa, blocks: Range<usize>, mut out: impl FnMut([u32; 2])) -> u64 {
    let mut propose = |overlaps: &mut Overlaps| {
        overlaps.retain(|pair| !store.contacts.pairs.contains(key(pair)));
        overlaps.drain().filter(|&pair| store.may_touch(pair)).for_each(|pair| out(store.orient(pair)));
    };
    let (awake, mut overlaps, mut work) = (&store.broad.awake, Overlaps::default(), 0);
    for block in blocks {
        work += u64::from(awake.find_overlaps(isa, block, &mut overlaps, &mut propose));

        // A whole block goes down each tree at once.
        let (boxes, shapes, bounds) = (&awake.boxes[block], &awake.proxies[block].shapes, awake.block_bounds(block));
        let test = |node| if bounds.overlaps(&node) { boxes.overlapping(node) } else { 0 };
        for tree in [&store.broad.statics, &store.broad.sleepers] {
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
