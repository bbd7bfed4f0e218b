//! Where the shapes are, for pair finding and queries, with any number of axes `N`.
//!
//! Awake shapes are in a flat hierarchy that is refitted in parallel. Static and sleeping ones are in trees that a
//! step only reads, so its cost follows the awake bodies. All of it only proposes: no result depends on its layout.

pub(crate) mod awake;
pub(crate) mod cast;
#[cfg(feature = "d3")]
mod nearest;
mod order;
#[cfg(feature = "d3")]
pub(crate) mod packed;
mod region;
pub(crate) mod tree;

use talux_kernels::boxes::Bounds;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::base::float::max;
use crate::base::mirror::mirror;
use awake::Awake;
pub(crate) use region::Region;
use tree::Tree;

/// At this many metres from the origin, rounding widens a box by as much as its margin does.
const FAR: f32 = 5e4;
/// The origin is worth moving if that makes rounding about this many times finer.
const GAIN: f32 = 4.0;

/// Where a shape's box is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Its body is disabled.
    Nowhere,
    /// A leaf of [`Broad::statics`].
    Static(u32),
    /// A leaf of [`Broad::sleepers`].
    Sleeping(u32),
    /// An index in [`Broad::awake`].
    Awake(u32),
}

/// Every enabled shape's box, grown by at least half the contact margin.
pub(crate) struct Broad<const N: usize> {
    pub statics: Tree<N>,
    pub sleepers: Tree<N>,
    pub awake: Awake<N>,
    /// How much wider than needed the awake boxes were made, so that they stay valid while bodies move that far.
    pub skin: f32,
}

mirror!([const N: usize] Broad<N> {
    parts: statics, sleepers, awake;
    values: skin;
});

impl<const N: usize> Broad<N> {
    pub fn new(memory: &Memory) -> Self {
        Self { statics: Tree::new(memory), sleepers: Tree::new(memory), awake: Awake::new(memory), skin: 0.0 }
    }

    /// The point from which all boxes count. They have 32 bits, so a thousand kilometres from it each is a metre too wide.
    #[inline]
    pub fn origin(&self) -> [f64; N] {
        self.awake.origin
    }

    /// A box around all the shapes, which counts from the origin.
    pub fn bounds(&self) -> Bounds<N> {
        self.awake.bounds().union(self.statics.bounds()).union(self.sleepers.bounds())
    }

    /// The middle of the awake shapes, if they lie together, and so far out that their boxes would be much tighter from there.
    #[inline]
    pub fn better_origin(&self, metre: f32) -> Option<[f64; N]> {
        let bounds = self.awake.bounds();
        let (middle, size) = (bounds.center(), (0..N).map(|axis| bounds.high[axis] - bounds.low[axis]).fold(0.0, max));
        let distance = middle.into_iter().map(f32::abs).fold(0.0, max);
        (distance > max(FAR * metre, GAIN * size))
            .then(|| std::array::from_fn(|axis| self.origin()[axis] + f64::from(middle[axis])))
    }

    /// Moves the origin. No search is right until every box has been put in again, and the awake unions refitted.
    pub fn set_origin(&mut self, origin: [f64; N]) {
        (self.statics.origin, self.sleepers.origin, self.awake.origin) = (origin, origin, origin);
    }

    /// Makes room for so many shapes in all on static bodies, and on others, of which some may be `asleep`.
    pub fn reserve(&mut self, fixed: usize, moving: usize, asleep: bool) -> Result<()> {
        self.statics.reserve(fixed)?;
        self.sleepers.reserve(if asleep { moving } else { 0 })?;
        self.awake.reserve(moving)
    }

    pub fn remove(&mut self, place: Place) {
        match place {
            Place::Nowhere => {}
            Place::Static(leaf) => self.statics.remove(leaf),
            Place::Sleeping(leaf) => self.sleepers.remove(leaf),
            Place::Awake(index) => self.awake.remove(index),
        }
    }
}
