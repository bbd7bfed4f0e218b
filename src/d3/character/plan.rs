//! The first half of a character's step: the velocity that it wants, and what that does to the bodies around it.

use talux_kernels::Isa;

use super::planes::{Plane, Planes, nearest};
use super::probe::Probe;
use super::route::Route;
use super::shove::Shove;
use super::{capped, show_velocity, walking_body};
use crate::base::float::{max, min};
use crate::base::id::ShapeId;
use crate::d3::edit::placement::place_shape;
use crate::d3::math::{Position, Vec3};
use crate::d3::query::Subject;
use crate::d3::store::Store;
use crate::d3::store::characters::Walker;
use crate::d3::store::load::Load;
use crate::edit::for_each_shape;
use crate::edit::wake::wake_with_neighbors;
use crate::graph::characters::MAX_CONTACTS;

/// The most bodies that a character loads: those that it pushes, one that shoves it, and its ground.
pub(crate) const MAX_LOADS: usize = MAX_CONTACTS + 2;
/// How many times its own mass a character lends a body that it pushes. Twice covers the coupling of moving and turning.
const SAFETY: f32 = 2.0;

/// What a character carries from the first half of a step to the second. Its state changes only in the second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// Its state with the new velocity.
    pub(super) walker: Walker,
    pub(crate) body: u32,
    pub(super) index: usize,
    /// How far it means to fly, if it is in the air.
    pub(super) flight: Vec3,
    /// Where it stands, in its ground's frame and in the world.
    pub(super) anchor: (Vec3, Position),
    pub(super) shove: Option<Shove>,
    /// The plane of a [ram](super::ram), whose gap is minus how far that will drive the character.
    pub(super) ram: Option<Plane>,
    /// The velocity that its body had before the plan.
    earlier: Vec3,
    /// It has only its start until the character has moved.
    pub(super) route: Route,
    /// What is crushing it, once it has moved.
    pub(super) crushed_by: Option<ShapeId>,
}

impl Plan {
    pub fn is_shoved(&self) -> bool {
        self.shove.is_some()
    }

    /// Gives the character's body back its velocity, in a step that has failed.
    pub fn abandon(&self, store: &mut Store) {
        store.bodies.write_velocity(self.body, self.earlier, Vec3::ZERO);
        for_each_shape(store, self.body, place_shape);
    }
}

/// Plans a character's step, unless it is suspended. Wakes the bodies that it disturbs, and hands `bear` its load
/// on each awake body. Needs room for their events.
pub(crate) fn plan_character(
    store: &mut Store,
    isa: Isa,
    index: usize,
    dt: f32,
    mut bear: impl FnMut(u32, Load),
) -> Option<Plan> {
    let mut walker = store.characters.walkers[index];
    let body = walking_body(store, &walker)?;
    let (mut probe, position) = (Probe::new(store, isa, &walker), store.bodies.pose(body).position);
    let before = probe.accelerate(&mut walker, position, dt);
    let shove = probe.give_way(&mut walker, position, before, dt);
    let velocity = walker.velocity();
    // The mean of the velocities before and after makes the arc of a jump exact.
    let flight = if shove.is_some() { velocity * dt } else { (before + velocity) * (0.5 * dt) };

    // It looks ahead, so that a run into a crate starts the crate moving without a stall.
    let planes = probe.among_dynamic().planes(position, 2.0 * probe.skin + velocity.length() * dt);
    let pushes = probe.pushes(&planes, position, velocity, dt);
    // A kinematic body would push without limit, so the solver sees a velocity that goes towards no dynamic body:
    // not even one that is moving away, which could then never stop.
    let giving_way = shove.filter(|shove| !shove.pinned);
    probe.brushing = giving_way;
    let shown = giving_way.map_or(velocity, |shove| velocity + shove.lead());
    let harmless =
        nearest(shown, &planes, probe.unit, |plane| (!probe.brushes_aside(plane)).then_some((plane.normal, 0.0)));
    let earlier = store.bodies.velocity(body).0;
    show_velocity(store, body, harmless);
    if let Some(shove) = giving_way {
        wake_with_neighbors(store, shove.body);
        bear(shove.body, shove.load(store.bodies.center_pose(shove.body).position, dt));
    }
    for push in pushes.iter() {
        let pushed = store.shapes.body(push.shape.slot());
        wake_with_neighbors(store, pushed);
        bear(pushed, push_load(push, push.point - store.bodies.center_pose(pushed).position, &walker, dt));
    }

    let mut anchor = (Vec3::ZERO, position);
    if let Some(ground) = walker.ground {
        let (carrier, frame) = (ground.body.slot(), store.bodies.center_pose(ground.body.slot()));
        let local = frame.to_local(ground.point);
        anchor = (local, frame.to_world(local));
        if store.graph.is_dynamic(carrier) {
            if walker.own != Vec3::ZERO {
                wake_with_neighbors(store, carrier);
            }
            if store.bodies.rows.is_awake(carrier) {
                bear(carrier, weight(&walker, store.settings.gravity, ground.point - frame.position));
            }
        }
    }
    Some(Plan {
        walker,
        body,
        index,
        flight,
        anchor,
        shove,
        ram: None,
        earlier,
        route: Route::new(position),
        crushed_by: None,
    })
}

/// A rider is part of the mass of what it stands on.
fn weight(walker: &Walker, gravity: Vec3, arm: Vec3) -> Load {
    let (mass, up) = (walker.settings.mass, walker.up());
    Load { mass, inertia: mass * arm.dot(arm), ..Load::at(arm, up * (mass * walker.gravity(gravity).dot(up))) }
}

/// An inelastic collision with the character's mass, as far as its strength goes. The gap is the closing speed.
fn push_load(plane: &Plane, arm: Vec3, walker: &Walker, dt: f32) -> Load {
    let (rate, lever) = (plane.gap / dt, arm.cross(plane.normal));
    let mass = min(walker.settings.mass, walker.settings.push_force / rate);
    Load {
        mass: SAFETY * mass,
        inertia: SAFETY * mass * lever.dot(lever),
        ..Load::at(arm, plane.normal * -(mass * rate))
    }
}

impl Probe<'_> {
    /// Finds the footing afresh, since the world may have been edited, and applies walking and gravity. Returns the velocity
    /// that it had before those.
    fn accelerate(&self, walker: &mut Walker, position: Position, dt: f32) -> Vec3 {
        let (settings, footing) = (walker.settings, self.footing(position, self.skin));
        let fall = walker.gravity(self.store.settings.gravity) * dt;
        match footing.ground {
            Some((drop, ground)) if self.rise(fall) <= 0.0 && self.can_stand(walker, drop, &ground) => {
                walker.stand_on(ground)
            }
            _ => walker.take_off(),
        }
        let (before, walk) = (walker.velocity(), self.level(walker.walk));
        // Like any body, it keeps a speed past the cap that it has been given.
        let cap = max(self.store.settings.max_speed, max(walker.own.length(), walk.length()));
        if walker.ground.is_some() {
            let (wanted, most) = (walk - walker.own, settings.acceleration * dt);
            walker.own = if wanted.length() <= most { walk } else { walker.own + capped(wanted, most) };
        } else {
            let steering = capped(walk - self.level(walker.own), settings.air_acceleration * dt);
            // Steering must not climb, or cling to, what walking cannot.
            let downhill = footing.steep.and_then(|normal| self.level(normal).normalized()).unwrap_or(Vec3::ZERO);
            walker.own += steering - downhill * min(steering.dot(downhill), 0.0) + fall;
        }
        walker.own = capped(walker.own, cap);
        before
    }

    /// For each of the dynamic bodies that the character runs into, a plane whose gap is the speed at which it does.
    fn pushes(&self, planes: &[Plane], position: Position, velocity: Vec3, dt: f32) -> Planes {
        let (mut pushes, strong) = (Planes::default(), self.settings.push_force > 0.0);
        // It may well pass by a body that is any farther.
        let near = planes.iter().filter(|plane| plane.gap <= self.build.half_width);
        for plane in near.filter(|plane| strong && !self.is_walkable(plane.normal)) {
            // A body that comes at a character is the solver's to stop.
            let closing =
                min(self.approach(plane), 0.0) - velocity.dot(plane.normal) - max(plane.gap - self.skin, 0.0) / dt;
            if closing > self.tolerance && pushes.iter().all(|push| self.body(push) != self.body(plane)) {
                pushes.insert(Plane { gap: closing, point: self.grip(plane, position), ..*plane });
            }
        }
        pushes
    }

    /// Where a character pushes: level with the body's centre of mass if its side touches there, so that a crate slides
    /// and does not tip.
    fn grip(&self, plane: &Plane, position: Position) -> Position {
        /// How far from the shape that point may be, in metres, which allows for a crate that has begun to tip.
        const SLACK: f32 = 0.1;
        let (center, search) = (self.store.bodies.center_pose(self.body(plane)).position, self.search());
        let height = min(max(self.height_of(center, position), 0.0), self.build.height);
        let level = Subject::point(plane.point + self.up * (height - self.height_of(plane.point, position)));
        let found = search.space.obstacle(plane.shape.slot(), search.isa).nearest(&level, SLACK * self.unit);
        found.filter(|found| found.distance >= -SLACK * self.unit).map_or(plane.point, |found| found.point)
    }
}
