//! A world's logical state, apart from how it is laid out.
//!
//! The state is a list of [sections](section::Section), each a list of records, each a list of
//! [fields](field::Field). That one description is what a snapshot writes and reads, what the hash mixes and what a
//! diff compares.
//!
//! To add to it:
//!
//! - A field of a record: name it in the record's `fields!`, with the format that added it, and check its range
//!   where the record is restored.
//! - A field of a definition: also name it in the dimension's `state/forms`, for `serde`.
//! - A kind of thing with ids: implement [`Slotted`](slots::Slotted), and add two lines to the
//!   dimension's list in `d2/state/mod.rs` or `d3/state/mod.rs`. Any other list: implement `Section`, and add one.
//! - A field of the store, whether it is state or follows from it: name it in its struct's `mirror!`, for checkpoints.
//! - An edit: give it a tag in the dimension's `world/journal.rs`.
//! - Large data behind an `Arc`, such as a mesh: implement [`Shared`](shared::Shared).
//!
//! Each of these lists but the forms is an exhaustive pattern, so what is forgotten does not compile. `docs/formats.md` has
//! the rules for changing a format that has been released.

mod checksum;
mod common;
mod diff;
pub(crate) mod field;
pub(crate) mod file;
#[cfg(feature = "serde")]
pub(crate) mod forms;
pub(crate) mod frame;
pub(crate) mod hash;
#[cfg(not(target_family = "wasm"))]
mod replace;
pub(crate) mod section;
pub(crate) mod shared;
pub(crate) mod slots;
mod snapshot;

pub use diff::Difference;
pub(crate) use diff::differences;
pub use file::write_file;
pub use snapshot::Snapshot;

/// A part of a world's state, which has a [hash](crate::World::hash_of) of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Poses, velocities, masses, pending forces and sleep.
    Bodies,
    /// Geometry, materials and filters.
    Shapes,
    /// Manifolds, colours and warm starts.
    Contacts,
    /// Their settings, colours and warm starts.
    Joints,
    /// The settings, the clock and the events.
    World,
    /// The volumes of water.
    Water,
    /// The characters' settings, velocities and ground. Their poses are among the bodies.
    Characters,
    /// Particles and jelly, and their settings.
    Particles,
}

impl Part {
    /// Every part.
    pub const ALL: &'static [Self] = &[
        Self::Bodies,
        Self::Shapes,
        Self::Contacts,
        Self::Joints,
        Self::World,
        Self::Water,
        Self::Characters,
        Self::Particles,
    ];

    /// The part's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bodies => "bodies",
            Self::Shapes => "shapes",
            Self::Contacts => "contacts",
            Self::Joints => "joints",
            Self::World => "world",
            Self::Water => "water",
            Self::Characters => "characters",
            Self::Particles => "particles",
        }
    }
}
