//! How the contacts of a colour share their bodies.

/// Which bodies the contacts of a batch may write to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// Both bodies are dynamic, and in no other contact of the colour.
    Exclusive,
    /// Body A is static or kinematic, and only read.
    Anchored,
    /// The contacts found no colour. Each sees only its share of a body's mass (Tonge's mass splitting) and leaves
    /// kicks for the caller to add up in a fixed order.
    Crowded,
}

impl Sharing {
    /// Those of a block's sides, A and B, whose bodies a sweep writes.
    #[inline]
    pub fn written<T>(self, sides: &[T; 2]) -> &[T] {
        match self {
            Self::Exclusive => sides,
            Self::Anchored => &sides[1..],
            Self::Crowded => &[],
        }
    }
}
