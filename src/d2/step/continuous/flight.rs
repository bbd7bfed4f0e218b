//! One body's way through one step.

use std::cell::Cell;

use super::ContinuousScope;
use super::paths::Paths;
use super::pileup::IN_LINE;
use super::strike::{Mover, Strike};
use super::trail::Trail;
use crate::base::id::NONE;
use crate::broad::{Place, Region};
use crate::d2::geometry::distance::separation;
use crate::d2::geometry::impact::{Sweep, TOLERANCE, time_of_impact};
use crate::d2::math::{Rotation, Vec2, min};
use crate::d2::store::shapes::flags::{DYNAMIC, SENSOR};
use crate::d2::store::space::space;
use crate::graph::pair_set::key;

/// The most surfaces that a body slides along in one step.
const MOST_SLIDES: usize = 8;
/// A body slides on if the sine of the angle at which it meets a surface is below this: 30°.
const GLANCING: f32 = 0.5;
/// The least cosine between the normal that a body slid along and the one that it ends on: about 30°.
const SAME_SURFACE: f32 = 0.85;
/// The way back up from a strike starts at the allowed depth. Allowing it this many times as much lets the cheap test
/// clear the surface that it leaves.
const LIFT_LEEWAY: f32 = 1.1;
/// A follower may go this share of its usual depth into its leader. The overlaps of a whole convoy add up, and spring back.
const FOLLOWING_DEPTH: f32 = 0.25;

/// What a body does in place of its displacement.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    pub translation: Vec2,
    pub angle: f32,
    /// The share of the step that it does not get to use.
    pub time_lost: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub body: u32,
    /// It counts only if the body `is_diverted`.
    pub course: Course,
    pub is_diverted: bool,
    /// Whether it is a sensor or came near one, and so may have crossings to report.
    pub near_sensor: bool,
    /// Whether the solve has checked it, and something [follows](super::pileup) it.
    pub is_followed: bool,
}

pub(super) struct Flight<'a> {
    store: &'a ContinuousScope<'a>,
    body: u32,
    sweep: Sweep,
    /// For a bullet, where the moving bodies go.
    paths: Option<&'a Paths>,
    near_sensor: Cell<bool>,
    /// The last shape that was asked for, and how deep it starts in what does not yield.
    pressed: Cell<(u32, f32)>,
}

/// A body's motion in this step.
fn sweep_of(store: &ContinuousScope<'_>, body: u32) -> Sweep {
    let moved = store.bodies.rows.displacements[store.bodies.rows.row(body)];
    let (translation, local_center) = (moved.linear.into(), store.bodies.local_center(body));
    Sweep { translation, angle: moved.angular, local_center, ..Sweep::still(store.bodies.center_pose(body)) }
}

impl<'a> Flight<'a> {
    pub fn new(store: &'a ContinuousScope<'a>, body: u32, paths: Option<&'a Paths>) -> Self {
        Self {
            store,
            body,
            sweep: sweep_of(store, body),
            paths,
            near_sensor: Cell::new(false),
            pressed: Cell::new((NONE, 0.0)),
        }
    }

    /// A flight among what is static, along some other way than the body's displacement.
    pub fn along(store: &'a ContinuousScope<'a>, body: u32, sweep: Sweep) -> Self {
        Self { sweep, ..Self::new(store, body, None) }
    }

    /// The share of the step for which nothing stops it.
    pub fn time_in_the_clear(&self) -> f32 {
        self.first_strike(&self.sweep, self.paths, 1.0).map_or(1.0, |strike| strike.time)
    }

    /// What becomes of the body, unless it just goes its way.
    pub fn fly(&self) -> Option<Outcome> {
        let course = self.first_strike(&self.sweep, self.paths, 1.0).map(|strike| {
            let target = self.store.shapes.body(strike.shapes[1]);
            if self.store.bodies.rows.is_awake(target) {
                self.ride(strike.shapes[1], self.stopping_time(&self.sweep, &strike))
            } else {
                self.slide(strike).unwrap_or_else(|| self.stop(&self.sweep, &strike))
            }
        });
        let (is_diverted, course, near_sensor) = (course.is_some(), course.unwrap_or_default(), self.near_sensor.get());
        (is_diverted || near_sensor).then_some(Outcome {
            body: self.body,
            course,
            is_diverted,
            near_sensor,
            is_followed: false,
        })
    }

    /// What becomes of the body if the first of two `shapes` would sink into the second, having started behind it and within the
    /// way that it has `lost`.
    pub fn follow(&self, shapes: [u32; 2], lost: Vec2) -> Option<Outcome> {
        let store = self.store;
        if shapes.iter().any(|&shape| store.shapes.has(shape, SENSOR)) || !space!(store).may_touch(shapes) {
            return None;
        }
        let sweep = &sweep_of(store, store.shapes.body(shapes[1]));
        let own = Mover { shape: shapes[0], geometry: &store.shapes.geometry(shapes[0]), sweep: &self.sweep };
        let other = Mover { shape: shapes[1], geometry: &store.shapes.geometry(shapes[1]), sweep };
        let depth = FOLLOWING_DEPTH * own.allowed_depth(store, other.geometry, 0.0);
        if Trail::new(own.geometry, own.sweep).clears(other.geometry, other.sweep, depth) {
            return None;
        }
        let gap = separation(own.geometry, own.sweep.pose_at(0.0), other.geometry, other.sweep.pose_at(0.0));
        if gap.distance >= gap.normal.dot(lost) || gap.normal.cross(lost).abs() > IN_LINE * gap.normal.dot(lost) {
            return None;
        }
        own.strike(store, &other, depth - min(gap.distance, 0.0))?;
        let time = time_of_impact(other.geometry, other.sweep, own.geometry, own.sweep, 0.0, 1.0)?.fraction;
        Some(Outcome { body: self.body, course: self.ride(shapes[1], time), is_diverted: true, ..Outcome::default() })
    }

    /// Reports the key of each sensor pair that overlaps on the way, but at neither end.
    pub fn find_crossings(&self, mut report: impl FnMut(u64)) {
        self.for_each_pair(&self.sweep, self.paths, |own, _, other, sensed| {
            let (pair, depth) =
                (key([own.shape, other.shape]), TOLERANCE as f32 * self.store.settings.length_unit.min(1.0));
            if sensed
                && !self.store.graph.contacts.pairs.contains(pair)
                && time_of_impact(other.geometry, other.sweep, own.geometry, own.sweep, -depth, 1.0).is_some()
                && own.distance_at(other, 1.0) >= 0.0
            {
                report(pair);
            }
        });
    }

    /// Visits each shape that one of the body's might get too deep into, or overlap if the pair is a sensor's.
    fn for_each_pair(
        &self,
        sweep: &Sweep,
        paths: Option<&Paths>,
        mut visit: impl FnMut(&Mover<'_>, &Trail, &Mover<'_>, bool),
    ) {
        let store = self.store;
        for shape in store.graph.shapes_of(self.body) {
            let geometry = store.shapes.geometry(shape);
            let (own, trail) = (Mover { shape, geometry: &geometry, sweep }, Trail::new(&geometry, sweep));
            let mut consider = |other: u32| {
                if space!(store).may_touch([shape, other]) {
                    let (geometry, sweep) = (&store.shapes.geometry(other), &sweep_of(store, store.shapes.body(other)));
                    let sensed = store.shapes.has(shape, SENSOR) || store.shapes.has(other, SENSOR);
                    if !trail.clears(
                        geometry,
                        sweep,
                        if sensed { 0.0 } else { own.allowed_depth(store, geometry, 0.0) },
                    ) {
                        visit(&own, &trail, &Mover { shape: other, geometry, sweep }, sensed);
                    }
                }
                true
            };
            let bounds = store.graph.members.lifted(self.body, trail.bounds());
            store.broad.statics.query(bounds, &mut consider);
            if let Some(paths) = paths {
                store.broad.sleepers.query(bounds, &mut consider);
                paths.search(store, bounds.seen_from(store.broad.origin()), |body| {
                    if body != self.body {
                        store.graph.shapes_of(body).all(&mut consider);
                    }
                });
            }
        }
    }

    /// The first strike of `sweep`, which may go `leeway` times as deep as usual.
    fn first_strike(&self, sweep: &Sweep, paths: Option<&Paths>, leeway: f32) -> Option<Strike> {
        let (store, mut first) = (self.store, None);
        self.for_each_pair(sweep, paths, |own, trail, other, sensed| {
            if sensed {
                self.near_sensor.set(true);
            } else if store.shapes.has(own.shape, DYNAMIC) {
                let depth = leeway * own.allowed_depth(store, other.geometry, self.pressed(own, other.shape));
                if !trail.clears(other.geometry, other.sweep, depth) {
                    first = Strike::first(first, own.strike(store, other, depth));
                }
            }
        });
        first
    }

    /// [`Mover::deepest_contact`], which is the same for every `other` that is not dynamic.
    fn pressed(&self, own: &Mover<'_>, other: u32) -> f32 {
        if self.store.shapes.has(other, DYNAMIC) {
            return own.deepest_contact(self.store, other);
        }
        if self.pressed.get().0 != own.shape {
            self.pressed.set((own.shape, own.deepest_contact(self.store, other)));
        }
        self.pressed.get().1
    }

    fn stopping_time(&self, leg: &Sweep, strike: &Strike) -> f32 {
        let (store, [own, other]) = (self.store, strike.shapes);
        let target = Mover {
            shape: other,
            geometry: &store.shapes.geometry(other),
            sweep: &sweep_of(store, store.shapes.body(other)),
        };
        Mover { shape: own, geometry: &store.shapes.geometry(own), sweep: leg }.stopping_time(store, &target, strike)
    }

    /// Ends at the strike on `leg`, which is the whole sweep or the rest of it.
    fn stop(&self, leg: &Sweep, strike: &Strike) -> Course {
        self.end(leg, self.stopping_time(leg, strike))
    }

    fn end(&self, leg: &Sweep, time: f32) -> Course {
        let translation = (leg.center - self.sweep.center) + leg.translation * time;
        Course { translation, angle: self.sweep.angle - leg.angle * (1.0 - time), time_lost: 1.0 - time }
    }

    /// Goes with a moving `shape` from the `time` of the impact on, so that the two still touch when the step ends.
    fn ride(&self, shape: u32, time: f32) -> Course {
        let store = self.store;
        let (target, core) = (store.shapes.body(shape), &store.shapes.cores[shape as usize]);
        let (mut leg, carrier) = (self.sweep.after(time), sweep_of(store, target).after(time));
        if self.paths.is_some_and(|paths| paths.is_bullet(store, target)) && store.bodies.is_dynamic(target) {
            // That one rides this one too, so both go the way of their common centre of mass.
            let [own, other] =
                [self.body, target].map(|body| store.bodies.rows.frames[store.bodies.rows.row(body)].inverse_mass);
            (leg.translation, leg.angle) =
                (carrier.translation * (own / (own + other)) + leg.translation * (other / (own + other)), 0.0);
        } else {
            let is_wheel = core.class == 0 && Vec2::from(core.center) == carrier.local_center;
            let (angle, arm) = (if is_wheel { 0.0 } else { carrier.angle }, leg.center - carrier.center);
            (leg.translation, leg.angle) = (carrier.translation + Rotation::from_angle(angle) * arm - arm, angle);
        }
        let (rows, row) = (&store.bodies.rows, store.bodies.rows.row(self.body));
        let [free_x, free_y] = rows.mobility[row].free;
        leg.translation = Vec2::new(free_x * leg.translation.x, free_y * leg.translation.y);
        leg.angle = if rows.frames[row].inverse_inertia > 0.0 { leg.angle } else { 0.0 };
        let share = self.first_strike(&leg, None, 1.0).map_or(1.0, |strike| self.stopping_time(&leg, &strike));
        let translation = self.sweep.translation * time + leg.translation * share;
        Course { translation, angle: self.sweep.angle * time + leg.angle * share, time_lost: 1.0 - time }
    }

    /// Follows a surface that curves up in front of a body which is sliding on it, where stopping would cost that body
    /// most of every step. Gives up unless the body ends on something, since only a contact can turn its velocity.
    fn slide(&self, mut strike: Strike) -> Option<Course> {
        let store = self.store;
        let is_fixed = |shape: u32| matches!(store.shapes.info[shape as usize].place, Place::Static(_));
        let is_support = |(slot, side): (u32, usize)| {
            store.graph.contacts.is_solved(slot) && is_fixed(store.graph.contacts.edges[slot as usize].shapes[1 - side])
        };
        if !store.graph.contacts_of(self.body).any(is_support) {
            return None;
        }
        let mut leg = self.sweep;
        for _ in 0..MOST_SLIDES {
            let (rest, normal) = (leg.after(strike.time), strike.normal);
            let (sinking, lift) =
                (-rest.translation.dot(normal), Sweep { translation: normal * strike.depth, angle: 0.0, ..rest });
            let glances = 0.0 < sinking && sinking < GLANCING * rest.translation.length();
            if !(glances && is_fixed(strike.shapes[1])) || self.first_strike(&lift, None, LIFT_LEEWAY).is_some() {
                break;
            }
            leg = Sweep {
                center: rest.center + lift.translation,
                translation: rest.translation + normal * sinking,
                ..rest
            };
            match self.first_strike(&leg, self.paths, 1.0) {
                Some(next) => strike = next,
                None => return self.ends_on(&leg, strike.shapes[0], normal).then(|| self.end(&leg, 1.0)),
            }
        }
        Some(self.stop(&leg, &strike))
    }

    /// Whether `shape` ends `leg` in contact with a static surface that has about this `normal`.
    fn ends_on(&self, leg: &Sweep, shape: u32, normal: Vec2) -> bool {
        let (store, geometry, pose) = (self.store, self.store.shapes.geometry(shape), leg.pose_at(1.0));
        let mut found = false;
        let bounds = geometry.bounds(pose).inflated(store.settings.contact_margin());
        store.broad.statics.query(store.graph.members.lifted(self.body, bounds), |other| {
            if !store.shapes.has(other, SENSOR) && space!(store).may_touch([shape, other]) {
                let gap = separation(
                    &store.shapes.geometry(other),
                    store.bodies.pose(store.shapes.body(other)),
                    &geometry,
                    pose,
                );
                found = gap.distance < store.settings.contact_margin() && gap.normal.dot(normal) > SAME_SURFACE;
            }
            !found
        });
        found
    }
}
