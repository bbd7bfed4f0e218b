//! The second half of a character's step: its move through a world whose bodies have already moved.

use super::Plane;
use super::plan::Plan;
use super::planes::{nearest, solve};
use super::probe::{Planes, Probe};
use super::route::Route;
use crate::base::id::ShapeId;
use crate::base::sort::SortShort;
use crate::d2::character::probe::one_way;
use crate::d2::character::{move_walker, walking_body, write_walker};
use crate::d2::def::{BodyType, Sides};
use crate::d2::math::{Position, Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::characters::{Ground, Walker, rightward};
use crate::def::character::LEAST_LEVERAGE;
use crate::graph::events::EventKind;

/// The most casts in one slide or stride. What is left of the move after them is lost.
const MAX_CASTS: usize = 8;
/// How many times a character is pushed out of overlaps in a step, each time by at most half its width.
const MAX_PUSHES: usize = 4;
/// A change of height below this, in metres, is rounding. Leaving it out lets a character stand perfectly still.
const STILL: f32 = 1e-5;

impl Probe<'_> {
    /// Whether a character stays or lands on ground that is `drop` below it.
    pub(super) fn can_stand(&self, walker: &Walker, drop: f32, ground: &Ground) -> bool {
        let leaving = (walker.velocity() - ground.velocity).dot(ground.normal) > self.tolerance;
        walker.ground.is_some() || !leaving && drop <= self.tolerance
    }
}

/// Puts a character's body back where its plan starts.
pub(crate) fn recall_character(store: &mut Store, plan: &Plan) {
    move_walker(store, plan.body, plan.route.at);
}

/// Carries out a plan, and writes into it what came of it. Needs room for the events of the bodies that it wakes.
pub(crate) fn move_character(store: &mut Store, plan: &mut Plan, dt: f32) {
    let (mut walker, route) = (plan.walker, &mut plan.route);
    let mut probe = Probe::new(store, &walker, dt);
    // What shoves it has got there first.
    probe.ignored = plan.shove.map_or(probe.ignored, |shove| shove.body);
    let stalled = match walker.ground {
        Some(ground) => {
            let carrier = store.bodies.center_pose(ground.body.slot());
            probe.ride(route, carrier.to_world(plan.anchor.0) - plan.anchor.1, &ground);
            let distance = (walker.own.x + probe.belt_speed(ground.shape)) * dt;
            probe.stride(&mut walker, route, distance)
        }
        None => probe.fly(&mut walker, route, plan.flight),
    };
    let (pushed_by, crushed_by) = probe.settle(&mut route.at);
    let pinned_by = plan.shove.filter(|shove| shove.pinned && probe.can_crush(&shove.plane));
    plan.crushed_by = crushed_by.or(pinned_by.map(|shove| shove.plane.shape));
    pushed_by.iter().for_each(|&plane| route.meet(plane));
    if walker.ground.is_none() {
        // The body that shoves it gives it no speed but what that body is charged for.
        let mut others = Planes::default();
        pushed_by.iter().filter(|plane| probe.body(plane) != probe.ignored).for_each(|&plane| others.insert(plane));
        probe.clip(&mut walker, &others);
    }

    let reach = if walker.ground.is_some() { walker.settings.snap_distance } else { 0.0 };
    match probe.footing(route.at, reach).ground {
        Some((drop, ground)) if probe.can_stand(&walker, drop, &ground) => {
            walker.stand_on(ground);
            route.at = if drop.abs() > STILL * probe.unit { route.at - probe.up * drop } else { route.at };
        }
        _ => walker.take_off(),
    }
    route.mark();
    // A shove drives it on through what would hold up a walk.
    let stalled = if plan.shove.is_some_and(|shove| !shove.pinned) { 0.0 } else { stalled };
    let lost = walker.ground.map_or(Vec2::ZERO, |ground| rightward(ground.normal) * (stalled / dt));
    write_walker(store, plan.index, walker, walker.velocity() - lost);
    move_walker(store, plan.body, route.at);
}

/// Notes what crushes a character that has moved, with an event if nothing did before. Needs room for that.
pub(crate) fn report_crush(store: &mut Store, plan: &Plan) {
    let walker = &mut store.characters.walkers[plan.index];
    if let (None, Some(shape)) = (std::mem::replace(&mut walker.crushed_by, plan.crushed_by), plan.crushed_by) {
        store.events.push(EventKind::Crush, [store.shapes.slots.id(walker.shape), shape.to_bits()]);
    }
}

/// Sinks a character into the one-way shape that it stands on, which then lets it fall as if it were already on its
/// way through. Does nothing on other ground, or if something solid holds it too.
pub(crate) fn drop_character(store: &mut Store, index: usize) {
    let mut walker = store.characters.walkers[index];
    let (Some(body), Some(ground)) = (walking_body(store, &walker), walker.ground) else { return };
    if store.shapes.slots.find(ground.shape.to_bits()).and_then(|shape| one_way(&store.space(), shape)).is_none() {
        return;
    }
    let (mut probe, mut position) = (Probe::new(store, &walker, 0.0), store.bodies.pose(body).position);
    probe.dropping = true;
    let depth =
        2.0 * (probe.skin + store.settings.contact_margin()) / max(probe.rise(ground.normal), Sides::ONE_WAY_CONE);
    if probe.advance(&mut position, probe.up * -depth).is_none() {
        walker.take_off();
        write_walker(store, index, walker, walker.velocity());
        move_walker(store, body, position);
    }
}

impl Probe<'_> {
    /// Moves and slides along whatever is in the way, until `stops` says so. Returns the planes and the move left.
    fn slide(&self, route: &mut Route, mut by: Vec2, stops: impl Fn(&Plane) -> bool) -> (Planes, Vec2) {
        let (mut planes, mut wish) = (Planes::default(), by);
        for _ in 0..MAX_CASTS {
            let Some((left, plane)) = self.advance(&mut route.at, by) else { break };
            route.meet(plane);
            planes.insert(plane);
            wish = wish * left;
            if stops(&plane) {
                return (planes, wish);
            }
            by = nearest(wish, planes.iter().map(|plane| (plane.normal, 0.0)), self.unit);
        }
        route.mark();
        (planes, Vec2::ZERO)
    }

    /// Follows the ground's move. That body is left out, since it has got there first.
    fn ride(&self, route: &mut Route, by: Vec2, ground: &Ground) {
        let mut others = *self;
        others.ignored = ground.body.slot();
        others.slide(route, by, |_| false);
    }

    /// Moves through the air, and walks the rest of the way if it lands. Returns what [`stride`](Self::stride) does.
    pub fn fly(&self, walker: &mut Walker, route: &mut Route, by: Vec2) -> f32 {
        let (planes, left) = self.slide(route, by, |plane| self.is_walkable(plane.normal));
        let Some(floor) = planes.iter().find(|plane| self.is_walkable(plane.normal)) else {
            self.clip(walker, &planes);
            return 0.0;
        };
        walker.stand_on(self.ground(floor));
        self.stride(walker, route, self.run(left))
    }

    /// Takes from a velocity in the air what goes into the planes. A light body takes only its share.
    fn clip(&self, walker: &mut Walker, planes: &[Plane]) {
        let before = walker.velocity();
        let limit = |plane: &Plane| {
            let share = 1.0 / (1.0 + walker.settings.mass * self.inverse_mass(self.body(plane)));
            let speed = before.dot(plane.normal);
            (plane.normal, -(speed + share * (self.approach(plane) - speed)))
        };
        let after = nearest(before, planes.iter().map(limit), self.unit);
        if after != before {
            let is_level = self.run(after - before).abs() <= self.tolerance;
            walker.carried.x = if is_level { walker.carried.x } else { 0.0 };
            walker.own = walker.frame().inverse() * after - walker.carried;
        }
    }

    /// Walks `distance` along the ground, to the right. A wall stops the character; a dynamic body only holds it up,
    /// and then the distance that was lost is returned.
    pub fn stride(&self, walker: &mut Walker, route: &mut Route, mut distance: f32) -> f32 {
        let Some(Ground { mut normal, point, .. }) = walker.ground else { return 0.0 };
        // How far above its feet it stands, as it does on a slope or an edge. Steps are measured from there.
        let mut perch = min(max(self.rise(point - (route.at + self.feet)), 0.0), self.settings.step_height);
        for _ in 0..MAX_CASTS {
            let Some((left, plane)) = self.advance(&mut route.at, rightward(normal) * distance) else { break };
            route.meet(plane);
            distance *= left;
            if self.is_walkable(plane.normal) {
                normal = plane.normal;
            } else if let Some((left, ground)) = self.step_up(&mut route.at, distance, perch) {
                (distance, normal) = (distance * left, ground.normal);
                perch = max(self.rise(ground.point - (route.at + self.feet)), 0.0);
                route.mark();
            } else if self.is_dynamic(&plane) {
                return distance;
            } else {
                walker.own.x = if walker.own.x * distance > 0.0 { 0.0 } else { walker.own.x };
                break;
            }
        }
        route.mark();
        0.0
    }

    /// Goes up, along and down, if that ends on ground that is not too high. Returns the share of `distance` left.
    fn step_up(&self, position: &mut Position, distance: f32, perch: f32) -> Option<(f32, Ground)> {
        let (mut trial, highest) = (*position, perch + self.settings.step_height + self.tolerance);
        self.advance(&mut trial, self.up * highest);
        let left = self.advance(&mut trial, rightward(self.up) * distance).map_or(0.0, |(left, _)| left);
        if (1.0 - left) * distance.abs() < STILL * self.unit {
            return None;
        }
        let (drop, ground) = self.footing(trial, self.rise(trial - *position)).ground?;
        let climbed = self.rise(trial - *position) - drop;
        if climbed <= STILL * self.unit && left > 0.0 || self.rise(ground.point - (*position + self.feet)) > highest {
            return None;
        }
        *position = trial - self.up * drop;
        Some((left, ground))
    }

    /// Leaves overlaps and restores the skin, and returns the planes that pushed, and any shape that crushes it.
    ///
    /// Dynamic bodies are let into the skin, where the solver stops them: else a leaning crate would push for ever.
    /// It gives way only to one that is too strong for it, such as a row of crates that it has jammed against a wall.
    fn settle(&self, position: &mut Position) -> (Planes, Option<ShapeId>) {
        let is_held =
            |plane: &Plane| self.is_dynamic(plane) && self.body(plane) != self.ignored && !self.overpowers(plane);
        let clearance = |plane: &Plane| plane.gap - if is_held(plane) { -self.skin } else { self.skin };
        let yields = |plane: &Plane| self.store.bodies.info[self.body(plane) as usize].traits.kind != BodyType::Static;
        let mut pushed_by = Planes::default();
        for _ in 0..MAX_PUSHES {
            if self.planes(*position, self.skin).iter().all(|plane| clearance(plane) >= -0.5 * self.tolerance) {
                return (pushed_by, None);
            }
            // No push is longer than the margin, so none can reach a shape that has no plane.
            let mut planes = self.planes(*position, self.half_width + self.skin);
            planes.iter_mut().for_each(|plane| plane.gap = clearance(plane));
            // In a crush the static planes hold, so that nothing is squeezed through a wall.
            planes.sort_short_by_key(|plane| {
                (yields(plane), self.is_dynamic(plane), self.body(plane) != self.ignored, plane.shape)
            });
            // Between two bodies that face each other it would shoot out like a pip, so the last gives way instead.
            let (depth, mut count) = (planes.iter().fold(0.0, |most, plane| max(most, -plane.gap)), planes.len());
            let mut push = solve(Vec2::ZERO, &mut planes, self.unit);
            while push.length() * LEAST_LEVERAGE > depth && self.is_dynamic(&planes[count - 1]) {
                count -= 1;
                planes[count].blocking = false;
                push = solve(Vec2::ZERO, &mut planes[..count], self.unit);
            }
            if push == Vec2::ZERO {
                break;
            }
            *position = *position + push * min(1.0, self.half_width / push.length());
            planes.iter().filter(|plane| plane.blocking).for_each(|&plane| pushed_by.insert(plane));
        }
        let crushes = |plane: &&Plane| {
            if self.is_dynamic(plane) {
                self.overpowers(plane) && self.can_crush(plane)
            } else {
                yields(plane) && plane.gap < 0.0
            }
        };
        (pushed_by, self.planes(*position, 0.5 * self.skin).iter().find(crushes).map(|plane| plane.shape))
    }
}
