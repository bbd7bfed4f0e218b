//! Finds the pairs of bodies that are fast relative to each other, and whose courses overlap.
//!
//! Rows are in spatial order and neighbours mostly move alike. So a block of rows is compared with another as a whole,
//! by the spread of their courses, and a crowd that falls or flies together costs almost nothing.

#![allow(unsafe_code, reason = "calls the kernels on the awake rows")]

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use talux_kernels::boxes::{Bounds, Boxes};
use talux_kernels::d2::course::{Courses, Encounter, Paces, slack};
use talux_kernels::d2::manifold::Surface;
use talux_kernels::{BLOCK, Isa};
use talux_scheduler::Stage;

use super::ContinuousScope;
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::parts::for_each_part_of_two;
use crate::broad::tree::Tree;
use crate::d2::math::{Vec2, max, min};
use crate::d2::step::{Context, views};

/// One body's course, or the bounds of many.
#[derive(Clone, Copy, Default)]
struct Spread {
    /// The least and the greatest shift along each axis.
    low: Vec2,
    high: Vec2,
    swing: f32,
    slack: f32,
}

impl Spread {
    /// Whether a body of each may close by more than their slack, or by more than `least` if one of them is exacting.
    #[inline]
    fn may_close_on(&self, other: &Self, least: Option<f32>) -> bool {
        let [one, two] = [self.high - other.low, other.high - self.low];
        let (apart, slack) = (Vec2::new(max(one.x, two.x), max(one.y, two.y)), self.slack + other.slack);
        // A hair more, so that rounding never turns away a pair that the kernel would find.
        1.001 * (apart.length() + (self.swing + other.swing)) > least.map_or(slack, |least| min(least, slack))
    }
}

#[derive(Clone, Copy)]
struct Block {
    courses: Courses,
    spread: Spread,
    paces: Paces,
    /// A bit for each body that has an [exacting](is_exacting) shape.
    exacting: u32,
}

impl Block {
    #[inline]
    fn lane(&self, lane: usize) -> Spread {
        let Courses { shift, swing, slack, .. } = &self.courses;
        let shift = Vec2::new(shift[0][lane], shift[1][lane]);
        Spread { low: shift, high: shift, swing: swing[lane], slack: slack[lane] }
    }

    /// Fills in what follows from its courses and its `bodies`.
    fn summarize(&mut self, store: &ContinuousScope<'_>, bodies: &[u32]) {
        let Courses { shift: [x, y], swing, slack, .. } = &self.courses;
        let [x, y, swing, slack] = [x.range(), y.range(), swing.range(), slack.range()];
        self.spread =
            Spread { low: Vec2::new(x[0], y[0]), high: Vec2::new(x[1], y[1]), swing: swing[1], slack: slack[0] };
        let is_exacting = |&body: &u32| store.graph.shapes_of(body).any(|shape| is_exacting(store, shape));
        let bodies = bodies.iter().take_while(|_| has_exacting(store));
        self.exacting = bodies.enumerate().fold(0, |bits, (lane, body)| bits | u32::from(is_exacting(body)) << lane);
    }

    /// The bodies that look for others. Of a pair that closes too fast, at least one does.
    fn seekers(&self) -> u32 {
        self.paces.fast | self.exacting
    }
}

/// What a body may meet.
#[derive(Clone, Copy)]
pub(super) enum Other {
    /// A body that is awake.
    Body(u32),
    /// A shape that is static or asleep.
    Shape(u32),
}

pub(super) struct Traffic {
    /// By row.
    blocks: Buffer<Block>,
    /// The union of each block's boxes, and of each sixteen of those.
    parents: Buffer<Boxes<2>>,
    tops: Buffer<Boxes<2>>,
    /// A pair that closes by less than this does not bounce.
    least: f32,
    /// Whether any awake body is dynamic.
    has_dynamic: bool,
}

impl Traffic {
    pub fn new(memory: &Memory) -> Self {
        Self {
            blocks: Buffer::new(memory),
            parents: Buffer::new(memory),
            tops: Buffer::new(memory),
            least: 0.0,
            has_dynamic: false,
        }
    }

    pub fn reserve(&mut self, rows: usize) -> Result<()> {
        self.blocks.reserve(rows.div_ceil(BLOCK))?;
        self.tops.reserve(rows.div_ceil(BLOCK * BLOCK * BLOCK))?;
        self.parents.reserve(rows.div_ceil(BLOCK * BLOCK))
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// Forecasts the step, and returns whether any body has to look ahead.
    pub fn fit(&mut self, store: &ContinuousScope<'_>, step: &mut Context<'_, '_>) -> Result<bool> {
        let (awake, isa, dt) = (store.bodies.rows.order.awake, step.isa, step.dt);
        let least = max(0.5 * store.settings.restitution_threshold * dt, 0.1 * store.settings.contact_margin());
        // SAFETY: the kernel gets only awake rows.
        let poses = unsafe { views::box_poses(&store.bodies.rows, &store.graph.members) };
        let (is_busy, count, origin) = (AtomicBool::new(false), awake.div_ceil(BLOCK), store.broad.origin());
        step.team.for_each(Stage { blocks: count, grain: 64 }, |blocks, _| {
            for index in blocks.take_while(|_| !is_busy.load(Relaxed)) {
                // Two bodies that close by `least` may each go only half of it.
                let paces = isa.forecast(&poses, origin, rows_of(index, awake), dt, 0.49 * least, None);
                if paces.fast | watchful(store, &paces) != 0 {
                    is_busy.store(true, Relaxed);
                }
            }
        });
        if !is_busy.into_inner() {
            return Ok(false);
        }

        self.reserve(awake)?;
        let blank =
            Block { courses: Courses::zeroed(), spread: Spread::default(), paces: Paces::default(), exacting: 0 };
        self.blocks.resize(count, blank);
        self.parents.resize(count.div_ceil(BLOCK), Boxes::EMPTY);
        self.least = least;
        let stage = Stage { blocks: self.parents.len(), grain: 2 };
        for_each_part_of_two(
            step.team,
            stage,
            (&mut self.blocks, BLOCK),
            (&mut self.parents, 1),
            |groups, blocks, parents| {
                for ((group, parent), blocks) in groups.zip(parents).zip(blocks.chunks_mut(BLOCK)) {
                    *parent = Boxes::EMPTY;
                    for (index, block) in (group * BLOCK..).zip(blocks) {
                        let rows = rows_of(index, awake);
                        block.paces = isa.forecast(&poses, origin, rows.clone(), dt, least, Some(&mut block.courses));
                        block.summarize(store, &store.bodies.rows.order.slots[rows]);
                        parent.set(index % BLOCK, block.courses.boxes.union());
                    }
                }
            },
        );
        self.has_dynamic = self.blocks.iter().any(|block| block.paces.dynamic != 0);
        self.tops.clear();
        self.tops.resize(self.parents.len().div_ceil(BLOCK), Boxes::EMPTY);
        self.parents
            .iter()
            .enumerate()
            .for_each(|(group, parent)| self.tops[group / BLOCK].set(group % BLOCK, parent.union()));
        Ok(true)
    }

    /// Visits what the bodies of one block may meet. Each pair of awake bodies is visited once, in some block.
    pub fn search(&self, store: &ContinuousScope<'_>, isa: Isa, index: usize, mut visit: impl FnMut(u32, Other)) {
        let (own, bodies) =
            (&self.blocks[index], &store.bodies.rows.order.slots[rows_of(index, store.bodies.rows.order.awake)]);
        let bounds = self.parents[index / BLOCK].get(index);
        if own.seekers() != 0 && self.has_dynamic {
            for group in self.tops.iter().enumerate().flat_map(|(top, boxes)| overlapping(top, boxes, bounds)) {
                for other in overlapping(group, &self.parents[group], bounds) {
                    self.search_block(store, isa, [index, other], |lane, row| {
                        visit(bodies[lane], Other::Body(store.bodies.rows.order.slots[row]))
                    });
                }
            }
        }

        // Any other body is stopped by what is static after it has moved, which would cost a bounce its time and tear a
        // link from its joints.
        let bouncing = if has_exacting(store) { own.paces.moving } else { 0 };
        let brisk = set_bits(if store.joints.slots.live > 0 { own.paces.brisk } else { 0 });
        let links = brisk
            .fold(0, |bits, lane| bits | u32::from(store.graph.bodies[bodies[lane] as usize].joints != NONE) << lane);
        let bounces = |lane: usize, shape: u32| {
            bouncing >> lane & 1 != 0 && (own.exacting >> lane & 1 != 0 || is_exacting(store, shape))
        };
        descend(&store.broad.statics, (&own.courses.boxes, &bounds), bouncing | links, |shape, lanes| {
            let lanes = set_bits(lanes).filter(|&lane| links >> lane & 1 != 0 || bounces(lane, shape));
            lanes.for_each(|lane| visit(bodies[lane], Other::Shape(shape)));
        });
        descend(&store.broad.sleepers, (&own.courses.boxes, &bounds), bouncing | own.paces.fast, |shape, lanes| {
            let (rows, body) = (&store.bodies.rows, store.shapes.body(shape));
            let slack =
                if store.bodies.is_dynamic(body) { slack(rows.extents[rows.row(body)].safe_travel) } else { 0.0 };
            let sleeper = Spread { slack, ..Spread::default() };
            let lanes =
                set_bits(lanes).filter(|&lane| bounces(lane, shape) || own.lane(lane).may_close_on(&sleeper, None));
            lanes.for_each(|lane| visit(bodies[lane], Other::Shape(shape)));
        });
    }

    /// Calls `visit` with a lane of the first block and a row of the second.
    #[inline]
    fn search_block(
        &self,
        store: &ContinuousScope<'_>,
        isa: Isa,
        [index, other_index]: [usize; 2],
        mut visit: impl FnMut(usize, usize),
    ) {
        let (own, other) = (&self.blocks[index], &self.blocks[other_index]);
        let least = |exacting: u32| (exacting != 0).then_some(self.least);
        let live = (1 << rows_of(other_index, store.bodies.rows.order.awake).len()) - 1;
        // Of two that both look, the earlier reports the pair.
        let wanted = if other_index < index { live & !other.seekers() } else { live };
        // Kinematic bodies pass through each other.
        let wanted = if own.paces.dynamic == 0 { wanted & other.paces.dynamic } else { wanted };
        if wanted == 0 || !own.spread.may_close_on(&other.spread, least(own.exacting | other.exacting)) {
            return;
        }
        let lanes = own.seekers() & own.courses.boxes.overlapping(self.parents[other_index / BLOCK].get(other_index));
        let (courses, exacting, mut found) =
            ([&own.courses, &other.courses], [own.exacting, other.exacting], [0; BLOCK]);
        for lane in set_bits(isa.find_closing(&Encounter { courses, lanes, exacting, least: self.least }, &mut found)) {
            for other_lane in set_bits(u32::from(found[lane]) & wanted) {
                if (other_index, other_lane) > (index, lane) || other.seekers() >> other_lane & 1 == 0 {
                    visit(lane, other_index * BLOCK + other_lane);
                }
            }
        }
    }
}

/// The indices of the sixteen `boxes` of one `group` that overlap `bounds`.
#[inline]
fn overlapping(group: usize, boxes: &Boxes<2>, bounds: Bounds<2>) -> impl Iterator<Item = usize> + use<> {
    set_bits(boxes.overlapping(bounds)).map(move |bit| group * BLOCK + bit)
}

/// The bodies that may have to look for what is static.
#[inline]
fn watchful(store: &ContinuousScope<'_>, paces: &Paces) -> u32 {
    (if has_exacting(store) { paces.moving } else { 0 }) | if store.joints.slots.live > 0 { paces.brisk } else { 0 }
}

fn rows_of(block: usize, awake: usize) -> Range<usize> {
    block * BLOCK..awake.min((block + 1) * BLOCK)
}

pub(super) fn is_lively(store: &ContinuousScope<'_>, shape: u32) -> bool {
    store.shapes.info[shape as usize].material.restitution >= Surface::LIVELY
}

/// Whether a shape needs the true normal of each meeting: because it bounces, or because its body is locked on an axis
/// and could not get out of an overlap that way.
pub(super) fn is_exacting(store: &ContinuousScope<'_>, shape: u32) -> bool {
    let is_locked = || store.bodies.rows.mobility[store.bodies.rows.row(store.shapes.body(shape))].free != [1.0; 2];
    is_lively(store, shape) || (store.bodies.special > 0 && is_locked())
}

fn has_exacting(store: &ContinuousScope<'_>) -> bool {
    store.shapes.lively + store.bodies.special > 0
}

/// Visits each shape of a tree that some of the `lanes` of a block overlap, with those lanes. `bounds` is around them all.
#[inline]
fn descend(tree: &Tree<2>, (boxes, bounds): (&Boxes<2>, &Bounds<2>), lanes: u32, visit: impl FnMut(u32, u32)) {
    if lanes != 0 {
        tree.descend(bounds, |node| boxes.overlapping(node) & lanes, visit);
    }
}
