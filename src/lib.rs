//! A 2D and 3D rigid-body physics engine that gives the same bits on every CPU and worker count.
//!
//! Start at [`World`]. The `d3` feature adds the module of that name, which has the three-dimensional world.

mod base;
mod batch;
mod broad;
mod counters;
mod d2;
#[cfg(feature = "d3")]
pub mod d3;
mod def;
mod edit;
mod graph;
mod guide;
mod host;
mod saving;
mod schedule;
mod state;
mod step;
mod world;

pub use talux_kernels::Backend;
pub use talux_scheduler::{Executor, FloatMode, Idle, Pool, Profile, Profiling};

pub use base::error::{Error, Result};
pub use base::file_error::FileError;
pub use base::id::{BodyId, JointId, ShapeId};
pub use base::id::{CharacterId, ParticleId, WaterId};
pub use base::limits;
pub use batch::{BatchError, Member as MemberOf, WorldBatch as WorldBatchOf};
pub use counters::Counters;
pub use d2::character::{Plane, clip_velocity, solve_move};
pub use d2::def::Capacities;
pub use d2::def::WaterDef;
pub use d2::def::{BodyDef, BodyType, ChainDef, Explosion, Filter, Material, Settings, ShapeDef, Wind};
pub use d2::def::{CharacterDef, CharacterSettings};
pub use d2::def::{ParticleDef, ParticleMaterial, ParticleSettings};
pub use d2::def::{QueryFilter, Ray};
pub use d2::geometry::{Aabb, Geometry, GeometryKind, MassData, split_concave};
pub use d2::joint::{JointDef, JointKind, LinearMotor, Motor, Spring};
pub use d2::math::{Pose, Position, Rotation, Vec2};
pub use d2::store::characters::{CharacterContact, Ground};
pub use d2::world::CastHit;
pub use d2::world::{Body, BodyMut, Event, Hit, Shape, World, WorldBuilder};
pub use d2::world::{BodyColumns, Contact, ContactColumns, ContactPoint, FixedStep, JointColumns, ShapeMut, Velocity};
pub use d2::world::{BodyState, Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape};
pub use d2::world::{Character, CharacterMut, DrawnCharacter, DrawnWater, Water, WaterMut};
pub use d2::world::{Checkpoint, CheckpointRing, Journal, Replay};
pub use d2::world::{DrawnParticle, Particle};
pub use d2::world::{Joint, JointMut, Member, WorldBatch};
pub use def::{CombineRule, Identity, Predicate};
pub use def::{Explosion as ExplosionOf, Settings as SettingsOf};
pub use graph::characters::Surface;
pub use saving::journal::{Divergence, Journal as JournalOf, Recording, Replay as ReplayOf};
pub use saving::{Checkpoint as CheckpointOf, CheckpointRing as CheckpointRingOf};
pub use state::{Difference, Part, Snapshot, write_file};
pub use step::Phase;
pub use world::fixed_step::FixedStep as FixedStepOf;
