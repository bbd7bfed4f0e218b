//! The state of the characters. [`character`](crate::d3::character) moves them.

use crate::base::float::max;
use crate::base::id::{BodyId, ShapeId};
use crate::d3::def::CharacterSettings;
use crate::d3::math::{Position, Vec3};
use crate::graph::characters::{self, Surface, Walking};

/// No ground's normal rises less than this, since none is steeper than 1.4 rad.
pub(crate) const LEAST_RISE: f32 = 0.16;

pub(crate) type Characters = characters::Characters<Walker, CharacterContact>;

/// A surface that a character touched in the last step.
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
    pub normal: Vec3,
    /// Whether it is ground, a wall or a ceiling.
    pub surface: Surface,
    /// See [`CastHit::triangle`](crate::d3::CastHit::triangle).
    pub triangle: Option<u32>,
    /// See [`CastHit::material`](crate::d3::CastHit::material).
    pub material: Option<u16>,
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
    pub normal: Vec3,
    /// The surface's velocity there.
    pub velocity: Vec3,
    /// See [`CastHit::triangle`](crate::d3::CastHit::triangle).
    pub triangle: Option<u32>,
    /// See [`CastHit::material`](crate::d3::CastHit::material).
    pub material: Option<u16>,
}

/// A character's state, but for what its body and shape hold. Its vectors are in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Walker {
    /// The slot of its shape.
    pub shape: u32,
    pub settings: CharacterSettings,
    /// The velocity that it has been told to walk at.
    pub walk: Vec3,
    /// Its velocity less `carried`. On the ground it is level, and stands for that [along the ground](Self::along).
    pub own: Vec3,
    /// The velocity of its ground. In the air it keeps the level part, so a jump on a platform lands where it began.
    pub carried: Vec3,
    pub ground: Option<Ground>,
    /// The unit direction that it has been given as up. It then falls the opposite way.
    pub up: Option<Vec3>,
    /// What the last step found crushing it.
    pub crushed_by: Option<ShapeId>,
}

impl Walking for Walker {
    fn shape(&self) -> u32 {
        self.shape
    }
}

/// The part of a vector that is square to a unit direction.
pub(crate) fn level(vector: Vec3, up: Vec3) -> Vec3 {
    vector - up * vector.dot(up)
}

impl Walker {
    pub fn up(&self) -> Vec3 {
        self.up.unwrap_or(Vec3::Y)
    }

    /// The acceleration of its fall, where the world's is `gravity`.
    pub fn gravity(&self, gravity: Vec3) -> Vec3 {
        let own = self.settings.gravity.or(self.up.map(|_| gravity.length()));
        own.map_or(gravity, |strength| self.up() * -strength) * self.settings.gravity_scale
    }

    /// A level vector, tilted into the ground that has this normal. It keeps its length and its heading, so a walk across a
    /// slope does not veer.
    pub fn along(&self, normal: Vec3, level: Vec3) -> Vec3 {
        let tilted = level - self.up() * (normal.dot(level) / max(normal.dot(self.up()), LEAST_RISE));
        if tilted == level { level } else { tilted.normalized().unwrap_or(Vec3::ZERO) * level.length() }
    }

    /// The velocity that it means to have.
    pub fn velocity(&self) -> Vec3 {
        self.carried + self.ground.map_or(self.own, |ground| self.along(ground.normal, self.own))
    }

    /// Leaves the ground, if it is on it, with the velocity that it has.
    pub fn take_off(&mut self) {
        if self.ground.is_some() {
            self.launch(self.velocity(), self.carried);
        }
    }

    /// Is in the air with this velocity, of which it owes the level part of `carried` to its last ground.
    pub fn launch(&mut self, velocity: Vec3, carried: Vec3) {
        let carried = level(carried, self.up());
        (self.own, self.carried, self.ground) = (velocity - carried, carried, None);
    }

    /// Stands on `ground`. From the air it keeps its level velocity; from other ground, its velocity over the ground.
    pub fn stand_on(&mut self, ground: Ground) {
        let own = if self.ground.is_some() { self.own } else { self.velocity() - ground.velocity };
        (self.own, self.carried, self.ground) = (level(own, self.up()), ground.velocity, Some(ground));
    }
}
