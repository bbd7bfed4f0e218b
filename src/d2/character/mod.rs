//! Characters: capsules that walk.
//!
//! A character is a kinematic body with one shape, so rays, sensors, contacts and drawing know it like any other. The
//! solver does not move it. Before the solve it [plans](plan) and leans on the bodies that it stands on or pushes;
//! once they have moved, it [travels](travel) by casting its shape through the world as that now is.

pub(crate) mod contacts;
mod crossings;
pub(crate) mod def;
mod footing;
pub(crate) mod plan;
mod planes;
mod probe;
mod route;
mod shove;
mod travel;

pub use contacts::{CharacterContact, Surface};
pub use def::{CharacterDef, CharacterSettings};
pub use footing::Ground;
pub use planes::{Plane, clip_velocity, solve_move};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::ShapeId;
use crate::base::mirror::mirror;
use crate::d2::def::BodyType;
use crate::d2::math::{Pose, Position, Rotation, Vec2, max, min};
use crate::d2::store::Store;
use contacts::{Begun, MAX_CONTACTS, Touching};
use probe::Probe;

/// The distance that a character's shape keeps from everything, in metres. It is within the contact margin, so what
/// the character touches has a contact, which carries no force until a body closes the gap.
const SKIN: f32 = 0.01;
/// How far into the skin a cast goes before it stops, in metres. So one that slides along a surface meets no seam.
const TOLERANCE: f32 = 0.001;
/// The direction that slopes, steps and jumps are measured in, unless a character is given its own.
const UP: Vec2 = Vec2::new(0.0, 1.0);

/// A character's state, but for what its body and shape hold. `own` and `carried` are in its [frame](Self::frame).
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
    /// The unit direction that it has been given as up. It then falls the opposite way.
    pub up: Option<Vec2>,
    /// What the last step found crushing it.
    pub crushed_by: Option<ShapeId>,
}

impl Walker {
    pub fn up(&self) -> Vec2 {
        self.up.unwrap_or(UP)
    }

    /// Turns +y into its up direction, and +x into its right.
    fn frame(&self) -> Rotation {
        frame_of(self.up())
    }

    /// The acceleration of its fall, where the world's is `gravity`.
    fn gravity(&self, gravity: Vec2) -> Vec2 {
        let own = self.settings.gravity.or(self.up.map(|_| gravity.length()));
        own.map_or(gravity, |strength| self.up() * -strength) * self.settings.gravity_scale
    }

    /// The velocity that it means to have, in the world.
    fn velocity(&self) -> Vec2 {
        self.frame() * self.local_velocity()
    }

    /// The part of that which comes from its ground.
    fn carried_velocity(&self) -> Vec2 {
        self.frame() * self.carried
    }

    fn local_velocity(&self) -> Vec2 {
        let along = |ground: Ground| rightward(self.frame().inverse() * ground.normal) * self.own.x;
        self.carried + self.ground.map_or(self.own, along)
    }

    /// Leaves the ground, if it is on it, with the velocity that it has.
    fn take_off(&mut self) {
        let (velocity, level) = (self.local_velocity(), Vec2::new(self.carried.x, 0.0));
        (self.own, self.carried, self.ground) = (velocity - level, level, None);
    }

    /// Stands on `ground`. From the air it keeps its level speed; from other ground, its speed over the ground.
    fn stand_on(&mut self, ground: Ground) {
        let carried = self.frame().inverse() * ground.velocity;
        let speed = if self.ground.is_some() { self.own.x } else { self.local_velocity().x - carried.x };
        (self.own, self.carried, self.ground) = (Vec2::new(speed, 0.0), carried, Some(ground));
    }
}

/// The rotation that turns +y into the unit direction `up`.
fn frame_of(up: Vec2) -> Rotation {
    Rotation { cos: up.y, sin: 0.0 - up.x }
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
    /// What they touched in the last step, in the same order.
    pub touching: Buffer<Touching>,
    /// Those of their contacts that the solver does not have, and whose begin has been reported, in order.
    pub begun: Buffer<Begun>,
    /// Scratch for the next of those.
    pub beginning: Buffer<Begun>,
}

mirror!(Characters {
    parts: walkers, touching, begun;
    scratch: beginning;
});

impl Characters {
    pub fn new(memory: &Memory) -> Self {
        Self {
            walkers: Buffer::new(memory),
            touching: Buffer::new(memory),
            begun: Buffer::new(memory),
            beginning: Buffer::new(memory),
        }
    }

    /// Makes room for `count` characters and their contacts.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        self.walkers.reserve(count)?;
        self.touching.reserve(MAX_CONTACTS * count)?;
        self.begun.reserve(MAX_CONTACTS * count)?;
        self.beginning.reserve(MAX_CONTACTS * count)
    }

    /// Whether there are any, or any contacts of those that are gone.
    pub fn need_a_step(&self) -> bool {
        self.walkers.len() + self.touching.len() + self.begun.len() > 0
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
        let ((body, shape, settings), up) = (def.parts(&self.settings)?, def.unit_up()?);
        let body = up.map_or(body, |up| body.rotation(frame_of(up)));
        // The shape's memory too, so that no body is left without one.
        let count = self.characters.walkers.len() + 1;
        self.require_room(count, |capacities| capacities.characters as usize, "characters")?;
        self.characters.reserve(count)?;
        self.shapes.reserve(1)?;
        self.reserve_places(0, 1)?;
        let body = self.create_body(&body)?;
        let shape = self.create_shape(body, &shape)?;
        let (walkers, still) = (&mut self.characters.walkers, Vec2::ZERO);
        let index = walkers.partition_point(|walker| walker.shape < shape);
        walkers.push(Walker {
            shape,
            settings,
            walk: 0.0,
            own: still,
            carried: still,
            ground: None,
            up,
            crushed_by: None,
        });
        walkers[index..].rotate_right(1);
        Ok(shape)
    }

    /// Takes the memory for a step's contacts, and ends those that edits have parted.
    pub fn prepare_characters(&mut self) -> Result<()> {
        if self.characters.need_a_step() {
            self.characters.reserve(self.characters.walkers.len())?;
            self.events.reserve(self.characters.begun.len())?;
            self.end_edited_character_contacts();
        }
        Ok(())
    }

    /// The body of a character, unless it is suspended: a body that is disabled or not kinematic does not walk.
    pub fn walking_body(&self, walker: &Walker) -> Option<u32> {
        let body = self.shapes.body(walker.shape);
        (self.bodies.info[body as usize].traits.kind == BodyType::Kinematic && self.bodies.rows.is_awake(body))
            .then_some(body)
    }

    /// Puts a character in the air with this velocity. It lands in the next step unless it is leaving the ground.
    pub fn launch_character(&mut self, index: usize, velocity: Vec2) {
        let walker = self.characters.walkers[index];
        let walker = Walker { own: walker.frame().inverse() * velocity, carried: Vec2::ZERO, ground: None, ..walker };
        self.write_walker(index, walker, velocity);
    }

    /// Gives a character an upward speed, on top of what its ground was giving it.
    pub fn jump_character(&mut self, index: usize, speed: f32) {
        let mut walker = self.characters.walkers[index];
        let rise = if walker.ground.is_some() { max(walker.local_velocity().y, 0.0) } else { 0.0 };
        walker.take_off();
        walker.own.y = rise + speed;
        self.write_walker(index, walker, walker.velocity());
    }

    /// Gives a character a new unit direction as up, or the usual one, and stands its body that way.
    pub fn turn_character(&mut self, index: usize, up: Option<Vec2>) {
        let old = self.characters.walkers[index];
        let (mut walker, probe) = (old, Probe::new(self, &old, 0.0));
        walker.up = up;
        if walker.up() == old.up() {
            return self.characters.walkers[index] = walker;
        }
        // A slight turn leaves its feet where they are, as on the way round a planet. From about 30° it turns about its
        // middle, so that a somersault does not swing it through the floor.
        let (body, turn) = (self.shapes.body(old.shape), walker.frame() * old.frame().inverse());
        let pivot = old.up() * (0.5 * probe.height * min(2.0 * (walker.up() - old.up()).length(), 1.0));
        let pose = Pose::new(self.bodies.pose(body).position + (pivot - turn * pivot), walker.frame());

        walker.carried = turn.inverse() * old.carried;
        if !old.ground.is_some_and(|ground| ground.normal.dot(walker.up()) >= probe.flattest_wall) {
            let (velocity, level) = (walker.frame().inverse() * old.velocity(), Vec2::new(walker.carried.x, 0.0));
            (walker.own, walker.carried, walker.ground) = (velocity - level, level, None);
        }
        self.characters.walkers[index] = walker;
        if self.teleport(body, pose) {
            self.for_each_shape(body, Self::place_shape);
        }
    }

    /// Stores a character's state, and shows `velocity` on its body.
    fn write_walker(&mut self, index: usize, walker: Walker, velocity: Vec2) {
        self.characters.walkers[index] = walker;
        if let Some(body) = self.walking_body(&walker) {
            self.show_velocity(body, velocity);
        }
    }

    /// Gives a character's body a velocity, within the greatest that is accepted.
    fn show_velocity(&mut self, body: u32, velocity: Vec2) {
        self.bodies.write_velocity(body, capped(velocity, self.settings.speed_limit()), 0.0);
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
