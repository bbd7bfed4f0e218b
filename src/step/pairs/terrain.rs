//! Pairs a block of awake shapes with the many small static ones under it.
//!
//! A terrain has pieces in the corners of a shape's box, which the ball around the shape clears. The pieces fill the lanes,
//! since each is near only a few of the shapes.

use talux_kernels::boxes::{Balls, Bounded, Boxes, Overlaps};
use talux_kernels::{BLOCK, Floats, Ids};

use super::{Admit, Search};
use crate::base::bits::set_bits;
use crate::broad::tree::Twig;

/// Static shapes that wait to be tested against one block.
pub(super) struct Terrain<const N: usize> {
    shapes: Ids,
    boxes: Boxes<N>,
    len: usize,
    /// A bit for each shape of the block that may reach one of them.
    near: u32,
    balls: Balls<N>,
    /// A bit for each shape of the block whose ball has been found.
    known: u32,
}

impl<const N: usize> Terrain<N> {
    #[inline(always)]
    pub fn new() -> Self {
        let balls = Balls { centers: [Floats::default(); N], radii: Floats::default() };
        Self { shapes: Ids::default(), boxes: bytemuck::Zeroable::zeroed(), len: 0, near: 0, balls, known: 0 }
    }

    /// Adds the shapes of a twig that those in `slots` of the block may reach. Returns whether there is no room for another.
    /// To copy them all is quicker than to pick out those that are near.
    #[inline(always)]
    pub fn add(&mut self, twig: Twig<'_, N>, slots: u32) -> bool {
        let first = if self.len == 0 { 0 } else { BLOCK / 2 };
        for (slot, (shape, bounds)) in (first..).zip(twig.places()) {
            self.boxes.set(slot, bounds);
            self.shapes[slot] = shape;
        }
        (self.len, self.near) = (first + BLOCK / 2, self.near | slots);
        self.len == BLOCK
    }

    /// Adds the pairs of the waiting shapes with those of `block` to `out`, which must not be full.
    #[inline(never)]
    pub fn test(&mut self, search: &Search<'_, N, impl Admit<N>>, block: usize, out: &mut Overlaps) {
        let (broad, shapes) = (search.broad, &search.broad.awake.proxies[block].shapes);
        for slot in set_bits(self.near & !self.known).map(|slot| slot % BLOCK) {
            let (center, radius) = search.admit.ball(shapes[slot]);
            let mut size = radius + broad.skin;
            for (axis, origin) in broad.origin().into_iter().enumerate() {
                self.balls.centers[axis][slot] = (center[axis] - origin) as f32;
                size += self.balls.centers[axis][slot].abs();
            }
            // It is made as much larger as rounding can take away.
            self.balls.radii[slot] = radius + broad.skin + 4.0 * f32::EPSILON * size;
        }
        let own = Bounded { shapes, boxes: &broad.awake.boxes[block], balls: &self.balls };
        search.isa.find_reached(&own, self.near, (&self.shapes, &self.boxes), self.len, out);
        (self.known, self.near, self.len) = (self.known | self.near, 0, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Starts on another block.
    pub fn forget_balls(&mut self) {
        self.known = 0;
    }
}
