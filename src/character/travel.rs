//! The second half of a character's step: its move through a world whose bodies have already moved.

use super::footing::Ground;
use super::plan::Plan;
use super::planes::{nearest, solve};
use super::probe::{Planes, Probe};
use super::{Plane, UP, Walker, rightward};
use crate::def::{BodyType, Sides};
use crate::math::{Position, Vec2, max, min};
use crate::store::Store;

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

impl Store {
    /// Carries out a plan. Needs room for the events of the bodies that it wakes.
    pub fn move_character(&mut self, plan: &Plan, dt: f32) {
        let (mut walker, mut position) = (plan.walker, self.bodies.pose(plan.body).position);
        let probe = Probe::new(self, &walker, dt);
        let stalled = match walker.ground {
            Some(ground) => {
                let carrier = self.bodies.center_pose(ground.body.slot());
                probe.ride(&mut position, carrier.to_world(plan.anchor.0) - plan.anchor.1, &ground);
                let distance = (walker.own.x + probe.belt_speed(ground.shape)) * dt;
                probe.stride(&mut walker, &mut position, distance)
            }
            None => probe.fly(&mut walker, &mut position, plan.flight),
        };
        let pushed_by = probe.settle(&mut position);
        if walker.ground.is_none() {
            probe.clip(&mut walker, &pushed_by);
        }

        let reach = if walker.ground.is_some() { walker.settings.snap_distance } else { 0.0 };
        match probe.footing(position, reach).ground {
            Some((drop, ground)) if probe.can_stand(&walker, drop, &ground) => {
                walker.stand_on(ground);
                position = if drop.abs() > STILL * probe.unit { position - UP * drop } else { position };
            }
            _ => walker.take_off(),
        }
        let lost = walker.ground.map_or(Vec2::ZERO, |ground| rightward(ground.normal) * (stalled / dt));
        self.write_walker(plan.index, walker, walker.velocity() - lost);
        self.move_walker(plan.body, position);
    }

    /// Sinks a character into the one-way shape that it stands on, which then lets it fall as if it were already on its
    /// way through. Does nothing on other ground, or if something solid holds it too.
    pub fn drop_character(&mut self, index: usize) {
        let mut walker = self.characters.walkers[index];
        let (Some(body), Some(ground)) = (self.walking_body(&walker), walker.ground) else { return };
        if self.shapes.slots.find(ground.shape.to_bits()).and_then(|shape| self.one_way(shape)).is_none() {
            return;
        }
        let (mut probe, mut position) = (Probe::new(self, &walker, 0.0), self.bodies.pose(body).position);
        probe.dropping = true;
        let depth = 2.0 * (probe.skin + self.settings.contact_margin()) / max(ground.normal.y, Sides::ONE_WAY_CONE);
        if probe.advance(&mut position, UP * -depth).is_none() {
            walker.take_off();
            self.write_walker(index, walker, walker.velocity());
            self.move_walker(body, position);
        }
    }
}

impl Probe<'_> {
    /// Moves and slides along whatever is in the way, until `stops` says so. Returns the planes and the move left.
    fn slide(&self, position: &mut Position, mut by: Vec2, stops: impl Fn(&Plane) -> bool) -> (Planes, Vec2) {
        let (mut planes, mut wish) = (Planes::default(), by);
        for _ in 0..MAX_CASTS {
            let Some((left, plane)) = self.advance(position, by) else { break };
            planes.insert(plane);
            wish = wish * left;
            if stops(&plane) {
                return (planes, wish);
            }
            by = nearest(wish, planes.iter().map(|plane| (plane.normal, 0.0)), self.unit);
        }
        (planes, Vec2::ZERO)
    }

    /// Follows the ground's move. That body is left out, since it has got there first.
    fn ride(&self, position: &mut Position, by: Vec2, ground: &Ground) {
        let mut others = *self;
        others.ignored = ground.body.slot();
        others.slide(position, by, |_| false);
    }

    /// Moves through the air, and walks the rest of the way if it lands. Returns what [`stride`](Self::stride) does.
    fn fly(&self, walker: &mut Walker, position: &mut Position, by: Vec2) -> f32 {
        let (planes, left) = self.slide(position, by, |plane| self.is_walkable(plane.normal));
        let Some(floor) = planes.iter().find(|plane| self.is_walkable(plane.normal)) else {
            self.clip(walker, &planes);
            return 0.0;
        };
        walker.stand_on(self.ground(floor));
        self.stride(walker, position, left.x)
    }

    /// Takes from a velocity in the air what goes into the planes. A light body takes only its share.
    fn clip(&self, walker: &mut Walker, planes: &[Plane]) {
        let (before, rows) = (walker.velocity(), &self.store.bodies.rows);
        let limit = |plane: &Plane| {
            let share = 1.0 / (1.0 + walker.settings.mass * rows.frames[rows.row(self.body(plane))].inverse_mass);
            let speed = before.dot(plane.normal);
            (plane.normal, -(speed + share * (self.approach(plane) - speed)))
        };
        let after = nearest(before, planes.iter().map(limit), self.unit);
        if after != before {
            walker.carried.x = if after.x == before.x { walker.carried.x } else { 0.0 };
            walker.own = after - walker.carried;
        }
    }

    /// Walks `distance` along the ground, to the right. A wall stops the character; a dynamic body only holds it up,
    /// and then the distance that was lost is returned.
    fn stride(&self, walker: &mut Walker, position: &mut Position, mut distance: f32) -> f32 {
        let Some(Ground { mut normal, point, .. }) = walker.ground else { return 0.0 };
        // How far above its feet it stands, as it does on a slope or an edge. Steps are measured from there.
        let mut perch = min(max((point - (*position + self.feet)).y, 0.0), self.settings.step_height);
        for _ in 0..MAX_CASTS {
            let Some((left, plane)) = self.advance(position, rightward(normal) * distance) else { break };
            distance *= left;
            if self.is_walkable(plane.normal) {
                normal = plane.normal;
            } else if let Some((left, ground)) = self.step_up(position, distance, perch) {
                (distance, normal) = (distance * left, ground.normal);
                perch = max((ground.point - (*position + self.feet)).y, 0.0);
            } else if self.is_dynamic(&plane) {
                return distance;
            } else {
                walker.own.x = if walker.own.x * distance > 0.0 { 0.0 } else { walker.own.x };
                break;
            }
        }
        0.0
    }

    /// Goes up, along and down, if that ends on ground that is not too high. Returns the share of `distance` left.
    fn step_up(&self, position: &mut Position, distance: f32, perch: f32) -> Option<(f32, Ground)> {
        let (mut trial, highest) = (*position, perch + self.settings.step_height + self.tolerance);
        self.advance(&mut trial, UP * highest);
        let left = self.advance(&mut trial, Vec2::new(distance, 0.0)).map_or(0.0, |(left, _)| left);
        if (1.0 - left) * distance.abs() < STILL * self.unit {
            return None;
        }
        let (drop, ground) = self.footing(trial, (trial - *position).y).ground?;
        let climbed = (trial - *position).y - drop;
        if climbed <= STILL * self.unit && left > 0.0 || (ground.point - (*position + self.feet)).y > highest {
            return None;
        }
        *position = trial - UP * drop;
        Some((left, ground))
    }

    /// Leaves overlaps and restores the skin, and returns the planes that pushed.
    ///
    /// Dynamic bodies are let into the skin, where the solver stops them: else a leaning crate would push for ever.
    /// It gives way only to one that is too strong for it, such as a row of crates that it has jammed against a wall.
    fn settle(&self, position: &mut Position) -> Planes {
        let is_held = |plane: &Plane| self.is_dynamic(plane) && !self.overpowers(plane);
        let clearance = |plane: &Plane| plane.gap - if is_held(plane) { -self.skin } else { self.skin };
        let mut pushed_by = Planes::default();
        for _ in 0..MAX_PUSHES {
            if self.planes(*position, self.skin).iter().all(|plane| clearance(plane) >= -0.5 * self.tolerance) {
                break;
            }
            // No push is longer than the margin, so none can reach a shape that has no plane.
            let mut planes = self.planes(*position, self.half_width + self.skin);
            planes.iter_mut().for_each(|plane| plane.gap = clearance(plane));
            // In a crush the static planes hold, so that nothing is squeezed through a wall.
            let yields =
                |plane: &Plane| self.store.bodies.info[self.body(plane) as usize].traits.kind != BodyType::Static;
            planes.sort_unstable_by_key(|plane| (yields(plane), self.is_dynamic(plane), plane.shape));
            let push = solve(Vec2::ZERO, &mut planes, self.unit);
            if push == Vec2::ZERO {
                break;
            }
            *position = *position + push * min(1.0, self.half_width / push.length());
            planes.iter().filter(|plane| plane.blocking).for_each(|&plane| pushed_by.insert(plane));
        }
        pushed_by
    }
}
