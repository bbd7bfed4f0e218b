//! What every scene file has in common, whatever it describes: its text, its JSON, its messages and its limits.
//!
//! A type joins the format by deriving serde's traits, with `deny_unknown_fields`. Where the keys of an object are not
//! simply the fields of a type, it goes through a struct made by [`keys!`]. Ranges are the engine's to check, and
//! [`blame`] finds the key behind each of its refusals.

mod blame;
mod census;
mod dimensions;
mod fault;
#[cfg(feature = "d3")]
mod foreign;
mod keys;
mod lenient;
mod names;
mod read;
mod text;
mod whole;
mod write;

pub(crate) use blame::blame;
pub(crate) use dimensions::{dimensions, require_dimensions};
pub(crate) use keys::{Key, Keys, State, Version, give_if, is_default, keys, missing_type, take_if};
pub(crate) use names::keys_of;
pub(crate) use read::{load, read};
#[cfg(feature = "models")]
pub(crate) use text::decode;
pub(crate) use write::write;

/// The size of the largest scene file that is read, in bytes. It holds half a million simple bodies.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The size of the largest model that is read, with its buffers, in bytes. It holds a mesh of the most triangles.
#[cfg(feature = "models")]
pub const MAX_MODEL_BYTES: usize = 512 << 20;

/// The most bodies, shapes, joints, points and other items that the lists of one scene file may hold between them.
///
/// The size alone does not bound memory well, since `{},` is a whole body in three bytes.
pub const MAX_FILE_ITEMS: usize = 3_000_000;

/// The most of those items that may be objects, such as bodies, shapes and joints, in a 3D scene, where each takes more
/// memory. It holds a million simple bodies, their ground and their walls.
pub const MAX_FILE_OBJECTS_3D: usize = 1 << 21;
