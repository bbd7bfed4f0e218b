//! Cuts a tier of the border into regions.

use std::ops::Range;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::schedule::partition::Layout;

/// The planes are placed again once a region has this many percent of its share.
const UNEVEN: usize = 120;
/// The fewest times that planes are used, while the constraints keep changing, before they are placed again.
const LIFE: usize = 8;
/// The rows that are looked at for each region, in placing the planes.
const SAMPLE: usize = 64;

/// A plane across one of a [`Layout`]'s slanting axes.
#[derive(Clone, Copy, Default)]
struct Plane {
    axis: usize,
    place: f64,
}

/// Where a row is along each axis of a set.
type Slanted = [f64; 3];

/// A k-d tree. The rows are sorted along the world's own axes, so the border runs along those, and slanting planes cross
/// it without following it.
pub(super) struct Planes {
    /// An entry for each region. The plane that halves a range of regions is at the middle of that range.
    tree: Buffer<Plane>,
    /// Which set of axes they are across.
    set: usize,
    /// How often they have been used.
    age: usize,
    sample: Buffer<Slanted>,
}

impl Planes {
    pub fn new(memory: &Memory, set: usize) -> Self {
        Self { tree: Buffer::new(memory), set, age: LIFE, sample: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, regions: usize) -> Result<()> {
        self.tree.reserve(regions)?;
        self.sample.reserve(regions * SAMPLE)
    }

    pub fn regions(&self) -> usize {
        self.tree.len()
    }

    pub fn clear(&mut self) {
        self.tree.clear();
    }

    pub fn are_new(&self) -> bool {
        self.age == 0
    }

    /// Which region a row is in, if there are any.
    #[inline]
    pub fn locate(&self, layout: &impl Layout, row: usize) -> Option<u8> {
        let (mut start, mut end) = (0, self.tree.len());
        while end - start > 1 {
            let middle = start.midpoint(end);
            let Plane { axis, place } = self.tree[middle];
            (start, end) = if layout.slanted(row, axis) < place { (start, middle) } else { (middle, end) };
        }
        (start < end).then_some(start as u8)
    }

    /// Places them for `count` regions, if they have others or the `fullest` has too many of the constraints that were
    /// `offered`. Unless those `are_steady`, it does so only now and then. `sample` gives the rows of one in so many of them.
    pub fn review<L: Layout, I: Iterator<Item = usize>>(
        &mut self,
        layout: &L,
        (offered, fullest): (usize, usize),
        (count, are_steady): (usize, bool),
        sample: impl FnOnce(usize) -> I,
    ) {
        self.age = self.age.saturating_add(1);
        let is_uneven = count != self.regions() || 100 * fullest * count > UNEVEN * offered;
        if is_uneven && (are_steady || self.age >= LIFE) {
            self.age = 0;
            self.tree.clear();
            if count > 0 {
                self.sample.clear();
                let rows = sample(offered.div_ceil(count * SAMPLE));
                let axes = self.set * L::AXES..(self.set + 1) * L::AXES;
                let slanted = |row| std::array::from_fn(|axis| layout.slanted(row, axes.start + axis % L::AXES));
                rows.take(count * SAMPLE).for_each(|row| self.sample.push(slanted(row)));
                self.tree.resize(count, Plane::default());
                place_planes(&axes, &mut self.sample, &mut self.tree);
            }
        }
    }
}

/// Halves a `sample` across its longest side again and again, until each of `planes` has an equal part.
fn place_planes(axes: &Range<usize>, sample: &mut [Slanted], planes: &mut [Plane]) {
    if planes.len() < 2 || sample.is_empty() {
        return;
    }
    let length = |axis: usize| {
        let widen =
            |(low, high): (f64, f64), at: f64| (if at < low { at } else { low }, if at > high { at } else { high });
        let (low, high) = sample.iter().map(|at| at[axis]).fold((f64::MAX, f64::MIN), widen);
        (axis, high - low)
    };
    let axis = (0..axes.len()).map(length).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(axis, _)| axis);
    let (middle, split) = (planes.len() / 2, sample.len() * (planes.len() / 2) / planes.len());
    let (_, median, _) = sample.select_nth_unstable_by(split, |a, b| a[axis].total_cmp(&b[axis]));
    planes[middle] = Plane { axis: axes.start + axis, place: median[axis] };
    let ((sample_before, sample_after), (before, after)) = (sample.split_at_mut(split), planes.split_at_mut(middle));
    place_planes(axes, sample_before, before);
    place_planes(axes, sample_after, after);
}
