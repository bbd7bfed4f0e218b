//! The first half of a character's step: the velocity that it wants, and what that does to the bodies around it.

use super::planes::nearest;
use super::probe::{Planes, Probe};
use super::route::Route;
use super::shove::Shove;
use super::{Plane, capped};
use crate::base::id::ShapeId;
use crate::d2::character::{show_velocity, walking_body};
use crate::d2::fluid::buoyancy::{Bather, immerse_shape};
use crate::d2::math::{Position, Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::characters::Walker;
use crate::d2::store::load::{Load, Movement};
use crate::edit::wake::wake_with_neighbors;

/// What a character carries from the first half of a step to the second. Its state changes only in the second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// Its state with the new velocity.
    pub(super) walker: Walker,
    pub(crate) body: u32,
    pub(super) index: usize,
    /// How far it means to fly, if it is in the air.
    pub(super) flight: Vec2,
    /// Where it stands, in its ground's frame and in the world.
    pub(super) anchor: (Vec2, Position),
    pub(super) shove: Option<Shove>,
    /// It has only its start until the character has moved.
    pub(super) route: Route,
    /// What is crushing it, once it has moved.
    pub(super) crushed_by: Option<ShapeId>,
}

impl Plan {
    pub fn is_shoved(&self) -> bool {
        self.shove.is_some()
    }
}

/// Plans a character's step, unless it is suspended. Wakes the bodies that it disturbs, and hands `bear` its load
/// on each awake body. Needs room for their events.
pub(crate) fn plan_character(
    store: &mut Store,
    index: usize,
    dt: f32,
    mut bear: impl FnMut(u32, &Load),
) -> Option<Plan> {
    let mut walker = store.characters.walkers[index];
    let body = walking_body(store, &walker)?;
    let (mut probe, position) = (Probe::new(store, &walker, 0.0), store.bodies.pose(body).position);
    let before = probe.accelerate(&mut walker, position, dt);
    let shove = probe.give_way(&mut walker, position, before, dt);
    let velocity = walker.velocity();
    // The mean of the velocities before and after makes the arc of a jump exact.
    let flight = if shove.is_some() { velocity * dt } else { (before + velocity) * (0.5 * dt) };

    // It looks ahead, so that a run into a crate starts the crate moving without a stall.
    let planes = probe.planes(position, 2.0 * probe.skin + min(velocity.length() * dt, probe.half_width));
    let pushes = probe.pushes(&planes, position, velocity, dt);
    // A kinematic body would push without limit, so the solver sees a velocity that goes towards no dynamic body:
    // not even one that is moving away, which could then never stop.
    probe.brushing = shove.filter(|shove| !shove.pinned);
    let dynamic = planes.iter().filter(|plane| probe.is_dynamic(plane) && !probe.brushes_aside(plane));
    let harmless = nearest(velocity, dynamic.map(|plane| (plane.normal, 0.0)), probe.unit);
    show_velocity(store, body, harmless);
    if let Some(shove) = shove.filter(|shove| !shove.pinned) {
        wake_with_neighbors(store, shove.body);
        bear(shove.body, &shove.load(store.bodies.movement(shove.body).center));
    }
    for push in pushes.iter() {
        let pushed = store.shapes.body(push.shape.slot());
        wake_with_neighbors(store, pushed);
        bear(pushed, &push_load(store, pushed, push, &walker, dt));
    }

    let mut anchor = (Vec2::ZERO, position);
    if let Some(ground) = walker.ground {
        let (carrier, frame) = (ground.body.slot(), store.bodies.center_pose(ground.body.slot()));
        let local = frame.to_local(ground.point);
        anchor = (local, frame.to_world(local));
        if store.bodies.is_dynamic(carrier) {
            if walker.own.x != 0.0 {
                wake_with_neighbors(store, carrier);
            }
            if store.bodies.rows.is_awake(carrier) {
                bear(carrier, &weight(store, &walker, ground.point - frame.position));
            }
        }
    }
    Some(Plan { walker, body, index, flight, anchor, shove, route: Route::new(position), crushed_by: None })
}

/// A rider is part of the mass of what it stands on.
fn weight(store: &Store, walker: &Walker, arm: Vec2) -> Load {
    let (mass, gravity) = (f64::from(walker.settings.mass), walker.gravity(store.settings.gravity));
    let mut load = Load { mass, inertia: mass * f64::from(arm.dot(arm)), ..Load::default() };
    let down = walker.up() * gravity.dot(walker.up());
    load.push([down.x, down.y].map(|part| mass * f64::from(part)), arm);
    load
}

/// An inelastic collision with the character's mass, as far as its strength goes. The gap is the closing speed.
fn push_load(store: &Store, body: u32, plane: &Plane, walker: &Walker, dt: f32) -> Load {
    let (rate, arm) = (f64::from(plane.gap) / f64::from(dt), plane.point - store.bodies.movement(body).center);
    let mass = f64::from(walker.settings.mass).min(f64::from(walker.settings.push_force) / rate);
    let (mut load, lever) = (Load::default(), f64::from(arm.cross(plane.normal)));
    load.push([plane.normal.x, plane.normal.y].map(|part| -f64::from(part) * mass * rate), arm);
    load.steady(mass, mass * lever * lever);
    load
}

impl Probe<'_> {
    /// Finds the footing afresh, since the world may have been edited, and applies walking, gravity and water. Returns
    /// the velocity that it had before those.
    fn accelerate(&self, walker: &mut Walker, position: Position, dt: f32) -> Vec2 {
        let (settings, footing) = (walker.settings, self.footing(position, self.skin));
        let fall = walker.frame().inverse() * self.fall(walker, position, dt);
        match footing.ground {
            Some((drop, ground)) if fall.y <= 0.0 && self.can_stand(walker, drop, &ground) => walker.stand_on(ground),
            _ => walker.take_off(),
        }
        let before = walker.velocity();
        // Like any body, it keeps a speed past the cap that it has been given.
        let cap = max(self.store.settings.max_speed, max(walker.own.length(), walker.walk.abs()));
        let uphill = footing.steep.is_some_and(|normal| self.run(normal) * (walker.walk - walker.own.x) < 0.0);
        let acceleration = match walker.ground {
            Some(_) => settings.acceleration,
            // Steering must not climb, or cling to, what walking cannot.
            None if uphill => 0.0,
            None => settings.air_acceleration,
        };
        let wanted = walker.walk - walker.own.x;
        let reached = wanted.abs() <= acceleration * dt;
        walker.own.x = if reached { walker.walk } else { walker.own.x + (acceleration * dt).copysign(wanted) };
        if walker.ground.is_none() {
            walker.own += fall;
        }
        walker.own = capped(walker.own, cap);
        before
    }

    /// The change of velocity that gravity and water would make in a step.
    fn fall(&self, walker: &Walker, position: Position, dt: f32) -> Vec2 {
        let (store, mut load) = (self.store, Load::default());
        let gravity = walker.gravity(store.settings.gravity);
        let (mass, linear) = (f64::from(walker.settings.mass), walker.velocity());
        let movement = Movement { center: position, linear, angular: 0.0 };
        let waters = 0..store.waters.slots.generations.len() as u32;
        immerse_shape(
            &store.space(),
            &store.waters,
            walker.shape,
            &Bather { movement, gravity, inverse_mass: 1.0 / mass },
            waters,
            dt,
            &mut load,
        );
        let change = |gravity: f32, force: f64| ((mass * f64::from(gravity) + force) / (mass + load.mass)) as f32 * dt;
        Vec2::new(change(gravity.x, load.force[0]), change(gravity.y, load.force[1]))
    }

    /// For each dynamic body that the character runs into, a plane whose gap is the speed at which it does.
    fn pushes(&self, planes: &[Plane], position: Position, velocity: Vec2, dt: f32) -> Planes {
        let (mut pushes, strong) = (Planes::default(), self.settings.push_force > 0.0);
        for plane in planes.iter().filter(|plane| strong && self.is_dynamic(plane) && !self.is_walkable(plane.normal)) {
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
        let (feet, center) = (position + self.feet, self.store.bodies.movement(self.body(plane)).center);
        let height = min(max(self.rise(center - feet), 0.0), self.height);
        let level = plane.point + self.up * (height - self.rise(plane.point - feet));
        let (geometry, pose) = self.store.space().placed(plane.shape.slot());
        let found = geometry.separation_from_point(pose, level);
        if found.distance.abs() <= SLACK * self.unit { found.point_a } else { plane.point }
    }
}
