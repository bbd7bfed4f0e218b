//! The ranges that Talux accepts. Within them, every sum and product in a step stays finite in 32 bits.
//!
//! They bound the numbers themselves, so in a world with another [length unit](crate::WorldBuilder::length_unit), read
//! that unit for the metre.

/// The least number of a world's units of length in a metre.
pub const MIN_LENGTH_UNIT: f32 = 1e-3;
/// The greatest number of a world's units of length in a metre.
pub const MAX_LENGTH_UNIT: f32 = 1e3;
/// The greatest magnitude of a world coordinate, in metres. A 64-bit float still resolves 0.1 µm there.
pub const MAX_POSITION: f64 = 1e9;
/// The greatest magnitude of a coordinate or size in a body's frame, in metres.
pub const MAX_LENGTH: f32 = 1e5;
/// The least radius, half extent or edge length of a shape, in metres.
pub const MIN_LENGTH: f32 = 1e-3;
/// The most corners that a convex polygon may have.
pub const MAX_POLYGON_VERTICES: usize = 8;
/// The most points in an outline given to [`split_concave`](crate::split_concave), whose time grows with their square.
pub const MAX_OUTLINE_POINTS: usize = 10_000;
/// The most vertices that a convex hull keeps.
#[cfg(feature = "d3")]
pub const MAX_HULL_VERTICES: usize = talux_kernels::d3::collide::MAX_HULL_VERTICES;
/// The most points that a convex hull is built from.
#[cfg(feature = "d3")]
pub const MAX_HULL_POINTS: usize = 1 << 20;
/// The most triangles in a mesh. It may have three times as many vertices.
#[cfg(feature = "d3")]
pub const MAX_MESH_TRIANGLES: usize = 1 << 22;
/// The most materials of a mesh.
#[cfg(feature = "d3")]
pub const MAX_MESH_MATERIALS: usize = 1 << 16;
/// The most bodies that one [`QueryFilter`](crate::QueryFilter) leaves out.
pub const MAX_EXCLUDED_BODIES: usize = 16;
/// The shortest step, in seconds.
pub const MIN_TIME_STEP: f32 = 1e-6;
/// The longest step, in seconds.
pub const MAX_TIME_STEP: f32 = 10.0;
/// The most substeps in a step.
pub const MAX_SUBSTEPS: u32 = 64;
/// The greatest linear speed along an axis in m/s, angular speed in rad/s, or acceleration of gravity in m/s². A body
/// or a character may always be given 1000 true metres a second, which is more if the length unit is over 100.
pub const MAX_SPEED: f32 = 1e5;
/// The greatest density, in kg/m², or in three dimensions kg/m³.
pub const MAX_DENSITY: f32 = 1e9;
/// The least mass of a dynamic body, in kilograms. Lighter shapes are given this much.
pub const MIN_MASS: f32 = 1e-9;
/// The greatest mass of a dynamic body, in kilograms. Heavier shapes are given this much.
pub const MAX_MASS: f32 = 1e15;
/// The greatest rotational inertia of a dynamic body, in kg·m².
pub const MAX_INERTIA: f32 = 1e30;
/// The greatest force or impulse along an axis, and the greatest torque or angular impulse, in SI units.
pub const MAX_FORCE: f32 = 1e20;
/// The greatest friction, damping rate, gravity scale or other coefficient.
pub const MAX_COEFFICIENT: f32 = 1e4;
/// The greatest of a world's fixed [`Capacities`](crate::Capacities).
pub const MAX_CAPACITY: u32 = 1 << 26;
/// The most workers that a world can have.
pub const MAX_WORKERS: usize = talux_scheduler::MAX_WORKERS;
/// The most particles in a world.
pub const MAX_PARTICLES: usize = 1 << 22;
/// The least distance between particles at rest, in true metres.
pub const MIN_SPACING: f32 = 0.01;
/// The greatest distance between particles at rest, in true metres.
pub const MAX_SPACING: f32 = 100.0;
/// The greatest magnitude of a particle's coordinate, in true metres and never beyond [`MAX_POSITION`]. A particle
/// that goes farther is destroyed.
pub const MAX_PARTICLE_POSITION: f64 = 1e7;
/// The most substeps that particles take in a step. A step that would need more makes the fluid softer.
pub const MAX_PARTICLE_SUBSTEPS: u32 = 256;
