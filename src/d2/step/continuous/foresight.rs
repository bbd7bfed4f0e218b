//! Begins a contact between two shapes that are still apart, if they are going to meet within the step.
//!
//! Its manifold is the one that they will have then. The solver closes the gap in the right substep and with both
//! masses, so nothing passes through what moves, no time is lost, and a bounce has the normal of its meeting.

use talux_kernels::d2::manifold::Manifold;
use talux_scheduler::Stage;

use super::flight::Flight;
use super::strike::Mover;
use super::traffic::{Other, Traffic, is_exacting, is_lively};
use super::trail::Trail;
use super::{ContinuousScope, GRAIN};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part;
use crate::base::sort::SortShort;
use crate::d2::def::Capacities;
use crate::d2::geometry::impact::{Sweep, time_of_impact};
use crate::d2::math::{Pose, Position, Vec2, min};
use crate::d2::step::Context;
use crate::d2::step::budget;
use crate::d2::step::collider::collide_one;
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::d2::store::space::space;
use crate::graph::pair_set::{key, pair};
use crate::schedule::shared::SharedList;
use crate::step::transitions::Changes;

/// An exacting shape may go this share of its usual depth unforeseen, which turns its normal by less than a degree.
const LIVELY_DEPTH: f32 = 0.05;
/// Meetings within this share of a step are simultaneous.
const TOGETHER: f32 = 0.02;
/// What has at least this share of a body's mass turns it from its course.
const OBSTACLE: f32 = 0.25;

/// Two shapes on their way to meet.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Meeting {
    pub key: u64,
    /// As a share of the step.
    time: f32,
    pub point: Position,
    /// From A to B.
    pub normal: Vec2,
}

pub(in crate::d2::step) struct Foresight {
    traffic: Traffic,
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
        if !store.settings.continuous || step.frozen || !self.traffic.fit(store, step)? {
            return Ok(());
        }
        changes.ends.items_mut().sort_short_by_key(|&(key, _)| key);
        let listed = self.list(store, step, changes.ends.items()).and_then(|()| self.drop_forestalled(store, step));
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

    /// Lists every pair whose present courses meet, and that has no contact which outlasts the `ends`.
    fn list(&mut self, store: &ContinuousScope<'_>, step: &mut Context<'_, '_>, ends: &[(u64, u32)]) -> Result<()> {
        let (dt, isa, traffic) = (step.dt, step.isa, &self.traffic);
        let is_apart = |key: u64| {
            !store.graph.contacts.pairs.contains(key) || ends.binary_search_by_key(&key, |end| end.0).is_ok()
        };
        loop {
            let open = self.meetings.open();
            step.team.for_each(Stage { blocks: traffic.blocks(), grain: 4 }, |blocks, _| {
                let mut out = open.writer();
                let mut consider = |body: u32, other: u32| {
                    let shapes = store.graph.shapes_of(body).map(|own| store.shapes.orient([own, other]));
                    let shapes = shapes.filter(|&shapes| is_apart(key(shapes)) && may_meet(store, shapes, dt));
                    shapes.filter_map(|shapes| meet(store, shapes, dt)).for_each(|meeting| out.push(meeting));
                };
                for block in blocks {
                    traffic.search(store, isa, block, |body, other| match other {
                        Other::Shape(shape) => consider(body, shape),
                        Other::Body(other) => store.graph.shapes_of(other).for_each(|shape| consider(body, shape)),
                    });
                }
            });
            drop(open);
            // All or none, since which ones came first depends on the workers.
            if store.capacities.is_some_and(|capacities| self.meetings.offered() > capacities.contacts as usize) {
                self.meetings.truncate(0);
            }
            if !self.meetings.overflowed() {
                return Ok(());
            }
            self.meetings.reserve(2 * self.meetings.offered())?;
        }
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

#[inline]
fn is_moving(store: &ContinuousScope<'_>, body: u32) -> bool {
    store.bodies.rows.is_awake(body) && store.bodies.is_dynamic(body)
}

/// A body's motion in this step, if nothing acts on it.
#[inline]
fn course(store: &ContinuousScope<'_>, body: u32, dt: f32) -> Sweep {
    let (velocity, local_center) =
        (store.bodies.rows.velocities[store.bodies.rows.row(body)], store.bodies.local_center(body));
    let (translation, angle) = (Vec2::from(velocity.linear) * dt, velocity.angular * dt);
    Sweep { translation, angle, local_center, ..Sweep::still(store.bodies.center_pose(body)) }
}

/// Whether two oriented shapes are solid for each other, and the circle around B may reach A.
#[inline]
fn may_meet(store: &ContinuousScope<'_>, shapes: [u32; 2], dt: f32) -> bool {
    let cores = [&store.shapes.cores[shapes[0] as usize], &store.shapes.cores[shapes[1] as usize]];
    let [a, b] = [course(store, cores[0].body, dt), course(store, cores[1].body, dt)];
    // The way of B's centre in A's frame, which strays from a straight line as the two turn.
    let (arm, back) = (b.rotation * (Vec2::from(cores[1].center) - b.local_center), a.rotation.inverse());
    let (start, shift) = (back * ((b.center - a.center) + arm), back * (b.translation - a.translation));
    let (way, span) = (shift - start.perp() * a.angle, |vector: Vec2| vector.x.abs() + vector.y.abs());
    let stray = a.angle.abs() * (span(shift) + 0.5 * a.angle.abs() * span(start)) + b.angle.abs() * span(arm);
    let (start, reach) = (start + a.local_center - cores[0].center.into(), cores[1].reach + stray);

    let nearest = start - way * (start.dot(way) / (way.dot(way) + f32::MIN_POSITIVE)).clamp(-1.0, 0.0);
    let edges = &store.shapes.hulls.outlines[cores[0].hull as usize].0[..(1 << cores[0].class) & !1];
    let is_beyond = |&[x, y, across, up]: &[f32; 4]| {
        let normal = Vec2::new(across, up);
        normal.dot(start - Vec2::new(x, y)) + min(normal.dot(way), 0.0) > reach + cores[0].radius
    };
    nearest.dot(nearest) < (reach + cores[0].reach) * (reach + cores[0].reach)
        && !edges.iter().any(is_beyond)
        && cores[1].flags & DYNAMIC != 0
        && (cores[0].flags | cores[1].flags) & SENSOR == 0
        && space!(store).may_touch(shapes)
}

/// When two oriented shapes first touch, if they would go on to get too deep into each other.
fn meet(store: &ContinuousScope<'_>, shapes: [u32; 2], dt: f32) -> Option<Meeting> {
    let (geometries, sweeps) = (
        shapes.map(|shape| store.shapes.geometry(shape)),
        shapes.map(|shape| course(store, store.shapes.body(shape), dt)),
    );
    let [other, own] =
        [0, 1].map(|side| Mover { shape: shapes[side], geometry: &geometries[side], sweep: &sweeps[side] });
    let share = if shapes.iter().any(|&shape| is_exacting(store, shape)) { LIVELY_DEPTH } else { 1.0 };
    let depth = share * own.allowed_depth(store, other.geometry, 0.0);
    if Trail::new(own.geometry, own.sweep).clears(other.geometry, other.sweep, depth) {
        return None;
    }
    own.strike(store, &other, depth)?;
    let touch = time_of_impact(other.geometry, other.sweep, own.geometry, own.sweep, 0.0, 1.0)
        .filter(|hit| !hit.started_inside)?;
    Some(Meeting { key: key(shapes), time: touch.fraction, point: touch.point, normal: touch.normal })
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
