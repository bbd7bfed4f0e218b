//! Handles to the things in a world.

use std::fmt;

/// Stands for no slot, no row and no link.
pub(crate) const NONE: u32 = u32::MAX;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It is a slot and a generation, so it never comes to mean another once its own is destroyed. It means
        /// something only in the world that gave it. The default is [`NULL`](Self::NULL).
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        #[repr(transparent)]
        pub struct $name(u64);

        impl $name {
            /// The id of nothing.
            pub const NULL: Self = Self(0);

            /// The id as a number, which is zero only for [`NULL`](Self::NULL).
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// The id that [`to_bits`](Self::to_bits) came from. Any number is safe to pass.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }

            /// A small number that nothing else of its kind has while it lives: an index for arrays of your own.
            pub const fn slot(self) -> u32 {
                self.0 as u32
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}({}v{})", stringify!($name), self.slot(), self.0 >> 32)
            }
        }
    };
}

id! {
    /// Names a body.
    BodyId
}
id! {
    /// Names a shape.
    ShapeId
}
id! {
    /// Names a joint.
    JointId
}
id! {
    /// Names a volume of water.
    WaterId
}
id! {
    /// Names a character.
    CharacterId
}
id! {
    /// Names a particle.
    ParticleId
}
