//! Finds the pairs that might begin to touch.
//!
//! When bodies are slow, boxes are fitted with a skin, as in a Verlet list: until some body has moved that far, the
//! boxes and the candidates stay valid and this phase costs nothing.

mod terrain;

use std::ops::Range;

use talux_kernels::boxes::{Boxes, Overlaps, Proxies};
use talux_kernels::{BLOCK, Isa, Short};
use talux_scheduler::{Stage, Team};

use super::candidates::Candidates;
use crate::base::bits::set_bits;
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::base::parts::for_each_part_of_two;
use crate::broad::Broad;
use crate::broad::awake::Awake;
use crate::graph::Graph;
use crate::graph::caches::{Cache, Caches, Change};
use crate::graph::islands::Walks;
use crate::graph::pair_set::key;
use crate::graph::rows::RowOrder;
use terrain::Terrain;

/// The thickest skin, in metres. A thicker one would last longer, but propose more pairs in every step.
const MAX_SKIN: f32 = 0.04;
/// A skin is worth having if it lasts this many steps.
const MIN_SKIN_STEPS: f32 = 3.0;
/// And need not last longer than this.
const MAX_SKIN_STEPS: f32 = 32.0;
/// A skin that adds more pairs than this for each shape is too thick for such small shapes: to collide them in every step would
/// cost about as much as the search that it saves.
const MOST_ADDED_PAIRS: usize = 2;
/// The share of the thickest skin below which thinning it further would only delay its return.
const LEAST_SKIN_SHARE: f32 = 1.0 / 256.0;
/// A sort costs about this many box tests for each shape.
const SORT_COST: u64 = 8;
/// And this many more for each worker that waits while one does what cannot be shared.
const SERIAL_SORT_COST: u64 = 2;
/// A twig of the static tree that no more of a block's shapes reach is [`Terrain`].
const FEW_SHAPES: u32 = 5;

pub(crate) struct Pairs {
    candidates: Candidates,
    /// How far any body may have moved since the boxes were fitted.
    travelled: f32,
    /// The share of the thickest skin that suits the sizes of the shapes.
    skin_share: f32,
    /// The candidates of the last search that had no skin.
    bare_candidates: usize,
    /// The box tests that the first search after a sort took.
    sorted_work: Option<u64>,
    /// The tests that searches have taken beyond that.
    wasted_work: u64,
    /// The tests that searches may have taken since the awake shapes came to lie far from the boxes' origin.
    far_work: usize,
    /// For how many workers the shapes were last sorted, and whether into their strips, while that has stayed right.
    parts: Option<(usize, bool)>,
    /// Whether the last step had to search.
    has_searched: bool,
}

impl Pairs {
    pub fn new(memory: &Memory) -> Self {
        Self {
            candidates: Candidates::new(memory),
            travelled: 0.0,
            skin_share: 1.0,
            bare_candidates: 0,
            sorted_work: None,
            wasted_work: 0,
            far_work: 0,
            parts: Some((1, false)),
            has_searched: false,
        }
    }

    pub fn take_memory(&mut self, candidates: usize, shapes: usize) -> Result<()> {
        self.candidates.reserve(candidates, shapes.div_ceil(BLOCK))
    }

    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// Proposes again a pair whose contact has ended.
    pub fn recall(&mut self, has_skin: bool, caches: &mut Caches, pair: [u32; 2]) {
        if !has_skin || !self.candidates.pairs.offer(pair) {
            caches.note(Change::PairRules);
        }
    }

    /// Where the boxes of a world of so many `shapes` are to count from instead, once rounding may have cost as much as it
    /// does to make them all again.
    pub fn due_origin<const N: usize>(
        &mut self,
        broad: &Broad<N>,
        shapes: usize,
        length_unit: f32,
    ) -> Option<[f64; N]> {
        let (origin, work) = (broad.better_origin(length_unit), BLOCK * broad.awake.len() + self.candidates.len());
        self.far_work = if origin.is_some() { self.far_work + work } else { 0 };
        origin.filter(|_| self.far_work >= shapes)
    }

    /// Sorts the awake shapes in space once disorder has cost as much as a sort does, which is never worse than twice the
    /// best timing. Calls `moved` with each shape and its new index.
    ///
    /// If it sorted, it returns the order to put the awake rows in. Then a worker's share of any list lies in one part of space,
    /// and its cache lines stay with one core. While the rows are in batches, which are strips, each
    /// worker gets the shapes of its own strips.
    pub fn sort_if_due<'a, const N: usize>(
        &mut self,
        awake: &mut Awake<N>,
        (order, Walks { marks, queue }): (&RowOrder, &'a mut Walks),
        (team, is_batched): (&mut Team<'_>, bool),
        mut moved: impl FnMut(u32, u32),
    ) -> Option<&'a [u32]> {
        let (workers, len) = (team.workers(), awake.len() as u64);
        let parts = (workers, is_batched && workers > 1);
        // Making batches moves the rows, so they no longer follow the shapes even if the batches are given up again.
        self.parts = self.parts.filter(|&sorted| sorted == parts);
        // Shapes that are out of step with the batches cost nothing while their boxes stay as they are.
        let is_felt = std::mem::take(&mut self.has_searched) || !parts.1;
        self.wasted_work += if self.parts.is_none() && is_felt { len } else { 0 };
        let cost = (SORT_COST + SERIAL_SORT_COST * (workers as u64 - 1)) * len;
        if self.wasted_work <= cost && awake.churn <= awake.len() / 3 + BLOCK {
            return None;
        }
        (self.sorted_work, self.wasted_work, self.parts) = (None, 0, Some(parts));
        marks.begin();
        queue.clear();
        let mut append = |body: u32| {
            if marks.visit(body) {
                queue.push(order.of[body as usize]);
            }
        };
        awake.sort(team, parts.1.then_some(&order.of), |index, shape, body| {
            moved(shape, index);
            append(body);
        });
        order.slots[..order.awake].iter().copied().for_each(append);
        Some(queue)
    }

    /// Lists the candidates, unless there are more than a world of fixed size has `room` for. They then stay stale.
    pub fn find<const N: usize>(
        &mut self,
        search: &Search<'_, N, impl Admit<N> + Sync>,
        (team, caches): (&mut Team<'_>, &mut Caches),
        room: Option<usize>,
    ) -> Result<()> {
        let Broad { awake, skin, .. } = search.broad;
        while caches.is_stale(Cache::Candidates) {
            self.candidates.reserve(awake.len() * if awake.len() > BLOCK { 3 } else { 1 }, awake.boxes.len())?;
            let work = self.candidates.list(search, team);
            if room.is_some_and(|room| self.candidates.len() > room) {
                self.candidates.clear();
                self.note_work(work);
                break;
            }
            if self.candidates.pairs.overflowed() {
                self.candidates.reserve(self.candidates.len(), awake.boxes.len())?;
                continue;
            }
            caches.note_rebuilt(Cache::Candidates);
            if *skin == 0.0 {
                self.bare_candidates = self.candidates.len();
            }
            let is_too_thick = self.candidates.len() > self.bare_candidates + MOST_ADDED_PAIRS * awake.len();
            self.skin_share = if is_too_thick {
                (0.25 * self.skin_share).max(LEAST_SKIN_SHARE)
            } else {
                (1.02 * self.skin_share).min(1.0)
            };
            self.note_work(work);
        }
        Ok(())
    }

    fn note_work(&mut self, work: u64) {
        self.has_searched = true;
        self.wasted_work += work.saturating_sub(*self.sorted_work.get_or_insert(work));
    }

    /// The skin to fit the awake boxes with again, if a body that moved `travel` in this step could have left its own.
    pub fn due_skin(&mut self, skin: f32, travel: f32, length_unit: f32) -> Option<f32> {
        self.travelled += travel;
        let most = MAX_SKIN * length_unit * self.skin_share;
        let new = if travel * MIN_SKIN_STEPS < most { (travel * MAX_SKIN_STEPS).min(most) } else { 0.0 };
        (self.travelled > skin).then_some(new)
    }

    /// Fits the awake boxes with a skin, on the workers of `team` or else on this thread. `kernel` is to fit the boxes of
    /// some proxies, and the union of each block of them.
    pub fn fit<const N: usize>(
        &mut self,
        (broad, caches): (&mut Broad<N>, &mut Caches),
        skin: f32,
        team: Option<&mut Team<'_>>,
        kernel: impl Fn(&[Proxies<N>], &mut [Boxes<N>], &mut [Boxes<N>]) + Sync,
    ) {
        (broad.skin, self.travelled) = (skin, 0.0);
        caches.note(Change::Boxes);
        let Awake { proxies, boxes, levels: [parents, ..], .. } = &mut broad.awake;
        let fit = |groups: Range<usize>, boxes: &mut [Boxes<N>], parents: &mut [Boxes<N>]| {
            kernel(&proxies[groups.start * BLOCK..][..boxes.len()], boxes, parents);
        };
        match team {
            Some(team) => {
                for_each_part_of_two(team, Stage { blocks: parents.len(), grain: 1 }, (boxes, BLOCK), (parents, 1), fit)
            }
            None => fit(0..parents.len(), boxes, parents),
        }
        broad.awake.refit_from(1);
    }
}

/// What a search asks about the shapes. A closure that gives [`admit`](Self::admit) is enough.
pub(crate) trait Admit<const N: usize> {
    /// Gives a pair as A and B, unless it may not touch.
    fn admit(&self, pair: [u32; 2]) -> Option<[u32; 2]>;

    /// A centre, and a radius within which lies all that an awake shape can touch.
    fn ball(&self, _shape: u32) -> ([f64; N], f32) {
        ([0.0; N], f32::INFINITY)
    }
}

impl<const N: usize, F: Fn([u32; 2]) -> Option<[u32; 2]>> Admit<N> for F {
    #[inline(always)]
    fn admit(&self, pair: [u32; 2]) -> Option<[u32; 2]> {
        self(pair)
    }
}

/// A search for the pairs whose boxes overlap, and that are not in contact.
pub(crate) struct Search<'a, const N: usize, F> {
    pub isa: Isa,
    pub broad: &'a Broad<N>,
    pub graph: &'a Graph,
    pub admit: F,
}

impl<const N: usize, F: Admit<N>> Search<'_, N, F> {
    /// Proposes the pairs of some blocks of awake shapes, and returns a measure of the work.
    pub fn run(&self, blocks: Range<usize>, mut out: impl FnMut([u32; 2])) -> u64 {
        let mut propose = |overlaps: &mut Overlaps| {
            overlaps.retain(|pair| !self.graph.contacts.pairs.contains(key(pair)));
            overlaps.drain().filter_map(|pair| self.admit.admit(pair)).for_each(&mut out);
        };
        let (awake, mut room, mut work) = (&self.broad.awake, Short::new(), 0);
        let overlaps = Overlaps::empty_in(&mut room);
        let mut terrain = Terrain::new();
        for block in blocks {
            work += u64::from(awake.find_overlaps(self.isa, block, overlaps, &mut propose));

            // A whole block goes down each tree at once.
            let (boxes, shapes, bounds) =
                (&awake.boxes[block], &awake.proxies[block].shapes, awake.block_bounds(block));
            let test = |node| boxes.overlapping(node);
            let mut make_room = |overlaps: &mut Overlaps| {
                if overlaps.is_full() {
                    propose(overlaps);
                }
            };
            let add = |overlaps: &mut Overlaps, other: u32, slots: u32| {
                set_bits(slots).for_each(|slot| overlaps.push([other, shapes[slot]]));
            };
            self.broad.sleepers.descend(&bounds, test, |other, slots| {
                make_room(overlaps);
                add(overlaps, other, slots);
            });
            self.broad.statics.descend_to_twigs(&bounds, test, |twig, slots| {
                if slots.count_ones() > FEW_SHAPES {
                    return twig.visit(&bounds, test, |other, slots| {
                        make_room(overlaps);
                        add(overlaps, other, slots);
                    });
                }
                if terrain.add(twig, slots) {
                    make_room(overlaps);
                    terrain.test(self, block, overlaps);
                }
            });
            if !terrain.is_empty() {
                make_room(overlaps);
                terrain.test(self, block, overlaps);
            }
            terrain.forget_balls();
        }
        propose(overlaps);
        work
    }
}
