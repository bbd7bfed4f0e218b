//! Continuous collision, in two parts. Before the solve, [`foresight`] begins the contacts that are about to be needed.
//! After it, this file cuts short the displacements that would still carry a body through something.
//! What flies behind a body that is stopped is a [`pileup`].
//!
//! A body is fast if it moves more than half its inner radius in a step. Most fast bodies are nowhere near anything
//! static, so the work narrows in stages: a wide test and swept boxes for all, one walk down the static tree for a whole
//! block, a few dot products for each pair that is left, and a time of impact only where those cannot clear it.
//!
//! Velocities are left to the solver. A stopped body touches what it struck, so the next step has that contact.

#![allow(unsafe_code, reason = "calls the kernels on the awake rows")]

mod flight;
mod foresight;
mod meeting;
mod paths;
mod pileup;
mod setback;
mod strike;
mod traffic;
mod trail;

use talux_kernels::boxes::Boxes;
use talux_kernels::d2::body::Motion;
use talux_kernels::d2::fit::Moves;
use talux_kernels::{BLOCK, View};
use talux_scheduler::Stage;

use super::{Context, views};
use crate::base::bits::set_bits;
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::sort::SortShort;
use crate::d2::def::{Capacities, require_room};
use crate::d2::math::Vec2;
use crate::d2::store::scope::scope;
use crate::edit::contacts::sensor_first;
use crate::graph::events::EventKind;
use crate::graph::pair_set::pair;
use crate::schedule::shared::SharedList;
use flight::{Flight, Outcome};
pub(super) use foresight::Foresight;
use paths::Paths;
use setback::Setbacks;

/// The fewest blocks of rows, and the fewest single bodies, worth a worker's while.
const GRAIN: usize = 8;
/// The same for bullets, each of which searches all that moves.
const BULLET_GRAIN: usize = 2;

scope! {
    /// What continuous collision may touch, before the solve and after it.
    ContinuousScope {
        reads: settings, capacities, graph, shapes, contacts, joints, broad;
        writes: bodies, events, walks;
    }
}

pub(super) struct Continuous {
    /// Of the bodies that struck something, came near a sensor or hold up others: first the others', then the bullets'.
    outcomes: [SharedList<Outcome>; 2],
    /// The slots of the awake bullets.
    bullets: SharedList<u32>,
    paths: Paths,
    setbacks: Setbacks,
    /// The key of each pair of a sensor and a shape that passed through each other. A pair may be listed twice.
    crossings: SharedList<u64>,
    /// How many crossings have found no room, in all steps.
    pub dropped: usize,
}

impl Continuous {
    pub fn new(memory: &Memory) -> Self {
        let outcomes = [SharedList::new(memory), SharedList::new(memory)];
        Self {
            outcomes,
            bullets: SharedList::new(memory),
            paths: Paths::new(memory),
            setbacks: Setbacks::new(memory),
            crossings: SharedList::new(memory),
            dropped: 0,
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.make_room(capacities.body_slots(), capacities.body_slots())?;
        self.setbacks.reserve(if capacities.joints > 0 { capacities.body_slots() } else { 0 })?;
        self.crossings.reserve(capacities.crossings())
    }

    /// The most bodies that can be swept as bullets in this step.
    fn most_bullets(store: &ContinuousScope<'_>, foresight: &Foresight) -> usize {
        let most = store.bodies.bullets + store.bodies.refined.len() + foresight.turned().len();
        most.min(store.bodies.rows.order.awake)
    }

    /// Takes the memory that stopping bodies can need, before any has moved.
    pub fn reserve(&mut self, store: &ContinuousScope<'_>, foresight: &Foresight) -> Result<()> {
        if !store.settings.continuous {
            return Ok(());
        }
        self.setbacks.reserve(if store.joints.slots.live > 0 { store.bodies.rows.order.awake } else { 0 })?;
        self.make_room(store.bodies.rows.order.awake, Self::most_bullets(store, foresight))
    }

    fn make_room(&mut self, awake: usize, bullets: usize) -> Result<()> {
        self.outcomes[0].reserve(awake)?;
        self.outcomes[1].reserve(bullets)?;
        self.bullets.reserve(bullets)?;
        self.paths.reserve(if bullets > 0 { awake } else { 0 })
    }

    pub fn sweep(&mut self, store: &mut ContinuousScope<'_>, step: &mut Context<'_, '_>, foresight: &Foresight) {
        if !store.settings.continuous {
            return;
        }
        self.sweep_fast_bodies(store, step, foresight);
        self.apply(store, 0, step.dt);
        // Bullets go second, to see where the others really end.
        self.sweep_bullets(store, step);
        self.apply(store, 1, step.dt);
        if self.outcomes.iter().flat_map(SharedList::items).any(|outcome| outcome.near_sensor) {
            // It is too late to fail, so if there is no memory for these events they are left out.
            let _ = self.report_crossings(store, step);
        }
    }

    /// Sweeps the fast bodies against the static ones, and sets the bullets aside.
    fn sweep_fast_bodies(&mut self, store: &ContinuousScope<'_>, step: &mut Context<'_, '_>, foresight: &Foresight) {
        // SAFETY: the kernel gets only awake rows.
        let (awake, isa, poses) = (store.bodies.rows.order.awake, step.isa, unsafe {
            views::box_poses(&store.bodies.rows, &store.graph.members)
        });
        let (outcomes, bullets) = (self.outcomes[0].open(), self.bullets.open());
        let (turned, dt) = (foresight.turned(), step.dt);
        // SAFETY: as above.
        let rest = unsafe { View::new(&store.bodies.rows.rest) };
        let may_swerve = store.bodies.refined.len() + turned.len() > 0;
        step.team.for_each(Stage { blocks: awake.div_ceil(BLOCK), grain: GRAIN }, |blocks, _| {
            let (mut outcomes, mut bullets, mut boxes) = (outcomes.writer(), bullets.writer(), Boxes::EMPTY);
            for rows in blocks.map(|block| block * BLOCK..awake.min((block + 1) * BLOCK)) {
                let bodies = &store.bodies.rows.order.slots[rows.clone()];
                let Moves { mut fast, checked } = isa.judge_moves(&poses, rest, rows.clone(), dt);
                if store.bodies.bullets > 0 {
                    for (place, &body) in
                        bodies.iter().enumerate().filter(|&(_, &body)| store.bodies.info[body as usize].traits.bullet)
                    {
                        fast &= !(1 << place);
                        bullets.push(body);
                    }
                }
                // Foresight has cleared a body's course, but not the one that it takes after a blow.
                for place in set_bits(if may_swerve { fast } else { 0 }) {
                    let body = bodies[place] as usize;
                    if store.graph.bodies[body].joints == NONE
                        && (store.bodies.info[body].refined > 0 || turned.binary_search(&bodies[place]).is_ok())
                    {
                        fast &= !(1 << place);
                        bullets.push(body as u32);
                    }
                }
                let mut near = 0;
                if fast != 0 && store.broad.statics.len() > 0 {
                    isa.sweep_boxes(&poses, store.broad.origin(), rows, fast, &mut boxes);
                    near = near_statics(store, &boxes, fast);
                }
                for place in set_bits(near | checked) {
                    let (body, has) = (bodies[place], |bits: u32| bits >> place & 1 != 0);
                    let is_followed = has(checked) && pileup::has_follower(store, body, dt);
                    match has(near).then(|| Flight::new(store, body, None).fly()).flatten() {
                        Some(outcome) => outcomes.push(Outcome { is_followed, ..outcome }),
                        None if is_followed => outcomes.push(Outcome { body, is_followed, ..Outcome::default() }),
                        None => {}
                    }
                }
            }
        });
    }

    /// Sweeps the bullets against everything, however slow they are: what they meet may be fast.
    fn sweep_bullets(&mut self, store: &mut ContinuousScope<'_>, step: &mut Context<'_, '_>) {
        let (bullets, outcomes) = (self.bullets.items(), self.outcomes[1].open());
        if bullets.is_empty() {
            return;
        }
        self.paths.fit(store, step, bullets);
        step.team.for_each(Stage { blocks: bullets.len(), grain: BULLET_GRAIN }, |part, _| {
            let mut outcomes = outcomes.writer();
            let flights = bullets[part].iter().map(|&body| Flight::new(store, body, Some(&self.paths)));
            flights.filter_map(|flight| flight.fly()).for_each(|outcome| outcomes.push(outcome));
        });
    }

    /// Diverts the bodies of one of the lists of outcomes, and then their linkages and their followers.
    fn apply(&mut self, store: &mut ContinuousScope<'_>, list: usize, dt: f32) {
        pileup::begin(store);
        for outcome @ &Outcome { body, is_diverted, is_followed, .. } in self.outcomes[list].items() {
            if is_diverted || is_followed {
                pileup::note_leader(store, body, dt);
            }
            if is_diverted {
                let before = divert(store, outcome, dt);
                if store.graph.is_jointed(body) {
                    self.setbacks.note(store, body, before);
                }
            }
        }
        self.setbacks.pass_on(store);
        pileup::close_up(store, dt);
    }

    /// Gives a begin and an end to each overlap with a sensor that lies wholly within this step, and so has no contact.
    fn report_crossings(&mut self, store: &mut ContinuousScope<'_>, step: &mut Context<'_, '_>) -> Result<()> {
        let (plain, bullets) = (self.outcomes[0].items(), self.outcomes[1].items());
        loop {
            let crossings = self.crossings.open();
            step.team.for_each(Stage { blocks: plain.len() + bullets.len(), grain: GRAIN }, |part, _| {
                let mut crossings = crossings.writer();
                for index in part {
                    let (outcome, paths) = match index.checked_sub(plain.len()) {
                        None => (&plain[index], None),
                        Some(index) => (&bullets[index], Some(&self.paths)),
                    };
                    if outcome.near_sensor {
                        Flight::new(store, outcome.body, paths).find_crossings(|key| crossings.push(key));
                    }
                }
            });
            drop(crossings);
            // All or none, since which ones came first depends on the workers.
            require_room(store.capacities, self.crossings.offered(), Capacities::crossings, "crossings")
                .inspect_err(|_| self.dropped = self.dropped.saturating_add(self.crossings.offered()))?;
            if !self.crossings.overflowed() {
                break;
            }
            self.crossings.reserve(self.crossings.offered())?;
        }
        let crossings = self.crossings.items_mut();
        // On top of the room that the rest of the step counts on.
        store.events.reserve(2 * crossings.len() + store.joints.slots.live + store.bodies.slots.live)?;
        crossings.sort_short();
        for repeats in crossings.chunk_by(|a, b| a == b) {
            let ids = sensor_first(store.shapes, pair(repeats[0])).map(|shape| store.shapes.slots.id(shape));
            store.events.push(EventKind::SensorBegin, ids);
            store.events.push(EventKind::SensorEnd, ids);
        }
        Ok(())
    }
}

/// A bit for each of the `fast` boxes that overlaps a static shape's.
fn near_statics(store: &ContinuousScope<'_>, boxes: &Boxes<2>, fast: u32) -> u32 {
    let (bounds, undecided) = (boxes.union(), std::cell::Cell::new(fast));
    let test = |node| boxes.overlapping(node) & undecided.get();
    store.broad.statics.descend(&bounds, test, |_, found| undecided.set(undecided.get() & !found));
    fast & !undecided.get()
}

/// Gives a body the course of its outcome, and returns the displacement that it had.
fn divert(store: &mut ContinuousScope<'_>, outcome: &Outcome, dt: f32) -> Motion {
    let (&Outcome { body, course, .. }, rows) = (outcome, &mut store.bodies.rows);
    let (row, before) = (rows.row(body), rows.displacements[rows.row(body)]);
    (rows.displacements[row].linear, rows.displacements[row].angular) = (course.translation.into(), course.angle);
    // A free body must not keep the speed of a fall that it did not make, or each bounce would add energy.
    if store.graph.colors[body as usize] == 0 {
        let unearned = Vec2::from(rows.accelerations[row].linear) * (course.time_lost * dt);
        rows.velocities[row].linear = (Vec2::from(rows.velocities[row].linear) - unearned).into();
    }
    before
}
