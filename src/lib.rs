//! A 2D rigid-body physics engine that gives the same bits on every CPU and worker count.
//!
//! Start at [`World`].

mod broad;
mod buffer;
mod character;
mod def;
mod error;
mod fluid;
mod geometry;
mod guide;
mod id;
mod joint;
pub mod limits;
mod math;
mod memory;
mod mirror;
mod state;
mod step;
mod store;
mod world;

pub use character::{
    CharacterContact, CharacterDef, CharacterSettings, Ground, Plane, Surface, clip_velocity, solve_move,
};
pub use def::Capacities;
pub use def::{BodyDef, BodyType, ChainDef, Explosion, Filter, Material, Settings, ShapeDef, Wind};
pub use def::{ParticleDef, ParticleMaterial, ParticleSettings};
pub use def::{QueryFilter, Ray};
pub use error::{Error, Result};
pub use fluid::volume::WaterDef;
pub use geometry::{Aabb, Geometry, GeometryKind, MassData, split_concave};
pub use id::{BodyId, JointId, ShapeId};
pub use id::{CharacterId, ParticleId, WaterId};
pub use joint::{JointDef, JointKind, LinearMotor, Motor, Spring};
pub use math::{Pose, Position, Rotation, Vec2};
pub use state::{Difference, FileError, Part, Snapshot};
pub use step::Phase;
pub use talux_kernels::Backend;
pub use talux_scheduler::{Executor, Idle, Pool, Profile, Profiling};
pub use world::CastHit;
pub use world::{Body, BodyMut, Counters, Event, Hit, Shape, World, WorldBuilder};
pub use world::{BodyColumns, Contact, ContactColumns, ContactPoint, FixedStep, JointColumns, ShapeMut, Velocity};
pub use world::{BodyState, Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape};
pub use world::{Character, CharacterMut, DrawnCharacter, DrawnWater, Water, WaterMut};
pub use world::{Checkpoint, CheckpointRing, Divergence, Journal, Recording, Replay};
pub use world::{DrawnParticle, Particle};
pub use world::{Joint, JointMut};
