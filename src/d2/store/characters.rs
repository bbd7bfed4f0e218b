//! The state of the characters. [`character`](crate::d2::character) moves them.

use crate::base::id::{BodyId, ShapeId};
use crate::d2::def::CharacterSettings;
use crate::d2::math::{Position, Rotation, Vec2};
use crate::graph::characters::{self, Surface, Walking};

/// The direction that slopes, steps and jumps are measured in, unless a character is given its own.
const UP: Vec2 = Vec2::new(0.0, 1.0);

pub(crate) type Characters = characters::Characters<Walker, CharacterContact>;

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

impl Walking for Walker {
    fn shape(&self) -> u32 {
        self.shape
    }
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
