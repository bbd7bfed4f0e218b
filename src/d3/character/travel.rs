//! The second half of a character's step: its move through a world whose bodies have already moved.

use talux_kernels::Isa;

use super::plan::Plan;
use super::planes::{Plane, Planes, nearest};
use super::probe::Probe;
use super::route::Route;
use super::{move_walker, write_walker};
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::d3::store::characters::{Ground, Walker};
use crate::graph::events::EventKind;

/// The most casts in one slide or stride. What is left of the move after them is lost.
pub(super) const MAX_CASTS: usize = 12;
/// A change of height below this, in metres, is rounding. Leaving it out lets a character stand perfectly still.
pub(super) const STILL: f32 = 1e-5;

/// Puts a character's body back where its plan starts.
pub(crate) fn recall_character(store: &mut Store, plan: &Plan) {
    move_walker(store, plan.body, plan.route.at);
}

/// Carries out a plan, and writes into it what came of it. Needs room for the events of the bodies that it wakes.
pub(crate) fn move_character(store: &mut Store, isa: Isa, plan: &mut Plan, dt: f32) {
    let (mut walker, route) = (plan.walker, &mut plan.route);
    let mut probe = Probe::new(store, isa, &walker);
    // What shoves it has got there first.
    probe.ignored = plan.shove.map_or(probe.ignored, |shove| shove.body);
    if let Some(ground) = walker.ground {
        probe.ride(
            route,
            store.bodies.center_pose(ground.body.slot()).to_world(plan.anchor.0) - plan.anchor.1,
            &ground,
        );
    }
    let rammed_by = plan.ram.filter(|ram| !probe.yield_to(route, ram));
    let (start, stride) = (route.at, walker.own * dt);
    let is_held_up = match walker.ground {
        Some(_) => probe.stride(&mut walker, route, stride),
        None => probe.fly(&mut walker, route, plan.flight),
    };
    let pace = probe.level(route.at - start) * (1.0 / dt);

    let (pushed_by, crushed_by) = probe.settle(&mut route.at);
    let pinned_by = plan.shove.filter(|shove| shove.pinned && probe.can_crush(&shove.plane));
    plan.crushed_by = crushed_by.or(pinned_by.map(|shove| shove.plane).or(rammed_by).map(|plane| plane.shape));
    pushed_by.iter().for_each(|&plane| route.meet(plane));
    if walker.ground.is_none() {
        probe.clip(&mut walker, &pushed_by);
        probe.clip(&mut walker, plan.ram.as_slice());
    }
    probe.land(&mut walker, route);
    // A shove drives it on through what would hold up a walk.
    let is_slowed = is_held_up && walker.ground.is_some() && plan.shove.is_none_or(|shove| shove.pinned);
    let shown = if is_slowed { Walker { own: pace, ..walker } } else { walker };
    write_walker(store, plan.index, walker, shown.velocity());
    move_walker(store, plan.body, route.at);
}

/// Notes what crushes a character that has moved, with an event if nothing did before. Needs room for that.
pub(crate) fn report_crush(store: &mut Store, plan: &Plan) {
    let walker = &mut store.characters.walkers[plan.index];
    if let (None, Some(shape)) = (std::mem::replace(&mut walker.crushed_by, plan.crushed_by), plan.crushed_by) {
        store.events.push(EventKind::Crush, [store.shapes.slots.id(walker.shape), shape.to_bits()]);
    }
}

impl Probe<'_> {
    /// Moves and slides along whatever is in the way, until `stops` says so. Returns the planes, and any that stopped it with
    /// the move that is left.
    pub fn slide(
        &self,
        route: &mut Route,
        mut by: Vec3,
        stops: impl Fn(&Plane) -> bool,
    ) -> (Planes, Option<(Plane, Vec3)>) {
        let (mut planes, mut wish) = (Planes::default(), by);
        for _ in 0..MAX_CASTS {
            let Some((left, plane)) = self.advance(&mut route.at, by) else { break };
            route.meet(plane);
            wish = wish * left;
            if stops(&plane) {
                return (planes, Some((plane, wish)));
            }
            planes.insert(plane);
            by = nearest(wish, &planes, self.unit, |plane| Some((plane.normal, 0.0)));
        }
        route.mark();
        (planes, None)
    }

    /// Follows the ground's move. That body is left out, since it has got there first.
    fn ride(&self, route: &mut Route, by: Vec3, ground: &Ground) {
        let mut others = *self;
        others.ignored = ground.body.slot();
        others.slide(route, by, |_| false);
    }

    /// Moves through the air, and walks the rest of the way if it lands. Returns what [`stride`](Self::stride) does.
    pub fn fly(&self, walker: &mut Walker, route: &mut Route, by: Vec3) -> bool {
        let (planes, landing) = self.slide(route, by, |plane| self.is_walkable(plane.normal));
        let Some((floor, left)) = landing else {
            self.clip(walker, &planes);
            return false;
        };
        walker.stand_on(self.ground(&floor));
        self.stride(walker, route, self.level(left))
    }

    /// Takes from a velocity in the air what goes into the planes. A light body takes only its share, and the one that shoves
    /// the character gives it no speed but what that body is charged for.
    fn clip(&self, walker: &mut Walker, planes: &[Plane]) {
        let before = walker.velocity();
        let after = nearest(before, planes, self.unit, |plane| {
            let share = 1.0 / (1.0 + walker.settings.mass * self.inverse_mass(self.body(plane)));
            let speed = before.dot(plane.normal);
            (self.body(plane) != self.ignored)
                .then(|| (plane.normal, -(speed + share * (self.approach(plane) - speed))))
        });
        if after != before {
            let is_level = self.level(after - before).length() <= self.tolerance;
            walker.launch(after, if is_level { walker.carried } else { Vec3::ZERO });
        }
    }

    /// Ends the move on the ground if that is within reach, and otherwise in the air.
    fn land(&self, walker: &mut Walker, route: &mut Route) {
        let reach = if walker.ground.is_some() { walker.settings.snap_distance } else { 0.0 };
        match self.footing(route.at, reach).ground {
            Some((drop, ground)) if self.can_stand(walker, drop, &ground) => {
                walker.stand_on(ground);
                route.at = if drop.abs() > STILL * self.unit { route.at - self.up * drop } else { route.at };
            }
            _ => walker.take_off(),
        }
        route.mark();
    }
}
