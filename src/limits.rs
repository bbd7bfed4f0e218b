//! The ranges that Talux accepts. Within them, every sum and product in a step stays finite in 32 bits.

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
