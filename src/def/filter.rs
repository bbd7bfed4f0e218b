//! What collides with what.

use super::setters;

/// Decides which shapes collide.
///
/// Two shapes collide when each one's category is in the other's mask, unless they share a group other than zero:
/// then they always collide if it is positive, and never if it is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// What this shape is. Default: 1.
    pub category: u64,
    /// What it collides with. Default: everything.
    pub mask: u64,
    /// Overrides the masks among shapes that share it. Default: 0, which is no group.
    pub group: i32,
}

impl Filter {
    setters! {
        /// Sets the category bits.
        category: u64 => category;
        /// Sets the mask bits.
        mask: u64 => mask;
        /// Sets the group.
        group: i32 => group;
    }

    /// Whether shapes with these two filters collide.
    #[inline]
    pub fn accepts(&self, other: &Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self { category: 1, mask: u64::MAX, group: 0 }
    }
}
