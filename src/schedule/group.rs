//! Bodies and constraints that are solved together, as blocks by colour.

use std::ops::Range;

use talux_kernels::{BLOCK, Ids};

use super::batches::Batch;
use crate::graph::colors::CONTACT_COLORS;

/// The index, after the colours, of the crowded contacts.
pub(crate) const CROWD: usize = CONTACT_COLORS;

/// A sweep reads ahead, past the end of its scratch. If another core were about to write there, each of those stores would
/// wait, which cost a region a tenth of its time. So this many blocks are left after a region's contacts.
pub(super) const SPARE_BLOCKS: usize = 3;
/// And this many cache lines after its joints, if it has a run of [`MANY_JOINTS`].
pub(super) const SPARE_LINES: usize = 32;
/// With fewer, that would be much of its scratch.
pub(super) const MANY_JOINTS: usize = 64;

/// The most lines that are left between the regions of so many joints.
pub(crate) fn most_spare_lines(joints: usize) -> usize {
    joints / MANY_JOINTS * SPARE_LINES
}

/// Consecutive blocks of one colour.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    /// Its first block among the ids and the marks.
    pub first: usize,
    /// How many constraints it has.
    pub len: usize,
}

impl Run {
    #[inline]
    pub fn blocks(&self) -> usize {
        self.len.div_ceil(BLOCK)
    }

    /// A bit for each place of its block with this `index` that is not padding.
    #[inline]
    pub fn live(&self, index: usize) -> u32 {
        (1 << BLOCK.min(self.len - index * BLOCK)) - 1
    }

    /// Its constraints' slots, without the padding.
    pub fn slots<'a>(&self, ids: &'a [Ids]) -> &'a [u32] {
        &bytemuck::cast_slice(&ids[self.range()])[..self.len]
    }

    pub fn range(&self) -> Range<usize> {
        self.first..self.first + self.blocks()
    }
}

/// A dimension's way to say which code solves a joint. Joints are listed in this order within a colour.
pub(crate) trait Kernel: Copy + Send + Sync {
    /// About how many times longer than the simplest contact a constraint of this dimension takes to sweep.
    const COST: usize;

    /// Its place in that order.
    fn rank(self) -> u8;

    /// How much scratch a block of its joints needs, in cache lines.
    fn scratch_per_block(self) -> usize;
}

/// Joints of one colour that one kernel solves. A crowded joint has a run, and so a stage, to itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JointRun<K> {
    pub run: Run,
    pub color: u8,
    /// One more than the index of its region, or zero if it has none.
    pub(super) region: u8,
    pub kernel: K,
    /// Where it starts in the group's scratch for joints.
    pub first_scratch: usize,
}

/// A batch, a region, or the common group, which has all the constraints that those do not, and all the rows in no batch.
#[derive(Clone)]
pub(crate) struct Group<'a, K> {
    pub(super) span: Range<usize>,
    /// The parts of `span` that are not the group's, in order.
    pub(super) holes: &'a [Batch],
    pub contacts: &'a [Run; CROWD + 1],
    pub joints: &'a [JointRun<K>],
}

impl<K: Kernel> Group<'_, K> {
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        gaps(self.span.clone(), self.holes)
    }

    pub fn bodies(&self) -> usize {
        self.rows().map(|rows| rows.len()).sum()
    }

    pub fn constraints(&self) -> usize {
        self.contacts.iter().chain(self.joints.iter().map(|joints| &joints.run)).map(|run| run.len).sum()
    }

    /// The rows in some blocks, counting as if all the group's rows lay end to end.
    #[inline]
    pub fn rows_in(&self, blocks: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut before = 0;
        self.rows().filter_map(move |rows| {
            let row = |block: usize| rows.start + (block * BLOCK).saturating_sub(before).min(rows.len());
            let part = row(blocks.start)..row(blocks.end);
            before += rows.len();
            (!part.is_empty()).then_some(part)
        })
    }

    /// Where each colour's blocks start, if they lie end to end from `first` on.
    pub fn first_blocks(&self, mut first: usize) -> [usize; CROWD + 1] {
        let mut firsts = [0; CROWD + 1];
        for (own, run) in firsts.iter_mut().zip(self.contacts) {
            (*own, first) = (first, first + run.blocks());
        }
        firsts
    }

    /// The contact blocks and the scratch for joints that solving it takes.
    pub fn scratch(&self) -> [usize; 2] {
        let joints =
            self.joints.last().map(|last| last.first_scratch + last.run.blocks() * last.kernel.scratch_per_block());
        [self.contacts.iter().map(Run::blocks).sum(), joints.unwrap_or(0)]
    }

    /// The same with room to spare, for a group that is solved beside another.
    pub(super) fn spaced_scratch(&self) -> [usize; 2] {
        let has_many = self.joints.iter().any(|joints| joints.run.len >= MANY_JOINTS);
        let [blocks, lines] = self.scratch();
        [blocks + SPARE_BLOCKS, lines + if has_many { SPARE_LINES } else { 0 }]
    }
}

/// What `batches` leave of `span`.
#[inline]
pub(super) fn gaps(span: Range<usize>, batches: &[Batch]) -> impl Iterator<Item = Range<usize>> {
    let mut start = span.start;
    let holes = batches.iter().map(Batch::rows).chain(std::iter::once(span.end..span.end));
    holes.map(move |hole| std::mem::replace(&mut start, hole.end)..hole.start).filter(|gap| !gap.is_empty())
}
