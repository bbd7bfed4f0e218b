//! Impacts: bounces at their time and in their order, for a few bodies that touch.
//!
//! The sweeps bounce each contact once in a step, from the speeds and the lever arms that the step began with. That is right
//! for a ball on a floor, and good enough in a heap. It is wrong for a blow that passes down a row, and for a body that
//! tumbles. So before the solve, the bodies around each blow are gathered into a [`Cluster`], whose bouncy contacts the sweeps
//! are not shown, and which follows them from one impact to the next.

#![allow(unsafe_code, reason = "workers solve the clusters that are theirs")]

mod cluster;
mod member;
mod pendulum;
mod point;

use std::ops::Range;

use talux_kernels::ViewMut;
use talux_kernels::d3::joint::JointKernel;
use talux_kernels::d3::manifold::PATCHES;
use talux_scheduler::Stage;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::float::max;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::graph::pair_set::key;
use crate::schedule::Schedules;
use crate::schedule::shared::SharedList;
use crate::step::Context;
use cluster::Cluster;
use member::Member;
use point::Point;

/// A contact of less restitution than this gives back too little energy for the order of its bounces to show.
const LIVELY: f32 = 0.2;
/// Bodies whose contacts have more manifolds than this are a heap, and are left to the sweeps.
const MOST_MANIFOLDS: usize = 128;
/// A point that is nearer than this share of its rounding to its body's centre of mass is the centre of a ball.
const CENTRAL: f32 = 1e-4;

/// A contact of a cluster.
#[derive(Clone, Copy)]
struct Touch {
    slot: u32,
    /// If it is hidden from the sweeps, how many points each of its manifolds has.
    hidden: Option<[f32; PATCHES]>,
    /// Its range of the points.
    points: [usize; 2],
}

/// Where a cluster is in the schedule and in the buffers.
#[derive(Clone, Copy)]
struct Entry {
    group: usize,
    members: [usize; 2],
    points: [usize; 2],
}

/// The clusters of one step.
pub(super) struct Impacts {
    /// The contacts that may be struck, in no order.
    blows: SharedList<u32>,
    entries: Buffer<Entry>,
    members: Buffer<Member>,
    touches: Buffer<Touch>,
    points: Buffer<Point>,
    /// Scratch for the bodies and the contacts that a walk has reached.
    reached: Buffer<u32>,
    contacts: Buffer<u32>,
}

/// The clusters, while they are being solved.
pub(super) struct Views<'a> {
    entries: &'a [Entry],
    members: ViewMut<'a, Member>,
    points: ViewMut<'a, Point>,
}

impl Impacts {
    pub fn new(memory: &Memory) -> Self {
        Self {
            blows: SharedList::new(memory),
            entries: Buffer::new(memory),
            members: Buffer::new(memory),
            touches: Buffer::new(memory),
            points: Buffer::new(memory),
            reached: Buffer::new(memory),
            contacts: Buffer::new(memory),
        }
    }

    /// Finds the clusters, and changes nothing in the store. A cluster is all that touches a blow, so it is the same
    /// whichever of its blows is found first.
    pub fn gather(
        &mut self,
        store: &mut Store,
        step: &mut Context<'_, '_>,
        schedules: &Schedules<JointKernel>,
    ) -> Result<()> {
        self.entries.clear();
        self.members.clear();
        self.touches.clear();
        self.points.clear();
        // A cluster moves its bodies, which a frozen step must not.
        if !store.shapes.has_been_bouncy || step.frozen {
            return Ok(());
        }
        self.find_blows(store, step, schedules)?;
        store.walks.marks.begin();
        for index in 0..self.blows.items().len() {
            let [_, body] = store.graph.contacts.edges[self.blows.items()[index] as usize].bodies;
            if store.walks.marks.visit(body) && self.walk(store, body)? && !self.is_ball_on_floor(store) {
                self.add_cluster(store, schedules.awake.group_of(store.bodies.rows.row(body)), step.dt)?;
            }
        }
        self.entries.sort_unstable_by_key(|entry| entry.group);
        Ok(())
    }

    fn find_blows(
        &mut self,
        store: &Store,
        step: &mut Context<'_, '_>,
        schedules: &Schedules<JointKernel>,
    ) -> Result<()> {
        self.blows.reserve(store.graph.contacts.len())?;
        let (isa, blows, blocks, speed) =
            (step.isa, self.blows.open(), schedules.contact_blocks(), store.settings.restitution_threshold);
        // SAFETY: the slots come from lists that are up to date, and each contact names bodies that exist.
        let (poses, records) =
            unsafe { (store.bodies.rows.poses(), talux_kernels::View::new(&store.contacts.records)) };
        step.team.for_each(Stage { blocks, grain: 64 }, |part, _| {
            let mut blows = blows.writer();
            let find = |ids: &_, found: &mut _| isa.find_blows(&poses, records, ids, [LIVELY, speed], found);
            schedules
                .for_each_stale_chunk((&part, blocks), find, |slots| slots.iter().for_each(|&slot| blows.push(slot)));
        });
        Ok(())
    }

    /// Lists the dynamic bodies that contacts connect to one, and all their contacts. Returns whether they can be a cluster.
    fn walk(&mut self, store: &mut Store, first: u32) -> Result<bool> {
        let (mut next, mut manifolds) = (0, 0);
        self.contacts.clear();
        self.reached.clear();
        self.reached.try_push(first)?;
        while let Some(&body) = self.reached.get(next) {
            next += 1;
            if store.graph.is_jointed(body) && pendulum::holds(store, body).is_none() {
                return Ok(false);
            }
            let Store { graph, contacts, walks, .. } = store;
            for (slot, side) in graph.solved_contacts_of(body) {
                let other = graph.contacts.edges[slot as usize].bodies[1 - side];
                // Body B is always dynamic, so this lists each contact once.
                if side == 1 {
                    self.contacts.try_push(slot)?;
                    manifolds += if graph.is_dynamic(other) { 1 } else { contacts.patches(slot).count() };
                }
                if graph.is_dynamic(other) && walks.marks.visit(other) {
                    self.reached.try_push(other)?;
                } else if graph.is_dynamic(other) && !self.reached.contains(&other) {
                    // An earlier walk came this far and gave up.
                    return Ok(false);
                }
                if manifolds.max(self.reached.len() - 1) > MOST_MANIFOLDS {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether the walk found only a ball that meets something fixed, which the sweeps bounce exactly.
    fn is_ball_on_floor(&self, store: &Store) -> bool {
        let (&[body], &[slot]) = (&self.reached[..], &self.contacts[..]) else { return false };
        let manifold = &store.contacts.records[slot as usize].manifold;
        !store.graph.is_jointed(body)
            && store.contacts.patches(slot).count() == 1
            && manifold.points().iter().all(|&point| Vec3::of(point).length() < CENTRAL * manifold.radius)
    }

    /// Makes a cluster of what the walk found, unless nothing in it is struck after all.
    fn add_cluster(&mut self, store: &Store, group: usize, dt: f32) -> Result<()> {
        let Self { entries, members, touches, points, contacts, .. } = self;
        let (first_member, first_touch, first_point) = (members.len(), touches.len(), points.len());
        contacts.sort_unstable_by_key(|&slot| key(store.graph.contacts.edges[slot as usize].shapes));
        let mut is_any_struck = false;
        for &slot in contacts.iter() {
            let mut ends = [0; 2];
            for (end, body) in ends.iter_mut().zip(store.contacts.records[slot as usize].bodies) {
                let row = store.bodies.rows.row(body) as u32;
                let known = members[first_member..].iter().position(|member| member.row == row);
                *end = known.unwrap_or(members.len() - first_member);
                known.map_or_else(|| members.try_push(Member::new(store, body)), |_| Ok(()))?;
            }
            let (first, mut counts, mut is_loaded) = (points.len(), [0.0; PATCHES], false);
            for (patch, count) in store.contacts.patches(slot).zip(&mut counts) {
                (*count, is_loaded) =
                    (patch.manifold.count, is_loaded || patch.forces.normal.iter().any(|&it| it > 0.0));
                Point::of_manifold(store, slot, patch, ends).try_for_each(|point| points.try_push(point))?;
            }
            let (own, least) = (&points[first..], store.settings.restitution_threshold);
            let is_bouncy = own.iter().any(|point| point.restitution >= LIVELY);
            let is_struck = is_bouncy
                && own.iter().any(|point| point.may_be_struck(&members[first_member..], is_loaded, least, dt));
            if is_loaded {
                ends.into_iter().for_each(|end| members[first_member + end].fall = Vec3::ZERO);
            }
            // What carries a load stays with the sweeps. It is closed, so a blow that reaches it is answered at once.
            let hidden = (is_struck || (is_bouncy && !is_loaded)).then_some(counts);
            touches.try_push(Touch { slot, hidden, points: [first, points.len()] })?;
            is_any_struck |= is_struck;
        }
        if is_any_struck {
            return entries.try_push(Entry {
                group,
                members: [first_member, members.len()],
                points: [first_point, points.len()],
            });
        }
        members.truncate(first_member);
        touches.truncate(first_touch);
        points.truncate(first_point);
        Ok(())
    }

    /// Hides from the sweeps the contacts that the clusters have to themselves, until [`finish`](Self::finish).
    pub fn begin(&mut self, store: &mut Store) -> Views<'_> {
        for touch in self.touches.iter().filter(|touch| touch.hidden.is_some()) {
            for patch in store.contacts.records_mut(touch.slot) {
                (patch.manifold.count, patch.forces, patch.impulse, patch.approach) = Default::default();
            }
        }
        // SAFETY: the views are used only in `Views::cluster`, through `slice_mut`, which checks its range.
        let (members, points) = unsafe { (ViewMut::new(&mut self.members), ViewMut::new(&mut self.points)) };
        Views { entries: &self.entries, members, points }
    }

    /// Gives the contacts back their points, and adds the impacts to what they report.
    pub fn finish(&self, store: &mut Store) {
        for touch in self.touches.iter() {
            for (patch, count) in store.contacts.records_mut(touch.slot).zip(touch.hidden.into_iter().flatten()) {
                patch.manifold.count = count;
            }
            let record = &mut store.contacts.records[touch.slot as usize];
            record.impulse =
                self.points_of(touch).iter().fold(record.impulse.into(), |sum: Vec3, it| sum + it.total).into();
            if store.shapes.listening > 0 {
                record.approach = max(record.approach, self.fastest(touch));
            }
        }
    }

    /// The contacts that met at more than this speed.
    pub fn hits(&self, speed: f32) -> impl Iterator<Item = u32> {
        self.touches.iter().filter(move |touch| self.fastest(touch) > speed).map(|touch| touch.slot)
    }

    fn points_of(&self, touch: &Touch) -> &[Point] {
        &self.points[touch.points[0]..touch.points[1]]
    }

    fn fastest(&self, touch: &Touch) -> f32 {
        self.points_of(touch).iter().map(|point| point.fastest).fold(0.0, max)
    }
}

impl Views<'_> {
    /// The clusters of the group that has this number in the schedule.
    pub fn in_group(&self, group: usize) -> Range<usize> {
        self.entries.partition_point(|entry| entry.group < group)
            ..self.entries.partition_point(|entry| entry.group <= group)
    }

    /// # Safety
    /// While it is in use, nothing else may have the same cluster.
    pub unsafe fn cluster(&self, index: usize) -> Cluster<'_> {
        let Entry { members, points, .. } = self.entries[index];
        // SAFETY: each cluster has ranges of its own, and the caller has this cluster.
        unsafe {
            Cluster::new(self.members.slice_mut(members[0]..members[1]), self.points.slice_mut(points[0]..points[1]))
        }
    }
}
