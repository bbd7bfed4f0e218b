//! Finds the pairs of shapes that are fast relative to each other, and whose courses overlap.

#![allow(unsafe_code, reason = "calls the kernels on the awake rows")]

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;
use talux_kernels::boxes::{Bounds, Boxes, Overlaps};
use talux_kernels::d2::closing::{self, Convoy, Fleet, GENEROUS};
use talux_kernels::d2::course::{Courses, Paces, slack};
use talux_kernels::d2::manifold::Surface;
use talux_kernels::{BLOCK, Isa, Short};
use talux_scheduler::Stage;

use super::ContinuousScope;
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::parts::for_each_part_of_two;
use crate::broad::tree::Tree;
use crate::d2::math::{Vec2, max};
use crate::d2::step::{Context, views};

/// The fewest blocks that are worth a worker's while, if it only has to see whether any body is fast.
const QUIET_GRAIN: usize = 32;

/// The memory for a [`Forecast`].
pub(super) struct Traffic {
    /// By block of rows.
    convoys: Buffer<Convoy>,
    fleets: Buffer<Fleet>,
    /// The union of each fleet's boxes.
    tops: Buffer<Boxes<2>>,
}

/// The courses of the awake bodies in one step.
pub(super) struct Forecast<'a> {
    traffic: closing::Traffic<'a>,
    /// Empty unless any of them is dynamic.
    tops: &'a [Boxes<2>],
}

impl Traffic {
    pub fn new(memory: &Memory) -> Self {
        Self { convoys: Buffer::new(memory), fleets: Buffer::new(memory), tops: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, rows: usize) -> Result<()> {
        self.convoys.reserve(rows.div_ceil(BLOCK))?;
        self.tops.reserve(rows.div_ceil(BLOCK * BLOCK * BLOCK))?;
        self.fleets.reserve(rows.div_ceil(BLOCK * BLOCK))
    }

    /// Forecasts the step for `look`, unless no body has to look ahead. Returns whether any has.
    pub fn forecast(
        &mut self,
        store: &ContinuousScope<'_>,
        step: &mut Context<'_, '_>,
        look: impl FnOnce(&Forecast<'_>, &mut Context<'_, '_>) -> Result<()>,
    ) -> Result<bool> {
        let (awake, isa, dt) = (store.bodies.rows.order.awake, step.isa, step.dt);
        // A pair that closes by less than this does not bounce.
        let least = max(0.5 * store.settings.restitution_threshold * dt, 0.1 * store.settings.contact_margin());
        // SAFETY: the kernel gets only awake rows.
        let poses = unsafe { views::box_poses(&store.bodies.rows, &store.graph.members) };
        let (is_busy, count, origin) = (AtomicBool::new(false), awake.div_ceil(BLOCK), store.broad.origin());
        step.team.for_each(Stage { blocks: count, grain: QUIET_GRAIN }, |blocks, _| {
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

        // One block lies on the stack, or it would be a tenth of a tiny world's memory.
        let mut stacked;
        let (convoys, fleets, tops): (&mut [_], &mut [_], &mut [_]) = if count == 1 {
            stacked = ([Convoy::zeroed()], [Fleet::EMPTY], [Boxes::EMPTY]);
            (&mut stacked.0, &mut stacked.1, &mut stacked.2)
        } else {
            self.reserve(awake)?;
            self.convoys.resize(count, Convoy::zeroed());
            self.fleets.resize(count.div_ceil(BLOCK), Fleet::EMPTY);
            self.tops.clear();
            self.tops.resize(self.fleets.len().div_ceil(BLOCK), Boxes::EMPTY);
            (&mut self.convoys, &mut self.fleets, &mut self.tops)
        };
        let stage = Stage { blocks: fleets.len(), grain: 1 };
        for_each_part_of_two(step.team, stage, (convoys, BLOCK), (fleets, 1), |part, convoys, fleets| {
            for ((first, fleet), convoys) in part.map(|fleet| fleet * BLOCK).zip(fleets).zip(convoys.chunks_mut(BLOCK))
            {
                *fleet = Fleet::EMPTY;
                for (slot, convoy) in convoys.iter_mut().enumerate() {
                    let rows = rows_of(first + slot, awake);
                    convoy.paces = isa.forecast(&poses, origin, rows.clone(), dt, least, Some(&mut convoy.courses));
                    name_bodies(convoy, store, &store.bodies.rows.order.slots[rows]);
                    fleet.add(slot, convoy);
                }
            }
        });
        for (index, fleet) in fleets.iter().enumerate() {
            tops[index / BLOCK].set(index % BLOCK, fleet.boxes.union());
        }
        let tops = if fleets.iter().any(Fleet::has_dynamic) { &*tops } else { &[] };
        look(&Forecast { traffic: closing::Traffic { convoys, fleets, least }, tops }, step).map(|()| true)
    }
}

impl Forecast<'_> {
    pub fn blocks(&self) -> usize {
        self.traffic.convoys.len()
    }

    /// Has `take` drain the pairs of shapes that the bodies of some blocks may bring together, a few hundred at a time. Each
    /// pair is found in one block only.
    pub fn search(
        &self,
        store: &ContinuousScope<'_>,
        isa: Isa,
        blocks: Range<usize>,
        take: &mut dyn FnMut(&mut Overlaps),
    ) {
        let (mut room, mut more_room) = (Short::new(), Short::new());
        let (bodies, shapes) = (Overlaps::empty_in(&mut room), Overlaps::empty_in(&mut more_room));
        let mut pair_up = |body: u32, other: u32| {
            store.graph.shapes_of(body).for_each(|own| {
                if shapes.is_full() {
                    take(shapes);
                }
                shapes.push([own, other]);
            });
        };
        let traffic @ closing::Traffic { convoys, fleets, .. } = &self.traffic;
        for index in blocks {
            let bounds = fleets[index / BLOCK].boxes.get(index);
            let tops = if convoys[index].seekers() != 0 { self.tops } else { &[] };
            for (top, boxes) in tops.iter().enumerate() {
                for fleet in set_bits(boxes.overlapping(bounds)).map(|bit| top * BLOCK + bit) {
                    let mut left = u32::MAX;
                    while left != 0 {
                        if bodies.is_full() {
                            pair_up_all(store, bodies, &mut pair_up);
                        }
                        left = isa.find_closing(traffic, index, fleet, left, bodies);
                    }
                }
            }
            search_trees(store, &convoys[index], &bounds, &mut pair_up);
        }
        pair_up_all(store, bodies, &mut pair_up);
        take(shapes);
    }
}

/// Drains pairs of bodies, and calls `visit` with the first of each and every shape of the second.
fn pair_up_all(store: &ContinuousScope<'_>, bodies: &mut Overlaps, visit: &mut impl FnMut(u32, u32)) {
    bodies.drain().for_each(|[body, other]| store.graph.shapes_of(other).for_each(|shape| visit(body, shape)));
}

/// Gives a convoy its `bodies`, and what follows from those.
#[inline]
fn name_bodies(convoy: &mut Convoy, store: &ContinuousScope<'_>, bodies: &[u32]) {
    match bodies.first_chunk() {
        Some(&all) => convoy.bodies.0 = all,
        None => convoy.bodies.0[..bodies.len()].copy_from_slice(bodies),
    }
    convoy.live = (1 << bodies.len()) - 1;
    let is_exacting = |&body: &u32| store.graph.shapes_of(body).any(|shape| is_exacting(store, shape));
    convoy.exacting = bodies
        .iter()
        .rev()
        .take_while(|_| has_exacting(store))
        .fold(0, |bits, body| bits << 1 | u32::from(is_exacting(body)));
}

/// Visits each body of a convoy with each static or sleeping shape that it may meet. `bounds` is around the convoy.
#[inline]
fn search_trees(store: &ContinuousScope<'_>, own: &Convoy, bounds: &Bounds<2>, visit: &mut impl FnMut(u32, u32)) {
    // Any other body is stopped by what is static after it has moved, which would cost a bounce its time and tear a
    // link from its joints.
    let bouncing = if has_exacting(store) { own.paces.moving } else { 0 };
    let brisk = set_bits(if store.joints.slots.live > 0 { own.paces.brisk } else { 0 });
    let links = brisk
        .fold(0, |bits, lane| bits | u32::from(store.graph.bodies[own.bodies[lane] as usize].joints != NONE) << lane);
    let bouncing_on = |shape: u32, lanes: u32| match lanes & bouncing {
        lanes if lanes & !own.exacting != 0 && !is_exacting(store, shape) => lanes & own.exacting,
        lanes => lanes,
    };
    descend(&store.broad.statics, (&own.courses.boxes, bounds), bouncing | links, |shape, lanes| {
        set_bits(lanes & links | bouncing_on(shape, lanes)).for_each(|lane| visit(own.bodies[lane], shape));
    });
    descend(&store.broad.sleepers, (&own.courses.boxes, bounds), bouncing | own.paces.fast, |shape, lanes| {
        let (rows, body) = (&store.bodies.rows, store.shapes.body(shape));
        let room = if store.bodies.is_dynamic(body) { slack(rows.extents[rows.row(body)].safe_travel) } else { 0.0 };
        let (Courses { shift: [x, y], swing, slack, .. }, bounces) = (&own.courses, bouncing_on(shape, lanes));
        let is_fast =
            |lane: usize| GENEROUS * (Vec2::new(x[lane], y[lane]).length() + swing[lane]) > slack[lane] + room;
        set_bits(lanes)
            .filter(|&lane| bounces >> lane & 1 != 0 || is_fast(lane))
            .for_each(|lane| visit(own.bodies[lane], shape));
    });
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
