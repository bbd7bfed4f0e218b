//! The state of the characters. [`character`](crate::d2::character) moves them.

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::{BodyId, ShapeId};
use crate::base::mirror::mirror;
use crate::d2::def::CharacterSettings;
use crate::d2::math::{Position, Rotation, Vec2};

/// The direction that slopes, steps and jumps are measured in, unless a character is given its own.
const UP: Vec2 = Vec2::new(0.0, 1.0);
/// The most contacts that a character has.
pub(crate) const MAX_CONTACTS: usize = 16;

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// It stands on it, or could.
    Ground,
    /// It is neither ground nor a ceiling.
    Wall,
    /// It would be ground if the character were upside down.
    Ceiling,
}

/// A shape that a character touched in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterContact {
    /// The shape.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// The point on the shape.
    pub point: Position,
    /// The unit direction from the shape to the character.
    pub normal: Vec2,
    /// Whether it is ground, a wall or a ceiling.
    pub surface: Surface,
}

/// A contact and its character's shape. Any of the ids may have gone stale since the step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touching {
    pub character: ShapeId,
    pub contact: CharacterContact,
}

/// Two shapes whose begin has been reported. The second is a character's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Begun {
    pub shapes: [ShapeId; 2],
}

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The shape under its feet.
    pub shape: ShapeId,
    /// That shape's body.
    pub body: BodyId,
    /// Where it stands.
    pub point: Position,
    /// The surface's unit normal. On the edge of a step, it is that of the tread.
    pub normal: Vec2,
    /// The surface's velocity there, a conveyor's included.
    pub velocity: Vec2,
}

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
    pub fn frame(&self) -> Rotation {
        frame_of(self.up())
    }

    /// The acceleration of its fall, where the world's is `gravity`.
    pub fn gravity(&self, gravity: Vec2) -> Vec2 {
        let own = self.settings.gravity.or(self.up.map(|_| gravity.length()));
        own.map_or(gravity, |strength| self.up() * -strength) * self.settings.gravity_scale
    }

    /// The velocity that it means to have, in the world.
    pub fn velocity(&self) -> Vec2 {
        self.frame() * self.local_velocity()
    }

    /// The part of that which comes from its ground.
    pub fn carried_velocity(&self) -> Vec2 {
        self.frame() * self.carried
    }

    pub fn local_velocity(&self) -> Vec2 {
        let along = |ground: Ground| rightward(self.frame().inverse() * ground.normal) * self.own.x;
        self.carried + self.ground.map_or(self.own, along)
    }

    /// Leaves the ground, if it is on it, with the velocity that it has.
    pub fn take_off(&mut self) {
        let (velocity, level) = (self.local_velocity(), Vec2::new(self.carried.x, 0.0));
        (self.own, self.carried, self.ground) = (velocity - level, level, None);
    }

    /// Stands on `ground`. From the air it keeps its level speed; from other ground, its speed over the ground.
    pub fn stand_on(&mut self, ground: Ground) {
        let carried = self.frame().inverse() * ground.velocity;
        let speed = if self.ground.is_some() { self.own.x } else { self.local_velocity().x - carried.x };
        (self.own, self.carried, self.ground) = (Vec2::new(speed, 0.0), carried, Some(ground));
    }
}

/// The rotation that turns +y into the unit direction `up`.
pub(crate) fn frame_of(up: Vec2) -> Rotation {
    Rotation { cos: up.y, sin: 0.0 - up.x }
}

/// The direction along a surface that is to the right on top of it.
pub(crate) fn rightward(normal: Vec2) -> Vec2 {
    -normal.perp()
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
