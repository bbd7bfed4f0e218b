//! What a game knows a shape by.

use crate::base::id::{BodyId, ShapeId};

/// A shape and its body, with the numbers that you gave them. [Events](crate::World::events_with_identities) come with
/// these, and a query's [predicate](crate::QueryFilter::matching) is asked about them.
///
/// The default is nothing: both ids are null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Identity {
    /// The shape, or null where only a body is meant.
    pub shape: ShapeId,
    /// The body.
    pub body: BodyId,
    /// The shape's user data.
    pub shape_user_data: u64,
    /// The body's user data.
    pub body_user_data: u64,
}
