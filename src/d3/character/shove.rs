//! A character that is run into by something heavier than itself.
//!
//! To the solver a character's mass is infinite, so any body would stop dead at it. The collision is worked out here
//! instead, before the solve. The character sets off at the speed that the two have in common, which keeps the contact
//! open, and the body is charged the momentum. If there is no room, the character stays and the solver stops the body.

use super::planes::{Plane, Planes};
use super::probe::Probe;
use super::route::Route;
use crate::base::float::{max, min};
use crate::d3::math::{Position, Vec3};
use crate::d3::store::characters::Walker;
use crate::d3::store::load::Load;
use crate::d3::store::space;
use crate::def::character::{BRUSHING_RATIO, CRUSHING_RATIO, LEAST_LEVERAGE};

#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    /// Where the body meets the character.
    pub plane: Plane,
    /// The body's slot, and its inverse mass at that point.
    pub body: u32,
    inverse_mass: f32,
    /// The speed along the normal that the character needs in this step to stay clear.
    speed: f32,
    /// How much faster than that the body is while it closes the gap.
    closing: f32,
    /// The force with which the character holds the body back.
    resistance: f32,
    /// Whether the character lacks the room to give way.
    pub pinned: bool,
}

impl Shove {
    /// What to add to the character's velocity for the solver, which would brake a body that is about to meet it.
    pub fn lead(&self) -> Vec3 {
        self.plane.normal * self.closing
    }

    /// What the body feels, whose centre of mass is at `center`. It comes at once: slowed only by degrees, the body would
    /// catch the character up within the step, and the solver would stop it.
    pub fn load(&self, center: Position, dt: f32) -> Load {
        Load::blow(self.plane.point - center, self.plane.normal * -(self.resistance * dt))
    }
}

impl Probe<'_> {
    /// Gives `walker` the velocity that the most pressing of the heavier bodies forces on it, if any does. `before` is
    /// its velocity in the last step.
    pub fn give_way(&self, walker: &mut Walker, position: Position, before: Vec3, dt: f32) -> Option<Shove> {
        let shoves = self.heavier_planes(position);
        let shoves = shoves.iter().filter_map(|plane| self.collide(walker, plane, before, dt));
        let mut shove = shoves.reduce(|most, next| if next.speed > most.speed { next } else { most })?;

        let normal = shove.plane.normal;
        let lacking = shove.speed - walker.velocity().dot(normal);
        let (mut others, mut route, mut shoved) = (*self, Route::new(position), *walker);
        (others.ignored, others.brushing) = (shove.body, Some(shove));
        if let Some(ground) = walker.ground {
            let heading = self.level(normal).normalized().unwrap_or(Vec3::ZERO);
            let leverage = walker.along(ground.normal, heading).dot(normal);
            if leverage < LEAST_LEVERAGE {
                return Some(Shove { pinned: true, ..shove });
            }
            shoved.own += heading * (lacking / leverage);
            others.stride(&mut { shoved }, &mut route, shoved.own * dt);
        } else {
            shoved.own += normal * lacking;
            others.fly(&mut { shoved }, &mut route, shoved.own * dt);
        }
        // A step or a slope takes some of the way, and the next step makes up for it.
        let (wanted, room) = ((shoved.velocity() - walker.carried).dot(normal) * dt, (route.at - position).dot(normal));
        shove.pinned = room < 0.5 * wanted - self.tolerance;
        if shove.pinned {
            shoved.own = shoved.own * max(room / wanted, 0.0);
        } else {
            let load = others.among_dynamic().planes(position, 2.0 * self.skin);
            let load = load.iter().filter(|plane| others.brushes_aside(plane));
            shove.resistance +=
                load.map(|plane| self.force_of(plane) * max(-plane.normal.dot(normal), 0.0)).sum::<f32>();
        }
        // The body is never thrown back.
        shove.resistance = min(shove.resistance, max(shove.speed, 0.0) / (shove.inverse_mass * dt));
        *walker = shoved;
        Some(shove)
    }

    /// The planes of the bodies within the character's height that are heavier than it, and awake.
    fn heavier_planes(&self, at: Position) -> Planes {
        let space = space!(self.store);
        self.among_dynamic().planes_where(at, self.build.height, &|shape| {
            let body = space.shapes.body(shape);
            let is_heavier = self.settings.mass * self.inverse_mass(body) < 1.0;
            is_heavier && space.bodies.rows.is_awake(body) && space.may_touch([self.shape, shape])
        })
    }

    /// An inelastic collision with the body behind `plane`, in which a character on the ground braces itself with all
    /// its strength. It is none if the character stands firm, or keeps clear by itself.
    fn collide(&self, walker: &Walker, plane: &Plane, before: Vec3, dt: f32) -> Option<Shove> {
        let (mass, inverse_mass, normal) = (self.settings.mass, self.inverse_mass_at(plane), plane.normal);
        let brace = if walker.ground.is_some() { self.settings.push_force } else { 0.0 };
        let (approach, gap) = (self.approach(plane), max(plane.gap - self.skin, 0.0) / dt);
        // With u and v for the two speeds before, (M (u − gap / dt) + m v − F dt) / (M + m). The two then just meet.
        let ratio = mass * inverse_mass;
        let speed = (approach - gap + ratio * before.dot(normal) - brace * dt * inverse_mass) / (1.0 + ratio);
        let still = walker.carried.dot(normal) + self.tolerance;
        let is_shoved = ratio < 1.0 && speed > max(still, walker.velocity().dot(normal)) && !self.is_walkable(normal);
        let resistance = max(mass * (speed - before.dot(normal)) / dt + brace, 0.0);
        is_shoved.then(|| Shove {
            plane: *plane,
            body: self.body(plane),
            inverse_mass,
            speed,
            closing: gap,
            resistance,
            pinned: false,
        })
    }

    /// How readily a body gives way to a push along a plane's normal.
    fn inverse_mass_at(&self, plane: &Plane) -> f32 {
        let (bodies, body, lever) = (&self.store.bodies, self.body(plane), self.arm(plane).cross(plane.normal));
        self.inverse_mass(body) + lever.dot(bodies.spin_from(body, bodies.info[body as usize].own, lever))
    }

    /// Whether an obstacle is so light that the shove drives it ahead of the character, and has not jammed.
    pub fn brushes_aside(&self, plane: &Plane) -> bool {
        self.brushing.is_some_and(|shove| {
            let is_jammed = || self.overpowers(plane) && -self.approach(plane) < 0.5 * shove.speed;
            self.is_dynamic(plane)
                && self.body(plane) != shove.body
                && self.inverse_mass(self.body(plane)) >= BRUSHING_RATIO * shove.inverse_mass
                && !is_jammed()
        })
    }

    /// Whether a dynamic body is heavy enough to crush the character.
    pub fn can_crush(&self, plane: &Plane) -> bool {
        CRUSHING_RATIO * self.settings.mass * self.inverse_mass(self.body(plane)) <= 1.0
    }
}
