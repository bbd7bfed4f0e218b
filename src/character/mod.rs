//! Characters: capsules that walk.
//!
//! A character is a kinematic body with one shape, so rays, sensors, contacts and drawing know it like any other. The
//! solver does not move it. Before the solve it [plans](plan) and leans on the bodies that it stands on or pushes;
//! once they have moved, it [travels](travel) by casting its shape through the world as that now is.

pub(crate) mod def;
mod footing;
pub(crate) mod plan;
mod planes;
mod probe;
mod travel;

pub use def::{CharacterDef, CharacterSettings};
pub use footing::Ground;
pub use planes::{Plane, clip_velocity, solve_move};

use crate::buffer::{Buffer, Memory};
use crate::def::BodyType;
use crate::error::Result;
use crate::math::{Pose, Position, Vec2, max};
use crate::mirror::mirror;
use crate::store::Store;

/// The distance that a character's shape keeps from everything, in metres. It is within the contact margin, so what
/// the character touches has a contact, which carries no force until a body closes the gap.
const SKIN: f32 = 0.01;
/// How far into the skin a cast goes before it stops, in metres. So one that slides along a surface meets no seam.
const TOLERANCE: f32 = 0.001;
/// The direction that slopes, steps and jumps are measured in.
const UP: Vec2 = Vec2::new(0.0, 1.0);

/// A character's state, but for what its body and shape hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Walker {
    /// The slot of its shape.
    pub shape: u32,
    pub settings: CharacterSettings,
    /// The speed that it has been told to walk at, to the right.
    pub walk: f32,
    /// Its velocity less `carried`. On the ground, `x` is its speed along the ground and `y` is zero.
    pub own: Vec2,
    /// The velocity of its ground. In the air it keeps the level part, so a jump on a platform lands where it began.
    pub carried: Vec2,
    pub ground: Option<Ground>,
}

impl Walker {
    /// The velocity that it means to have.
    fn velocity(&self) -> Vec2 {
        self.carried + self.ground.map_or(self.own, |ground| rightward(ground.normal) * self.own.x)
    }

    /// Leaves the ground, if it is on it, with the velocity that it has.
    fn take_off(&mut self) {
        let (velocity, level) = (self.velocity(), Vec2::new(self.carried.x, 0.0));
        (self.own, self.carried, self.ground) = (velocity - level, level, None);
    }

    /// Stands on `ground`. From the air it keeps its level speed; from other ground, its speed over the ground.
    fn stand_on(&mut self, ground: Ground) {
        let speed = if self.ground.is_some() { self.own.x } else { self.velocity().x - ground.velocity.x };
        (self.own, self.carried, self.ground) = (Vec2::new(speed, 0.0), ground.velocity, Some(ground));
    }
}

/// The direction along a surface that is to the right on top of it.
fn rightward(normal: Vec2) -> Vec2 {
    -normal.perp()
}

fn capped(velocity: Vec2, most: f32) -> Vec2 {
    let speed = velocity.length();
    if speed > most { velocity * (most / speed) } else { velocity }
}

/// Every character, in the order of their shapes' slots.
pub(crate) struct Characters {
    pub walkers: Buffer<Walker>,
}

mirror!(Characters {
    parts: walkers;
});

impl Characters {
    pub fn new(memory: &Memory) -> Self {
        Self { walkers: Buffer::new(memory) }
    }

    pub fn is_empty(&self) -> bool {
        self.walkers.is_empty()
    }

    /// The index of the character whose shape is in a slot.
    pub fn find(&self, shape: u32) -> Option<usize> {
        self.walkers.binary_search_by_key(&shape, |walker| walker.shape).ok()
    }

    /// Removes the character of a shape that is being destroyed, if it has one.
    #[inline]
    pub fn forget(&mut self, shape: u32) {
        if let Some(index) = self.find(shape) {
            self.walkers[index..].rotate_left(1);
            self.walkers.pop();
        }
    }
}

impl Store {
    /// Returns the slot of the character's shape.
    pub fn create_character(&mut self, def: &CharacterDef) -> Result<u32> {
        let (body, shape, settings) = def.parts(&self.settings)?;
        // The shape's memory too, so that no body is left without one.
        let count = self.characters.walkers.len() + 1;
        self.require_room(count, |capacities| capacities.characters as usize, "characters")?;
        self.characters.walkers.reserve(count)?;
        self.shapes.reserve(1)?;
        self.reserve_places(0, 1)?;
        let body = self.create_body(&body)?;
        let shape = self.create_shape(body, &shape)?;
        let (walkers, still) = (&mut self.characters.walkers, Vec2::ZERO);
        let index = walkers.partition_point(|walker| walker.shape < shape);
        walkers.push(Walker { shape, settings, walk: 0.0, own: still, carried: still, ground: None });
        walkers[index..].rotate_right(1);
        Ok(shape)
    }

    /// The body of a character, unless it is suspended: a body that is disabled or not kinematic does not walk.
    pub fn walking_body(&self, walker: &Walker) -> Option<u32> {
        let body = self.shapes.body(walker.shape);
        (self.bodies.info[body as usize].traits.kind == BodyType::Kinematic && self.bodies.rows.is_awake(body))
            .then_some(body)
    }

    /// Puts a character in the air with this velocity. It lands in the next step unless it is leaving the ground.
    pub fn launch_character(&mut self, index: usize, velocity: Vec2) {
        let walker = Walker { own: velocity, carried: Vec2::ZERO, ground: None, ..self.characters.walkers[index] };
        self.write_walker(index, walker, velocity);
    }

    /// Gives a character an upward speed, on top of what its ground was giving it.
    pub fn jump_character(&mut self, index: usize, speed: f32) {
        let mut walker = self.characters.walkers[index];
        let rise = if walker.ground.is_some() { max(walker.velocity().y, 0.0) } else { 0.0 };
        walker.take_off();
        walker.own.y = rise + speed;
        self.write_walker(index, walker, walker.velocity());
    }

    /// Stores a character's state, and shows `velocity` on its body.
    fn write_walker(&mut self, index: usize, walker: Walker, velocity: Vec2) {
        self.characters.walkers[index] = walker;
        if let Some(body) = self.walking_body(&walker) {
            self.show_velocity(body, velocity);
        }
    }

    /// Gives a character's body a velocity, within the cap that every body has.
    fn show_velocity(&mut self, body: u32, velocity: Vec2) {
        self.bodies.write_velocity(body, capped(velocity, self.settings.max_speed), 0.0);
    }

    /// Moves a character's body, and wakes what leans on it or lies under it.
    fn move_walker(&mut self, body: u32, position: Position) {
        let pose = self.bodies.pose(body);
        if pose.position != position {
            self.bodies.write_pose(body, Pose { position, ..pose });
            self.for_each_shape(body, Self::place_shape);
            self.stir(body);
        }
    }
}
