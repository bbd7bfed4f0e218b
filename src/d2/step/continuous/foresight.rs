//! Begins a contact between two shapes that are still apart, if they are going to meet within the step.
//!
//! Its manifold is the one that they will have then. The solver closes the gap in the right substep and with both
//! masses, so nothing passes through what moves, no time is lost, and a bounce has the normal of its meeting.

use talux_kernels::d2::manifold::Manifold;
use talux_scheduler::{HAS_THREADS, Stage};

use super::flight::Flight;
use super::meeting::{Meeting, course, for_each_suspect, meet};
use super::traffic::{Forecast, Traffic, is_lively};
use super::{ContinuousScope, GRAIN};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part;
use crate::base::sort::SortShort;
use crate::d2::def::Capacities;
use crate::d2::geometry::impact::Sweep;
use crate::d2::math::{Pose, min};
use crate::d2::step::Context;
use crate::d2::step::budget;
use crate::d2::step::collider::collide_one;
use crate::d2::store::space::space;
use crate::graph::pair_set::{key, pair};
use crate::schedule::shared::SharedList;
use crate::step::transitions::Changes;

/// Meetings within this share of a step are simultaneous.
const TOGETHER: f32 = 0.02;
/// What has at least this share of a body's mass turns it from its course.
const OBSTACLE: f32 = 0.25;

pub(in crate::d2::step) struct Foresight {
    traffic: Traffic,
    /// The pairs of shapes that no cheap test has cleared.
    suspects: SharedList<[u32; 2]>,
    /// In the order of their keys.
    meetings: SharedList<Meeting>,
    manifolds: Buffer<Manifold>,
    /// By row, the time until which a body keeps its course. Negative unless it has a meeting.
    horizons: Buffer<f32>,
    /// The slots of those that have, each with the time until which nothing static stops it.
    flights: Buffer<(u32, f32)>,
    /// The slots of the bodies that meet something static or kinematic, in order.
    turned: Buffer<u32>,
}

impl Foresight {
    pub fn new(memory: &Memory) -> Self {
        Self {
            traffic: Traffic::new(memory),
            suspects: SharedList::new(memory),
            meetings: SharedList::new(memory),
            manifolds: Buffer::new(memory),
            horizons: Buffer::new(memory),
            flights: Buffer::new(memory),
            turned: Buffer::new(memory),
        }
    }

    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        self.traffic.reserve(capacities.body_slots())?;
        self.meetings.reserve(capacities.contacts as usize)?;
        self.make_room(capacities.contacts as usize)?;
        self.flights.reserve(capacities.body_slots())?;
        self.horizons.reserve(capacities.body_slots())
    }

    /// Makes room for what follows from so many meetings.
    fn make_room(&mut self, meetings: usize) -> Result<()> {
        self.manifolds.reserve(meetings)?;
        self.turned.reserve(meetings)
    }

    fn meetings(&self) -> &[Meeting] {
        self.meetings.items()
    }

    pub fn turned(&self) -> &[u32] {
        &self.turned
    }

    /// The meeting of two shapes in this step, and their manifold then.
    pub fn find(&self, shapes: [u32; 2]) -> Option<(&Meeting, &Manifold)> {
        let index = self.meetings().binary_search_by_key(&key(shapes), |meeting| meeting.key).ok()?;
        Some((&self.meetings()[index], &self.manifolds[index]))
    }

    /// Adds the pairs that are going to meet to the contacts that are to begin.
    pub fn look(
        &mut self,
        store: &mut ContinuousScope<'_>,
        step: &mut Context<'_, '_>,
        changes: &mut Changes,
    ) -> Result<()> {
        self.meetings.truncate(0);
        self.turned.clear();
        if !store.settings.continuous || step.frozen {
            return Ok(());
        }
        let Self { traffic, suspects, meetings, .. } = self;
        let listed = traffic.forecast(store, step, |forecast, step| {
            changes.ends.items_mut().sort_short_by_key(|&(key, _)| key);
            list(store, step, (forecast, changes.ends.items()), suspects, meetings)
        });
        if matches!(listed, Ok(false)) {
            return Ok(());
        }
        let listed = listed.and_then(|_| self.drop_forestalled(store, step));
        let count = self.meetings.offered();
        let room = listed
            .and_then(|()| self.make_room(count))
            .and_then(|()| budget::make_room(store.capacities, store.graph, changes, count));
        room.inspect_err(|_| self.meetings.truncate(0))?;

        self.manifolds.clear();
        let meetings = self.meetings.items_mut();
        meetings.sort_short_by_key(|meeting| meeting.key);
        for index in 0..meetings.len() {
            let meeting = meetings[index];
            if let Some(manifold) = collide_at_meeting(store, step, &meeting) {
                meetings[self.manifolds.len()] = meeting;
                self.manifolds.push(manifold);
                changes.begins.offer(meeting.key);
                let [fixed, body] = store.shapes.orient(pair(meeting.key)).map(|shape| store.shapes.body(shape));
                if !store.bodies.is_dynamic(fixed) {
                    self.turned.push(body);
                }
            }
        }
        self.meetings.truncate(self.manifolds.len());
        self.turned.sort_unstable();
        Ok(())
    }

    /// Finds for how long nothing static stops each body that has a meeting.
    fn find_horizons(&mut self, store: &ContinuousScope<'_>, step: &mut Context<'_, '_>) -> Result<()> {
        let (Self { meetings, horizons, flights, .. }, rows, dt) = (self, &store.bodies.rows, step.dt);
        let len = if meetings.offered() > 0 { rows.order.awake } else { 0 };
        flights.clear();
        flights.reserve(len.min(2 * meetings.offered()))?;
        horizons.clear();
        horizons.extend_to(len, -1.0)?;
        let bodies =
            meetings.items().iter().flat_map(|meeting| pair(meeting.key)).map(|shape| store.shapes.body(shape));
        for body in bodies.filter(|&body| is_moving(store, body)) {
            if std::mem::replace(&mut horizons[rows.row(body)], 1.0) < 0.0 {
                flights.push((body, 1.0));
            }
        }
        let blocks = if store.broad.statics.len() > 0 { flights.len() } else { 0 };
        for_each_part(step.team, Stage { blocks, grain: GRAIN }, (flights, 1), |_, flights| {
            for (body, horizon) in flights {
                *horizon = Flight::along(store, *body, course(store, *body, dt)).time_in_the_clear();
            }
        });
        flights.iter().for_each(|&(body, horizon)| horizons[rows.row(body)] = horizon);
        Ok(())
    }

    /// Drops the meetings that come after something else has stopped one of the two, such as a wall between them.
    fn drop_forestalled(&mut self, store: &ContinuousScope<'_>, step: &mut Context<'_, '_>) -> Result<()> {
        self.find_horizons(store, step)?;
        let (meetings, rows, horizons) = (self.meetings.items_mut(), &store.bodies.rows, &mut self.horizons);
        meetings.sort_short_by(|a, b| a.time.total_cmp(&b.time).then(a.key.cmp(&b.key)));
        let mut kept = 0;
        for index in 0..meetings.len() {
            let meeting = meetings[index];
            let bodies = pair(meeting.key).map(|shape| store.shapes.body(shape));
            let moves = |side: &usize| is_moving(store, bodies[*side]);
            if (0..2).filter(moves).any(|side| meeting.time > horizons[rows.row(bodies[side])] + TOGETHER) {
                continue;
            }
            let inverse_masses = bodies.map(|body| rows.frames[rows.row(body)].inverse_mass);
            for side in (0..2).filter(moves).filter(|&side| OBSTACLE * inverse_masses[1 - side] <= inverse_masses[side])
            {
                let horizon = &mut horizons[rows.row(bodies[side])];
                *horizon = min(*horizon, meeting.time);
            }
            meetings[kept] = meeting;
            kept += 1;
        }
        self.meetings.truncate(kept);
        Ok(())
    }
}

/// Lists every pair whose present courses meet, and that has no contact which outlasts the `ends`.
fn list(
    store: &ContinuousScope<'_>,
    step: &mut Context<'_, '_>,
    (forecast, ends): (&Forecast<'_>, &[(u64, u32)]),
    suspects: &mut SharedList<[u32; 2]>,
    meetings: &mut SharedList<Meeting>,
) -> Result<()> {
    let (dt, isa) = (step.dt, step.isa);
    let is_apart =
        |key: u64| !store.graph.contacts.pairs.contains(key) || ends.binary_search_by_key(&key, |end| end.0).is_ok();
    // One fast body may have most of the suspects, whose times of impact are the dear part. So workers share those out afresh.
    let is_shared = HAS_THREADS && step.team.concurrency() > 1 && store.capacities.is_none();
    loop {
        let (later, found) = (suspects.open(), meetings.open());
        step.team.for_each(Stage { blocks: forecast.blocks(), grain: 4 }, |blocks, _| {
            let (mut later, mut found) = (later.writer(), found.writer());
            // Each test goes through all the pairs before the next, so that their cache misses overlap.
            forecast.search(store, isa, blocks, &mut |pairs| {
                pairs.retain(|shapes| is_apart(key(shapes)));
                for_each_suspect(store, (isa, dt), pairs.drain(), |shapes| {
                    if is_shared {
                        later.push(shapes)
                    } else {
                        meet(store, shapes, dt).into_iter().for_each(|it| found.push(it))
                    }
                });
            });
        });
        drop(later);
        let suspected = if HAS_THREADS && !suspects.overflowed() { suspects.items() } else { &[] };
        step.team.for_each(Stage { blocks: suspected.len(), grain: GRAIN }, |part, _| {
            let mut found = found.writer();
            suspected[part].iter().filter_map(|&shapes| meet(store, shapes, dt)).for_each(|it| found.push(it));
        });
        drop(found);
        // All or none, since which ones came first depends on the workers.
        if store.capacities.is_some_and(|capacities| meetings.offered() > capacities.contacts as usize) {
            meetings.truncate(0);
        }
        if suspects.overflowed() {
            suspects.reserve(2 * suspects.offered())?;
        } else if meetings.overflowed() {
            meetings.reserve(2 * meetings.offered())?;
        } else {
            return Ok(());
        }
    }
}

#[inline]
fn is_moving(store: &ContinuousScope<'_>, body: u32) -> bool {
    store.bodies.rows.is_awake(body) && store.bodies.is_dynamic(body)
}

/// The manifold that two shapes will have. For as long as it takes to make it, their bodies are put where they meet.
fn collide_at_meeting(store: &mut ContinuousScope<'_>, step: &Context<'_, '_>, meeting: &Meeting) -> Option<Manifold> {
    let shapes = store.shapes.orient(pair(meeting.key));
    let bodies = shapes.map(|shape| store.shapes.body(shape));
    let poses = bodies.map(|body| store.bodies.center_pose(body));
    for body in bodies {
        let Sweep { center, rotation, .. } = course(store, body, step.dt).after(meeting.time);
        store.bodies.write_center_pose(body, Pose { position: center, rotation });
    }
    let found = collide_one(space!(store), step.isa, step.dt, shapes);
    bodies.into_iter().zip(poses).for_each(|(body, pose)| store.bodies.write_center_pose(body, pose));

    let mut manifold = Manifold { reach: f32::INFINITY, ..found? };
    // The direct solver follows round corners to their meeting. The sweeps need its normal as a plane.
    let is_direct = shapes.iter().any(|&shape| is_lively(store, shape));
    if manifold.has(Manifold::CORNER) && !is_direct {
        let flipped = manifold.has(Manifold::FLIPPED);
        let normal =
            poses[usize::from(flipped)].rotation.inverse() * if flipped { -meeting.normal } else { meeting.normal };
        manifold.offset += normal.dot(manifold.points[1].into());
        (manifold.normal, manifold.points[1]) = (normal.into(), manifold.points[0]);
        manifold.flags &= !Manifold::CORNER;
    }
    Some(manifold)
}
