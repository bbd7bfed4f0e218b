//! Finding the part of a world, of any dimensions, in which things happen.

use std::array::from_fn;
use std::borrow::Cow;

/// A box along the world's `N` axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area<const N: usize> {
    pub lower: [f64; N],
    pub upper: [f64; N],
}

impl<const N: usize> Area<N> {
    pub const EMPTY: Self = Self { lower: [f64::INFINITY; N], upper: [f64::NEG_INFINITY; N] };

    pub fn around(point: impl Into<[f64; N]>, reach: f64) -> Self {
        let point = point.into();
        Self { lower: point, upper: point }.grown(reach)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            lower: from_fn(|axis| self.lower[axis].min(other.lower[axis])),
            upper: from_fn(|axis| self.upper[axis].max(other.upper[axis])),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self {
            lower: from_fn(|axis| self.lower[axis].max(other.lower[axis])),
            upper: from_fn(|axis| self.upper[axis].min(other.upper[axis])),
        };
        (!common.is_empty()).then_some(common)
    }

    fn is_empty(self) -> bool {
        self.size().iter().any(|&length| length < 0.0)
    }

    pub fn grown(self, by: f64) -> Self {
        Self { lower: self.lower.map(|edge| edge - by), upper: self.upper.map(|edge| edge + by) }
    }

    pub fn size(self) -> [f64; N] {
        from_fn(|axis| self.upper[axis] - self.lower[axis])
    }

    pub fn center(self) -> [f64; N] {
        from_fn(|axis| 0.5 * (self.lower[axis] + self.upper[axis]))
    }

    /// This area, and the parts of `others` that are within reach of it.
    fn with_near(self, others: &[Self]) -> Self {
        /// As a share of the area's size. A floor may be endless, so there has to be a limit.
        const REACH: f64 = 0.45;
        /// In metres, so that a lone ball is seen with its floor.
        const MIN_REACH: f64 = 5.0;
        let within = self.grown((REACH * self.size().into_iter().fold(0.0, f64::max)).max(MIN_REACH));
        others.iter().filter_map(|other| other.intersection(within)).fold(self, Self::union)
    }
}

/// The area of each shape in a world.
#[derive(Default)]
pub struct Outlines<const N: usize> {
    pub fixed: Vec<Area<N>>,
    pub moving: Vec<Area<N>>,
}

impl<const N: usize> Outlines<N> {
    /// Adds this frame to a framing, or starts one with it. The scenery is that of the first frame.
    pub fn framed(self, before: Option<Framing<N>>) -> Framing<N> {
        let mut framing = before.unwrap_or_else(|| Framing::new(self.fixed));
        framing.include(&self.moving);
        framing
    }
}

/// Finds the area in which things happen, over any number of frames.
pub struct Framing<const N: usize> {
    action: Area<N>,
    /// Areas that between them hold the action, and leave out its empty corners where they can.
    parts: Vec<Area<N>>,
    scenery: Vec<Area<N>>,
    frames: usize,
    /// The action of the last frame that had any.
    latest: Area<N>,
}

impl<const N: usize> Framing<N> {
    /// On each side, one moving shape in this many may be out of view, so that a stray does not shrink the rest.
    const ONE_STRAY_IN: usize = 200;
    /// The frames after this many share one part, so that a run without end takes no more memory or time.
    const MOST_FRAMES: usize = 4096;

    pub fn new(scenery: Vec<Area<N>>) -> Self {
        Self { action: Area::EMPTY, parts: Vec::new(), scenery, frames: 0, latest: Area::EMPTY }
    }

    /// Takes in the moving shapes of one frame.
    pub fn include(&mut self, shapes: &[Area<N>]) {
        if shapes.is_empty() {
            return;
        }
        let strays = shapes.len() / Self::ONE_STRAY_IN;
        let crowd = Area {
            lower: from_fn(|axis| nth_least(shapes.iter().map(|area| area.lower[axis]), strays)),
            upper: from_fn(|axis| nth_least(shapes.iter().map(|area| area.upper[axis]), shapes.len() - 1 - strays)),
        };
        let seen = crowd.with_near(shapes);
        // Keeping every shape of every frame would take memory without bound, so later frames have one part each.
        match self.parts.last_mut() {
            None => self.parts.extend(shapes.iter().filter_map(|shape| shape.intersection(seen))),
            Some(last) if self.frames >= Self::MOST_FRAMES => *last = last.union(seen),
            Some(_) => self.parts.push(seen),
        }
        self.frames += 1;
        (self.action, self.latest) = (self.action.union(seen), seen);
    }

    /// Forgets the action that is far from the latest.
    pub fn shorten_trail(&mut self) {
        /// How far that is, as a share of the latest action's size.
        const TRAIL: f64 = 0.25;
        /// In metres, so that a lone ball is seen with the height that it fell from.
        const MIN_TRAIL: f64 = 12.0;
        let near = self.latest.grown((TRAIL * self.latest.size().into_iter().fold(0.0, f64::max)).max(MIN_TRAIL));
        self.action = self.action.intersection(near).unwrap_or(self.action);
        self.parts.retain_mut(|part| part.intersection(near).map(|kept| *part = kept).is_some());
    }

    /// Areas that hold the action, or else the scenery. There is at least one.
    #[cfg(feature = "d3")]
    pub fn parts(&self) -> Cow<'_, [Area<N>]> {
        if self.parts.is_empty() { vec![self.area()].into() } else { self.parts.as_slice().into() }
    }

    /// The action and the scenery near it, or all the scenery if nothing moves.
    pub fn area(&self) -> Area<N> {
        match self.action.is_empty() {
            false => self.action.with_near(&self.scenery),
            true if self.scenery.is_empty() => Area::around([0.0; N], 1.0),
            true => self.scenery.iter().copied().fold(Area::EMPTY, Area::union),
        }
    }
}

/// The value that has `rank` others below it. There must be more values than that.
pub fn nth_least(values: impl Iterator<Item = f64>, rank: usize) -> f64 {
    *values.collect::<Vec<_>>().select_nth_unstable_by(rank, f64::total_cmp).1
}
