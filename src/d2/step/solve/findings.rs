//! What any worker may find in a solve, for the one that goes on after it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Which kinds of mark a solve has left. Most leave none, and one worker would have to read them from all the others.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Marked {
    pub towering: bool,
    /// Of contacts that are strained or small.
    pub strained: bool,
    pub joints: bool,
}

/// The barrier that ends the solve publishes these.
#[derive(Default)]
pub(super) struct Findings {
    /// Whether any body has run away.
    pub diverged: AtomicBool,
    /// The rest are as in [`Marked`].
    pub is_towering: AtomicBool,
    pub is_strained: AtomicBool,
    pub has_marked_joints: AtomicBool,
}

impl Findings {
    pub fn marked(&self) -> Marked {
        let flags = [&self.is_towering, &self.is_strained, &self.has_marked_joints];
        let [towering, strained, joints] = flags.map(|flag| flag.load(Relaxed));
        Marked { towering, strained, joints }
    }
}
