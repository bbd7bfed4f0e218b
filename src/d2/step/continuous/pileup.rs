//! Keeps the bodies of a convoy from running through the one in front when that is stopped.
//!
//! Bodies that fly together are slow relative to each other, so foresight gives them no contacts, and those that they have do
//! nothing for one that a sweep stops after the solve. So a body that has been *checked*, and has fallen well short of its course,
//! looks behind it. A follower that would sink into it rides it from where they touch, and so is checked in turn. The step ends
//! with the convoy closed up, and the next has the contacts that take its speed.

use talux_kernels::Short;

use super::flight::{Flight, Outcome};
use super::{ContinuousScope, divert};
use crate::base::sort::SortShort;
use crate::broad::Region;
use crate::d2::geometry::Aabb;
use crate::d2::math::{Vec2, min};
use crate::d2::store::shapes::flags::DYNAMIC;

/// A follower may gain on a leader by this share of the leader's safe travel.
const TRIFLE: f32 = 0.25;
/// A body was flying with another if their courses differ by less than this share of what that one has lost.
const TOGETHER: f32 = 0.1;
/// It is behind that one if the normal between them has at most this tangent with the way that was lost: about 14°.
pub(super) const IN_LINE: f32 = 0.25;
/// The most followers that one search takes.
const AT_ONCE: usize = 16;

#[inline]
fn moved(store: &ContinuousScope<'_>, body: u32) -> Vec2 {
    store.bodies.rows.displacements[store.bodies.rows.row(body)].linear.into()
}

/// Where a body was to go: its displacement, or the way that its earlier velocity would have taken it if that is longer.
#[inline]
fn course(store: &ContinuousScope<'_>, body: u32, dt: f32) -> Vec2 {
    let rows = &store.bodies.rows;
    let (moved, coasting) = (moved(store, body), Vec2::from(rows.rest[rows.row(body)].earlier) * dt);
    if moved.dot(moved) > coasting.dot(coasting) { moved } else { coasting }
}

/// Visits what a loose body is to do instead of its move, for each of its shapes that would sink into one of the `leader`'s.
/// It leaves out the bodies whose slots are below `first`.
fn for_each_ride(store: &ContinuousScope<'_>, leader: u32, first: u32, dt: f32, visit: &mut dyn FnMut(Outcome)) {
    let (rows, way, ahead) = (&store.bodies.rows, course(store, leader, dt), moved(store, leader));
    let (lost, least) = (way - ahead, TRIFLE * rows.extents[rows.row(leader)].safe_travel);
    let (reach, spread) = (lost.length(), TOGETHER * min(lost.length(), way.length()));
    let is_following = |body: u32| {
        (moved(store, body) - ahead).dot(lost) > least * reach
            && (course(store, body, dt) - way).length() < spread
            && !store.graph.is_jointed(body)
            && rows.mobility[rows.row(body)].dominance <= rows.mobility[rows.row(leader)].dominance
    };
    for shape in store.graph.shapes_of(leader) {
        let own = store.shapes.geometry(shape).bounds(store.bodies.pose(leader));
        let behind = own.union(Aabb::new(own.min + -lost, own.max + -lost)).inflated(IN_LINE * reach);
        let behind = store.graph.members.lifted(leader, behind).seen_from(store.broad.origin());
        let consider = |other: u32| {
            let body = store.shapes.body(other);
            if body >= first && is_following(body) && store.shapes.has(other, DYNAMIC) {
                Flight::new(store, body, None).follow([other, shape], lost).into_iter().for_each(&mut *visit);
            }
        };
        store.broad.awake.search(|boxes| boxes.overlapping(behind), consider);
    }
}

pub(super) fn has_follower(store: &ContinuousScope<'_>, leader: u32, dt: f32) -> bool {
    let mut any = false;
    for_each_ride(store, leader, 0, dt, &mut |_| any = true);
    any
}

/// The earliest ride of each follower from the `first` slot on, for as many of the lowest slots as there is room for.
fn earliest_rides(store: &ContinuousScope<'_>, leader: u32, first: u32, dt: f32) -> Short<Outcome, AT_ONCE> {
    let rank = |&Outcome { body, course, .. }: &Outcome| {
        (body, -course.time_lost, course.translation.x, course.translation.y, course.angle)
    };
    let mut rides = Short::<Outcome, AT_ONCE>::new();
    for_each_ride(store, leader, first, dt, &mut |ride| {
        let known = rides.iter().position(|it| it.body == ride.body);
        let last = || (0..rides.len()).max_by_key(|&at| rides[at].body).filter(|_| rides.len() == AT_ONCE);
        match known.or_else(last) {
            Some(at) if rank(&ride) < rank(&rides[at]) => rides[at] = ride,
            Some(_) => {}
            None => rides.push(ride),
        }
    });
    rides
}

/// Starts a list of leaders, in the queue of the walks.
pub(super) fn begin(store: &mut ContinuousScope<'_>) {
    store.walks.marks.begin();
    store.walks.queue.clear();
}

/// Lists a body that has been checked or is about to be diverted, and keeps its course as its earlier velocity.
pub(super) fn note_leader(store: &mut ContinuousScope<'_>, body: u32, dt: f32) {
    if store.walks.marks.visit(body) {
        let (row, velocity) = (store.bodies.rows.row(body), course(store, body, dt) * (1.0 / dt));
        store.bodies.rows.rest[row].earlier = velocity.into();
        store.walks.queue.push(body);
    }
}

/// Closes up the convoy behind each leader, from the front. Each body looks behind it once at most.
pub(super) fn close_up(store: &mut ContinuousScope<'_>, dt: f32) {
    let mut rank = 0..store.walks.queue.len();
    while !rank.is_empty() {
        let mut leaders = store.walks.queue.take();
        let progress = |body: u32| {
            let way = course(store, body, dt);
            moved(store, body).dot(way) / (way.dot(way) + f32::MIN_POSITIVE)
        };
        leaders[rank.clone()].sort_short_by(|&a, &b| progress(a).total_cmp(&progress(b)).then(a.cmp(&b)));
        store.walks.queue = leaders;
        for index in rank.clone() {
            let mut next = Some(0);
            while let Some(first) = next {
                let rides = earliest_rides(store, store.walks.queue[index], first, dt);
                for mut ride in rides.iter().copied() {
                    // One that has been diverted before has been charged for its time.
                    if store.walks.marks.has_reached(ride.body) {
                        ride.course.time_lost = 0.0;
                    }
                    note_leader(store, ride.body, dt);
                    divert(store, &ride, dt);
                }
                next = rides.iter().map(|ride| ride.body + 1).max().filter(|_| rides.len() == AT_ONCE);
            }
        }
        rank = rank.end..store.walks.queue.len();
    }
}
