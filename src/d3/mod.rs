//! Three-dimensional worlds. This module needs the crate's `d3` feature.
//!
//! Start at [`World`]. Wherever the idea is the same, a name here is that of the two-dimensional world at the crate's root,
//! and the types that have no dimension are the very same ones. Axes are right-handed, and y is up.

mod character;
mod collide;
mod def;
mod edit;
mod geometry;
mod math;
mod query;
mod state;
mod step;
mod store;
mod world;

pub use character::{Plane, clip_velocity, solve_move};
pub use def::{AngularMotor, Freedom, JointAxis, LinearMotor, Steering};
pub use def::{BodyDef, JointDef, JointKind, Material, Settings, ShapeDef};
pub use def::{CharacterDef, CharacterSettings, Explosion, Ray, Sweep};
pub use geometry::{Aabb, Geometry, GeometryKind, MassData, SurfaceMaterial};
pub use math::{Pose, Position, Rotation, Vec3};
pub use store::characters::{CharacterContact, Ground};
pub use world::{
    Body, BodyMut, Contact, ContactPoint, Event, Hit, Joint, JointMut, Shape, ShapeMut, World, WorldBuilder,
};
pub use world::{BodyColumns, ContactColumns, FixedStep, JointColumns, Velocity};
pub use world::{CastHit, Character, CharacterMut, ClosestPoint};
pub use world::{Checkpoint, CheckpointRing, Journal, Member, Replay, WorldBatch};

#[doc(no_inline)]
pub use crate::{BatchError, CharacterId, CombineRule, Identity, Predicate, QueryFilter, Surface};
#[doc(no_inline)]
pub use crate::{BodyId, BodyType, Error, Filter, JointId, Motor, Result, ShapeId, Spring};
