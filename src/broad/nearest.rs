//! Searches of all three indexes that take near shapes first, and narrow as they find answers.

mod walk;

use talux_kernels::boxes::Boxes;
use talux_kernels::d3::nearest::{Gauge, Measures};
use talux_kernels::{BLOCK, Isa, prefetch};

pub(super) use self::walk::Hierarchy;
use super::Broad;
use super::cast::Among;

/// Levels of blocks, from the items up. Box `i` of a level is the union of block `i` of the one below.
pub(super) struct Levels<'a, Level, Expect> {
    pub isa: Isa,
    pub levels: &'a [Level],
    /// Starts to bring an item into the cache.
    pub expect: Expect,
}

impl<Level: AsRef<[Boxes<3>]>, Expect: Fn(usize)> Hierarchy for Levels<'_, Level, Expect> {
    const FANOUT: usize = BLOCK;

    #[inline]
    fn measure(&self, level: usize, blocks: &[u32], gauge: &Gauge, limit: f32, measures: &mut Measures) -> u64 {
        self.isa.measure_blocks(self.levels[level].as_ref(), blocks, gauge, limit, measures)
    }

    #[inline]
    fn child(&self, _: usize, block: u32, slot: usize) -> u32 {
        block * BLOCK as u32 + slot as u32
    }

    #[inline(always)]
    fn expect(&self, level: usize, child: u32) {
        if level == 0 {
            return (self.expect)(child as usize);
        }
        self.levels[level - 1].as_ref()[child as usize].0.as_flattened().iter().for_each(|line| prefetch(line));
        // Which of a block's items will be wanted is not yet known, but asking for any has their page looked up.
        if level == 1 {
            (self.expect)(child as usize * BLOCK);
        }
    }
}

impl Broad<3> {
    /// Visits the shapes that might be within `limit` by a gauge that counts from the [origin](Self::origin), on the whole
    /// near ones first.
    ///
    /// `visit` is also given the limit so far. It returns the measure past which nothing more is wanted, or
    /// [`STOP`](super::cast::STOP). The least so far holds, and shapes at exactly that measure are still visited.
    #[inline]
    pub fn nearest_first(
        &self,
        isa: Isa,
        among: Among,
        gauge: &Gauge,
        mut limit: f32,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        // What moves mostly lies on top of what does not, so it goes first, and often spares the search of a mesh.
        if among.moving && self.awake.len() > 0 {
            let ([low, middle, top], proxies) = (&self.awake.levels, &self.awake.proxies);
            let levels = [&self.awake.boxes[..], low, middle, top];
            let top = levels.iter().position(|level| level.len() == 1).unwrap_or(levels.len() - 1);
            let awake = Levels { isa, levels: &levels, expect: |_| {} };
            let mut visit =
                |index: u32, limit| visit(proxies[index as usize / BLOCK].shapes[index as usize % BLOCK], limit);
            for root in 0..levels[top].len() as u32 {
                limit = awake.walk(top, root, gauge, limit, &mut visit);
            }
        }
        for (wanted, tree) in [(among.moving, &self.sleepers), (among.fixed, &self.statics)] {
            if wanted {
                limit = tree.nearest_first(gauge, limit, &mut visit);
            }
        }
    }
}
